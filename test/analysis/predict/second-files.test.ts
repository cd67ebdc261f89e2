import { expect, test } from "vitest";
import { predictFile } from "../../../src/analysis/predict/predict-file";
import { fitSaved, predictText } from "./portable";

const fit = (text) => fitSaved(text, { target: "y" });
const predicted = async (training, input, options = {}) =>
  (await predictText(await fit(training), input, options)).predictions.join("");
const COLOURS = "x,y\nred,a\nred,a\nblue,b";
const PERCENTS = "x,y\n6%,a\n8%,b\n99%,b";

test.each([
  ["codes that differ only by case stay apart", "x,y\nAA,a\nAa,b\nB,c\nB,c", "x\nAa\nAA\nAA\naa", "baac"],
  ["a lost zero matches nothing where two codes fit", "x,y\n07,a\n007,b\nk,c\nk,c", "x\n07\n007\n7", "abc"],
  ["0 and 1 are no pair beside a third answer", "x,y\nYes,a\nNo,b\nMaybe,c\nMaybe,c", "x\ntrue\nFALSE\n1", "abc"],
  ["F beside M is not false", "x,y\nF,a\nM,b\nM,b", "x\nf\nm\n0", "abb"],
  ["a column of 0 and 1 takes words", "x,y\n0,a\n1,b", "x\nTRUE\nno", "ba"],
  ["a currency's code is its sign", "x,y\n$1,a\n$9,b", "x\nUSD 9\n1", "ba"],
  ["large numbers without their percent sign are points", PERCENTS, "x\n6\n50\n1", "aba"],
  ["units that the fit mixed are taken as written", "x,y\n1%,a\n9,b", "x\n9%\n1", "ba"],
])("%s", async (_, training, input, expected) => {
  expect(await predicted(training, input)).toBe(expected);
});

test.each([
  [
    "mostly unseen",
    COLOURS,
    "x\nrot\nblau\nred\nrot\nrot\nblau",
    /Most of "x" is categories .* 5 of 6 .*"rot"/,
    { force: true },
    "aaaaaa",
  ],
  ["mostly unreadable", "x,y\n1,a\n9,b\n9,b", "x\nlow\nlow\n1", /Most of "x" is not numbers/, { force: true }, "bba"],
  ["in another currency", "x,y\n$1,a\n$9,b", "x\n9 €\n1 €", /"x" was in \$ .* "9 €"/, { force: true }, "ba"],
  // 0.07 × 100 is just over the threshold of 7.
  ["in fractions", PERCENTS, "x\n0.07\n0.95", /"x" had percent signs/, { percent: "fraction" }, "ab"],
  ["in percentages", "x,y\n0.1,a\n0.9,b", "x\n10%\n95%", /"x" had no percent signs/, { percent: "fraction" }, "ab"],
])(
  "a file with a column %s is refused before any output, with a way on",
  async (_, training, input, message, options, expected) => {
    const refusal = await predictFile(await fit(training), new Blob([input]), {}).catch((error) => error);
    expect(refusal.message).toMatch(message);
    expect(Object.keys(refusal.details.remedy)).toEqual(Object.keys(options));
    expect(await predicted(training, input, options)).toBe(expected);
  },
);

test.each([
  ["one row with a new category", COLOURS, "x\npink", /1 row has an unseen category/],
  ["a few rows, most with new categories", COLOURS, "x\npink\ngrey\nred", /2 rows have an unseen category/],
  ["a word in a column that is nearly blank", "x,y\n1,a\n9,b", "id,x\n1,\n2,unsure\n3,\n4,", /1 cell is not a number/],
  ["a blank column", COLOURS, "id,x\n1,\n2,N/A", /^No row has a value of "x"/],
])("%s gets a note, not a refusal", async (_, training, input, message) => {
  expect((await predictText(await fit(training), input)).notes[0].message).toMatch(message);
});

test("a long file is judged whole, wherever its unseen rows are", async () => {
  const [known, unseen] = ["red\n", "pink\n"];
  expect(await predicted(COLOURS, `x\n${unseen.repeat(3000)}${known.repeat(4000)}`)).toHaveLength(7000);
  await expect(predicted(COLOURS, `x\n${known.repeat(3000)}${unseen.repeat(4000)}`)).rejects.toThrow("4,000 of 7,000");
});

test("categories that only a deep split would name are not held against a file", async () => {
  const others = Array.from({ length: 60 }, (_, at) => `9,k${at},c`).join("\n");
  const training = `n,x,y\n${"1,p,a\n1,q,b\n".repeat(2)}${others}\n9,p,c\n9,q,c`;
  const saved = await fitSaved(training, { target: "y", features: ["n", "x"] });
  expect((await predictText(saved, training)).notes).toEqual([]);
});

test("says when it guards a cell against spreadsheets, and can be told not to", async () => {
  const [saved, input] = [await fit("x,y\n1,=a\n9,b"), "id,x\n@user0,1\nuser1,1\n"];
  expect(await predictText(saved, input)).toMatchObject({
    text: expect.stringContaining("\n'@user0,1,'=a,"),
    notes: [{ message: expect.stringMatching(/^3 cells got an apostrophe.*"@user0"/), remedy: { verbatim: true } }],
  });
  expect(await predictText(saved, input, { verbatim: true })).toMatchObject({
    text: expect.stringContaining("\n@user0,1,=a,"),
    notes: [],
  });
});
