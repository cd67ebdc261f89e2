import { expect, test } from "vitest";
import { formatScore, formatShare } from "../../src/wording/format";
import { wordMean } from "../../src/wording/tree";

test.each([
  [0.48 - 0.41904761904761906, "0.060952"],
  [1 / 225, "0.004444"],
  [20.25, "20.25"],
  [9e-20, "9e-20"],
  [1245969.4, "1,245,969"],
  [1.23456789e300, "1.23457e300"],
  [0, "0"],
])("the score %d reads %s", (value, text) => expect(formatScore(value)).toBe(text));

test("a share reads 0% or 100% only when it is", () => {
  expect([0, 1e-9, 0.735, 0.9999, 1].map((share) => formatShare(share))).toEqual([
    "0%",
    "<0.1%",
    "73.5%",
    ">99.9%",
    "100%",
  ]);
  expect([0.004, 0.996].map((share) => formatShare(share, 0))).toEqual(["<1%", ">99%"]);
});

test("means with a large common offset still read as different", () => {
  const predictionRange = [1e9 + 0.125, 1e9 + 0.375];
  expect(predictionRange.map((mean) => wordMean(mean, { predictionRange }))).toEqual([
    "1,000,000,000.125",
    "1,000,000,000.375",
  ]);
  expect(wordMean(700.84, { predictionRange: [700.84, 15103] })).toBe("700.8");
});
