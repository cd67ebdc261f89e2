import { readdirSync, readFileSync, statSync } from "node:fs";
import { availableParallelism } from "node:os";
import { basename, join } from "node:path";
import { describe, expect, test } from "vitest";
import type { Editor } from "../support/editor";
import { canHaveCodeServer } from "../support/find-editor.mts";
import { useEditor } from "../support/use-editor";
import { filesIn, largeTable, watchThreads } from "./installed";

const NOTICES = "dist/third-party-notices.txt";
const PAPERS =
  /^(\.vsixmanifest|docs\/.*|package\.json|readme\.md|changelog\.md|license\.txt|dist\/third-party-notices\.txt)$/i;

test("the .vsix is under 2.5 MB", () => {
  expect(statSync("splitlens.vsix").size).toBeLessThan(2_500_000);
});

describe.skipIf(!canHaveCodeServer())("installed in code-server", () => {
  let editor: Editor;
  let installed: string;
  useEditor({ files: { "large.csv": largeTable() } }, (started) => {
    editor = started;
    const { extensions } = editor.server;
    installed = join(
      extensions,
      readdirSync(extensions).find((name) => name.startsWith("splitlens."))!,
    );
  });
  const contentOf = (path) => readFileSync(join(installed, path), "utf8");

  test("it holds only its papers and the files that its manifest leads to", () => {
    const files = filesIn(installed);
    const reached = new Set(["package.json"]);
    for (const path of reached) {
      const content = contentOf(path);
      for (const file of files) if (content.includes(basename(file))) reached.add(file);
    }
    // The manifest names the command line too, for npm's sake.
    reached.delete("dist/cli.js");
    expect(files.filter((path) => !reached.has(path) && !PAPERS.test(path))).toEqual([]);
  });

  test("its page in the Extensions view has no broken picture or dead link", async () => {
    await editor.execute("extension.open", "splitlens.splitlens");
    await editor.view.getByText("SplitLens: Open Manual").waitFor();
    // VS Code keeps these elements, and strips any address that is not on the web.
    expect(await editor.view.locator("img:not([src]), a:not([href])").count()).toBe(0);
    expect(contentOf("changelog.md")).not.toMatch(/\]\((?!https:)/);
  });

  test("its manual opens with its pictures, and leads from page to page", async () => {
    await editor.run("SplitLens: Open Manual");
    const picture = editor.view.locator("img").first();
    await expect.poll(() => picture.evaluate(({ naturalWidth }: HTMLImageElement) => naturalWidth)).toBeGreaterThan(0);
    await editor.view.locator("a[href$='reading.md']").first().click();
    await editor.view.getByRole("heading", { level: 1, name: /^Reading/ }).waitFor();
  });

  test("it carries the licences of what it bundles, and of no tool", () => {
    const notices = contentOf(NOTICES);
    for (const name of ["mermaid", "papaparse", "preact", "d3-zoom", "d3-ease", "@vscode/codicons"]) {
      expect(notices).toContain(`\n${name} `);
      expect(notices).toContain(readFileSync(`node_modules/${name}/LICENSE`, "utf8").trim());
    }
    expect(notices).not.toMatch(/^(vitest|esbuild|typescript) \d/m);
  });

  test("it fits a large file, on threads if there is more than one core", async () => {
    const threadsAnswered = watchThreads(installed);
    const view = await editor.fit("large.csv", "y");
    await view.getByText(/validated accuracy 100%/).waitFor();
    const cards = await view.locator("g.node").allTextContents();
    expect(cards).toEqual([/≤\s599\.5/, /360,000/, /240,000/].map((text) => expect.stringMatching(text)));
    expect(threadsAnswered()).toBe(availableParallelism() > 1);
  });
});
