/** One kind of work that another thread can do. Its setup, tasks and results are cloned between threads. */
export interface TaskKind<Setup, Task, Result> {
  name: string;
  /** Runs once on each thread, before its first task. A long task calls `throwIfStopped` often, which throws once its group is stopped. */
  prepare(setup: Setup, throwIfStopped: () => void): (task: Task) => Result | Promise<Result>;
}

export interface TaskGroup<Task, Result> {
  /** Tasks of higher `priority` start first, and equal ones in order. */
  run(task: Task, priority?: number): Promise<Result>;
  /** Stops the group's tasks, which then never settle, and frees its setup. */
  stop(): void;
}

/** Threads that share memory with this one. No result may depend on whether there is a pool, or on its size. */
export interface ThreadPool {
  readonly size: number;
  start<Setup, Task, Result>(kind: TaskKind<Setup, Task, Result>, setup: Setup): TaskGroup<Task, Result>;
}

export type Cells = Int32Array | Float64Array;

interface CellsType<Array extends Cells> {
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): Array;
  BYTES_PER_ELEMENT: number;
}

/**
 * Node takes time with the square of the shared buffers in a message, and a wide table has an array for each column.
 * Small arrays therefore share a buffer. Its pages cost nothing until they are written.
 */
const SLAB = { bytes: 1 << 23, largestArray: 1 << 20 };
/** A cache line, so that threads which write neighbouring arrays do not slow each other. */
const ALIGNMENT = 64;

let slab: SharedArrayBuffer | undefined;
let slabUsed = 0;

/** With a pool, the array is one that its threads can see without a copy. It may be only part of its buffer. */
export function allocate<Array extends Cells>(
  type: CellsType<Array>,
  length: number,
  pool?: ThreadPool | boolean,
): Array {
  const bytes = length * type.BYTES_PER_ELEMENT;
  if (!pool || bytes > SLAB.largestArray)
    return new type(new (pool ? SharedArrayBuffer : ArrayBuffer)(bytes), 0, length);
  if (!slab || slabUsed + bytes > SLAB.bytes) [slab, slabUsed] = [new SharedArrayBuffer(SLAB.bytes), 0];
  const cells = new type(slab, slabUsed, length);
  slabUsed += Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;
  return cells;
}

export function allocateLike<Array extends Cells>(cells: Array, length: number, pool?: ThreadPool | boolean): Array {
  return allocate(cells.constructor as CellsType<Array>, length, pool);
}

export function isShared(cells: Cells): boolean {
  return !(cells.buffer instanceof ArrayBuffer);
}

/** The array itself, if other threads can already see it. */
export function shared<Array extends Cells>(cells: Array): Array {
  if (isShared(cells)) return cells;
  const copy = allocateLike(cells, cells.length, true);
  copy.set(cells);
  return copy;
}
