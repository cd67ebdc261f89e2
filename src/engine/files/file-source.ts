import type { Stats } from "node:fs";
import { open, type FileHandle } from "node:fs/promises";
import { blob } from "node:stream/consumers";
import { getSystemErrorMap } from "node:util";
import * as zlib from "node:zlib";
import { InputError } from "../../protocol/errors";
import { fileChanged, type Source } from "../../table/source";

const CHUNK_BYTES = 1 << 20;
export const STANDARD_INPUT = "-";

/** The editor's Node has no Zstandard before version 22. */
const DECOMPRESSORS: Source["decompressors"] = Object.fromEntries(
  // eslint-disable-next-line n/no-unsupported-features/node-builtins
  Object.entries({ GZIP: zlib.gunzipSync, BROTLI: zlib.brotliDecompressSync, ZSTD: zlib.zstdDecompressSync })
    .filter(([, decompress]) => decompress !== undefined)
    .map(([name, decompress]) => [
      name,
      // With room for the whole page, nothing is copied.
      (input, length) =>
        decompress(input, { chunkSize: length + zlib.constants.Z_MIN_CHUNK, maxOutputLength: length + 1 }),
    ]),
);

/** A local file as it is now. Node's `openAsBlob` is slower, and wraps the size of a file over 4 GB. */
export async function openFile(path: string): Promise<Source> {
  if (path === STANDARD_INPUT) return readStandardInput();
  const refuse = (error: NodeJS.ErrnoException): never => {
    const reason = getSystemErrorMap().get(error.errno ?? 0)?.[1] ?? error.message;
    throw new InputError(`Cannot read ${path}: ${reason}. Check the path, and that you may open it.`);
  };
  const file = await open(path).catch(refuse);
  try {
    const stats = await file.stat();
    // A pipe can be read only once, so it is held in memory.
    if (!stats.isFile()) return new Blob([await file.readFile().catch(refuse)]);
    return new FileRange(path, stats, 0, stats.size, refuse);
  } finally {
    await file.close();
  }
}

/** It can be read only once, so it is held in memory. */
async function readStandardInput(): Promise<Source> {
  if (process.stdin.readableEnded) throw new InputError("Standard input can be only one of the files. Name the other.");
  return (await blob(process.stdin)) as Source;
}

class FileRange implements Source {
  readonly decompressors = DECOMPRESSORS;

  constructor(
    private readonly path: string,
    private readonly stats: Stats,
    private readonly start: number,
    readonly size: number,
    private readonly refuse: (error: Error) => never,
  ) {}

  slice(start: number = 0, end: number = this.size): Source {
    const size = Math.max(0, Math.min(end, this.size) - start);
    return new FileRange(this.path, this.stats, this.start + start, size, this.refuse);
  }

  async *stream(): AsyncGenerator<Uint8Array> {
    const file = await open(this.path).catch(this.refuse);
    // Each chunk is fetched while the one before is parsed.
    let next = this.read(file, 0);
    try {
      for (let offset = 0; offset < this.size;) {
        const chunk = await next;
        offset += chunk.length;
        next = this.read(file, offset);
        // Its failure is met when it is awaited.
        next.catch(() => undefined);
        yield chunk;
      }
    } finally {
      await Promise.allSettled([next]);
      await file.close();
    }
  }

  private async read(file: FileHandle, offset: number): Promise<Uint8Array> {
    const bytes = Buffer.allocUnsafeSlow(Math.min(CHUNK_BYTES, this.size - offset));
    if (bytes.length === 0) return bytes;
    const [{ bytesRead }, { size, mtimeMs }] = await Promise.all([
      file.read(bytes, 0, bytes.length, this.start + offset),
      file.stat(),
    ]).catch(this.refuse);
    if (bytesRead === 0 || size !== this.stats.size || mtimeMs !== this.stats.mtimeMs) throw fileChanged();
    return bytes.subarray(0, bytesRead);
  }
}
