import { readFileSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import type { Editor } from "../support/editor";
import { stepTable, useEditor } from "../support/use-editor";
import { doWholeJob, insistInVain, JOB_FILES, predict } from "../support/whole-job";

let editor: Editor;
const beside = (...names: string[]) => join(editor.workspace, "..", ...names);
const dataPathIn = async (path: string) => JSON.parse(await readFile(path, "utf8")).data.path;

async function showSegments() {
  await editor.view.getByRole("tab", { name: "Segments" }).click();
  await editor.view
    .getByLabel(/^Tick /)
    .last()
    .waitFor();
}

async function saveLowRows(name: string, folder?: string) {
  await showSegments();
  await editor.view.getByLabel("Tick x ≤ 10").check();
  await editor.view.getByRole("button", { name: "Save their rows…" }).click();
  await editor.answerDialog(name, folder);
}

describe("in a workspace of two local roots, a virtual one and a read-only one", () => {
  const roots = {
    second: { "churn.csv": readFileSync("media/samples/churn.csv"), "other.csv": stepTable(10) },
    "second/raw": { "nested.csv": stepTable(10) },
    mirror: JOB_FILES,
    frozen: { "fixed.csv": stepTable(10) },
  };
  const version1 = readFileSync("test/fixtures/saved/version-1.tree.json", "utf8");
  useEditor(
    {
      files: { "across.tree.json": version1.replace("../../../media/samples/", "..\\\\second\\\\") },
      others: ["test/support/virtual-files"],
      async prepare(starting) {
        editor = starting;
        for (const [root, files] of Object.entries(roots)) {
          await mkdir(beside(root));
          for (const [name, content] of Object.entries(files)) await writeFile(beside(root, name), content);
        }
        const virtual = ["mirror", "frozen"].map((scheme) => ({ uri: `${scheme}:${beside(scheme)}` }));
        const folders = [{ path: "tables" }, { path: "second" }, ...virtual];
        await writeFile(beside("all.code-workspace"), JSON.stringify({ folders }));
        return editor.server.urlOf(beside("all.code-workspace"));
      },
    },
    () => {},
  );

  test("a tree reads data in another root unasked, even by a path with backslashes", async () => {
    await editor.explorerItem("fixed.csv").waitFor();
    await editor.openFile("across.tree.json");
    await showSegments();
  });

  test("dialogs start in the data's own root, and a tree saved in another finds its way back", async () => {
    await editor.fit("other.csv", "y");
    await editor.run("SplitLens: Save Tree…");
    await editor.answerDialog("../tables/other.tree.json", beside("second"));
    await editor.tab("y · other.csv").waitFor({ state: "detached" });
    expect(await dataPathIn(beside("tables", "other.tree.json"))).toBe("../second/other.csv");
    await showSegments();
  });

  test("a tree follows its data when that is in a folder that is renamed", async () => {
    await (await editor.fileRow("raw")).click();
    await editor.fit("nested.csv", "y");
    await editor.chooseForFile("raw", "Rename");
    await editor.page.locator(".explorer-folders-view input").fill("moved");
    await editor.page.keyboard.press("Enter");
    await editor.explorerItem("moved").waitFor();
    await writeFile(beside("second", "moved", "nested.csv"), stepTable(20));
    await editor.view.getByRole("treeitem", { name: /^x ≤ 20\.5/ }).waitFor();
  });

  test("a whole job is done on a virtual file system", () => doWholeJob(editor, beside("mirror")));

  test("virtual data is not replaced under another letter case, and a refused write is explained", async () => {
    await editor.fit("steps.csv", "y");
    await saveLowRows("STEPS.csv", beside("mirror"));
    await insistInVain(editor);
    expect(await readFile(beside("mirror", "steps.csv"), "utf8")).toBe(stepTable(10));

    await predict(editor, "new.csv", "locked.csv", beside("mirror"));
    await editor.notification("Cannot write locked.csv: permission denied").waitFor();
  });

  test("work on read-only data is saved in a root that can be written, with a copy of the data if wanted", async () => {
    await editor.fit("fixed.csv", "y");
    await saveLowRows("low.csv");
    await editor.notification("Saved 40 rows to low.csv").waitFor();
    expect(await readFile(beside("tables", "low.csv"), "utf8")).toBe(`\ufeff${stepTable(10, 40)}`);

    await editor.run("SplitLens: Save Tree…");
    await editor.answerDialog("fixed.tree.json");
    await editor.tab("y · fixed.csv").waitFor({ state: "detached" });
    await editor.notification("on another file system").getByRole("button", { name: "Copy It There" }).click();
    await showSegments();
    expect(await dataPathIn(beside("tables", "fixed.tree.json"))).toBe("fixed.csv");
    await expect.poll(() => readFile(beside("tables", "fixed.csv"), "utf8")).toBe(stepTable(10));
  });
});

describe("with a lone file and no folder", () => {
  useEditor(
    {
      files: JOB_FILES,
      prepare: async ({ server, workspace }) => server.urlOf(undefined, { openFile: join(workspace, "steps.csv") }),
    },
    (started) => (editor = started),
  );

  test("a tree follows the file, and is saved beside it with leave to read it", async () => {
    await editor.showSidebar("Explorer");
    await editor.page.getByText("No Folder Opened").first().waitFor();
    await editor.chooseFromMenu(editor.tab("steps.csv"), "Fit Decision Tree");
    await editor.pick("y");
    await editor.view.locator("g.node", { hasText: "x ≤ 10" }).waitFor();
    await writeFile(join(editor.workspace, "steps.csv"), stepTable(20));
    await editor.view.locator("g.node", { hasText: "x ≤ 20" }).waitFor();

    await editor.run("SplitLens: Save Tree…");
    await editor.answerDialog("steps.tree.json");
    await editor.tab("y · steps.csv").waitFor({ state: "detached" });
    await showSegments();
    await predict(editor, "new.csv", "scored.csv");
    await editor.notification("Predicted 2 rows into scored.csv").waitFor();
  });
});
