import type { TreeNode, TreeSummary } from "../model/tree";
import type { ValidatedScore } from "../model/validation";
import { wordGuess } from "./tree";

export interface WordedVerdict {
  /** Follows "This tree". */
  claim: string;
  /** Whether the tree beats the baseline on its headline. */
  passes: boolean;
  /** What to do about labels that are no better than guessing. */
  advice?: string;
}

export function wordVerdict({ verdict, shape }: ValidatedScore, tree: TreeSummary, root: TreeNode): WordedVerdict {
  const guess = `always guessing ${wordGuess(tree, root)}`;
  if (verdict === "no-better") return { claim: `is no better than ${guess}`, passes: false };
  if (verdict === "better")
    return { claim: `${tree.costs ? "costs less" : "does better"} than ${guess}`, passes: true };
  const fails = tree.costs ? "costs no less" : "is right no more often";
  if (shape === "rare-event") {
    const advice = `By its labels it ${fails} than ${guess}: read the leaves' rates${tree.costs ? "" : ", or say what a miss costs"}.`;
    return { claim: `ranks rows by their odds of ${tree.event} better than chance`, passes: true, advice };
  }
  const advice = `Its leaves do differ in their odds of ${tree.target}: read their shares, not their labels.`;
  return { claim: `${fails} than ${guess}`, passes: false, advice };
}
