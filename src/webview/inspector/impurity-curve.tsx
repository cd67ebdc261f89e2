import { scaleLinear } from "d3-scale";
import { line } from "d3-shape";
import type { JSX } from "preact";
import { formatScore, formatShare } from "../../wording/format";
import type { Trial } from "../../protocol/inspection";
import { fittedShares, type TreeNode, type TreeSummary } from "../../model/tree";
import { criterionOf, yesChild } from "../../wording/tree";
import { BottomAxis, LeftAxis } from "../charts/axes";
import { Chart } from "../charts/chart";
import { Section } from "./section";
import type { Inspection } from "./use-inspection";

const MOST_CHILDREN = 60;
const LABEL_ROOM = 36;

/** For two classes: why a split gains. Its children lie on the curve, and their weighted mean lies under it. */
export function ImpurityCurve({ tree, detail: { answer }, trial }: Inspection): JSX.Element {
  return (
    <Section title="Impurity curve">
      {answer?.impurityCurve && <Curve tree={tree} curve={answer.impurityCurve} trial={trial ?? answer} />}
    </Section>
  );
}

function Curve({
  tree,
  curve,
  trial: { node, children },
}: {
  tree: TreeSummary;
  curve: number[];
  trial: Trial;
}): JSX.Element {
  const top = Math.max(...curve);
  const { split, gain = 0, weightedChildImpurity = node.impurity } = node;
  return (
    <>
      <Chart
        label="Impurity against class share, with the node, its children and their chord"
        height={200}
        margins={{ bottom: 36, top: 24 }}
      >
        {(area) => {
          const x = scaleLinear([0, 1], [0, area.width]);
          const y = scaleLinear([0, top * 1.12], [area.height, 0]);
          const placeOf = (each: TreeNode): [number, number] => [x(fittedShares(each)[1]), y(each.impurity)];
          const [middle, upper] = placeOf(node);
          const lower = y(weightedChildImpurity);
          const outline = line()(curve.map((impurity, step) => [x(step / (curve.length - 1)), y(impurity)]));
          return (
            <>
              <LeftAxis scale={y} area={area} title={`Impurity (${criterionOf(tree).impurityName})`} />
              <BottomAxis scale={x} area={area} title={`Share of ${tree.classes![1]}`} word={formatShare} />
              <path class="line soft" d={outline!} />
              {children.slice(0, MOST_CHILDREN).map((child, position) => {
                if (child.rows === 0) return null;
                const [cx, cy] = placeOf(child);
                const liesLeft = cx < middle || (cx === middle && position === 0);
                // A label goes on the outer side, unless the chart ends there.
                const labelsLeft = liesLeft ? cx > LABEL_ROOM : cx > area.width - LABEL_ROOM;
                return (
                  <>
                    <path class="line" d={`M${cx},${cy}L${middle},${lower}`} />
                    <circle class="child" cx={cx} cy={cy} r={4} />
                    {children.length === 2 && Math.hypot(cx - middle, cy - upper) > LABEL_ROOM && (
                      <text
                        class="halo"
                        x={cx + (labelsLeft ? -9 : 9)}
                        y={cy + (cy > area.height - 14 ? -6 : 4)}
                        text-anchor={labelsLeft ? "end" : "start"}
                      >
                        “{position === yesChild(node.split!) ? "yes" : "no"}”
                      </text>
                    )}
                  </>
                );
              })}
              <line class="gap" x1={middle} x2={middle} y1={upper} y2={lower} />
              <circle class="dot" cx={middle} cy={upper} r={4} />
              <text class="halo" x={middle} y={upper - 9} text-anchor="middle">
                node
              </text>
              {split && (
                <text class="gain" x={area.width} y={-8} text-anchor="end">
                  ▮ gain {formatScore(gain)}
                </text>
              )}
            </>
          );
        }}
      </Chart>
      {split && (
        <p class="remark">
          The children lie on the curve, and their weighted mean lies {children.length === 2 && "on the chord, "}
          straight below the node. The gap is the gain.
        </p>
      )}
    </>
  );
}
