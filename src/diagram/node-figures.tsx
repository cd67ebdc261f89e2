import type { ComponentChildren, JSX } from "preact";
import { classColor } from "./palette";
import { gainRatioOf } from "../wording/arithmetic";
import { countOf, formatCount, formatFigure, formatScore, formatShare } from "../wording/format";
import { pathTo, ruleOf } from "../model/rule";
import { figuresOf, inDrawnOrder, predictionLabel, timeUnitOf, wordClass, wordLeaf, wordSpread } from "../wording/node";
import { wordClause } from "../wording/rule";
import { wordForced } from "../wording/steering";
import { classShares, sizeOf, type TreeNode, type TreeSummary } from "../model/tree";
import {
  columnNamed,
  criterionOf,
  wordAnswer,
  wordMean,
  wordMissing,
  wordSplit,
  wordStop,
  wordTie,
} from "../wording/tree";
import { shorten } from "./shape";
import { Swatch } from "./swatch";
import { inReadingOrder } from "../wording/reading-order";
import { stores } from "../model/imported";
import { Figure } from "./figure";
import { ImportedOutcomes, LossFigures } from "./imported-figures";

const MAX_CLAUSES = 5;
const MAX_CLASSES = 6;
export const MAX_CHILDREN = 10;
const CLASS_LETTERS = 20;
const LEVEL_LIMIT = 12;

interface NodeProps {
  tree: TreeSummary;
  /** It must have the node and its ancestors. A child that it lacks is listed without figures. */
  nodeAt: (id: number) => TreeNode | undefined;
  id: number;
}

/** The hover panel of the editor and of the exported page: a node's rule, its rows and the arithmetic of its split. */
export function Figures({ children, tree, id, ...given }: NodeProps & { children?: ComponentChildren }): JSX.Element {
  const nodeAt: NodeProps["nodeAt"] = (each) => {
    const found = given.nodeAt(each);
    return found && figuresOf(found, tree);
  };
  const props = { tree, nodeAt, id };
  const [root, node] = [nodeAt(0)!, nodeAt(id)!];
  const { split } = node;
  const remarks = [wordStop(node, tree), wordForced(node, tree), wordTie(node), split && wordMissing(split)].filter(
    Boolean,
  );
  return (
    <div class="node-figures">
      <h2>{split ? wordSplit(split, tree, LEVEL_LIMIT) : wordLeaf(node, tree)}</h2>
      <Rule {...props} />
      {tree.imported ? (
        <ImportedOutcomes tree={tree} node={node} root={root} />
      ) : (
        <dl>
          <Figure
            label="Rows"
            aside={id > 0 && `${formatShare(node.rows / root.rows)} of all`}
            value={formatCount(node.rows)}
          />
          {node.weight !== undefined && !node.shares && <Figure label="Weight" value={formatFigure(node.weight, 6)} />}
          <Outcomes node={node} tree={tree} />
        </dl>
      )}
      {children}
      {node.newton ? <NewtonFigures {...props} node={node} /> : <ImpurityFigures {...props} node={node} />}
      {remarks.length > 0 && (
        <footer>
          {remarks.map((remark) => (
            <p>{remark}</p>
          ))}
        </footer>
      )}
    </div>
  );
}

function Rule({ tree, nodeAt, id }: NodeProps): JSX.Element {
  const rule = ruleOf(pathTo(id, (ancestor) => nodeAt(ancestor)!));
  const earlier = Math.max(0, rule.length - MAX_CLAUSES);
  return (
    <ul class="rule">
      {id === 0 && <li>All rows</li>}
      {earlier > 0 && <li>{countOf(earlier, "earlier condition")}</li>}
      {rule.slice(earlier).map((clause, index) => (
        <li>
          {index + earlier > 0 ? "and " : "Where "}
          {inReadingOrder(wordClause(clause, columnNamed(tree, clause.column), LEVEL_LIMIT / 2))}
        </li>
      ))}
    </ul>
  );
}

function Outcomes({ node, tree }: { node: TreeNode; tree: TreeSummary }): JSX.Element {
  const { classes } = tree;
  if (!classes) {
    const spread = wordSpread(node, tree);
    return (
      <>
        <Figure label={predictionLabel(tree)} value={wordMean(node.prediction as number, tree, 6)} />
        {spread && <Figure label="Spread" aside="standard deviation" value={spread} />}
      </>
    );
  }
  const all = classShares(node).map((share, index) => ({ share, index, rows: node.classCounts![index] }));
  const present = all.length > MAX_CLASSES ? all.filter(({ rows }) => rows > 0).sort((a, b) => b.share - a.share) : all;
  const others = present.slice(MAX_CLASSES);
  return (
    <>
      {present.slice(0, MAX_CLASSES).map(({ share, index, rows }) => (
        <Figure
          kind="part"
          label={
            <>
              <Swatch color={classColor(index)} />
              {shorten(wordClass(classes[index], tree), CLASS_LETTERS)}
            </>
          }
          aside={formatShare(share) + (node.weight === undefined || node.shares ? "" : " of weight")}
          value={formatCount(rows)}
        />
      ))}
      {others.length > 0 && (
        <Figure
          kind="part"
          label={countOf(others.length, "other class", "other classes")}
          value={formatCount(others.reduce((sum, { rows }) => sum + rows, 0))}
        />
      )}
    </>
  );
}

type SplitProps = Omit<NodeProps, "id"> & { node: TreeNode };

function wordImpurity(tree: TreeSummary): string {
  const unit = timeUnitOf(tree);
  return criterionOf(tree).impurityName + (unit ? `, ${unit.name}²` : "");
}

function ImpurityFigures({ tree, nodeAt, node }: SplitProps): JSX.Element {
  const { split, gain = 0, weightedChildImpurity = 0, splitInformation } = node;
  if (!stores(tree, "impurity")) return <LossFigures node={node} />;
  return (
    <dl>
      <Figure label="Impurity" aside={wordImpurity(tree)} value={formatScore(node.impurity)} />
      <Branches nodeAt={nodeAt} node={node} />
      {split && <Figure label="Weighted child impurity" value={formatScore(weightedChildImpurity)} />}
      {split && <Figure kind="result" label="Gain" value={formatScore(gain)} />}
      {splitInformation !== undefined && (
        <>
          <Figure label="Split information" value={formatScore(splitInformation)} />
          <Figure kind="result" label="Gain ratio" value={formatScore(gainRatioOf(node)!)} />
        </>
      )}
    </dl>
  );
}

/** Newton's gain comes from scores. Impurity is set apart, so that nobody subtracts the wrong figures. */
function NewtonFigures({ tree, nodeAt, node }: SplitProps): JSX.Element {
  const { split, gain = 0, weightedChildImpurity = 0 } = node;
  const { score } = node.newton!;
  const impurityName = tree.classes ? "Gini" : "variance";
  return (
    <>
      <dl>
        <Figure label="Score" aside={wordGradients(node)} value={formatScore(score)} />
        <Branches nodeAt={nodeAt} node={node} />
        {split && <Figure label="Children's scores" value={formatScore(score + gain)} />}
        {split && <Figure kind="result" label="Gain" value={formatScore(gain)} />}
      </dl>
      <dl class="aside">
        <Figure label="Impurity" aside={`${impurityName}, not used`} value={formatScore(node.impurity)} />
        {split && <Figure label="Weighted child impurity" value={formatScore(weightedChildImpurity)} />}
      </dl>
    </>
  );
}

function wordGradients({ newton }: TreeNode): string {
  return `G ${formatFigure(newton!.gradient)}, H ${formatFigure(newton!.hessian)}`;
}

function Branches({ nodeAt, node }: Omit<SplitProps, "tree">): JSX.Element {
  const ids = node.split ? inDrawnOrder(node.split, [...node.children.slice(0, MAX_CHILDREN).entries()]) : [];
  const unlisted = node.children.length - ids.length;
  return (
    <>
      {ids.map(([position, id]) => {
        const child = nodeAt(id);
        const aside = child && (child.newton ? wordGradients(child) : `${formatShare(sizeOf(child) / sizeOf(node))} ×`);
        const value = child && formatScore(child.newton?.score ?? child.impurity);
        return <Figure kind="part" label={wordAnswer(node.split!, position)} aside={aside} value={value} />;
      })}
      {unlisted > 0 && <Figure kind="part" label={countOf(unlisted, "more branch", "more branches")} />}
    </>
  );
}
