import { expect, test } from "vitest";
import { orderColumns } from "../../../src/extension/sidebar/column-order";

const columns = Object.entries({ a: 0, b: 0.3, c: 0.7, d: 0 }).map(([name, importance]) => ({
  name,
  importance,
})) as never;
const order = (...held) =>
  orderColumns(columns, [..."abcd"], new Set(held))
    .map(({ name }) => name)
    .join("");

test("columns go by importance, but one whose box was used keeps its place", () => {
  expect([order(), order("a"), order("a", "c")]).toEqual(["cbad", "acbd", "abcd"]);
});
