import "../../media/styles/tabs.css";
import type { Signal } from "@preact/signals";
import type { JSX } from "preact";
import type { TabName } from "../protocol/webview";
import { CompareTab } from "./compare/compare-tab";
import { DataTab } from "./data/data-tab";
import { ScoreTab } from "./score/score-tab";
import { SegmentsTab } from "./segments/segments-tab";
import type { TabProps } from "./session";
import { TreeTab } from "./tree-tab";

export const TABS: Record<Exclude<TabName, "columns">, { label: string; Content: (props: TabProps) => JSX.Element }> = {
  tree: { label: "Tree", Content: TreeTab },
  score: { label: "Score", Content: ScoreTab },
  segments: { label: "Segments", Content: SegmentsTab },
  compare: { label: "Compare", Content: CompareTab },
  data: { label: "Data", Content: DataTab },
};

export function TabList({
  tab,
  tabs = TABS,
}: {
  tab: Signal<TabName>;
  tabs?: Partial<Record<TabName, { label: string }>>;
}): JSX.Element {
  const names = Object.keys(tabs) as TabName[];
  const step = (event: KeyboardEvent): void => {
    const now = names.indexOf(tab.value);
    const moves: Record<string, number> = { ArrowLeft: now - 1, ArrowRight: now + 1, Home: 0, End: -1 };
    if (!(event.key in moves)) return;
    const index = (moves[event.key] + names.length) % names.length;
    tab.value = names[index];
    ((event.currentTarget as HTMLElement).children[index] as HTMLElement).focus();
  };
  return (
    <div class="tabs" role="tablist" aria-label="Views" onKeyDown={step}>
      {names.map((name) => (
        <button
          role="tab"
          aria-selected={tab.value === name}
          tabIndex={tab.value === name ? 0 : -1}
          onClick={() => (tab.value = name)}
        >
          {tabs[name]!.label}
        </button>
      ))}
    </div>
  );
}
