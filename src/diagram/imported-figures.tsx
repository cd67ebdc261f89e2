import { sum } from "d3-array";
import type { JSX } from "preact";
import { stores } from "../model/imported";
import { classShares, type TreeNode, type TreeSummary } from "../model/tree";
import { countOf, formatCount, formatFigure, formatScore, formatShare } from "../wording/format";
import { predictionLabel, wordClass } from "../wording/node";
import { wordMean } from "../wording/tree";
import { Figure } from "./figure";
import { classColor } from "./palette";
import { shorten } from "./shape";
import { Swatch } from "./swatch";

const MAX_CLASSES = 6;
const NAME_LETTERS = 20;

interface Props {
  tree: TreeSummary;
  node: TreeNode;
  root: TreeNode;
}

/** What another library's file stores of a node's size and outcome, and then what an attached table has there. */
export function ImportedOutcomes(props: Props): JSX.Element {
  const { tree, node, root } = props;
  const { rows, weight, cover } = node;
  const ofAll = (part: number, whole: number): string | false =>
    node.depth > 0 && whole > 0 && `${formatShare(part / whole)} of all`;
  return (
    <>
      <dl>
        {stores(tree, "rows") && (
          <Figure
            label={node.observed ? "Training rows" : "Rows"}
            aside={ofAll(rows, root.rows)}
            value={formatCount(rows)}
          />
        )}
        {weight !== undefined && (
          <Figure label="Weight" aside={ofAll(weight, root.weight!)} value={formatFigure(weight, 6)} />
        )}
        {cover !== undefined && <Figure label="Cover" aside="sum of Hessians" value={formatFigure(cover, 6)} />}
        {tree.classes && (
          <Classes names={tree.classes} shares={classShares(node)} counts={node.classCounts} tree={tree} />
        )}
        {!tree.classes && (!node.split || stores(tree, "splitValues")) && (
          <Figure label={predictionLabel(tree)} value={wordMean(node.prediction as number, tree, 6)} />
        )}
      </dl>
      {node.observed && <ObservedRows {...props} aside={ofAll(node.observed.rows, root.observed!.rows)} />}
    </>
  );
}

/** For a file that stores gains but no impurities. */
export function LossFigures({ node: { gain } }: Pick<Props, "node">): JSX.Element {
  return (
    <>
      {gain !== undefined && (
        <dl>
          <Figure kind="result" label="Gain" aside="fall in training loss" value={formatScore(gain)} />
        </dl>
      )}
    </>
  );
}

function ObservedRows({ tree, node, aside }: Props & { aside: string | false }): JSX.Element {
  const { name, target = "", classes } = tree.imported!.table!;
  const { rows, classCounts = [], mean } = node.observed!;
  const total = sum(classCounts);
  return (
    <dl>
      <Figure label={`Rows in ${shorten(name, NAME_LETTERS)}`} aside={aside} value={formatCount(rows)} />
      {total > 0 && (
        <Classes
          names={classes!}
          shares={classCounts.map((count) => count / total)}
          counts={classCounts}
          tree={{ ...tree, target }}
        />
      )}
      {mean !== undefined && (
        <Figure kind="part" label={`Mean ${shorten(target, NAME_LETTERS)}`} value={formatFigure(mean, 6)} />
      )}
    </dl>
  );
}

function Classes({
  names,
  shares,
  counts,
  tree,
}: {
  names: string[];
  shares: number[];
  counts?: number[];
  tree: TreeSummary;
}): JSX.Element {
  const all = shares.map((share, index) => ({ share, index }));
  const present =
    all.length > MAX_CLASSES ? all.filter(({ share }) => share > 0).sort((a, b) => b.share - a.share) : all;
  const others = present.length - MAX_CLASSES;
  return (
    <>
      {present.slice(0, MAX_CLASSES).map(({ share, index }) => (
        <Figure
          kind="part"
          label={
            <>
              {tree.classes && <Swatch color={classColor(index)} />}
              {shorten(wordClass(names[index], tree), NAME_LETTERS)}
            </>
          }
          aside={counts && formatShare(share)}
          value={counts ? formatCount(counts[index]) : formatShare(share)}
        />
      ))}
      {others > 0 && <Figure kind="part" label={countOf(others, "other class", "other classes")} />}
    </>
  );
}
