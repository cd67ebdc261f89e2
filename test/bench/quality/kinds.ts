import { accounts, amounts, customers, days, incidents } from "./simulate";

/*
 * A table is a public `file`, a table in R's `mlbench` package, or a function that will `simulate` records. Its target
 * is `y` unless it names another. Its other fields are our recipe, but for these:
 *
 * - `group`: the test rows are whole groups of this column. `later`: they are the last rows. Otherwise they are random.
 * - `dropped`: columns that a careful user would take away from the peer. We get them all, and must cope.
 * - `unknown`: columns that are blank in the test rows, as a leak is when a prediction is needed.
 * - `withheld`: columns that neither tool gets.
 * - `keep`: says which rows to use, given a function from a column's name to its cell.
 * - `event`: the class that AUC is of. `peer`: options for scikit-learn's tree, and `log` to fit it to the target's
 *   logarithm.
 *
 * A kind's `metric` is one of those in metrics.ts, and the peer is tuned on it.
 */

const real = (name, table) => [name, { file: `real/${name}`, ...table }];
const leaking = (column, task, cell) => ({
  simulate: (seed) => accounts(seed, { task, more: (y, random) => ({ [column]: cell(y, random) }) }),
  dropped: [column],
  unknown: [column],
});

const NAMES = ["bioguide", "firstname", "middlename", "lastname"];
const congress = {
  file: "hard/congress-terms",
  target: "party",
  keep: (cell) => ["D", "R"].includes(cell("party")),
  group: "bioguide",
  dropped: [...NAMES, "birthday"],
};
const people = (options, more = {}) => ({
  simulate: (seed) => customers(seed, options),
  group: options.id ?? "customer_id",
  dropped: ["surname"],
  ...more,
});
const rare = (rows, odds) => ({
  simulate: (seed) => incidents(seed, rows, odds),
  event: "yes",
  peer: { criterion: "entropy" },
});
const mammography = { file: "hard/mammography", target: "column 7", event: "'1'", peer: { criterion: "entropy" } };
const drawn = (peer) => (rows, draw) => ({ simulate: (seed) => amounts(seed, rows, draw), peer });
const skewed = drawn({ log: true });
const signed = drawn({ criterion: "absolute_error" });
const counted = drawn({ criterion: "poisson" });
const mistyped = (value, { uniform }) => value * (uniform() < 0.003 ? 1000 : 1);

export const KINDS = {
  ordinary: {
    metric: "usual",
    tables: Object.fromEntries([
      real("titanic-kaggle", { target: "Survived" }),
      real("titanic-seaborn", { target: "survived", withheld: ["alive"] }),
      real("penguins", { target: "species" }),
      real("telco-churn", { target: "Churn" }),
      real("adult", { target: "column 15" }),
      real("winequality-red", { target: "quality", task: "regression" }),
      real("mushrooms", { target: "type" }),
      real("diamonds", { target: "price" }),
      real("iris-noheader", { target: "column 5" }),
      real("breast-cancer", { target: "diagnosis" }),
      real("hitters-r-rownames", { target: "Salary" }),
      real("seattle-weather", { target: "weather" }),
      real("special-elections-currency", { target: "2017-2018 Dem Margin Improvement Over Partisan Lean" }),
      real("seoul-bike-latin1", { target: "Rented Bike Count" }),
      // The withheld sensor's reading is a monotone transform of the target.
      real("air-quality-decimal-comma", {
        target: "C6H6(GT)",
        read: { missing: ["-200", "-200,0"] },
        withheld: ["PT08.S2(NMHC)"],
      }),
      real("cnae9-wide", { target: "X1" }),
      real("treatment-cr", { target: "improvement" }),
      real("starbucks-utf16", { target: "Calories" }),
    ]),
  },
  "many classes": {
    metric: "usual",
    tables: {
      "letter, 26 classes": { mlbench: "LetterRecognition", target: "lettr" },
      "soybean, 19 classes": { mlbench: "Soybean", target: "Class" },
      "satellite, 6 classes": { mlbench: "Satellite", target: "classes" },
      "glass, 6 classes": { mlbench: "Glass", target: "Type" },
    },
  },
  groups: {
    metric: "usual",
    tables: {
      "congress-terms": congress,
      "congress-terms without names": { ...congress, withheld: NAMES },
      "simulated customers": people({}),
      "simulated, 30 rows each": people({ people: 150, visits: 30, id: "patient", task: "regression" }),
      "simulated, id of any name": people({ id: "ref", task: "regression" }),
      "simulated, no id": people({}, { withheld: ["customer_id", "surname"] }),
    },
  },
  time: {
    metric: "usual",
    tables: {
      "beijing-pm25": { file: "hard/beijing-pm25", target: "pm2.5", later: true },
      "seoul-bike-latin1": { file: "real/seoul-bike-latin1", target: "Rented Bike Count", later: true },
      "seattle-weather": { file: "real/seattle-weather", target: "temp_max", later: true },
      "simulated days": { simulate: (seed) => days(seed), later: true },
      "simulated, no date": { simulate: (seed) => days(seed, { dated: false, task: "classification" }), later: true },
      "simulated trend": { simulate: (seed) => days(seed, { trend: 4 }), later: true },
    },
  },
  "rare events": {
    metric: "auc",
    tables: {
      mammography,
      "mammography, balanced": { ...mammography, classWeight: "balanced" },
      "simulated, smooth": rare(10_000, ({ a, b, c }) => a - 0.8 * b + 0.5 * c - 4.3),
      "simulated, pockets": rare(20_000, ({ a, b, c, channel }) =>
        a > 1 && b > 0.5 ? -1.5 : channel === "web" && c < -1 ? -2.5 : -5.5,
      ),
      "simulated, weak": rare(8000, ({ a, b, channel }) => 0.4 * a + 0.3 * b + (channel === "app" ? 0.5 : 0) - 3),
      "simulated, small": rare(1200, ({ a, b }) => 1.3 * a - b - 3.6),
    },
  },
  "long tails": {
    metric: "median error",
    tables: {
      rent: { file: "hard/rent", target: "price", peer: { log: true } },
      "simulated log-normal": skewed(6000, (signal, { normal }) => 100 * Math.exp(signal + 0.9 * normal())),
      "simulated Pareto": skewed(6000, (signal, { uniform }) => (100 * Math.exp(signal)) / uniform() ** (1 / 1.5)),
      "simulated typing errors": skewed(3000, (signal, random) =>
        mistyped(100 * Math.exp(0.5 * signal + 0.2 * random.normal()), random),
      ),
      "simulated, some zeros": signed(3000, (signal, { normal, uniform }) =>
        uniform() < 0.1 ? 0 : 100 * Math.exp(1.3 * signal + normal()),
      ),
      "simulated gains and losses": signed(3000, (signal, random) =>
        mistyped(30 + 30 * signal + 10 * random.normal(), random),
      ),
      "simulated, small": skewed(500, (signal, { normal }) => 100 * Math.exp(1.3 * signal + 0.7 * normal())),
    },
  },
  counts: {
    metric: "deviance",
    tables: {
      "simulated claims": counted(20_000, (signal, { count }) => count(0.08 * Math.exp(signal))),
      "simulated, small": counted(1500, (signal, { count }) => count(0.3 * Math.exp(signal))),
      "simulated, overdispersed": counted(6000, (signal, { count, normal }) =>
        count(0.25 * Math.exp(signal + normal())),
      ),
      "simulated costs": counted(15_000, (signal, { count, normal }) =>
        count(0.1 * Math.exp(signal)) > 0 ? 1000 * Math.exp(0.8 * normal()) : 0,
      ),
    },
  },
  leaks: {
    metric: "usual",
    tables: {
      "titanic-seaborn": { file: "real/titanic-seaborn", target: "survived", dropped: ["alive"], unknown: ["alive"] },
      "simulated reason": leaking("reason", "classification", (y, { uniform, pick }) =>
        y === "yes" && uniform() < 0.97 ? pick(["price", "moved", "service"]) : "",
      ),
      "simulated refund": leaking("refund", "classification", (y, { uniform }) => (y === "yes" ? 1 + uniform() : 0)),
      "simulated logarithm": leaking("log", "regression", (y) => Math.log(y)),
      "simulated bands": leaking("band", "regression", (y) => `band ${Math.floor(y / 2)}`),
    },
  },
};
