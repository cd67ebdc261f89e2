import * as fc from "fast-check";
import { expect, test } from "vitest";
import { childFor } from "../../src/model/condition";
import { ruleOf } from "../../src/model/rule";
import { wordClause } from "../../src/wording/rule";
import { wordAnswer, wordBranch, wordQuestion } from "../../src/wording/tree";

const LEVELS = [..."abcde"];
const VALUES = [...LEVELS, "new"];

/** Whether a statement holds of a category, as someone would read it. */
function holds(statement, value) {
  if (statement === "x is anything") return true;
  const [, not, list] = /^x is (not )?(.*?)(, or is missing)?$/.exec(statement);
  return list.split(/, | or /).includes(value) !== Boolean(not);
}

/** Each category is in one of the groups, or never reached the node. */
const splits = (ways) =>
  fc
    .record({
      places: fc.array(fc.nat(ways), { minLength: LEVELS.length, maxLength: LEVELS.length }),
      unseen: fc.nat(ways - 1),
      missing: fc.nat(ways - 1),
      sawMissing: fc.boolean(),
    })
    .map(({ places, ...rest }) => ({
      column: "x",
      groups: Array.from({ length: ways }, (_, child) => LEVELS.filter((_, at) => places[at] === child)),
      ...rest,
    }))
    .filter(({ groups }) => groups.every(({ length }) => length > 0));

test("answering a question literally leads every category to its child", async () => {
  const property = fc.property(splits(2), fc.constantFrom(...VALUES), (split, value) => {
    const answer = holds(wordQuestion(split), value) ? "yes" : "no";
    expect(wordAnswer(split, childFor(split, value)).split(" ")[0]).toBe(answer);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test("a branch and a rule hold of exactly the categories that follow them", async () => {
  const turns = fc.array(fc.record({ condition: fc.oneof(splits(2), splits(3)), child: fc.nat(1) }), {
    minLength: 1,
    maxLength: 3,
  });
  const property = fc.property(turns, fc.constantFrom(...VALUES), (path, value) => {
    const follows = path.map(({ condition, child }) => childFor(condition, value) === child);
    expect(path.map(({ condition, child }) => holds(wordBranch(condition, child), value))).toEqual(follows);
    expect(holds(wordClause(ruleOf(path)[0]), value)).toBe(follows.every(Boolean));
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

test("the branch that takes unseen categories says so", () => {
  const split = { column: "plan", groups: [["basic"], ["plus", "pro"]], missing: 0, unseen: 0, sawMissing: true };
  expect([wordQuestion(split), wordAnswer(split, 0), wordBranch(split, 0)]).toEqual([
    "plan is plus or pro",
    "no or missing",
    "plan is not plus or pro, or is missing",
  ]);
  expect(wordBranch({ ...split, missing: 1 }, 0)).toBe("plan is not missing, plus or pro");
  expect(wordAnswer({ ...split, groups: [["basic"], ["plus"], ["pro"]], sawMissing: false }, 0)).toBe("basic or other");
  const many = { ...split, groups: [["basic"], [..."abcdefgh"]], sawMissing: false };
  expect([wordQuestion(many), wordBranch(many, 0, undefined, 4)]).toEqual([
    "plan is basic or unseen",
    "plan is basic or unseen",
  ]);
});
