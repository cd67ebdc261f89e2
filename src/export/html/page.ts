import type { Tree } from "../../model/tree";
import { wordFacts } from "../../wording/tree";
import { legendOf, legendTitle } from "../../diagram/legend";
import { SCRIPT, STYLE } from "./assets";
import { figuresOf } from "./figures";
import { escapeHtml, swatch } from "./markup";
import { drawViews } from "./views";

/** One page that needs no network or other file: the diagram, with each node's figures on hover. */
export async function toHtml(tree: Tree): Promise<string> {
  const { views, ids } = await drawViews(tree);
  const facts = [...wordFacts(tree, tree.nodes[0]), tree.criterion].join(" · ");
  const legend = legendOf(tree).map(
    ({ label, color, opacity }) => `<li>${color ? swatch(color, opacity) : ""}${escapeHtml(label)}</li>`,
  );
  const templates = [
    ...[...views].map(([id, svg]) => `<template id="view-n${id}">${svg}</template>`),
    ...[...ids].map((id) => `<template id="figures-n${id}">${figuresOf(tree, id)}</template>`),
  ];
  const hint = `Point at a node for its figures.${views.size > 1 ? " Click a folded one to open it." : ""}`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>Decision tree for ${escapeHtml(tree.target)}</title>
<style>${STYLE}
</style>
</head>
<body>
<header>
<div><h1>${escapeHtml(legendTitle(tree))}</h1><p>${escapeHtml(facts)}</p><ul>${legend.join("")}</ul></div>
<nav><span class="soft">${hint} </span><button id="back" hidden>Back</button><button id="out" aria-label="Zoom out">−</button><button id="in" aria-label="Zoom in">+</button><button id="fit">Fit</button></nav>
</header>
<main><noscript>${views.get(0)}</noscript></main>
<div id="panel" role="tooltip" hidden></div>
${templates.join("\n")}
<script>${SCRIPT}
</script>
</body>
</html>
`;
}
