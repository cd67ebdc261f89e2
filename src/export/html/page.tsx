import { render } from "preact-render-to-string";
import { legendOf, legendTitle } from "../../diagram/legend";
import { Figures } from "../../diagram/node-figures";
import { Swatch } from "../../diagram/swatch";
import type { Tree } from "../../model/tree";
import { wordFacts } from "../../wording/tree";
import { SCRIPT, STYLE } from "./assets";
import { drawViews } from "./views";

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

/** One page that needs no network or other file: the diagram, with each node's figures on hover. */
export async function toHtml(tree: Tree): Promise<string> {
  const { views, ids } = await drawViews(tree);
  const page = (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta http-equiv="Content-Security-Policy" content={POLICY} />
        <title>Decision tree for {tree.target}</title>
        <style dangerouslySetInnerHTML={{ __html: STYLE }} />
      </head>
      <body>
        <header>
          <div>
            <h1>{legendTitle(tree)}</h1>
            <p>{[...wordFacts(tree, tree.nodes[0]), tree.criterion].join(" · ")}</p>
            <ul>
              {legendOf(tree, tree.nodes[0]).map(({ label, color, opacity }) => (
                <li>
                  {color && <Swatch color={color} opacity={opacity} />}
                  {label}
                </li>
              ))}
            </ul>
          </div>
          <nav>
            <span>Point at a node for its figures. {views.size > 1 && "Click a folded one to open it. "}</span>
            <button id="back" hidden>
              Back
            </button>
            <button id="out" aria-label="Zoom out">
              −
            </button>
            <button id="in" aria-label="Zoom in">
              +
            </button>
            <button id="fit">Fit</button>
          </nav>
        </header>
        <main>
          <noscript dangerouslySetInnerHTML={{ __html: views.get(0)! }} />
        </main>
        <div id="panel" role="tooltip" hidden />
        {[...views].map(([id, svg]) => (
          <template id={`view-n${id}`} dangerouslySetInnerHTML={{ __html: svg }} />
        ))}
        {[...ids].map((id) => (
          <template id={`figures-n${id}`}>
            <Figures tree={tree} nodeAt={(each) => tree.nodes[each]} id={id} />
          </template>
        ))}
        <script dangerouslySetInnerHTML={{ __html: SCRIPT }} />
      </body>
    </html>
  );
  return `<!doctype html>\n${render(page)}\n`;
}
