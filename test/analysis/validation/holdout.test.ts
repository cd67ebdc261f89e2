import { range, sort } from "d3-array";
import { describe, expect, test } from "vitest";
import { planFit } from "../../../src/analysis/fit/plan";
import { divideRows } from "../../../src/analysis/validation/folds";
import { withAutomaticChoices, withChange, withColumnNames } from "../../../src/model/recipe-change";
import { runNow } from "../../../src/runtime/steps";
import { readTable } from "../../../src/table/read-table";
import { accounts, customers, days, draws, toCsv } from "../../bench/quality/simulate";
import { fitText } from "../fit-text";

const fit = (records, recipe = {}) => fitText(toCsv(records), { target: "y", ...recipe });
const without = (records, ...names) =>
  records.map((record) => Object.fromEntries(Object.entries(record).filter(([name]) => !names.includes(name))));
const roleOf = (tree, column) => tree.columns.find(({ name }) => name === column).role;

async function foldsOf(records, recipe = {}) {
  const plan = runNow(planFit(await readTable(new Blob([toCsv(records)]), {}), { target: "y", ...recipe }));
  const folds = runNow(divideRows(plan.set, 0, plan.holdout));
  const cells = (rows, name) => Array.from(rows, (row) => records[row][name]);
  return { scheme: plan.holdout.scheme, column: plan.holdout.column?.name, folds, cells };
}

function shops(count, rowsEach, name) {
  const { normal } = draws(3);
  return range(count).flatMap((shop) => {
    const level = 2 * normal();
    return range(rowsEach).map(() => {
      const price = normal();
      return { [name]: `S${shop}`, price, y: level - price + normal() };
    });
  });
}

describe("groups", () => {
  test.each([
    ["a named id", customers(1), "customer_id"],
    ["an id of any name", customers(2, { id: "ref" }), "ref"],
    ["a number that only one person has", without(customers(3), "customer_id", "surname"), "income"],
    ["a patient's many rows", customers(4, { id: "patient", people: 40, visits: 100 }), "patient"],
    ["a subject's number", customers(5, { id: "subject#", people: 42, visits: 140 }), "subject#"],
    ["the name of one of a few animals", customers(6, { id: "animal", people: 30, task: "regression" }), "animal"],
  ])("%s keeps a person's rows in one fold", async (_, records, key) => {
    const { scheme, column, folds, cells } = await foldsOf(records);
    expect([scheme, column]).toEqual(["group", key]);
    for (const { training, heldOut } of folds)
      expect(new Set(cells(training, key)).intersection(new Set(cells(heldOut, key))).size).toBe(0);
    expect(sort(folds.flatMap(({ heldOut }) => [...heldOut]))).toEqual(range(records.length));
  });

  test("people with no id are told apart by an age and a height together", async () => {
    const { normal, uniform, chance, shuffle } = draws(1);
    const records = range(400).flatMap(() => {
      const person = { age: 20 + Math.floor(50 * uniform()), height: Math.round(170 + 8 * normal()), y: chance(0) };
      return range(8).map(() => ({ ...person, pulse: normal() }));
    });
    const { validation, notes } = await fit(shuffle(records));
    expect(validation).toMatchObject({ scheme: "group", verdict: "no-better" });
    expect(notes[0].message).toMatch(/Rows repeat the same (age and height|height and age)/);
  });

  test("a surname is left out, and the score is no longer praise for remembering it", async () => {
    const records = customers(5, { id: "ref" });
    const [cautious, random] = [await fit(records), await fit(records, { validate: "random" })];
    expect(["ref", "surname", "usage"].map((name) => roleOf(cautious, name))).toEqual([
      "stand-in",
      "stand-in",
      "feature",
    ]);
    // Even the true rule is right on only about 68% of new people.
    expect(cautious.validation.score).toBeLessThan(0.7);
    expect(random.validation.score).toBeGreaterThan(0.75);
    expect(cautious.validation.onRandomFolds.scheme).toBe("random");
    expect(roleOf(await fit(records, { include: ["surname"] }), "surname")).toBe("feature");
  });

  test.each(["shop", "shop_id", "unit"])("forty of a %s with 200 rows each stay a feature", async (name) => {
    const tree = await fit(shops(40, 200, name));
    expect([tree.validation.scheme, tree.nodes[0].split.column]).toEqual(["random", name]);
  });

  test("a few kinds of device are a feature, though devices can be individuals", async () => {
    const kinds = ["phone", "tablet", "laptop", "desktop", "watch", "console", "television", "speaker"];
    const records = shops(8, 50, "device").map((record) => ({ ...record, device: kinds[record.device[1]] }));
    expect((await foldsOf(records)).scheme).toBe("random");
  });

  test("a table's only column is a feature, however few rows each value has", async () => {
    const tree = await fit(range(400).map((row) => ({ code: `k${row % 40}`, y: "ABC"[(row % 40) % 3] })));
    expect(tree.validation).toMatchObject({ scheme: "random", score: 1 });
  });

  test("a column that is named for the groups is held out and left out, however large they are", async () => {
    const tree = await fit(shops(4, 100, "shop"), { validate: "group=SHOP" });
    expect(tree.validation).toMatchObject({ scheme: "group", column: "shop", folds: 4, rows: 400 });
    expect(roleOf(tree, "shop")).toBe("stand-in");
  });
});

describe("time", () => {
  test.each([
    ["oldest first", days(1)],
    ["newest first", days(1).reverse()],
    ["at random", draws(1).shuffle(days(1))],
    [
      "by shop and then by date",
      [1, 2, 3].flatMap((shop) => days(shop, { rows: 500 }).map((day) => ({ shop, ...day }))),
    ],
  ])("dates that are sorted %s train only on the past", async (_, records) => {
    const { scheme, folds, cells } = await foldsOf(records);
    expect([scheme, folds.length]).toEqual(["time", 5]);
    for (const { training, heldOut } of folds)
      expect(sort(cells(training, "date")).at(-1) < sort(cells(heldOut, "date"))[0]).toBe(true);
  });

  test.each(["regression", "classification"])("a series without a date is found, in %s", async (task) => {
    const { scheme, folds } = await foldsOf(days(2, { dated: false, task }));
    expect(scheme).toBe("order");
    expect(folds.map(({ training, heldOut }) => [training.length, heldOut[0]])).toEqual(
      [1500, 1800, 2100, 2400, 2700].map((cut) => [cut, cut]),
    );
  });

  test("an unsorted date with a steady effect, such as a day of hiring, is a feature", async () => {
    const { shuffle, normal } = draws(1);
    const tree = await fit(shuffle(days(1).map(({ date }, day) => ({ date, x: normal(), y: day / 500 + normal() }))));
    expect([tree.validation.scheme, tree.nodes[0].split.column]).toEqual(["random", "date"]);
  });

  test.each([
    ["zeros first", (y) => +(y > 0)],
    ["zeros last", (y) => +(y === 0)],
    ["in three bands", (y) => +(y > 0) + +(y > 1.5)],
  ])("independent rows that stand %s are no series", async (_, band) => {
    const records = accounts(1, { task: "regression" }).map((record) => ({ ...record, y: Math.max(0, record.y - 20) }));
    expect((await foldsOf(sort(records, ({ y }) => band(y)))).scheme).toBe("random");
  });

  describe.each(["regression", "classification"])("in %s", (task) => {
    test.each([[[]], [["y"]], [["tenure"]], [["contract", "charge"]], [["contract", "y"]]])(
      "independent rows that are sorted by %j are no series",
      async (keys) => {
        const records = sort(accounts(1, { task }), ...keys.map((key) => (record) => record[key]), () => 0);
        expect((await foldsOf(records)).scheme).toBe("random");
      },
    );
  });
});

test("a block of identical rows is shared among the folds", async () => {
  const common = { tenure: 0, charge: 0, calls: 0, contract: "year", y: "no" };
  const { folds, cells } = await foldsOf(
    draws(1).shuffle([...accounts(1, { rows: 2000 }), ...Array(1000).fill(common)]),
  );
  for (const { heldOut } of folds)
    expect(cells(heldOut, "charge").filter((charge) => charge === 0).length).toBeCloseTo(200, -2);
});

test.each([
  ["weekly", "validate must be auto, random, order, group=COLUMN or time=COLUMN."],
  ["group=nobody", 'There is no column "nobody"'],
  ["group=y", "y is the target"],
  ["time=contract", "contract holds neither dates nor numbers"],
  ["time=same", "same does not vary"],
  ["group=same", "same has one value"],
])("validate %s is refused", async (validate, message) => {
  await expect(fit(accounts(1, { rows: 100, more: () => ({ same: 1 }) }), { validate })).rejects.toThrow(message);
});

test("a saved recipe keeps its folds, follows their column's name, and lets go when the user chooses", async () => {
  const saved = withAutomaticChoices({ target: "y" }, await fit(customers(1)));
  expect(saved.automatic.validate).toBe("group=customer_id");
  expect(withColumnNames(saved, (name) => name.toUpperCase()).automatic.validate).toBe("group=CUSTOMER_ID");
  const released = { target: "y", automatic: { ...saved.automatic, validate: "random" } };
  expect((await fit(customers(1), released)).validation.scheme).toBe("random");
  expect((await fit(customers(1), withChange(released, { validate: undefined }))).validation.scheme).toBe("group");
});
