import { open, type FileHandle } from "node:fs/promises";
import { blob } from "node:stream/consumers";
import { getSystemErrorMap } from "node:util";
import * as zlib from "node:zlib";
import { InputError } from "../../protocol/errors";
import { fileChanged, type FileAddress, type Source } from "../../table/source";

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
  const refuse = refusalOf(path);
  const file = await open(path).catch(refuse);
  try {
    const stats = await file.stat();
    // A pipe can be read only once, so it is held in memory.
    if (!stats.isFile()) return new Blob([await file.readFile().catch(refuse)]);
    return new FileRange({ path, start: 0, size: stats.size, opened: { size: stats.size, mtimeMs: stats.mtimeMs } });
  } finally {
    await file.close();
  }
}

function refusalOf(path: string): (error: NodeJS.ErrnoException) => never {
  return (error) => {
    const reason = getSystemErrorMap().get(error.errno ?? 0)?.[1] ?? error.message;
    throw new InputError(`Cannot read ${path}: ${reason}. Check the path, and that you may open it.`);
  };
}

/** It can be read only once, so it is held in memory. */
async function readStandardInput(): Promise<Source> {
  if (process.stdin.readableEnded) throw new InputError("Standard input can be only one of the files. Name the other.");
  return (await blob(process.stdin)) as Source;
}

class FileRange implements Source {
  readonly decompressors = DECOMPRESSORS;
  readonly size: number;

  constructor(readonly address: FileAddress) {
    this.size = address.size;
  }

  slice(start: number = 0, end: number = this.size): Source {
    const size = Math.max(0, Math.min(end, this.size) - start);
    return new FileRange({ ...this.address, start: this.address.start + start, size });
  }

  async *stream(): AsyncGenerator<Uint8Array> {
    const { address } = this;
    const file = await open(address.path).catch(refusalOf(address.path));
    const read = (offset: number): Promise<Uint8Array> =>
      fill(Buffer.allocUnsafeSlow(Math.min(CHUNK_BYTES, this.size - offset)), file, address, offset);
    // Each chunk is fetched while the one before is parsed.
    let next = read(0);
    try {
      for (let offset = 0; offset < this.size;) {
        const chunk = await next;
        offset += chunk.length;
        next = read(offset);
        // Its failure is met when it is awaited.
        next.catch(() => undefined);
        yield chunk;
      }
    } finally {
      await Promise.allSettled([next]);
      await file.close();
    }
  }
}

/** Reads into a buffer that the caller can use again. */
export async function readAddress(address: FileAddress, buffer: Uint8Array): Promise<Uint8Array> {
  const file = await open(address.path).catch(refusalOf(address.path));
  return fill(buffer.subarray(0, address.size), file, address, 0).finally(() => file.close());
}

async function fill(bytes: Uint8Array, file: FileHandle, address: FileAddress, offset: number): Promise<Uint8Array> {
  const { path, start, opened } = address;
  for (let filled = 0; filled < bytes.length;) {
    const [{ bytesRead }, { size, mtimeMs }] = await Promise.all([
      file.read(bytes, filled, bytes.length - filled, start + offset + filled),
      file.stat(),
    ]).catch(refusalOf(path));
    if (bytesRead === 0 || size !== opened.size || mtimeMs !== opened.mtimeMs) throw fileChanged();
    filled += bytesRead;
  }
  return bytes;
}
