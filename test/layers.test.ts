import { ESLint } from "eslint";
import ts from "typescript-eslint";
import { expect, test } from "vitest";

const eslint = new ESLint({ overrideConfig: [ts.configs.disableTypeChecked] as never });

test.each([
  ["model/saved/a.ts", 'import "../tree";', []],
  ["model/a.ts", 'import "../tree";', ["splitlens/layers"]],
  ["model/saved/a.ts", 'export * from "../../tree/grow";', ["splitlens/layers"]],
  ["webview/a.ts", 'await import("../engine/engine");', ["splitlens/layers"]],
  ["engine/a.ts", 'import "vscode";', ["splitlens/layers"]],
  ["extension/a.ts", 'import "node:util";', ["no-restricted-imports"]],
  ["engine/a.ts", "Buffer.alloc(1);", ["no-restricted-globals"]],
  ["engine/rpc/worker.ts", 'import "node:util";', []],
  ["table/a.ts", "document.close();", ["no-restricted-globals"]],
])("in %s, %s breaks %j", async (file, code, rules) => {
  const [{ messages }] = await eslint.lintText(code, { filePath: `src/${file}` });
  expect(messages.map(({ ruleId }) => ruleId)).toEqual(rules);
});
