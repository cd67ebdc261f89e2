import { randomLcg } from "d3-random";

/** Uniform numbers from 0 up to 1, decided by some whole numbers. Neighbouring seeds give unrelated streams. */
export function randomSource(...seeds: number[]): () => number {
  let state = 0;
  for (const seed of seeds) {
    state = Math.imul(state ^ seed ^ (seed / 2 ** 32), 0x9e3779b1) + 0x7f4a7c15;
    state = Math.imul(state ^ (state >>> 15), 0x85ebca6b);
    state ^= state >>> 13;
  }
  return randomLcg((state >>> 0) / 2 ** 32);
}
