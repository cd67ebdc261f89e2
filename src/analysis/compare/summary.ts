import { range } from "d3-array";
import { pathTo } from "../../model/rule";
import type { ComparedNode, Comparison } from "../../protocol/comparison";
import { LISTED_FORKS, type ComparedFits } from "./compared-fits";
import { wordFindings } from "./findings";

const TOP_NODES = 256;

export function comparedNode({ fits, alignedNodes }: ComparedFits, pane: number, id: number): ComparedNode {
  const node = fits[pane].tree.nodes[id];
  const { splitGroups = [], leadsToFork } = alignedNodes[pane][id] ?? {};
  if (splitGroups.length > 1) return { ...node, alignment: "fork" };
  return splitGroups[0]?.length === fits.length ? { ...node, alignment: leadsToFork ? "above-fork" : "shared" } : node;
}

export function summarizeComparison(compared: ComparedFits): Comparison {
  const { panes, fits, labels, forks, changedRows } = compared;
  return {
    panes,
    trees: fits.map(({ tree: { nodes, ...summary }, fitMs }, pane) => ({
      label: labels[pane],
      summary,
      fitMs,
      topNodes: range(Math.min(TOP_NODES, nodes.length)).map((id) => comparedNode(compared, pane, id)),
    })),
    forks: forks.slice(0, LISTED_FORKS).map(({ splitGroups: [[{ pane, id }]] }) => {
      const path = pathTo(id, (step) => fits[pane].tree.nodes[step]).map(({ child }) => child);
      return { pane, id, path };
    }),
    forkCount: forks.length,
    rowsChanged: changedRows.length,
    findings: wordFindings(compared),
  };
}
