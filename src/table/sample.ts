import { randomLcg } from "d3-random";
import type { Rows } from "./csv/rows";

/** Keeps exactly `size` of `total` rows, in their order, with every such choice equally likely. */
export async function* sampleRows(
  batches: AsyncIterable<Rows>,
  size: number,
  total: number,
  seed: number,
): AsyncGenerator<Rows> {
  // Neighbouring seeds start this generator almost alike, so they are spread out first.
  const random = randomLcg(Math.imul(seed + 1, 0x9e3779b1) >>> 0);
  let wanted = size;
  let left = total;
  for await (const { rows, lines, done } of batches) {
    const chosen = rows.map(() => {
      const isChosen = random() * left-- < wanted;
      if (isChosen) wanted--;
      return isChosen;
    });
    yield { rows: rows.filter((_, index) => chosen[index]), lines: lines.filter((_, index) => chosen[index]), done };
  }
}
