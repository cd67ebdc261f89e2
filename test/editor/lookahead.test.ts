import { range } from "d3-array";
import { expect, test } from "vitest";
import { csvOf } from "../analysis/fit-text";
import type { Editor } from "../support/editor";
import { useEditor } from "../support/use-editor";

// A straight line: n equal steps leave 1/n² of its variance, so validation wants many, and five or six already keep 95%.
const x = range(2400).map((row) => ((row * 7) % 2400) + 0.5);
const files = { "line.csv": csvOf({ x, y: x.map((value, row) => value + 30 * Math.sin(row * row)) }) };

let editor: Editor;
useEditor({ files, tables: ["media/samples/look-ahead.csv"] }, (started) => (editor = started));

const textOf = (locator) => async () => (await locator.innerText()).replace(/\s+/g, " ");
const shows = (name, text) => expect.poll(textOf(editor.view.getByRole("region", { name, exact: true }))).toMatch(text);
const click = (name) => editor.view.getByRole("button", { name }).click();
const openTab = (name) => editor.view.getByRole("tab", { name }).click();

test("the sample sets greedy beside look-ahead, and the inspector explains the first split", async () => {
  await editor.run("SplitLens: Open Sample");
  await editor.pick("Looking ahead");
  await editor.view.getByText(/Gini \(look-ahead\) beats Gini \(greedy\)/).waitFor();
  await openTab("Tree");
  await editor.view.locator("g.node").first().click();
  await editor.view.getByText(/won for the splits that it leads to/).waitFor();
  await editor.view
    .locator(".callout", { hasText: /over “foliage is \w+”\. It gives up 0\.\d+ of gain here/ })
    .waitFor();

  await click("Options");
  await editor.view.getByLabel("Search", { exact: true }).selectOption("Greedy");
  await editor.view.getByText(/^foliage won/).waitFor();
});

test("the Score tab finds a better tree, says whether it helped, and goes back", async () => {
  await editor.fit("look-ahead.csv", "plant");
  await openTab("Score");
  await click("Find a better tree of this size");
  await shows("Verdict", /Look-ahead [\w ]+: validated accuracy [\d.]+%, against [\d.]+% for the greedy tree/);
  await click("Compare the two");
  await editor.view.getByText("Gini (greedy)").first().waitFor();
  await openTab("Score");
  await click("Back to the greedy tree");
  await shows("Verdict", /Find a better tree of this size/);
});

test("a large tree offers a readable size, with what it costs", async () => {
  await editor.fit("line.csv", "y");
  await openTab("Score");
  await shows("Size", /Use a readable size: [56] leaves Validated R² 0\.9[45]\d, against 0\.99\d with \d+ leaves/);
  await click(/Use a readable size/);
  await openTab("Tree");
  await expect.poll(textOf(editor.view.locator(".status-bar"))).toMatch(/ [56] leaves \(your size\)/);
});
