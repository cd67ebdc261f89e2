import type { JSX } from "preact";
import { countOf, formatCount, formatScore } from "../../wording/format";
import type { Ranking, Rival } from "../../protocol/inspection";
import type { TreeNode } from "../../model/tree";
import { columnNamed, wordCut } from "../../wording/tree";
import { Section } from "./section";
import { FEW_RIVALS, MOST_RIVALS, type Inspection } from "./use-inspection";

const LEVEL_LIMIT = 4;

export function Rivals(inspection: Inspection): JSX.Element {
  const { detail, ranking, showsMoreRivals, showMoreRivals } = inspection;
  const { rivals = [], hasMore } = ranking.answer ?? {};
  const isExpanded = showsMoreRivals && (!hasMore || rivals.length >= MOST_RIVALS);
  const more = (hasMore || (showsMoreRivals && rivals.length > FEW_RIVALS)) && (
    <button class="link" aria-expanded={isExpanded} onClick={() => showMoreRivals(!showsMoreRivals)}>
      {isExpanded ? "Show fewer" : showsMoreRivals ? "Ranking every column…" : "Show more columns"}
    </button>
  );
  return (
    <Section title="Rival splits" actions={more} problem={ranking.problem}>
      {ranking.answer && detail.answer && (
        <RivalTable inspection={inspection} ranking={ranking.answer} node={detail.answer.node} />
      )}
    </Section>
  );
}

function RivalTable({
  inspection,
  ranking,
  node,
}: {
  inspection: Inspection;
  ranking: Ranking;
  node: TreeNode;
}): JSX.Element {
  const { tree, column, explore } = inspection;
  const { rivals, hasMore, averageGain } = ranking;
  if (rivals.length === 0) return <p class="remark">No column can split these rows.</p>;
  const longest = Math.max(...rivals.map(meritOf));
  return (
    <>
      <table class="figures choices">
        <thead>
          <tr>
            <th class="name">Each column's best cut</th>
            <th>Gain</th>
            {averageGain !== undefined && <th>Gain ratio</th>}
            <th>Margin</th>
          </tr>
        </thead>
        <tbody>
          {rivals.map((rival) => {
            const { condition, gain, ratio, rank } = rival;
            const cut = wordCut(condition, columnNamed(tree, condition.column), LEVEL_LIMIT);
            return (
              <tr aria-current={condition.column === column} onClick={() => explore(condition.column)}>
                <td class="name">
                  <button title={cut}>
                    <span class="rank">{rank ? formatCount(rank) : "…"}</span> {cut}
                  </button>
                  <span class="merit" style={{ "--share": longest > 0 ? Math.max(0, meritOf(rival) / longest) : 0 }} />
                </td>
                <td>{formatScore(gain)}</td>
                {ratio !== undefined && <td>{formatScore(ratio)}</td>}
                <td>
                  <Margin rival={rival} isMade={Boolean(node.split && !node.forced?.instead && !node.lookahead)} />
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
      {rivals.length >= MOST_RIVALS && hasMore && (
        <p class="remark">These are the best {MOST_RIVALS}. Choose any other under Cuts.</p>
      )}
      {remarksOn(ranking, node, inspection.session.recipe.value?.maxFeatures).map((remark) => (
        <p class="remark">{remark}</p>
      ))}
    </>
  );
}

function meritOf({ gain, ratio }: Rival): number {
  return ratio ?? gain;
}

/** To the decimals of the figure beside it, unless that would hide it. */
function wordMargin(margin: number, merit: number): string {
  return margin >= 1e-6 && margin < 0.001 && merit >= 0.0005 ? margin.toFixed(6) : formatScore(margin);
}

function Margin({ rival, isMade }: { rival: Rival; isMade: boolean }): JSX.Element {
  const { result, margin, barred } = rival;
  if (result === "winner") return <span class="badge">{isMade ? "winner" : "best"}</span>;
  if (result === "tied") return <span class="badge tied">tied</span>;
  return (
    <span class="remark">
      {barred && "* "}
      {margin > 0 ? "+" : "−"}
      {wordMargin(Math.abs(margin), meritOf(rival))}
    </span>
  );
}

function remarksOn({ rivals, averageGain }: Ranking, node: TreeNode, maxFeatures: number | undefined): string[] {
  const winner = rivals.find(({ result }) => result === "winner")!;
  const remarks: string[] = [];
  if (node.lookahead) {
    remarks.push("These are ranked by their own gain, as greedy search ranks them.");
  } else if (node.split && !node.forced && node.gain === 0) {
    remarks.push("No cut gains anything by itself. The most even one was taken, because splits below it do gain.");
  } else if (node.split && (winner.tiedInColumn || rivals.some(({ result }) => result === "tied"))) {
    const within = winner.tiedInColumn ? `Another cut of ${winner.condition.column} is exactly as good. ` : "";
    remarks.push(`${within}Ties go to the earlier column, then the lower threshold.`);
  }
  if (node.split && maxFeatures !== undefined) {
    const outcome = winner.rank !== 1 ? ", and the best one was not among them" : "";
    remarks.push(`This node could choose only from ${countOf(maxFeatures, "column")} drawn at random${outcome}.`);
  }
  if (rivals.some(({ barred }) => barred))
    remarks.push(`* Gains less than the columns' average, ${formatScore(averageGain!)}, so it may not win on ratio.`);
  return remarks;
}
