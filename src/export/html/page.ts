import type { Tree } from "../../model/tree";
import { wordFacts } from "../../model/wording";
import { Cards } from "../card";
import { draw, nameOf } from "../drawing";
import { layOut } from "../layout";
import { legendOf, legendTitle } from "../legend";
import { PORTABLE_FONT } from "../renderer";
import { listShown, unfold } from "../unfold";
import { SCRIPT, STYLE } from "./assets";
import { figuresOf } from "./figures";
import { escapeHtml, swatch } from "./markup";

const MAX_NODES = 500;
const PAGE_SIZE = 100;

/** One page that needs no network or other file: the diagram, with each node's figures on hover. Large trees are folded. */
export async function toHtml(tree: Tree): Promise<string> {
  const cards = new Cards(tree, PORTABLE_FONT);
  const top = unfold({ nodeAt: (id) => tree.nodes[id], maxNodes: MAX_NODES, pageSize: PAGE_SIZE });
  const facts = [...wordFacts(tree, tree.nodes[0]), tree.criterion].join(" · ");
  const legend = legendOf(tree).map(
    ({ label, color, opacity }) => `<li>${color ? swatch(color, opacity) : ""}${escapeHtml(label)}</li>`,
  );
  const figures = listShown(top).flatMap((shown) =>
    shown.kind === "node" ? `<template id="figures-${nameOf(shown)}">${figuresOf(tree, shown.id)}</template>` : [],
  );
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
<nav><span class="soft">Point at a node for its figures. </span><button id="out" aria-label="Zoom out">−</button><button id="in" aria-label="Zoom in">+</button><button id="fit">Fit</button></nav>
</header>
<main>${await draw(layOut(top, cards), cards)}</main>
<div id="panel" role="tooltip" hidden></div>
${figures.join("\n")}
<script>${SCRIPT}
</script>
</body>
</html>
`;
}
