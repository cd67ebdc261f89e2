// Writes media/samples/churn.csv: invented customers of a phone and broadband company.
import { writeFileSync } from "node:fs";
import { randomExponential, randomLcg, randomNormal, randomPoisson } from "d3-random";

const ROWS = 3000;
const random = randomLcg(0.42);
const normal = randomNormal.source(random);
const poisson = randomPoisson.source(random);
const exponential = randomExponential.source(random);

const clamp = (value: number, low: number, high: number): number => Math.min(high, Math.max(low, value));
const sometimesBlank = (value: number, share: number): number | "" => (random() < share ? "" : value);

function choose<Level extends string>(shares: Record<Level, number>): Level {
  let rest = random();
  const levels = Object.keys(shares) as Level[];
  return levels.find((level) => (rest -= shares[level]) < 0) ?? levels[0];
}

function customer(index: number): Record<string, string | number> {
  const contract = choose({ Monthly: 0.52, "One year": 0.26, "Two years": 0.22 });
  const internet = choose({ Fibre: 0.44, DSL: 0.36, "Mobile only": 0.2 });
  const payment = choose({ Card: 0.38, "Direct debit": 0.34, Invoice: 0.28 });
  const monthly = contract === "Monthly";
  const tenure = Math.ceil(clamp(monthly ? exponential(1 / 20)() : normal(40, 17)(), 1, 96));
  const charge = clamp(normal({ Fibre: 82, DSL: 54, "Mobile only": 27 }[internet], 10)(), 12, 130);
  const calls = poisson(internet === "Fibre" ? 1.9 : 1.3)();
  const satisfaction = Math.round(clamp(normal(7.8 - 0.5 * calls, 1.7)(), 1, 10));

  // Price drives away only those free to leave, and new ones most. Repeated trouble drives away anyone.
  let logOdds = monthly ? -1.9 : contract === "One year" ? -3 : -3.8;
  if (monthly && charge > 70) logOdds += 1.7;
  if (monthly && tenure <= 9) logOdds += 1.8;
  if (monthly && payment === "Invoice") logOdds += 0.5;
  if (calls >= 4) logOdds += 2.6;
  if (satisfaction <= 4) logOdds += 1.2;

  return {
    customer_id: `C${10001 + index}`,
    region: choose({ North: 0.27, South: 0.3, East: 0.21, West: 0.22 }),
    age: sometimesBlank(Math.round(clamp(normal(45, 15)(), 18, 88)), 0.03),
    contract,
    internet,
    payment,
    tenure_months: tenure,
    monthly_charge: charge.toFixed(2),
    support_calls: calls,
    satisfaction: sometimesBlank(satisfaction, satisfaction <= 4 ? 0.25 : 0.1),
    churned: random() < 1 / (1 + Math.exp(-logOdds)) ? "Yes" : "No",
  };
}

const customers = Array.from({ length: ROWS }, (_, index) => customer(index));
const lines = [Object.keys(customers[0]), ...customers.map(Object.values)];
writeFileSync("media/samples/churn.csv", lines.map((cells) => `${cells.join(",")}\n`).join(""));
