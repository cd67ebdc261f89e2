import type { ReadOptions } from "../../model/read-options";
import type { Recipe } from "../../model/recipe";
import { flagOf } from "../../protocol/options";

/** The options that are named in more than one place. */
export const LABELS = {
  maxDepth: "Max depth",
  maxLeaves: "Max leaves",
  minSamplesSplit: "Min rows to split",
  minSamplesLeaf: "Min rows in a leaf",
  minImpurityDecrease: "Min impurity decrease",
  lambda: "Lambda (λ)",
  maxFeatures: "Max columns per split",
  maxBins: "Max bins",
  seed: "Random seed",
  prune: "Tree size",
  search: "Search",
  multiway: "One branch per category (multiway)",
  headerRow: "Header row",
  sample: "Sample size",
} satisfies { [Key in keyof (Recipe & ReadOptions)]?: string };

const BY_FLAG = new Map(Object.entries(LABELS).map(([key, label]) => [flagOf(key), label]));
/** Only the places where messages name options, since a column may be called `seed` too. */
const MENTIONS = /^[a-z-]+(?= must be )|(?<=\. Set )[a-z, -]+(?=\.$)/g;

/** An engine's message with its options named as their fields are, not as the command line spells them. */
export function withLabels(message: string): string {
  return message.replace(MENTIONS, (mention) => mention.replace(/[a-z-]+/g, (word) => BY_FLAG.get(word) ?? word));
}
