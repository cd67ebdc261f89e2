import { ESLint } from "eslint";
import ts from "typescript-eslint";
import { expect, test } from "vitest";

const eslint = new ESLint({ overrideConfig: [ts.configs.disableTypeChecked] as never });

test.each([
  ["model/saved/a.ts", 'import "../tree";', []],
  ["model/a.ts", 'import "../tree";', ["splitlens/layers"]],
  ["model/saved/a.ts", 'export * from "../../tree/a";', ["splitlens/layers"]],
  ["webview/a.ts", 'await import("../engine/a");', ["splitlens/layers"]],
  ["engine/a.ts", 'import "vscode";', ["splitlens/layers"]],
  ["extension/a.ts", 'import "node:util";', ["no-restricted-imports"]],
  ["engine/a.ts", "Buffer.alloc(1);", ["no-restricted-globals"]],
  ["engine/rpc/worker.ts", 'import "node:util";', []],
  ["engine/rpc/worker.ts", 'import { glob } from "node:fs"; glob("*");', ["n/no-unsupported-features/node-builtins"]],
  ["cli/a.ts", 'import { glob } from "node:fs"; glob("*");', []],
  ["diagram/unfold.ts", 'export type { TreeLayout } from "./layout";', ["splitlens/no-cycle"]],
  ["diagram/layout.ts", 'export type { Shown } from "./unfold";', []],
  ["table/a.ts", "document.close();", ["no-restricted-globals"]],
])("in %s, %s breaks %j", async (file, code, rules) => {
  const [{ messages }] = await eslint.lintText(code, { filePath: `src/${file}` });
  expect(messages.map(({ ruleId }) => ruleId)).toEqual(rules);
});
