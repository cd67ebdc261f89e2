import { expect, test } from "vitest";
import { engineFor } from "../fit-text";

async function tested(training, content, overrides = {}, choices = {}) {
  const { engine } = await engineFor(training);
  const open = async () => ({ source: new Blob([content]), overrides: {} });
  const subject = {
    recipe: { target: "y", prune: "none", ...choices },
    testFile: { name: "new.csv", key: "1", overrides, open },
  };
  return (name, request = {}) => engine.ask(subject, name, request);
}

test("a test set with its booleans respelt scores the same", async () => {
  const ask = await tested("x,y\nYes,True\nNo,False\nNo,False", "x,y\n1,TRUE\n0,FALSE\n0,FALSE\n0,TRUE");
  expect(await ask("testScore")).toMatchObject({ report: { accuracy: { tree: 0.75 } }, notes: [] });
});

test("a test set whose classes are mostly unseen is refused, not scored", async () => {
  const ask = await tested("x,y\n1,stay\n9,leave", `x,y${"\n2,bleibt\n8,geht".repeat(3)}`);
  await expect(ask("testScore")).rejects.toThrow('new.csv cannot be the test set. Most of "y" is categories');
});

test("a test set's own overrides get past a refusal", async () => {
  const files = ["x,y\n10%,a\n90%,b", "x,y\n0.2,a\n0.8,b"];
  await expect((await tested(...files))("testScore")).rejects.toMatchObject({ details: { remedy: { percent: null } } });
  expect((await (await tested(...files, { percent: "fraction" }))("testScore")).report.accuracy.tree).toBe(1);
});

test("its notes come with every kind of test figure", async () => {
  const ask = await tested("x,y\nred,a\nred,a\nblue,b", "x,y\nred,b\nblue,a\npink,a");
  const notes = [{ kind: "unseen", column: "x" }];
  expect(await ask("testScore")).toMatchObject({ notes });
  expect(await ask("testedNode", { positions: [] })).toMatchObject({ notes });
  expect(await ask("testedSegments", { order: "value", descending: true, page: 0 })).toMatchObject({
    testRemarks: { notes },
  });
});

test("with an exposure, a node's test figure is its events for each unit of it", async () => {
  const ask = await tested(
    "x,years,y\n1,1,0\n1,2,1\n9,1,3\n9,2,5",
    "x,years,y\n1,1,1\n9,4,9",
    {},
    { exposure: "years" },
  );
  expect((await ask("testedNode", { positions: [] })).test.values[0]).toBeCloseTo(10 / 5);
});
