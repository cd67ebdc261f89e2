import type { JSX } from "preact";
import { countOf, formatCount, formatScore } from "../../wording/format";
import type { Candidate, ColumnCuts } from "../../protocol/inspection";
import { columnNamed, wordCut } from "../../wording/tree";
import { isSameSplit, type Inspection } from "./use-inspection";

const MOST_LISTED = 40;
const BEST_LISTED = 5;
const LEVEL_LIMIT = 6;

/** Every candidate of a column when they are few, and otherwise the best groupings or the best cut. */
export function Candidates({ inspection, profile }: { inspection: Inspection; profile: ColumnCuts }): JSX.Element {
  const { tree, trial, column, tryCut } = inspection;
  if (profile.count === 0) {
    const { minSamplesLeaf } = tree.limits;
    const reason =
      minSamplesLeaf > 1 ? ` and leave ${countOf(minSamplesLeaf, "row")} in each child` : ": it has one value here";
    return <p class="remark">{`${column} cannot split these rows${reason}.`}</p>;
  }
  const listed = listedOf(profile);
  const isNewton = listed[0].node.newton !== undefined;
  const info = columnNamed(tree, column!);
  return (
    <table class="figures choices" aria-label="Candidates">
      <thead>
        <tr>
          <th class="name">{wordListed(listed.length, profile)}</th>
          <th>{isNewton ? "Children's scores" : "Weighted child"}</th>
          <th>Gain</th>
        </tr>
      </thead>
      <tbody>
        {listed.map((candidate) => {
          const { split, gain = 0, weightedChildImpurity = 0, newton } = candidate.node;
          const cut = wordCut(split!, info, LEVEL_LIMIT);
          return (
            <tr
              class={candidate.best ? "best" : ""}
              aria-current={isSameSplit(split, trial?.node.split)}
              onClick={() => tryCut(candidate)}
            >
              <td class="name">
                <button title={cut} aria-description={candidate.best ? "best" : undefined}>
                  {cut}
                </button>
              </td>
              <td>{formatScore(newton ? newton.score + gain : weightedChildImpurity)}</td>
              <td>{formatScore(gain)}</td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

function listedOf({ kind, candidates, count }: ColumnCuts): Candidate[] {
  if (count <= MOST_LISTED && count === candidates.length) return candidates;
  if (kind === "category") return candidates.slice(0, BEST_LISTED);
  return candidates.filter(({ best }) => best).slice(0, BEST_LISTED);
}

function wordListed(listed: number, profile: ColumnCuts): string {
  const noun = profile.kind === "numeric" ? "cut" : "grouping";
  if (profile.kind === "category" && !profile.exhaustive) return "Best groupings tried";
  if (listed < profile.count) return `Best of ${formatCount(profile.count)} ${noun}s`;
  return listed === 1 ? `The only ${noun}` : `All ${listed} ${noun}s`;
}
