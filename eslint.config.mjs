import { builtinModules } from "node:module";
import { dirname, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import ts from "typescript-eslint";

const SHARED = ["wording", "protocol", "model"];
/** The folders of src that each folder may import. */
const IMPORTS = {
  model: [],
  protocol: ["model"],
  wording: ["protocol", "model"],
  runtime: ["protocol"],
  table: ["runtime", ...SHARED],
  tree: ["table", "runtime", ...SHARED],
  analysis: ["tree", "table", "runtime", ...SHARED],
  diagram: SHARED,
  export: ["diagram", ...SHARED],
  engine: ["export", "analysis", "tree", "table", "runtime", ...SHARED],
  extension: ["engine", "export", "runtime", ...SHARED],
  cli: ["engine", "export", "runtime", ...SHARED],
  webview: ["export", "diagram", "runtime", ...SHARED],
};
/** All other files also run in a browser. */
const MAY_USE_NODE = [
  "src/cli/**",
  "src/extension/node.ts",
  "src/runtime/node-thread-pool.ts",
  "src/engine/predict.ts",
  "src/engine/rpc/{worker,pool-worker,node-thread}.ts",
  "src/engine/files/{local-disk,file-source,write-file,tree-file}.ts",
];
const MAY_USE_DOM = ["src/webview/**", "src/engine/rpc/web-{worker,thread}.ts"];

const only = (names, others) => Object.keys(names).filter((name) => !(name in others));
const NODE_GLOBALS = only(globals.node, globals.browser);
const DOM_GLOBALS = only(globals.browser, globals.node);

const NODE_MODULES = new RegExp(`^(node:.*|${builtinModules.join("|")})$`);
const SOURCE = fileURLToPath(new URL("src", import.meta.url));

const layerOf = (path) => relative(SOURCE, path).split(sep)[0];

/** Imports are resolved first, since `../tree` is the tree layer from one folder and model/tree.ts from another. */
const layers = {
  create(context) {
    const layer = layerOf(context.filename);
    const check = ({ source }) => {
      if (typeof source?.value !== "string") return;
      const refuse = (message) => context.report({ node: source, message });
      if (source.value === "vscode" && layer !== "extension") refuse("Only src/extension uses the VS Code API.");
      if (!source.value.startsWith(".")) return;
      const other = layerOf(resolve(dirname(context.filename), source.value));
      if (other in IMPORTS && other !== layer && !IMPORTS[layer].includes(other))
        refuse(`${layer} may import: ${IMPORTS[layer].join(", ") || "nothing"}.`);
    };
    return { "ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration": check };
  },
};

const withoutGlobals = (names) => ({ "no-restricted-globals": ["error", ...names] });

export default defineConfig(
  { ignores: ["dist", ".vscode-test", "test-results"] },
  js.configs.recommended,
  ts.configs.recommended,
  { rules: { "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }] } },
  { files: ["**/*.{js,mjs,cjs}"], languageOptions: { globals: globals.node } },
  {
    files: ["src/**/*.{ts,tsx}"],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { splitlens: { rules: { layers } } },
    rules: {
      "splitlens/layers": "error",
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
    files: ["test/**"],
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector: "ExpressionStatement > CallExpression[callee.object.name='fc'][callee.property.name='assert']",
          message: "Await it, or the test passes whatever the property finds.",
        },
      ],
    },
  },
  { files: MAY_USE_NODE, rules: { "no-restricted-imports": "off", ...withoutGlobals(DOM_GLOBALS) } },
  { files: MAY_USE_DOM, rules: withoutGlobals(NODE_GLOBALS) },
);
