import "../../media/styles/status-bar.css";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { legendOf, legendTitle } from "../diagram/legend";
import { shorten } from "../diagram/shape";
import type { TreeNode, TreeSummary } from "../model/tree";
import { wordFacts } from "../wording/tree";
import { canResize, SizePicker } from "./score/size-picker";
import type { TabProps } from "./session";
import { Icon, IconButton, Swatch } from "./ui/controls";

const CLASS_LETTERS = 26;

/** The tree's facts. Its count of leaves opens the size slider, under the diagram that it changes. */
export function StatusBar({ session, source }: TabProps): JSX.Element {
  const { summary, root } = source;
  const { recipe } = session.state.value.tree!;
  const [rows, leaves, ...facts] = wordFacts(summary, root);
  const [isSizing, setSizing] = useState(false);
  const opener = useRef<HTMLButtonElement>(null);
  const close = (): void => {
    setSizing(false);
    opener.current?.focus();
  };
  const isResizable = canResize(summary, recipe) && session.hasRows.value;
  const size = recipe.ccpAlpha === undefined ? leaves : `${leaves} (your size)`;
  return (
    <div class="status-area">
      <footer class="status-bar">
        <Legend tree={summary} root={root} />
        <p role="status">
          <span class={summary.sample && "badge"}>{rows}</span> ·{" "}
          {isResizable ? (
            <button
              ref={opener}
              class="link"
              title="Resize the tree"
              aria-expanded={isSizing}
              onClick={() => setSizing(!isSizing)}
            >
              {size}
              <Icon name={isSizing ? "chevron-down" : "chevron-up"} />
            </button>
          ) : (
            size
          )}{" "}
          · {facts.join(" · ")}
        </p>
      </footer>
      {isSizing && isResizable && (
        <section class="size-drawer" aria-label="Size" onKeyDown={({ key }) => key === "Escape" && close()}>
          <SizePicker session={session} source={source} height={120} />
          <IconButton icon="close" label="Close the size slider" onClick={close} />
        </section>
      )}
    </div>
  );
}

export function Legend({ tree, root }: { tree: TreeSummary; root: TreeNode }): JSX.Element {
  return (
    <ul class="legend" aria-label="Legend">
      <li class="title">{legendTitle(tree)}</li>
      {legendOf(tree, root).map(({ label, color, opacity }) => (
        <li title={label}>
          {color && <Swatch color={color} opacity={opacity} />}
          {shorten(label, CLASS_LETTERS)}
        </li>
      ))}
      {tree.classes && <li class="aside">stronger colour is purer</li>}
    </ul>
  );
}
