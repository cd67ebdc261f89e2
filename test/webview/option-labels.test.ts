import { expect, test } from "vitest";
import { withLabels } from "../../src/webview/toolbar/option-labels";

test.each([
  ["max-depth must be a whole number of at least 0.", "Max depth must be a whole number of at least 0."],
  ["seed must be a whole number of at least 0.", "Random seed must be a whole number of at least 0."],
  [
    "The tree grew past 9 nodes. Set max-depth, max-leaves or min-samples-leaf.",
    "The tree grew past 9 nodes. Set Max depth, Max leaves or Min rows in a leaf.",
  ],
  ["seed has only one value (max-depth).", "seed has only one value (max-depth)."],
])("%s", (message, shown) => expect(withLabels(message)).toBe(shown));
