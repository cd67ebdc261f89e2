import { readdirSync, readFileSync, statSync } from "node:fs";
import { availableParallelism } from "node:os";
import { basename, join } from "node:path";
import { describe, expect, test } from "vitest";
import type { Editor } from "../support/editor";
import { canHaveCodeServer } from "../support/find-editor.mts";
import { useEditor } from "../support/use-editor";
import { filesIn, largeTable, watchThreads } from "./installed";

const NOTICES = "dist/third-party-notices.txt";
const PAPERS = /^(\.vsixmanifest|package\.json|readme\.md|changelog\.md|license\.txt|dist\/third-party-notices\.txt)$/i;

test("the .vsix is at most 2 MB", () => {
  expect(statSync("splitlens.vsix").size).toBeLessThanOrEqual(2_000_000);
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
