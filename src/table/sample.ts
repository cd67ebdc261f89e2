import { randomLcg } from "d3-random";
import type { RowBatch } from "./rows";

/** Keeps exactly `size` of `total` rows, in their order, with every such choice equally likely. */
export async function* sampleRows(
  batches: AsyncIterable<RowBatch>,
  size: number,
  total: number,
  seed: number,
): AsyncGenerator<RowBatch> {
  // Neighbouring seeds start this generator almost alike, so they are spread out first.
  const random = randomLcg(Math.imul(seed + 1, 0x9e3779b1) >>> 0);
  let wanted = size;
  let left = total;
  for await (const { rows, done } of batches) {
    const chosen = rows.filter(() => {
      const isChosen = random() * left-- < wanted;
      if (isChosen) wanted--;
      return isChosen;
    });
    yield { rows: chosen, done };
  }
}
