import { readFileSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import type { Editor } from "../support/editor";
import { useEditor } from "../support/use-editor";
import { predict } from "../support/whole-job";

const bytesOf = (name) => readFileSync(`test/fixtures/formats/${name}`);
const files = {
  "orders.xlsx": bytesOf("orders-report.xlsx"),
  "orders.parquet": bytesOf("orders-polars.parquet"),
  "months.xlsx": bytesOf("two-sheets.xlsx"),
  "locked.parquet": bytesOf("encrypted.parquet"),
};

describe.each([
  { host: "Node host", settings: {} },
  { host: "web host", settings: { "remote.extensionKind": { "splitlens.splitlens": ["web"] } } },
])("in the $host", ({ settings }) => {
  let editor: Editor;
  useEditor({ files, settings }, (started) => (editor = started));

  const pathOf = (name) => join(editor.workspace, name);
  const linesOf = async (name) => (await readFile(pathOf(name), "utf8")).trim().split(/\r?\n/);
  const button = (name) => editor.view.getByRole("button", { name });
  const openTab = (name) => editor.view.getByRole("tab", { name }).click();
  const shows = (text) => editor.view.locator("g.node", { hasText: text }).first().waitFor();

  test.each([
    ["xlsx", "orders.parquet"],
    ["parquet", "orders.xlsx"],
  ])("a tree from a .%s file is tested on %s, predicts it, saves rows and is saved", async (kind, other) => {
    await editor.fit(`orders.${kind}`, "late");
    await shows("items ≤ 15");
    await openTab("Segments");
    await button("Save these rows as CSV…").first().click();
    await editor.answerDialog(`${kind}-rows.csv`);
    await editor.notification(`rows to ${kind}-rows.csv`).waitFor();
    expect((await linesOf(`${kind}-rows.csv`))[0]).toContain("account,region,zip,items");

    await button("Choose a test set…").click();
    await editor.answerDialog(other);
    await openTab("Score");
    await expect.poll(() => editor.view.getByRole("region", { name: "Test set" }).innerText()).toContain("60 rows");

    await predict(editor, other, `${kind}-scored.csv`);
    await editor.notification(`rows into ${kind}-scored.csv`).waitFor();
    expect((await linesOf(`${kind}-scored.csv`))[0]).toContain("late,prediction");

    await editor.run("SplitLens: Save Tree…");
    await editor.answerDialog(`${kind}.tree.json`);
    await editor.tab(`late · orders.${kind}`).waitFor({ state: "detached" });
    await editor.closeAll();
    await editor.openFile(`${kind}.tree.json`);
    await openTab("Segments");
    // Segments need the rows, so the data was found and matches.
    await button("Save these rows as CSV…").first().waitFor();
  });

  test("a workbook asks for its sheet, and its tree follows another sheet and a change of the file", async () => {
    await editor.chooseFit("months.xlsx");
    await editor.quickPick.getByPlaceholder("Which sheet has the table?").waitFor();
    await editor.pick("March");
    await editor.quickPick.getByPlaceholder("Which column should the tree predict?").waitFor();
    await editor.pick("late");
    await shows("40 rows");
    await openTab("Data");
    await editor.view.getByLabel("Sheet", { exact: true }).selectOption("April");
    await editor.view.getByText("20 rows · 10 columns").waitFor();
    await editor.closeAll();

    await writeFile(pathOf("changing.xlsx"), bytesOf("orders-pandas.xlsx"));
    await editor.fit("changing.xlsx", "late");
    await openTab("Data");
    await writeFile(pathOf("changing.xlsx"), files["orders.xlsx"]);
    await editor.view.getByText('The sheet "Orders" was read').first().waitFor();
  });

  test("an encrypted file is refused as such", async () => {
    await editor.chooseFit("locked.parquet");
    await editor.notification("is encrypted").waitFor();
  });
});
