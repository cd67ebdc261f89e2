import { range, shuffler } from "d3-array";
import { randomNormal, randomPoisson } from "d3-random";
import { randomSource } from "../../../src/tree/random";

/** The draws that simulated tables are made of. */
export function draws(seed) {
  const uniform = randomSource(seed, 99);
  const normal = randomNormal.source(uniform)();
  return {
    uniform,
    normal,
    count: (mean) => randomPoisson.source(uniform)(mean)(),
    shuffle: shuffler(uniform),
    pick: (items) => items[Math.floor(uniform() * items.length)],
    /** Yes or no, by log odds. */
    chance: (logit) => (uniform() < 1 / (1 + Math.exp(-logit)) ? "yes" : "no"),
    /** A series of unit variance that keeps this share of its last value. */
    drift(memory) {
      let value = normal();
      return () => (value = memory * value + Math.sqrt(1 - memory ** 2) * normal());
    },
  };
}

/** CSV text of some records, with numbers to three decimals. */
export function toCsv(records) {
  const cell = (value) => (typeof value === "number" ? Number(value.toFixed(3)) : value);
  return [Object.keys(records[0]), ...records.map((record) => Object.values(record).map(cell))].join("\n");
}

/** Customers seen several times, each with a leaning that no column explains. */
export function customers(seed, { people = 600, visits = 6, id = "customer_id", task = "classification" } = {}) {
  const { normal, pick, chance, shuffle, uniform } = draws(seed);
  const records = range(people).flatMap((person) => {
    const [leaning, income, age] = [normal(), normal(), 20 + Math.floor(50 * uniform())];
    const fixed = { [id]: `P${person}`, surname: `S${Math.floor(0.6 * people * uniform())}`, age, income };
    const plan = pick(["basic", "plus", "family"]);
    return range(visits).map(() => {
      const [usage, calls] = [normal(), normal()];
      const signal = income + 0.8 * usage + (plan === "basic" ? 1 : -0.5) + 2 * leaning;
      return { ...fixed, plan, usage, calls, y: task === "regression" ? signal + normal() : chance(1.5 * signal) };
    });
  });
  return shuffle(records);
}

/** Daily rows whose columns and errors both drift. */
export function days(seed, { rows = 3000, dated = true, trend = 0, task = "regression" } = {}) {
  const { normal, chance, drift } = draws(seed);
  const [price, weather, stock, mood] = [0.9, 0.8, 0.99, 0.97].map(drift);
  return range(rows).map((day) => {
    const x = { price: price(), weather: weather(), stock: stock(), weekday: day % 7, adverts: normal() };
    const signal = x.weather - x.price + (x.weekday > 4 ? 1 : 0) + 1.2 * mood() + (trend * day) / rows;
    const date = new Date(Date.UTC(2015, 0, 1 + day)).toISOString().slice(0, 10);
    return { ...(dated && { date }), ...x, y: task === "regression" ? signal + 0.4 * normal() : chance(2 * signal) };
  });
}

/** Independent rows. `more` adds columns that are made from the target. */
export function accounts(seed, { rows = 3000, task = "classification", more = () => ({}) } = {}) {
  const random = draws(seed);
  const { normal, chance, pick } = random;
  return range(rows).map(() => {
    const x = { tenure: normal(), charge: normal(), calls: normal(), contract: pick(["month", "year", "two years"]) };
    const signal = x.charge - 1.2 * x.tenure + (x.contract === "month" ? 0.5 : -1.5);
    const y = task === "regression" ? 20 + signal + normal() : chance(signal);
    return { ...x, ...more(y, random), y };
  });
}

/** Independent rows with a rare event. `odds` gives a row's log odds of it. */
export function incidents(seed, rows, odds) {
  const { normal, chance, pick } = draws(seed);
  return range(rows).map(() => {
    const x = Object.fromEntries([..."abcdefgh"].map((name) => [name, normal()]));
    const record = { ...x, channel: pick(["web", "shop", "phone", "app"]) };
    return { ...record, y: chance(odds(record)) };
  });
}

/** Independent rows. `draw` makes a target from a signal on the log scale, whose mean is near 0. */
export function amounts(seed, rows, draw) {
  const random = draws(seed);
  const { normal, pick } = random;
  return range(rows).map(() => {
    const x = { size: normal(), age: normal(), a: normal(), b: normal(), region: pick(["n", "e", "s", "w"]) };
    const signal = 0.7 * x.size + (x.age > 0.5 ? -0.6 : 0.2) + (x.region === "n" ? 0.6 : -0.2);
    return { ...x, y: draw(signal, random) };
  });
}
