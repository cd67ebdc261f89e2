import { extent, max, min, pairs, sum } from "d3-array";
import { scaleLinear } from "d3-scale";
import type { JSX } from "preact";
import { classColor, MEAN_COLOR } from "../../diagram/palette";
import type { Size } from "../../diagram/shape";
import { LEAST_BAR_HEIGHT } from "../../diagram/split-chart";
import type { NumericProfile, Trial } from "../../protocol/inspection";
import type { TreeSummary } from "../../model/tree";
import { LeftAxis, type Scale } from "../charts/axes";

const WIDEST_BAR = 20;

export function distributionScale({ bars = [], points }: NumericProfile): Scale {
  if (points) return scaleLinear(extent(points, ([, target]) => target) as [number, number], []).nice(3);
  return scaleLinear([0, max(bars, ({ amounts }) => sum(amounts))!], []);
}

interface DistributionProps {
  tree: TreeSummary;
  profile: NumericProfile;
  trial: Trial;
  x: Scale;
  y: Scale;
  area: Size;
}

/** The column's values by class or, for regression, the target against them with each child's mean. */
export function Distribution({ tree, profile: { bars, points }, trial, x, y, area }: DistributionProps): JSX.Element {
  if (bars) {
    const isWeighted = trial.node.weight !== undefined;
    const ticks = isWeighted ? undefined : y.ticks(2).filter(Number.isInteger);
    return (
      <>
        <LeftAxis scale={y} area={area} title={`${isWeighted ? "Weight" : "Rows"} by class`} ticks={ticks} />
        {classPaths(bars, x, y).map((path, label) => path && <path d={path} fill={classColor(label)} />)}
      </>
    );
  }
  const { threshold } = trial.node.split!;
  const ends = threshold === undefined ? [] : pairs([0, x(threshold), area.width]);
  const dots = points!.map(([value, target]) => `M${x(value).toFixed(1)},${y(target).toFixed(1)}h0`).join("");
  return (
    <>
      <LeftAxis scale={y} area={area} title={`${tree.target}, and each side's mean`} format={tree.targetFormat} />
      <path class={points!.length > 100 ? "points many" : "points"} d={dots} stroke={MEAN_COLOR} />
      {ends.map(([from, to], position) => {
        const { rows, prediction } = trial.children[position];
        return rows > 0 && <path class="line" d={`M${from},${y(prediction as number)}H${to}`} />;
      })}
    </>
  );
}

/** Stacked bars, as one path for each class. */
function classPaths(bars: NonNullable<NumericProfile["bars"]>, x: Scale, y: Scale): string[] {
  const spacing = min(pairs(bars, (a, b) => x(b.from) - x(a.from))) ?? WIDEST_BAR;
  const width = Math.max(1, Math.min(WIDEST_BAR, spacing - 1));
  const paths = bars[0].amounts.map(() => "");
  for (const { from, to, amounts } of bars) {
    const left = (x(from) + x(to) - width) / 2;
    const lift = Math.max(1, LEAST_BAR_HEIGHT / (y(0) - y(sum(amounts))));
    let below = 0;
    amounts.forEach((amount, label) => {
      if (amount > 0) paths[label] += `M${left},${y(below)}h${width}V${y((below += lift * amount))}H${left}Z`;
    });
  }
  return paths;
}
