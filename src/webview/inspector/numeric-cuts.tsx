import { greatest } from "d3-array";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { countOf, formatCount, formatScore } from "../../wording/format";
import type { NumericProfile, Trial } from "../../protocol/inspection";
import type { TreeSummary } from "../../model/tree";
import { wordFigure } from "../../wording/node";
import { columnNamed } from "../../wording/tree";
import { SelectField } from "../ui/controls";
import { CutChart } from "./cut-chart";
import { ThresholdField } from "./threshold-field";
import type { Inspection } from "./use-inspection";

const MISSING_CHOICES = ["left", "right", "on their own"].map((label, value) => ({ label, value }));
const ON_THEIR_OWN = 2;

function sideOf({ node: { split } }: Trial): number {
  if (split!.threshold === undefined) return ON_THEIR_OWN;
  return split!.sawMissing ? split!.missing : 0;
}

export function NumericCuts({
  inspection,
  profile,
}: {
  inspection: Inspection;
  profile: NumericProfile;
}): JSX.Element | null {
  const { tree, trial, tryCut, tryCondition, typed } = inspection;
  const { candidates, count, missingRows, outliers } = profile;
  // Half a date is not yet a mistake.
  const [isTyping, setTyping] = useState(false);
  if (!trial || count === 0) return null;
  const split = trial.node.split!;
  const column = columnNamed(tree, split.column)!;
  const sides = MISSING_CHOICES.map(({ value }) => candidates.filter((candidate) => sideOf(candidate) === value));
  const side = sideOf(trial);
  const curves = (side === 1 ? [sides[1], sides[0]] : sides.slice(0, 2)).filter((cuts) => cuts.length > 0);

  const type = (text: string): void => {
    setTyping(true);
    tryCondition(split, text);
  };
  const moveMissing = (to: number): void => {
    if (split.threshold !== undefined && to !== ON_THEIR_OWN) return tryCondition({ ...split, missing: to });
    tryCut(greatest(sides[to], (cut) => cut.node.gain!) ?? trial);
  };
  return (
    <>
      {curves.length > 0 && (
        <CutChart tree={tree} column={column} profile={profile} curves={curves} trial={trial} onMove={tryCut} />
      )}
      <Readout trial={trial} tree={tree} />
      <div class="cut-controls">
        <ThresholdField column={column} threshold={split.threshold} onType={type} onCommit={() => setTyping(false)} />
        {missingRows > 0 && (
          <SelectField
            label={`${countOf(missingRows, "missing value")} ${missingRows === 1 ? "goes" : "go"}`}
            value={side}
            choices={MISSING_CHOICES.filter(({ value }) => value === side || sides[value].length > 0)}
            onChange={moveMissing}
          />
        )}
      </div>
      {typed.problem && !isTyping && <p role="alert">{typed.problem}</p>}
      <p class="remark">
        {curves.length > 0 && "Drag the cut, or use the arrow keys. "}
        {curves.length > 1 && "The dotted curve has missing values on the other side. "}
        {outliers > 0 && `Far values (${countOf(outliers, "row")}) are drawn at the ends. `}
        {candidates.length < count &&
          `The curve shows ${candidates.length} of ${formatCount(count)} cuts, with the best.`}
      </p>
    </>
  );
}

/** The cut's main figures, next to the chart, where the arithmetic may have scrolled out of sight. */
function Readout({ trial: { node, children }, tree }: { trial: Trial; tree: TreeSummary }): JSX.Element {
  const { gain = 0, weightedChildImpurity = 0, newton } = node;
  const names = node.split!.threshold === undefined ? ["Missing", "Not missing"] : ["Left", "Right"];
  return (
    <dl class="readout">
      {children.map((child, position) => (
        <div>
          <dt>
            {names[position]}, {countOf(child.rows, "row")}
          </dt>{" "}
          <dd>{child.rows > 0 ? wordFigure(child, tree) : "empty"}</dd>
        </div>
      ))}
      <div>
        <dt>{newton ? "Children's scores" : "Weighted child"}</dt>{" "}
        <dd>{formatScore(newton ? newton.score + gain : weightedChildImpurity)}</dd>
      </div>
      <div>
        <dt>Gain</dt>{" "}
        <dd>
          <b>{formatScore(gain)}</b>
        </dd>
      </div>
    </dl>
  );
}
