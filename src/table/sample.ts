import { randomLcg } from "d3-random";
import type { RowBatch } from "./rows";

/** Asked once for each of `total` rows, it says yes exactly `size` times, with every such choice equally likely. */
export function sampler(size: number, total: number, seed: number): () => boolean {
  // Neighbouring seeds start this generator almost alike, so they are spread out first.
  const random = randomLcg(Math.imul(seed + 1, 0x9e3779b1) >>> 0);
  let wanted = size;
  let left = total;
  return () => {
    const isChosen = random() * left-- < wanted;
    if (isChosen) wanted--;
    return isChosen;
  };
}

export async function* sampleRows(batches: AsyncIterable<RowBatch>, isKept: () => boolean): AsyncGenerator<RowBatch> {
  for await (const { rows, done } of batches) yield { rows: rows.filter(isKept), done };
}
