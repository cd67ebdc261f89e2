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
  new (buffer: ArrayBufferLike): Array;
  BYTES_PER_ELEMENT: number;
}

/** With a pool, the array is one that its threads can see without a copy. */
export function allocate<Array extends Cells>(
  type: CellsType<Array>,
  length: number,
  pool?: ThreadPool | boolean,
): Array {
  return new type(new (pool ? SharedArrayBuffer : ArrayBuffer)(length * type.BYTES_PER_ELEMENT));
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
