import type { Decision, NodeAddress } from "../../protocol/comparison";
import type { Condition } from "../../model/condition";
import { formatCount } from "../../wording/format";
import { InputError } from "../../protocol/errors";
import { pathTo, ruleOf } from "../../model/rule";
import { wordRule } from "../../wording/rule";
import type { Tree, TreeNode } from "../../model/tree";
import { columnNamed, wordBranch } from "../../wording/tree";
import type { Steps } from "../../runtime/steps";
import type { Meeting } from "./align";
import { LISTED_FORKS, type ComparedFits } from "./compared-fits";
import { Judge } from "./judge";
import { explainFork, listAll, type Stance } from "./reasons";

const LEVEL_LIMIT = 4;

/** Scores what every tree did with a node's rows under every tree's criterion. */
export function* decisionAt(compared: ComparedFits, address: NodeAddress): Steps<Decision> {
  const { fits, labels, forks, routed } = compared;
  const meeting = meetingAbove(compared, address);
  const { camps } = meeting;
  const nodeAt = ({ pane, id }: NodeAddress): TreeNode => fits[pane].tree.nodes[id];
  const members = camps.flat().sort((a, b) => a.pane - b.pane);
  const [first] = members;
  const { tree } = fits[first.pane];
  const rows = routed[first.pane].rowsOf(first.id).toSorted();

  const stances: Stance[] = [];
  const marks: Decision["choices"][number]["marks"][] = camps.map(([leader]) => nodeAt(leader).split && []);
  for (const member of members) {
    const judge = new Judge(fits[member.pane].plan, rows);
    const ownCamp = camps.findIndex((camp) => camp.includes(member));
    // Within a camp the splits are the same but may name other columns, and ties go by the tree's own.
    const entries = camps.map(([leader], camp) => {
      const { split } = nodeAt(camp === ownCamp ? member : leader);
      return split && judge.score(split);
    });
    const splits = entries.filter((entry) => entry !== undefined);
    yield* judge.survey(splits);
    entries.forEach((entry, camp) => entry && marks[camp]!.push(judge.mark(entry, splits)));
    const own = entries[ownCamp];
    const rivals = splits.filter((entry) => entry !== own);
    stances.push({
      label: labels[member.pane],
      tree: fits[member.pane].tree,
      node: nodeAt(member),
      judge,
      drift: member.pane === 0 ? compared.drift : undefined,
      own,
      rivals,
    });
  }

  const fork = forks.indexOf(meeting);
  const rule = ruleOf(pathTo(first.id, (id) => tree.nodes[id]));
  return {
    fork: fork >= 0 && fork < LISTED_FORKS ? fork : undefined,
    rule: wordRule(rule, tree.columns, LEVEL_LIMIT),
    rows: meeting.rows,
    panes: members.map(({ pane }) => pane),
    labels: stances.map(({ label }) => label),
    choices: camps.map((camp, index) => {
      const { split } = nodeAt(camp[0]);
      const text = split ? wordChoice(split, tree) : "No split";
      return { text, chosenBy: camp.map(({ pane }) => pane), marks: marks[index] };
    }),
    reason:
      fork >= 0 ? explainFork(stances, ({ condition }) => `“${wordChoice(condition, tree)}”`) : wordAgreement(stances),
  };
}

function meetingAbove({ fits, meetings }: ComparedFits, { pane, id }: NodeAddress): Meeting {
  const nodes = fits[pane]?.tree.nodes;
  if (!nodes?.[id]) throw new InputError("That node is no longer in the comparison. Select a node again.");
  while (!meetings[pane][id]) id = nodes[id].parent;
  return meetings[pane][id]!;
}

/** The first branch in full, since two splits can differ in nothing but where missing values go. */
function wordChoice(condition: Condition, tree: Tree): string {
  const branches = condition.groups?.length ?? 2;
  if (branches > 2) return `${condition.column}, ${formatCount(branches)} ways`;
  return wordBranch(condition, 0, columnNamed(tree, condition.column), LEVEL_LIMIT);
}

function wordAgreement(stances: Stance[]): string {
  const subject = listAll(stances.map(({ label }) => label));
  return stances[0].own ? `${subject} divide these rows the same way.` : `${subject} leave these rows together.`;
}
