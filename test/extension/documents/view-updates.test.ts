import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { ViewUpdates } from "../../../src/extension/documents/view-updates";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** A number among the changes is a wait of that many milliseconds. */
function sentFor(...changes) {
  const sent = [];
  const updates = new ViewUpdates((change) => sent.push(change));
  for (const change of changes) {
    if (typeof change === "number") vi.advanceTimersByTime(change);
    else updates.add(change);
  }
  vi.runAllTimers();
  return sent;
}

const busy = (done) => ({ busy: { stage: "Fitting", done } });

test("a quick fit sends its tree alone, and no progress after it", () => {
  expect(sentFor(busy(0), 50, busy(0.5), { tree: 1, busy: null })).toEqual([{ tree: 1, busy: null }]);
});

test("a slow fit sends its latest progress", () => {
  expect(sentFor(busy(0), 60, busy(0.2), 60, busy(0.4))).toEqual([busy(0.2), busy(0.4)]);
});

test("a provisional tree arrives with word that the fit goes on", () => {
  expect(sentFor(busy(0), { tree: 1 })).toEqual([{ ...busy(0), tree: 1 }]);
});

test("a table is sent whenever it is not the one sent last, however alike they look", () => {
  const [first, reread] = [{ rows: 1 }, { rows: 1 }];
  const sent = sentFor(...[first, first, reread, first, null, first].map((table) => ({ table })));
  expect(sent.map(({ table }) => table)).toEqual([first, undefined, reread, first, null, first]);
});
