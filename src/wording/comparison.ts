import { max, sort } from "d3-array";
import type { ComparedTree, Mark } from "../protocol/comparison";
import { formatCount, formatScore, formatShare } from "./format";
import { validatedFigures, type WordedFigure } from "./scores";
import type { TreeSummary } from "../model/tree";

const ordinals = new Intl.PluralRules("en", { type: "ordinal" });
const ENDINGS: Record<string, string> = { one: "st", two: "nd", few: "rd", other: "th" };

/** "2nd" or "tied 1st". */
export function wordRank({ rank, tied }: Mark): string {
  return `${tied ? "tied " : ""}${formatCount(rank)}${ENDINGS[ordinals.select(rank)]}`;
}

export function wordGain({ gain, ratio }: Mark): string {
  return `gain ${formatScore(gain)}${ratio === undefined ? "" : `, ratio ${formatScore(ratio)}`}`;
}

/** Each row is a heading and then a figure for each tree. */
export function summaryRows(trees: ComparedTree[]): string[][] {
  const row = (heading: string, figure: (tree: TreeSummary) => string): string[] => [
    heading,
    ...trees.map(({ summary }) => figure(summary)),
  ];
  const isRegression = trees[0].summary.task === "regression";
  const [measure, word] = isRegression ? ["R²", (score: number) => score.toFixed(3)] : ["accuracy", formatShare];
  const figuresOf = (tree: TreeSummary): WordedFigure[] =>
    tree.validation ? validatedFigures(tree.validation, tree) : [];
  const names = trees.map(({ summary }) => figuresOf(summary).map(({ name }) => name)).find(({ length }) => length > 0);
  const validated = (heading: string, name: string, key: "value" | "baseline"): string[] =>
    row(heading, (tree) => figuresOf(tree).find((figure) => figure.name === name)?.[key] ?? "not validated");
  return [
    ...(names ?? []).flatMap((name, index) => [
      validated(`Validated ${name}`, name, "value"),
      ...(index === 0 ? [validated("Baseline", name, "baseline")] : []),
    ]),
    row(`Training ${measure}`, ({ trainingScore }) => word(trainingScore)),
    row("Leaves", ({ leaves }) => formatCount(leaves)),
    row("Depth", ({ depth }) => formatCount(depth)),
  ];
}

/** The columns that some tree gains from, the most relied on first, with their importance in each tree. */
export function rankedImportances(trees: TreeSummary[]): { name: string; shares: number[] }[] {
  const byName = trees.map(({ columns }) => new Map(columns.map(({ name, importance }) => [name, importance])));
  const names = new Set(byName.flatMap((importances) => [...importances.keys()]));
  const columns = [...names].map((name) => ({ name, shares: byName.map((importances) => importances.get(name) ?? 0) }));
  const used = columns.filter(({ shares }) => max(shares)! > 0);
  return sort(used, ({ shares }) => -max(shares)!);
}
