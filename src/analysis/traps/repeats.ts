import { rollup, sum } from "d3-array";
import type { Cells } from "../../runtime/thread-pool";
import type { Column } from "../../table/table";
import type { Steps } from "../../runtime/steps";
import { cellsOf, targetsOf, type TrainingSet } from "../../tree/training-set";

/** Fewer repeats than these hardly move a score. */
const FEWEST_COPIES = { count: 10, share: 0.03 };
/** With fewer different rows than these, new rows would be repeats too. */
const FEWEST_DIFFERENT = { count: 25, share: 0.1 };
/** Copies have their original's target. Rows that are merely alike often do not. */
const LEAST_AGREEMENT = 0.9;
/** Rows that are this share of a table are no copies but a common case, which new rows will have too. */
const COMMON_CASE = 0.05;
const TIMES_CHANCE = 3;
const MOST_ROWS_PROBED = 5000;

/** Rows that are copies of others, as left by a file pasted twice, a join or oversampling. */
export interface Repeats {
  /** The rows that repeat no earlier one, ascending. */
  originals: Int32Array;
  /** By table row: the first row like it. */
  originalOf: Int32Array;
  /** By table row: how many rows are like it, itself included. */
  counts: Int32Array;
}

/** Finds rows that are equal in all these columns, unless chance explains them, as in a table of a few categories. */
export function* findRepeats({ rows, outcome }: TrainingSet, columns: Column[]): Steps<Repeats | undefined> {
  const targets = targetsOf(outcome);
  const cells = columns.map(cellsOf);
  const fewestCopies = Math.max(FEWEST_COPIES.count, FEWEST_COPIES.share * rows.length);
  const hashes = new Int32Array(targets.length);
  for (const [index, column] of cells.entries()) {
    mixInto(hashes, column);
    yield;
    // Two or three columns of measurements already tell the rows apart, and the rest then need not be read.
    const isWorthALook = Number.isInteger(Math.log2(index + 1)) && index > 0;
    if (isWorthALook && mostCopies(rows, hashes) < fewestCopies) return undefined;
  }
  const originalOf = yield* matchRows(rows, cells, hashes);
  const counts = new Int32Array(targets.length);
  for (const row of rows) counts[originalOf[row]]++;
  for (const row of rows) counts[row] = counts[originalOf[row]];
  const mostAlike = Math.max(FEWEST_COPIES.count, COMMON_CASE * rows.length);
  const different = rows.filter((row) => originalOf[row] === row);
  for (const row of rows) if (counts[row] > mostAlike) [originalOf[row], counts[row]] = [row, 1];
  const originals = rows.filter((row) => originalOf[row] === row);
  const copies = rows.length - originals.length;
  if (copies < fewestCopies) return undefined;
  if (different.length < Math.max(FEWEST_DIFFERENT.count, FEWEST_DIFFERENT.share * rows.length)) return undefined;
  const disagreeing = sum(rows, (row) => Number(targets[row] !== targets[originalOf[row]]));
  if (disagreeing > (1 - LEAST_AGREEMENT) * copies) return undefined;
  if (copies < TIMES_CHANCE * (rows.length ** 2 / 2) * chanceOfMatch(different, cells)) return undefined;
  return { originals, originalOf, counts };
}

/** An upper bound: the rows whose hash falls on the same bit as an earlier row's. Under 2% do so by chance. */
function mostCopies(rows: Int32Array, hashes: Int32Array): number {
  const seen = new Int32Array(2 ** Math.ceil(Math.log2(rows.length)));
  const mask = seen.length - 1;
  let copies = 0;
  for (let i = 0; i < rows.length; i++) {
    const hash = hashes[rows[i]];
    const word = (hash >>> 5) & mask;
    copies += (seen[word] >>> hash) & 1;
    seen[word] |= 1 << hash;
  }
  return copies;
}

/** A hash table of typed arrays, since a Map holds at most 16 million entries and a key for each row costs seconds. */
function* matchRows(rows: Int32Array, cells: Cells[], hashes: Int32Array): Steps<Int32Array> {
  const originalOf = new Int32Array(hashes.length);
  const slots = new Int32Array(2 ** Math.ceil(Math.log2(2 * rows.length))).fill(-1);
  const mask = slots.length - 1;
  const areEqual = (a: number, b: number): boolean =>
    hashes[a] === hashes[b] && cells.every((column) => Object.is(column[a], column[b]));
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    let slot = hashes[row] & mask;
    while (slots[slot] >= 0 && !areEqual(slots[slot], row)) slot = (slot + 1) & mask;
    if (slots[slot] < 0) slots[slot] = row;
    originalOf[row] = slots[slot];
    if (i % 65_536 === 0) yield;
  }
  return originalOf;
}

function mixInto(hashes: Int32Array, column: Cells): void {
  const words = new Int32Array(column.buffer, column.byteOffset, column.byteLength / 4);
  const stride = column.BYTES_PER_ELEMENT / 4;
  for (let row = 0; row < hashes.length; row++) {
    let hash = hashes[row];
    // NaN has many bit patterns.
    const isNumber = column[row] === column[row];
    for (let at = row * stride; at < (row + 1) * stride; at++) {
      hash = Math.imul(hash ^ (isNumber ? words[at] : -1), 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    hashes[row] = hash;
  }
}

/** The chance that two rows would be equal if each column were drawn by itself. */
function chanceOfMatch(rows: Int32Array, cells: Cells[]): number {
  const step = Math.ceil(rows.length / MOST_ROWS_PROBED);
  const probed = rows.filter((_, position) => position % step === 0);
  return cells.reduce((chance, column) => {
    const squaredShares = rollup(
      probed,
      ({ length }) => (length / probed.length) ** 2,
      (row) => column[row],
    );
    return chance * sum(squaredShares.values());
  }, 1);
}
