import type { Decision, NodeAddress } from "../../protocol/comparison";
import type { Condition } from "../../model/condition";
import { formatCount } from "../../wording/format";
import { InputError } from "../../protocol/errors";
import { pathTo, ruleOf } from "../../model/rule";
import { shownScore } from "../../wording/node";
import { wordRule } from "../../wording/rule";
import type { Tree, TreeNode } from "../../model/tree";
import { columnNamed, wordBranch, yesChild } from "../../wording/tree";
import type { Steps } from "../../runtime/steps";
import type { AlignedNodes } from "./align";
import { LISTED_FORKS, type ComparedFits } from "./compared-fits";
import { SplitRanker } from "./split-ranker";
import { explainFork, listAll, type ForkChoice } from "./reasons";

const LEVEL_LIMIT = 4;

/** Scores what every tree did with a node's rows under every tree's criterion. */
export function* decisionAt(compared: ComparedFits, address: NodeAddress): Steps<Decision> {
  const { fits, labels, forks, routed } = compared;
  const aligned = alignedAbove(compared, address);
  const { splitGroups } = aligned;
  const nodeAt = ({ pane, id }: NodeAddress): TreeNode => fits[pane].tree.nodes[id];
  const members = splitGroups.flat().sort((a, b) => a.pane - b.pane);
  const [first] = members;
  const { tree } = fits[first.pane];
  const rows = routed[first.pane].rowsOf(first.id).toSorted();

  const forkChoices: ForkChoice[] = [];
  const marks: Decision["choices"][number]["marks"][] = splitGroups.map(([leader]) => nodeAt(leader).split && []);
  for (const member of members) {
    const ranker = new SplitRanker(fits[member.pane].plan, rows);
    const ownGroup = splitGroups.findIndex((group) => group.includes(member));
    // Within a group the splits are the same but may name other columns, and ties go by the tree's own.
    const entries = splitGroups.map(([leader], group) => {
      const { split } = nodeAt(group === ownGroup ? member : leader);
      return split && ranker.score(split);
    });
    const splits = entries.filter((entry) => entry !== undefined);
    yield* ranker.findColumnBests(splits);
    entries.forEach((entry, group) => {
      if (entry) marks[group]!.push({ ...ranker.mark(entry, splits), gain: shownScore(entry.gain, tree) });
    });
    const own = entries[ownGroup];
    const rivals = splits.filter((entry) => entry !== own);
    forkChoices.push({
      label: labels[member.pane],
      tree: fits[member.pane].tree,
      node: nodeAt(member),
      ranker,
      drift: member.pane === 0 ? compared.drift : undefined,
      own,
      rivals,
    });
  }

  const fork = forks.indexOf(aligned);
  const rule = ruleOf(pathTo(first.id, (id) => tree.nodes[id]));
  return {
    fork: fork >= 0 && fork < LISTED_FORKS ? fork : undefined,
    rule: wordRule(rule, tree.columns, LEVEL_LIMIT),
    rows: aligned.rows,
    panes: members.map(({ pane }) => pane),
    labels: forkChoices.map(({ label }) => label),
    choices: splitGroups.map((group, index) => {
      const { split } = nodeAt(group[0]);
      const text = split ? wordChoice(split, tree) : "No split";
      return { text, chosenBy: group.map(({ pane }) => pane), marks: marks[index] };
    }),
    reason:
      fork >= 0
        ? explainFork(forkChoices, ({ condition }) => `“${wordChoice(condition, tree)}”`)
        : wordAgreement(forkChoices),
  };
}

function alignedAbove({ fits, alignedNodes }: ComparedFits, { pane, id }: NodeAddress): AlignedNodes {
  const nodes = fits[pane]?.tree.nodes;
  if (!nodes?.[id]) throw new InputError("That node is no longer in the comparison. Select a node again.");
  while (!alignedNodes[pane][id]) id = nodes[id].parent;
  return alignedNodes[pane][id]!;
}

/** The first branch in full, since two splits can differ in nothing but where missing values go. */
function wordChoice(condition: Condition, tree: Tree): string {
  const branches = condition.groups?.length ?? 2;
  if (branches > 2) return `${condition.column}, ${formatCount(branches)} ways`;
  return wordBranch(condition, yesChild(condition), columnNamed(tree, condition.column), LEVEL_LIMIT);
}

function wordAgreement(forkChoices: ForkChoice[]): string {
  const subject = listAll(forkChoices.map(({ label }) => label));
  return forkChoices[0].own ? `${subject} divide these rows the same way.` : `${subject} leave these rows together.`;
}
