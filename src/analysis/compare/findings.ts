import { greatest } from "d3-array";
import { countOf, formatCount, formatShare } from "../../wording/format";
import { validatedFigures } from "../../wording/scores";
import type { Fit } from "../fit/fit";
import { compareScores, headlineScore } from "../validation/compare-scores";
import type { ComparedFits } from "./compared-fits";
import { listAll } from "./reasons";

/** What a comparison found, in sentences that are the same on every run. */
export function wordFindings(compared: ComparedFits): string[] {
  const { fits, forks, changedRows, labels } = compared;
  const rows = fits[0].plan.set.rows.length;
  if (forks.length === 0 && !compared.drift)
    return ["The trees are identical: they divide the rows the same way at every node."];
  const changed = changedRows.length;
  const predictions =
    changed === 0
      ? "but agree on every row"
      : `and disagree on ${formatCount(changed)} of ${countOf(rows, "row")} (${formatShare(changed / rows)})`;
  if (forks.length === 0)
    return [
      changed === 0
        ? "The trees divide the rows the same way and agree on every row."
        : `The trees divide the rows the same way, but predict other values for ${formatCount(changed)} of ${countOf(rows, "row")}.`,
    ];
  return [
    `The trees part at ${countOf(forks.length, "node")} ${predictions}.`,
    ...identicalGroups(compared).map((panes) => `${listAll(panes.map((pane) => labels[pane]))} are identical.`),
    ...wordScoreGaps(compared),
  ];
}

/** Sets each validated tree against the best one, on the same folds. */
function wordScoreGaps({ fits, labels }: ComparedFits): string[] {
  const validated = fits.filter((fit) => fit.validated);
  if (validated.length < 2) return [];
  const { tree } = validated[0];
  const measure = `validated ${validatedFigures(tree.validation!, tree)[0].name}`;
  const nameAll = (some: Fit[]): string => listAll(some.map((fit) => labels[fits.indexOf(fit)]));
  const best = greatest(validated, headlineScore)!;
  const behind = validated.filter((fit) => fit !== best && !compareScores(best, fit)!.withinNoise);
  const level = validated.filter((fit) => !behind.includes(fit));
  const subject =
    level.length === fits.length
      ? `The difference in ${measure}`
      : `The difference in ${measure} between ${nameAll(level)}`;
  return [
    ...(behind.length > 0 ? [`${nameAll([best])} beats ${nameAll(behind)} in ${measure} by more than noise.`] : []),
    ...(level.length > 1 ? [`${subject} is within noise.`] : []),
  ];
}

/** The groups of two or more trees that no fork separates. */
function identicalGroups({ fits, forks }: ComparedFits): number[][] {
  const together = (a: number, b: number): boolean =>
    forks.every(({ splitGroups }) =>
      splitGroups.every((group) => group.filter(({ pane }) => pane === a || pane === b).length !== 1),
    );
  const panes = [...fits.keys()];
  return panes
    .map((pane) => panes.filter((other) => other === pane || together(pane, other)))
    .filter((group, pane) => group.length > 1 && group[0] === pane);
}
