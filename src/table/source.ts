/** A file's bytes. `Blob` is one, and so is Node's file-backed `fs.openAsBlob`. It can be read more than once. */
export interface Source {
  readonly size: number;
  slice(start?: number, end?: number): Source;
  stream(): ReadableStream<Uint8Array>;
}
