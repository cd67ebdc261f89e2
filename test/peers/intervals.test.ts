import { range } from "d3-array";
import { expect, test } from "vitest";
import { meanInterval, momentsOf, rateInterval } from "../../src/analysis/segments/estimate";
import { askPeer, PEERS } from "./peers";

const moments = (values) => momentsOf(Int32Array.from(values.keys()), (row) => values[row]);

test.skipIf(!PEERS)("intervals agree with SciPy's", () => {
  const sizes = [...range(2, 33), 100, 5000];
  const rates = [1, ...sizes].flatMap((rows) => [0, 1, rows >> 1, rows].map((hits) => [hits, rows]));
  const means = sizes.map((rows) => range(rows).map((row) => 1e6 + 40 * Math.sin(row * rows + 1)));
  const peer = askPeer("test/peers/scipy_intervals.py", { rates, means });
  rates.forEach(([hits, rows], index) => {
    const ends = rateInterval(moments(range(rows).map((row) => Number(row < hits))));
    expect(ends).toEqual(peer.rates[index].map((end) => expect.closeTo(end, 10)));
  });
  means.forEach((values, index) => {
    const [low, high] = peer.means[index];
    const ends = meanInterval(moments(values));
    expect(Math.max(Math.abs(ends[0] - low), Math.abs(ends[1] - high)) / (high - low)).toBeLessThan(1e-4);
  });
});
