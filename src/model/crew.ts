/** One kind of work that another thread can do. Its setup, tasks and results are cloned between threads. */
export interface Trade<Setup, Task, Result> {
  name: string;
  /** Runs once on each thread that joins in. A long task calls `checkWanted` often, which throws once it is not. */
  prepare(setup: Setup, checkWanted: () => void): (task: Task) => Result | Promise<Result>;
}

export interface Team<Task, Result> {
  /** Tasks of higher `urgency` start first, and equal ones in order. */
  run(task: Task, urgency?: number): Promise<Result>;
  /** Stops the team's tasks, which then never settle, and frees its setup. */
  dismiss(): void;
}

/** Threads that share memory with this one. No result may depend on whether there is a crew, or on its size. */
export interface Crew {
  readonly size: number;
  hire<Setup, Task, Result>(trade: Trade<Setup, Task, Result>, setup: Setup): Team<Task, Result>;
}

export type Cells = Int32Array | Float64Array;

interface CellsType<Array extends Cells> {
  new (buffer: ArrayBufferLike): Array;
  BYTES_PER_ELEMENT: number;
}

/** With a crew, the array is one that its threads can see without a copy. */
export function allocate<Array extends Cells>(type: CellsType<Array>, length: number, crew?: Crew | boolean): Array {
  return new type(new (crew ? SharedArrayBuffer : ArrayBuffer)(length * type.BYTES_PER_ELEMENT));
}

export function allocateLike<Array extends Cells>(cells: Array, length: number, crew?: Crew | boolean): Array {
  return allocate(cells.constructor as CellsType<Array>, length, crew);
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
