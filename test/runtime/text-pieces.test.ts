import * as fc from "fast-check";
import { expect, test } from "vitest";
import { inPieces, jsonTexts } from "../../src/runtime/text-pieces";

test("JSON in pieces is what JSON.stringify gives", async () => {
  const check = (value) => {
    const whole = { value, absent: undefined, trees: [{ nodes: [value, undefined, NaN] }] };
    expect([...inPieces(jsonTexts(whole))].join("")).toBe(JSON.stringify(whole));
  };
  await fc.assert(fc.property(fc.jsonValue(), check), { seed: 1 });
});

test("a tree's nodes are listed only as they are written, in short pieces", () => {
  let listed = 0;
  function* nodes() {
    for (;;) yield { rows: listed++ };
  }
  const [first, second] = inPieces(jsonTexts({ trees: [{ nodes: nodes() }] }));
  expect(first).toMatch(/^\{"trees":\[\{"nodes":\[\{"rows":0\},\{"rows":1\}/);
  expect(second.length).toBeLessThan(70_000);
  expect(listed).toBeLessThan(20_000);
});
