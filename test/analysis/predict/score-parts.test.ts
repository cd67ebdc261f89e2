import { range } from "d3-array";
import { randomLcg } from "d3-random";
import { expect, test } from "vitest";
import { predictFile } from "../../../src/analysis/predict/predict-file";
import { realPool } from "../../support/use-pool";
import { fitSaved } from "./portable";

const pool = realPool(2);

async function outcomeOf(model, content, options, parallel?) {
  try {
    const { csv, summary } = await predictFile(model, new Blob([content]), options, undefined, parallel);
    return { text: await new Blob(await Array.fromAsync(csv)).text(), ...summary() };
  } catch (error) {
    return { refusal: error.message };
  }
}

const TRAINING = range(60).map(
  (row) => `${row},${"abc"[row % 3]},${row % 50}%,${row % 3 === 0 || row > 40 || row % 50 < 9 ? "=yes" : "no"}`,
);
const ODD_LINES = [
  "x?,b,x?,",
  "3,new,5%,",
  ",,,",
  "",
  "4,a,0.5,@sum",
  '5,b,7%,"two\nlines"',
  "6,c",
  "Total,,,",
  "1,a,2%,3,4",
  "€5,a,5%,",
];

test("any number of threads gives the same predictions, notes and refusals", async () => {
  const model = await fitSaved(["n,kind,share,y", ...TRAINING].join("\n"), { target: "y" });
  const kinds = new Set();
  for (let seed = 0; seed < 60; seed++) {
    const random = randomLcg(seed / 60);
    const below = (limit) => Math.floor(random() * limit);
    const odd = ODD_LINES.filter(() => random() < 0.3);
    const plain = (row) => `${row % 60},${"abc"[below(3)]},${seed % 7 === 0 ? "" : `${below(50)}%`},é`;
    const lines = range(120).map((row) =>
      row > 20 && odd.length > 0 && random() < 0.1 ? odd[below(odd.length)] : plain(row),
    );
    const content = ["n,kind,share,remark", ...lines].join(seed % 2 ? "\n" : "\r\n");
    const options = { force: seed % 3 === 0, verbatim: seed % 5 === 0 };
    const alone = await outcomeOf(model, content, options);
    expect(await outcomeOf(model, content, options, { pool, partBytes: 40 + below(300) })).toEqual(alone);
    for (const { kind } of alone.notes ?? []) kinds.add(kind);
  }
  expect([...kinds]).toEqual(expect.arrayContaining(["stray", "unseen", "formula", "ragged", "empty-input"]));
  expect(pool.answers.score).toBeGreaterThan(200);
});

test.each(["0.5", "oops"])("a column that turns to %s late is refused alike", async (cell) => {
  const model = await fitSaved(["n,kind,share,y", ...TRAINING].join("\n"), { target: "y" });
  const content = ["n,kind,share", ...range(6000).map((row) => `${row % 60},a,${row < 2500 ? "20%" : cell}`)].join(
    "\n",
  );
  const alone = await outcomeOf(model, content, {});
  expect(alone.refusal).toContain(cell);
  expect(await outcomeOf(model, content, {}, { pool, partBytes: 5000 })).toEqual(alone);
});
