import "../../media/styles/status-bar.css";
import type { JSX } from "preact";
import { legendOf, legendTitle } from "../export/legend";
import type { TreeSummary } from "../model/tree";
import { wordFacts } from "../model/wording";
import type { NodeSource } from "./node-source";
import { Swatch } from "./ui/controls";

export function StatusBar({ source: { summary, root } }: { source: NodeSource }): JSX.Element {
  const [rows, ...facts] = wordFacts(summary, root);
  return (
    <footer class="status-bar">
      <Legend tree={summary} />
      <p role="status">
        <span class={summary.sample && "badge"}>{rows}</span> · {facts.join(" · ")}
      </p>
    </footer>
  );
}

export function Legend({ tree }: { tree: TreeSummary }): JSX.Element {
  return (
    <ul class="legend" aria-label="Legend">
      <li class="title">{legendTitle(tree)}</li>
      {legendOf(tree).map(({ label, color, opacity }) => (
        <li title={label}>
          {color && <Swatch color={color} opacity={opacity} />}
          {label}
        </li>
      ))}
      {tree.classes && <li class="aside">stronger colour is purer</li>}
    </ul>
  );
}
