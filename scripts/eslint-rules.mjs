import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import ts from "typescript";

const SOURCE = resolve(import.meta.dirname, "../src");

/** A rule's listeners, which call `check` with the string literal of each import or re-export. */
const onImports = (check) => ({
  "ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration, TSImportType": ({ source }) => {
    if (typeof source?.value === "string") check(source);
  },
});

const layerOf = (path) => relative(SOURCE, path).split(sep)[0];

/** Its option lists the folders of src that each folder may import. */
const layers = {
  meta: { schema: [{ type: "object" }] },
  create(context) {
    const [imports] = context.options;
    const layer = layerOf(context.filename);
    return onImports((source) => {
      const refuse = (message) => context.report({ node: source, message });
      if (source.value === "vscode" && layer !== "extension") refuse("Only src/extension uses the VS Code API.");
      if (!source.value.startsWith(".")) return;
      // Resolved first, since `../tree` is the tree layer from one folder and model/tree.ts from another.
      const other = layerOf(resolve(dirname(context.filename), source.value));
      if (other in imports && other !== layer && !imports[layer].includes(other))
        refuse(`${layer} may import: ${imports[layer].join(", ") || "nothing"}.`);
    });
  },
};

function resolveImport(from, specifier) {
  if (!specifier.startsWith(".")) return undefined;
  const base = resolve(dirname(from), specifier);
  return [`${base}.ts`, `${base}.tsx`, join(base, "index.ts")].find(existsSync);
}

const scanned = new Map();

function importsOf(file) {
  const changed = statSync(file, { throwIfNoEntry: false })?.mtimeMs;
  if (changed === undefined) return [];
  if (scanned.get(file)?.changed !== changed) {
    const { importedFiles } = ts.preProcessFile(readFileSync(file, "utf8"));
    scanned.set(file, { changed, files: importedFiles.flatMap(({ fileName }) => resolveImport(file, fileName) ?? []) });
  }
  return scanned.get(file).files;
}

/** The shortest chain of imports from one file to another, if there is one. */
function chainBetween(from, to) {
  const chains = new Map([[from, [from]]]);
  for (const [file, chain] of chains) {
    if (file === to) return chain;
    for (const next of importsOf(file)) if (!chains.has(next)) chains.set(next, [...chain, next]);
  }
  return undefined;
}

/** Unlike the import plugins' no-cycle rules, this counts imports of types. */
const noCycle = {
  create: (context) =>
    onImports((source) => {
      const imported = resolveImport(context.filename, source.value);
      const chain = imported && chainBetween(imported, context.filename);
      if (!chain) return;
      const names = chain.map((file) => relative(SOURCE, file));
      context.report({ node: source, message: `This import leads back here: ${names.join(" → ")}.` });
    }),
};

export default { rules: { layers, "no-cycle": noCycle } };
