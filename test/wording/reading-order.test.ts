import { expect, test } from "vitest";
import { inReadingOrder } from "../../src/wording/reading-order";

test("a right-to-left name is closed off from the comparison after it, and other rules are left alone", () => {
  expect(inReadingOrder("عمر ≤ 45")).toBe("عمر\u200e ≤ 45");
  expect(inReadingOrder("30 < 年齢 ≤ 45")).toBe("30 < 年齢 ≤ 45");
});
