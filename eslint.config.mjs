import { builtinModules } from "node:module";
import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import ts from "typescript-eslint";

/** The folders of src that each folder may import. */
const IMPORTS = {
  model: [],
  table: ["model"],
  tree: ["table", "model"],
  analysis: ["tree", "table", "model"],
  export: ["model"],
  engine: ["export", "analysis", "tree", "table", "model"],
  extension: ["engine", "export", "model"],
  cli: ["engine", "export", "model"],
  webview: ["export", "model"],
};
const MAY_USE_NODE = ["engine", "extension", "cli"];

const only = (names, others) => Object.keys(names).filter((name) => !(name in others));
const NODE_GLOBALS = only(globals.node, globals.browser);
const DOM_GLOBALS = only(globals.browser, globals.node);

function layerRules([layer, allowed]) {
  const forbidden = Object.keys(IMPORTS).filter((other) => other !== layer && !allowed.includes(other));
  const patterns = [
    {
      regex: `^(\\.\\./)+(${forbidden.join("|")})(/|$)`,
      message: `${layer} may import: ${allowed.join(", ") || "nothing"}.`,
    },
  ];
  const names = layer === "webview" ? [] : [...DOM_GLOBALS];
  if (layer !== "extension") patterns.push({ regex: "^vscode$", message: "Only src/extension uses the VS Code API." });
  if (!MAY_USE_NODE.includes(layer)) {
    patterns.push({
      regex: `^(node:.*|${builtinModules.join("|")})$`,
      message: `${layer} must also run in a browser.`,
    });
    names.push(...NODE_GLOBALS);
  }
  return {
    files: [`src/${layer}/**/*.{ts,tsx}`],
    rules: { "no-restricted-imports": ["error", { patterns }], "no-restricted-globals": ["error", ...names] },
  };
}

export default defineConfig(
  { ignores: ["dist", ".vscode-test", "test-results"] },
  js.configs.recommended,
  ts.configs.recommended,
  { rules: { "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }] } },
  { files: ["**/*.{js,mjs,cjs}"], languageOptions: { globals: globals.node } },
  {
    files: ["src/**/*.{ts,tsx}"],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/no-floating-promises": "error",
    },
  },
  Object.entries(IMPORTS).map(layerRules),
);
