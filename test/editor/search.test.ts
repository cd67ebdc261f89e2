import { rm } from "node:fs/promises";
import { join } from "node:path";
import { range } from "d3-array";
import { expect, test } from "vitest";
import type { Editor } from "../support/editor";
import { useEditor } from "../support/use-editor";

// Each bit is worth half the one before, so level n asks about bit n: 2^n splits on it, and 4,095 nodes in all.
const BITS = range(11);
const bitsRow = (n) => [...BITS.map((bit) => (n >> (10 - bit)) & 1), n + 0.5];
const files = {
  "bits.csv": [[...BITS.map((bit) => `bit${bit}`), "y"], ...range(2048).map(bitsRow)].join("\n"),
  "eight.csv": ["x,y", ...[..."AABABBBB"].map((label, i) => `${i + 1},${label === "A" ? "Été" : "Hiver"}`)].join("\n"),
};

let editor: Editor;
useEditor({ files }, (started) => (editor = started));

const press = (key) => editor.page.keyboard.press(key);
const count = () => editor.view.getByRole("search").getByRole("status").innerText();
const current = () => editor.view.locator("g.node.current-hit");
const spoken = () => current().getByRole("img").getAttribute("aria-label");

async function find(text) {
  await editor.view.getByRole("tab", { name: "Tree" }).press("Control+f");
  await editor.page.keyboard.type(text);
}

test("a search counts nodes that were never fetched, and steps round them at a readable size", async () => {
  const view = await editor.fit("bits.csv", "y");
  await view.getByRole("button", { name: "Options" }).click();
  await view.getByLabel("Tree size").selectOption("none");
  await view.getByText("2,048 leaves").waitFor();
  await press("Escape");

  await find("bit10");
  await expect.poll(count).toBe("1 of 1,024");
  await expect.poll(spoken).toMatch(/^yes: bit10 .* mean 1$/);
  await press("Shift+Enter");
  await expect.poll(count).toBe("1,024 of 1,024");
  await expect.poll(spoken).toMatch(/^no: bit10 .* mean 2,047$/);
  await view.getByRole("button", { name: "Previous match" }).click();
  await expect.poll(spoken).toMatch(/mean 2,045/);
  expect(await view.locator("g.node.hit").count()).toBe(await view.locator("g.node", { hasText: "bit10" }).count());
  const [card, room] = [await current().boundingBox(), await view.getByRole("tree").boundingBox()];
  expect(card.width).toBeGreaterThan(100);
  expect(card.y + card.height).toBeLessThan(room.y + room.height);

  await find("bit1");
  await expect.poll(count).toBe("1 of 2");
  await find("colour");
  await expect.poll(count).toBe("No matches");
  expect(await view.locator("g.node.hit").count()).toBe(0);

  await find("bit0");
  await expect.poll(spoken).toMatch(/^bit0/);
  for (const key of ["Escape", "Enter"]) await press(key);
  await view.getByRole("complementary", { name: "Inspector" }).getByRole("heading", { name: /^bit0/ }).waitFor();
});

test("a class is found in a saved tree whose data is gone", async () => {
  await editor.fit("eight.csv", "y");
  await editor.run("SplitLens: Save Tree…");
  await editor.answerDialog("eight.tree.json");
  await editor.tab("eight.tree.json").waitFor();
  await rm(join(editor.workspace, "eight.csv"));
  await editor.view.getByText("was deleted or moved").waitFor();
  await find("ete");
  await expect.poll(count).toBe("1 of 2");
  await expect.poll(spoken).toMatch(/predicts Été .*2 rows/);
});
