import { expect, test } from "vitest";
import { runInSlices, together, waitFor } from "../../src/runtime/steps";
import { allocate } from "../../src/runtime/thread-pool";
import { newPack } from "../../src/tree/partition/pack";

test("a wide table's shared columns lie in a few buffers, and do not overlap", () => {
  const columns = Array.from({ length: 20_000 }, (_, index) => allocate(Float64Array, 201, true).fill(index));
  expect(new Set(columns.map(({ buffer }) => buffer)).size).toBeLessThan(10);
  expect(columns.every((cells, index) => cells.length === 201 && cells.every((cell) => cell === index))).toBe(true);
});

test("a shared pack's codes are its own cells", () => {
  const [first, second] = [0, 1].map(() => newPack(3, true as never));
  second.codes.fill(0x4000);
  expect([...first.cells]).toEqual([0, 0, 0]);
  expect(second.cells.every((cell) => cell > 2)).toBe(true);
});

test("steps that run together are started only as others end", async () => {
  let [running, most] = [0, 0];
  function* work(index) {
    most = Math.max(most, ++running);
    yield* waitFor(new Promise((resolve) => setImmediate(resolve)));
    running--;
    return index;
  }
  expect(await runInSlices(together([0, 1, 2, 3, 4].map(work), 2), "Working")).toEqual([0, 1, 2, 3, 4]);
  expect(most).toBe(2);
});
