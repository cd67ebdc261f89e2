import { expect, test } from "vitest";
import { withChange, withColumn } from "../../src/model/recipe-change";

const steering = [{ path: [], action: "leaf" }];
const recipe = { target: "y", ccpAlpha: 0.1, steering };

test.each([
  [{ target: "z" }, {}],
  [{ task: "regression" }, {}],
  [{ criterion: "entropy" }, { steering }],
  [{ prune: "none" }, { steering }],
  [{ maxDepth: 2 }, recipe],
  [{ target: "y", task: undefined }, recipe],
  [{ criterion: "entropy", ccpAlpha: 0.2 }, { steering }],
])("after %j, only the choices that still mean the same are kept", (change, kept) => {
  expect({ ...withChange(recipe, change), otherTargets: undefined }).toEqual({ target: "y", ...kept, ...change });
});

test("a column that is left out can be put back, however columns were chosen", () => {
  const without = withColumn({ target: "y", include: ["id"] }, "id", false);
  expect(without).toEqual({ target: "y", include: [], exclude: ["id"] });
  expect(withColumn(without, "id", true)).toEqual({ target: "y", include: ["id"], exclude: [] });
  const listed = withColumn({ target: "y", features: ["a"], exclude: ["b"] }, "b", true);
  expect(listed).toEqual({ target: "y", features: ["a", "b"], exclude: [] });
});

test.each([
  [{ target: "z" }, { target: "y" }],
  [{ task: "regression" }, { task: "classification" }],
])("after %j and %j, the decisions are back", (away, back) => {
  const recipe = { target: "y", criterion: "entropy", ccpAlpha: 0.1, steering: [{ path: [], action: "leaf" }] };
  expect(withChange(withChange(recipe, { ...away, criterion: undefined }), back)).toEqual(recipe);
});
