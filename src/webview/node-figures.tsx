import "../../media/styles/node-figures.css";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { classColor } from "../export/palette";
import { countOf, formatCount, formatFigure, formatScore, formatShare } from "../model/format";
import { classShares, sizeOf, type TreeNode, type TreeSummary } from "../model/tree";
import {
  columnNamed,
  wordAnswer,
  wordBranch,
  wordMean,
  wordMissing,
  wordPrediction,
  wordSplit,
  wordStop,
  wordTie,
} from "../model/wording";
import type { NodeSource } from "./node-source";
import { Swatch } from "./ui/controls";

const MAX_TURNS = 4;
const MAX_CLASSES = 6;
const MAX_CHILDREN = 10;
const LEVEL_LIMIT = 12;

/** Everything the tree records about one node: its rule, its rows and the arithmetic of its split. */
export function NodeFigures({ source, id }: { source: NodeSource; id: number }): JSX.Element {
  const { summary: tree, root } = source;
  const node = source.at(id)!;
  const { split } = node;
  const remarks = [wordStop(node, tree), wordTie(node), split && wordMissing(split)].filter(Boolean);
  const criterion = tree.criteria.find(({ name }) => name === tree.criterion);
  return (
    <div class="node-figures">
      <h2>{split ? wordSplit(split, tree, LEVEL_LIMIT) : `Predicts ${wordPrediction(node, tree)}`}</h2>
      <Rule source={source} id={id} />
      <dl>
        <Figure
          label="Rows"
          aside={id > 0 && `${formatShare(node.rows / root.rows)} of all`}
          value={formatCount(node.rows)}
        />
        {node.weight !== undefined && <Figure label="Weight" value={formatFigure(node.weight, 6)} />}
        <Outcomes node={node} tree={tree} />
      </dl>
      <dl>
        <Figure label="Impurity" aside={criterion?.impurityName} value={formatScore(node.impurity)} />
        {split && <SplitFigures source={source} node={node} />}
      </dl>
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

interface FigureProps {
  label: ComponentChildren;
  aside?: string | false;
  value?: string;
  /** A `part` belongs to the line above it. */
  kind?: "part" | "result";
}

function Figure({ label, aside, value, kind }: FigureProps): JSX.Element {
  return (
    <div class={kind}>
      <dt>{label}</dt> {aside && <dd class="aside">{aside}</dd>} <dd class="value">{value}</dd>{" "}
    </div>
  );
}

function Rule({ source, id }: { source: NodeSource; id: number }): JSX.Element {
  const turns = source.turnsTo(id, MAX_TURNS);
  const earlier = source.at(id)!.depth - turns.length;
  return (
    <ul class="rule">
      {id === 0 && <li>All rows</li>}
      {earlier > 0 && <li>{countOf(earlier, "earlier condition")}</li>}
      {turns.map(({ from: { split }, position }, index) => (
        <li>
          {index + earlier > 0 ? "and " : "Where "}
          {wordBranch(split!, position, columnNamed(source.summary, split!.column), LEVEL_LIMIT / 2)}
        </li>
      ))}
    </ul>
  );
}

function Outcomes({ node, tree }: { node: TreeNode; tree: TreeSummary }): JSX.Element {
  const { classes } = tree;
  if (!classes) return <Figure label="Mean" value={wordMean(node.prediction as number, tree, 6)} />;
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
              {classes[index]}
            </>
          }
          aside={formatShare(share) + (node.weight === undefined ? "" : " of weight")}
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

function SplitFigures({ source, node }: { source: NodeSource; node: TreeNode }): JSX.Element {
  const ids = node.children.slice(0, MAX_CHILDREN);
  const [, setLoaded] = useState<TreeNode>();
  useEffect(() => {
    // A refusal means that the tree has been replaced, and this panel with it.
    source.load(node.children.slice(0, MAX_CHILDREN)).then(
      () => setLoaded(node),
      () => {},
    );
  }, [source, node]);

  const unlisted = node.children.length - ids.length;
  const { gain = 0, weightedChildImpurity = 0, splitInformation } = node;
  return (
    <>
      {ids.map((id, position) => {
        const child = source.at(id);
        const share = child && `${formatShare(sizeOf(child) / sizeOf(node))} ×`;
        return (
          <Figure
            kind="part"
            label={wordAnswer(node.split!, position)}
            aside={share}
            value={child && formatScore(child.impurity)}
          />
        );
      })}
      {unlisted > 0 && <Figure kind="part" label={countOf(unlisted, "more branch", "more branches")} />}
      <Figure label="Weighted child impurity" value={formatScore(weightedChildImpurity)} />
      {node.newton && <Figure label="Score here" aside="G²/(H+λ)" value={formatScore(node.newton.score)} />}
      {node.newton && <Figure label="Children's scores" value={formatScore(node.newton.score + gain)} />}
      <Figure kind="result" label="Gain" value={formatScore(gain)} />
      {splitInformation !== undefined && (
        <>
          <Figure label="Split information" value={formatScore(splitInformation)} />
          <Figure kind="result" label="Gain ratio" value={formatScore(gain / splitInformation)} />
        </>
      )}
    </>
  );
}
