import { builtinModules } from "node:module";
import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import n from "eslint-plugin-n";
import globals from "globals";
import ts from "typescript-eslint";
import splitlens from "./scripts/eslint-rules.mjs";

const SHARED = ["wording", "protocol", "model"];
/** The folders of src that each folder may import. */
const IMPORTS = {
  model: [],
  protocol: ["model"],
  wording: ["protocol", "model"],
  runtime: ["protocol"],
  table: ["runtime", ...SHARED],
  tree: ["table", "runtime", ...SHARED],
  import: SHARED,
  analysis: ["tree", "table", "runtime", ...SHARED],
  diagram: SHARED,
  export: ["diagram", "runtime", ...SHARED],
  engine: ["export", "import", "analysis", "tree", "table", "runtime", ...SHARED],
  extension: ["engine", "export", "runtime", ...SHARED],
  cli: ["engine", "export", "runtime", ...SHARED],
  webview: ["export", "diagram", "runtime", ...SHARED],
};
/** All other files also run in a browser. */
const MAY_USE_NODE = [
  "src/cli/**",
  "src/extension/node.ts",
  "src/runtime/node-{thread-pool,heap}.ts",
  "src/engine/rpc/{worker,pool-worker,node-process}.ts",
  "src/engine/files/{local-disk,file-source,write-file,tree-file,model-file,predict-to-file}.ts",
];
const MAY_USE_DOM = ["src/webview/**", "src/engine/rpc/web-{worker,thread}.ts"];

const only = (names, others) => Object.keys(names).filter((name) => !(name in others));
const NODE_GLOBALS = only(globals.node, globals.browser);
const DOM_GLOBALS = only(globals.browser, globals.node);

const NODE_MODULES = new RegExp(`^(node:.*|${builtinModules.join("|")})$`);
/** The Node of VS Code 1.100, the oldest editor that runs the extension. */
const EDITOR_NODE = ">=20.19.0";

const withoutGlobals = (names) => ({ "no-restricted-globals": ["error", ...names] });

export default defineConfig(
  { ignores: ["dist", ".vscode-test", "test-results"] },
  js.configs.recommended,
  ts.configs.recommended,
  { rules: { "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }] } },
  { files: ["**/*.{js,mjs,cjs}"], languageOptions: { globals: globals.node } },
  { files: ["**/*.cjs"], rules: { "@typescript-eslint/no-require-imports": "off" } },
  {
    files: ["src/**/*.{ts,tsx}"],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { splitlens },
    rules: {
      "splitlens/layers": ["error", IMPORTS],
      "splitlens/no-cycle": "error",
      "no-restricted-imports": [
        "error",
        { patterns: [{ regex: NODE_MODULES.source, message: "This must also run in a browser." }] },
      ],
      ...withoutGlobals([...NODE_GLOBALS, ...DOM_GLOBALS]),
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/no-floating-promises": "error",
    },
  },
  {
    // The type checker refuses newer JavaScript built-ins, by `lib` in tsconfig.json, but knows Node's API only at its latest.
    files: ["src/**/*.{ts,tsx}"],
    ignores: ["src/cli/**", ...MAY_USE_DOM],
    languageOptions: { globals: globals.node },
    plugins: { n },
    rules: {
      "n/no-unsupported-features/node-builtins": ["error", { version: EDITOR_NODE, allowExperimental: true }],
      "no-restricted-syntax": [
        "error",
        {
          selector: "Identifier[name=/^(Float16Array|(Async)?DisposableStack)$/]",
          message: "Node's types declare this, but the editor's Node lacks it.",
        },
      ],
    },
  },
  {
    files: ["test/**/*.{ts,tsx,mts}"],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      // A check that is not awaited passes whatever it finds.
      "@typescript-eslint/no-floating-promises": "error",
      "no-restricted-syntax": [
        "error",
        {
          selector: "CallExpression[callee.property.name='waitForTimeout']",
          message: "Wait for the state itself. A fixed time is too long on a fast machine and too short on a busy one.",
        },
      ],
    },
  },
  { files: MAY_USE_NODE, rules: { "no-restricted-imports": "off", ...withoutGlobals(DOM_GLOBALS) } },
  { files: MAY_USE_DOM, rules: withoutGlobals(NODE_GLOBALS) },
);
