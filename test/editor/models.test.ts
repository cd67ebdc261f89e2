import { readFileSync } from "node:fs";
import { cp, readFile } from "node:fs/promises";
import { join } from "node:path";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import type { Editor } from "../support/editor";
import { useEditor } from "../support/use-editor";

const fixture = (name: string) => readFileSync(join("test/fixtures/models", name));
const answersOf = (name: string) => JSON.parse(fixture(`${name}.expected`).toString()).predictions;
const rowsOf = (csv: string) => Papa.parse(csv, { header: true, skipEmptyLines: true }).data;

/** The fixture's rows, with the library's own predictions as their outcomes. */
function withOutcomes(name: string) {
  const answers = answersOf(name);
  return Papa.unparse(
    rowsOf(fixture(`${name}.csv`).toString()).map((row: object, at) => ({ ...row, outcome: answers[at] })),
  );
}

describe.each([
  { host: "Node host, in Restricted Mode", isWeb: false },
  { host: "web host", isWeb: true },
])("in the $host", ({ isWeb }) => {
  let editor: Editor;
  useEditor(
    {
      files: {
        "boosted.json": fixture("xgboost-two.json"),
        "boosted.csv": withOutcomes("xgboost-two.json"),
        "forest.joblib": fixture("sklearn-forest.joblib"),
        "unnamed.pkl": fixture("sklearn-unnamed.pkl"),
        "unnamed.csv": withOutcomes("sklearn-unnamed.pkl"),
        "linear.pkl": fixture("other/linear.pkl"),
      },
      restricted: !isWeb,
      settings: {
        "security.workspace.trust.startupPrompt": "never",
        "window.dialogStyle": "custom",
        ...(isWeb && { "remote.extensionKind": { "splitlens.splitlens": ["web"] } }),
      },
      prepare: ({ workspace }) =>
        cp("test/fixtures/models/spark-forest-classes", join(workspace, "spark"), { recursive: true }),
    },
    (started) => (editor = started),
  );

  async function open(name: string) {
    await editor.chooseForFile(name, "Open Tree Model");
    await editor.tab(name).waitFor();
    return editor.view;
  }

  async function attach(name: string) {
    await editor.view.getByRole("button", { name: "Attach a table" }).click();
    await editor.answerDialog(name);
    await editor.quickPick.getByPlaceholder(/has the outcome/).waitFor();
    await editor.pick("outcome");
  }

  test("an ensemble is stepped through, set on a table, summarised and applied", async () => {
    const view = await open("boosted.json");
    await view.locator("g.node").first().hover();
    await view.getByRole("tooltip").getByText("Cover").waitFor();
    expect(await view.getByRole("tooltip").innerText()).not.toMatch(/Rows|Impurity/);
    await view.getByRole("listbox", { name: "Trees" }).press("]");
    await view.getByText("tree 1 of 0–1").waitFor();

    await attach("boosted.csv");
    await view.getByText(/rows of boosted.csv/).waitFor();
    await view.getByRole("button", { name: "Try a row" }).click();
    await view.getByText(`The model predicts ${answersOf("xgboost-two.json")[0]}`).waitFor();
    await view.getByText("Adds for this row").waitFor();
    await view.getByRole("tab", { name: "Columns" }).click();
    await view
      .getByRole("region", { name: /is cut$/ })
      .getByRole("rowheader")
      .first()
      .waitFor();
    await view.getByRole("tab", { name: "Score" }).click();
    await view.locator(".score-figures > div", { hasText: "Table accuracy" }).getByText("100%").waitFor();
    await view.getByRole("button", { name: "Summarise it with one tree" }).click();
    await view.getByText(/This tree agrees with the model on/).waitFor();

    await editor.run("SplitLens: Predict Another File…");
    await editor.answerDialog("boosted.csv");
    await editor.quickPick.getByText("Save Predictions").waitFor();
    await editor.answerDialog("scored.csv");
    await editor.notification(/Predicted \d+ rows/).waitFor();
    const scored = rowsOf(await readFile(join(editor.workspace, "scored.csv"), "utf8"));
    expect(scored.map((row) => Number(row.prediction))).toEqual(answersOf("xgboost-two.json"));
    expect(await readFile(join(editor.workspace, "boosted.json"))).toEqual(fixture("xgboost-two.json"));
  });

  test.each([
    ["spark", "Spark random forest"],
    ["forest.joblib", "scikit-learn random forest"],
  ])("%s opens", async (name, title) => {
    const view = await open(name);
    await view.getByText(`${title}, tree 0`).waitFor();
    await view.locator("g.node").first().waitFor();
  });

  if (isWeb) return;

  test("a tree without names is matched by position once the user agrees, and then has rivals", async () => {
    const view = await open("unnamed.pkl");
    await attach("unnamed.csv");
    await editor.page.getByRole("dialog").getByText("x0 is age").waitFor();
    await editor.page.getByRole("button", { name: "Match by Position" }).click();
    await view.getByText(/rows of unnamed.csv/).waitFor();
    await view.locator("g.node").first().click();
    await view.getByRole("region", { name: "Rival splits" }).getByText("model's").waitFor();
  });

  test("an ensemble's SQL is refused plainly", async () => {
    await (await open("forest.joblib")).locator("g.node").first().waitFor();
    await editor.run("SplitLens: Export Tree…");
    await editor.quickPick.getByPlaceholder("Choose a format").waitFor();
    await editor.pick("SQL");
    await editor.notification("SQL and code cover single trees").waitFor();
  });

  test("another kind of model is refused by name, and JSON still opens as text", async () => {
    await (await open("linear.pkl")).getByText(/LinearRegression, which SplitLens cannot show/).waitFor();
    await editor.openFile("boosted.json");
    await editor.page.locator(".monaco-editor .view-line", { hasText: "learner" }).first().waitFor();
  });
});
