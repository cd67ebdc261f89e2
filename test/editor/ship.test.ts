import { readFileSync } from "node:fs";
import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import type { Editor } from "../support/editor";
import { stepTable, useEditor } from "../support/use-editor";

const files = {
  "steps.csv": stepTable(10),
  "new.csv": "name,x\n=1+1,3\nb,25\nc,many\n",
  "decimals.csv": stepTable(10).replace(/^\d+/gm, "$&.5"),
  "commas.csv": "name;x\na;1,250\nb;2,500\n",
  "lacking.csv": "name,z\na,3\n",
  "v1.tree.json": readFileSync("test/fixtures/saved/version-1.tree.json", "utf8").replace(
    "../../../media/samples/",
    "",
  ),
};
let editor: Editor;
useEditor({ files }, (started) => (editor = started));

const pathOf = (name) => join(editor.workspace, name);
const contentOf = (name) => readFile(pathOf(name), "utf8");
const titleButton = (name) => editor.page.locator(".editor-actions").getByRole("button", { name }).click();
const clipboard = () => editor.page.evaluate(() => navigator.clipboard.readText());

async function exportAs(format, place, sql?) {
  await editor.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await titleButton("Export Tree");
  await editor.pick(format);
  if (sql) {
    await editor.quickPick.getByPlaceholder("Choose a database").waitFor();
    await editor.pick(sql.dialect);
    await editor.quickPick.getByText("The table to score").waitFor();
    await editor.quickPick.locator("input[type=text]").fill(sql.table);
    await editor.page.keyboard.press("Enter");
  }
  await editor.quickPick.getByPlaceholder("Where should it go?").waitFor();
  await editor.pick(place);
}

async function predict(input, output) {
  await editor.run("SplitLens: Predict Another File…");
  await editor.answerDialog(input);
  await editor.quickPick.getByText("Save Predictions").waitFor();
  await editor.answerDialog(output);
}

test("SQL goes to the clipboard in the chosen dialect, and code to a file", async () => {
  await editor.fit("steps.csv", "y");
  await exportAs("SQL", "Copy", { dialect: "MySQL", table: "sales.people" });
  await editor.notification("Copied the tree as SQL").waitFor();
  expect(await clipboard()).toContain("`sales`.`people`");

  await exportAs("TypeScript", "Save");
  await editor.answerDialog("rules.ts");
  await editor.notification("Exported the tree to rules.ts").waitFor();
  const { predict } = await import(pathOf("rules.ts"));
  expect([predict({ x: 10 }), predict({ x: 11 })]).toEqual(["low", "high"]);
});

test("a PNG is the SVG at twice its size, in a file or on the clipboard", async () => {
  await editor.fit("steps.csv", "y");
  await exportAs("SVG", "Copy");
  await editor.notification("Copied the tree as SVG").waitFor();
  const size = /width="(\d+)" height="(\d+)"/
    .exec(await clipboard())!
    .slice(1)
    .map((side) => 2 * Number(side));

  await exportAs("PNG", "Save");
  await editor.answerDialog("tree.png");
  await editor.notification("Exported the tree to tree.png").waitFor();
  const png = await readFile(pathOf("tree.png"));
  expect([png.toString("latin1", 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual(["PNG", ...size]);

  await exportAs("PNG", "Copy");
  await editor.notification("Copied the tree as PNG").waitFor();
  const copied = await editor.page.evaluate(async () => {
    const image = await createImageBitmap(await (await navigator.clipboard.read())[0].getType("image/png"));
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d")!;
    context.drawImage(image, 0, 0);
    const { data } = context.getImageData(0, 0, image.width, image.height);
    return {
      size: [image.width, image.height],
      corner: [...data.slice(0, 4)],
      hasInk: data.some((value) => value < 80),
    };
  });
  expect(copied).toEqual({ size, corner: [255, 255, 255, 255], hasInk: true });
});

test("Predict scores a file with its notes, names a missing column, and never replaces the data", async () => {
  await editor.fit("steps.csv", "y");
  await predict("new.csv", "scored.csv");
  await editor.notification("Predicted 3 rows into scored.csv").waitFor();
  await editor.notification(/"x".*many/).waitFor();
  expect((await contentOf("scored.csv")).split("\n").slice(0, 3)).toEqual([
    "name,x,prediction,probability high,probability low,leaf",
    "'=1+1,3,low,0,1,1",
    "b,25,high,1,0,2",
  ]);

  await predict("lacking.csv", "never.csv");
  await editor.notification(/lacking.csv.*"x"/).waitFor();
  expect((await readdir(editor.workspace)).filter((name) => name.startsWith("never"))).toEqual([]);

  await predict("new.csv", "steps.csv");
  await editor.quickPick.getByText(/already exists/).waitFor();
  await editor.page.keyboard.press("Enter");
  await editor.notification("was not replaced").waitFor();
  expect(await contentOf("steps.csv")).toBe(stepTable(10));
});

test("a file read with another decimal mark can be scored again with the fit's", async () => {
  const predictions = async () => (await contentOf("marks.csv")).match(/,(low|high),/g);
  await editor.fit("decimals.csv", "y");
  await predict("commas.csv", "marks.csv");
  const note = editor.notification("1,250 was read as 1.25");
  await note.waitFor();
  expect(await predictions()).toEqual([",low,", ",low,"]);
  await note.getByRole("button", { name: /^Read (decimal|the \w+ first)/ }).click();
  await expect.poll(predictions).toEqual([",high,", ",high,"]);
});

test("the version 1 tree is exported without its data, and still after that has changed", async () => {
  await editor.openFile("v1.tree.json");
  await editor.view.getByText("was not found").waitFor();
  await exportAs("Text rules", "Copy");
  await editor.notification("Copied the tree").waitFor();
  const rules = await clipboard();
  expect(rules).toContain("monthly_charge ≤ 70");

  const churn = await readFile("media/samples/churn.csv", "utf8");
  await writeFile(pathOf("churn.csv"), churn.split("\n").slice(0, 500).join("\n"));
  await editor.view.getByText("churn.csv does not have the rows that this tree was fitted to").waitFor();
  await exportAs("Text rules", "Save");
  await editor.answerDialog("rules.txt");
  await editor.notification("Exported the tree").waitFor();
  expect(await contentOf("rules.txt")).toBe(rules);
});
