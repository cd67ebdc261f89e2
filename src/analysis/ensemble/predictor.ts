import { LEAF, type Ensemble, type Member } from "../../model/ensemble";

/** A block of rows and the tree that they are walking stay in the processor's cache. */
const BLOCK_CELLS = 16_384;
const MOST_BLOCK_ROWS = 512;
/** `walkNumbers` takes this many rows at once. */
const LANES = 8;

/**
 * A tree, arranged so that a step needs no branch. A row has two cells for each input, with a missing value as -∞ in one
 * and +∞ in the other, and a split reads the one that sends it the right way. A leaf leads to itself.
 */
interface Walk {
  /** For each node: the cell that it reads, then its first child. */
  links: Int32Array;
  thresholds: Float64Array;
  /** For each split by categories: the child of each code, and last the child of missing values. */
  tables?: (Uint8Array | undefined)[];
}

/** Sends rows down all of a model's trees. It gives the same leaves as the trees' conditions do, several times as fast. */
export class Predictor {
  /** The most rows that `sumsOf` takes. */
  readonly blockRows: number;
  private readonly walks: Walk[];
  private readonly stride: number;
  private readonly cells: Float64Array;
  private readonly leaves: Int32Array;

  /** @param inputs The features that rows have numbers for. They include all that the trees ask about. */
  constructor(
    private readonly model: Ensemble,
    readonly inputs: number[],
  ) {
    const positions = new Map(inputs.map((feature, position) => [feature, position]));
    this.walks = model.members.map((member) => walkOf(member, positions));
    this.stride = 2 * Math.max(1, inputs.length);
    this.blockRows = LANES * Math.max(4, Math.floor(Math.min(MOST_BLOCK_ROWS, BLOCK_CELLS / this.stride) / LANES));
    this.cells = new Float64Array(this.blockRows * this.stride);
    this.leaves = new Int32Array(this.blockRows);
  }

  /** Sets one number of a row of the block. NaN is missing. */
  set(row: number, input: number, value: number): void {
    const cell = row * this.stride + 2 * input;
    this.cells[cell] = value === value ? value : -Infinity;
    this.cells[cell + 1] = value === value ? value : Infinity;
  }

  /** The model's sums for the block's first rows, one row after another. Trees are added in order, as libraries do. */
  sumsOf(rows: number): Float32Array | Float64Array {
    const { base, members, addsInFloat32 } = this.model;
    const sums = new (addsInFloat32 ? Float32Array : Float64Array)(rows * base.length);
    for (let row = 0; row < rows; row++) sums.set(base, row * base.length);
    members.forEach((member, tree) => addLeaves(member, this.leavesOf(tree, rows), rows, sums, base.length));
    return sums;
  }

  /** The leaf of one tree for each of the block's first rows. The next call overwrites them. */
  leavesOf(tree: number, rows: number): Int32Array {
    const walk = this.walks[tree];
    (walk.tables ? walkCategories : walkNumbers)(walk, this.cells, this.stride, rows, this.leaves);
    return this.leaves;
  }
}

function walkOf({ feature, threshold, categories, missing, firstChild }: Member, positions: Map<number, number>): Walk {
  const links = new Int32Array(2 * feature.length);
  const thresholds = threshold.slice();
  for (let node = 0; node < feature.length; node++) {
    const isLeaf = feature[node] === LEAF;
    links[2 * node] = isLeaf ? 0 : 2 * positions.get(feature[node])! + missing[node];
    links[2 * node + 1] = isLeaf ? node : firstChild[node];
    if (isLeaf) thresholds[node] = Infinity;
  }
  if (categories.size === 0) return { links, thresholds };
  const tables = Array.from(feature, (_, node) => {
    const codes = categories.get(node);
    if (!codes) return undefined;
    const table = new Uint8Array(codes.reduce((most, code) => Math.max(most, code), 0) + 2).fill(1);
    for (const code of codes) table[code] = 0;
    table[table.length - 1] = missing[node];
    return table;
  });
  return { links, thresholds, tables };
}

/** As a closure, it would load the arrays again at every step. */
function step(links: Int32Array, thresholds: Float64Array, cells: Float64Array, node: number, start: number): number {
  return (links[(node << 1) | 1] + Number(cells[(start + links[node << 1]) | 0] > thresholds[node])) | 0;
}

/** Each step waits for memory, so eight rows go down side by side. Rows past the last are walked too, and ignored. */
function walkNumbers(
  { links, thresholds }: Walk,
  cells: Float64Array,
  stride: number,
  rows: number,
  leaves: Int32Array,
): void {
  for (let row = 0; row < rows; row += LANES) {
    const start = row * stride;
    // Children come after their parents, so the total stops rising once every row is at a leaf.
    // prettier-ignore
    let a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0;
    for (let before = -1, total = 0; total > before; total = a + b + c + d + e + f + g + h) {
      before = total;
      a = step(links, thresholds, cells, a, start);
      b = step(links, thresholds, cells, b, start + stride);
      c = step(links, thresholds, cells, c, start + 2 * stride);
      d = step(links, thresholds, cells, d, start + 3 * stride);
      e = step(links, thresholds, cells, e, start + 4 * stride);
      f = step(links, thresholds, cells, f, start + 5 * stride);
      g = step(links, thresholds, cells, g, start + 6 * stride);
      h = step(links, thresholds, cells, h, start + 7 * stride);
    }
    leaves[row] = a;
    leaves[row + 1] = b;
    leaves[row + 2] = c;
    leaves[row + 3] = d;
    leaves[row + 4] = e;
    leaves[row + 5] = f;
    leaves[row + 6] = g;
    leaves[row + 7] = h;
  }
}

function walkCategories(
  { links, thresholds, tables }: Walk,
  cells: Float64Array,
  stride: number,
  rows: number,
  leaves: Int32Array,
): void {
  for (let row = 0; row < rows; row++) {
    let node = 0;
    for (let first = links[1]; first !== node; first = links[2 * node + 1]) {
      const value = cells[row * stride + links[2 * node]];
      const table = tables![node];
      if (!table) node = first + Number(value > thresholds[node]);
      else if (value >= 0 && value < table.length - 1) node = first + table[value | 0];
      else node = first + (Number.isFinite(value) ? 1 : table[table.length - 1]);
    }
    leaves[row] = node;
  }
}

function addLeaves(
  { values, width, output }: Member,
  leaves: Int32Array,
  rows: number,
  sums: Float32Array | Float64Array,
  outputs: number,
): void {
  for (let at = 0; at < width; at++)
    for (let row = 0; row < rows; row++) sums[row * outputs + output + at] += values[leaves[row] * width + at];
}
