import type { TestFile } from "../../analysis/test-set/read-test-set";
import type { ReadOptions } from "../../model/read-options";
import type { Source } from "../../table/source";

/** A local file, which the worker reads itself, or content that only the editor can supply. */
export type Origin = ({ path: string } | Supplied) & Pick<Source, "encoding">;
type Supplied = { bytes: Uint8Array } | { text: string };

export interface TestOrigin extends Omit<TestFile, "open"> {
  origin: Origin;
}

/** A local file to write, and the files that it must not replace. Without one, the content is handed back. */
export type Destination = { path: string; keep: string[]; isTree?: boolean } | undefined;

export interface Delivery {
  bytes?: Uint8Array;
}

export type Output = string | Uint8Array | Iterable<string> | AsyncIterable<string | Uint8Array>;

/** Files by their paths, where the platform has them. */
export interface Disk {
  open(path: string): Promise<Source>;
  hash(path: string): Promise<string>;
  write(path: string, content: Output, keep: string[], isTree?: boolean): Promise<void>;
}

/** Reads and writes for a worker. With no disk, all content comes from the editor and goes back to it. */
export class Storage {
  constructor(private readonly disk?: Disk) {}

  async open(origin: Origin): Promise<{ source: Source; overrides: ReadOptions }> {
    const source = "path" in origin ? await this.disk!.open(origin.path) : sourceOf(bytesOf(origin));
    Object.assign(source, { encoding: origin.encoding });
    // An editor has already decoded its text, so the encoding of the file behind it no longer applies.
    return { source, overrides: "text" in origin ? { encoding: "utf-8" } : {} };
  }

  testFile({ origin, ...file }: TestOrigin): TestFile {
    return { ...file, open: () => this.open(origin) };
  }

  /** SHA-256, in hexadecimal. */
  async hash(origin: Origin): Promise<string> {
    if ("path" in origin) return this.disk!.hash(origin.path);
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytesOf(origin) as BufferSource));
    return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
  }

  async deliver(content: Output, to: Destination): Promise<Delivery> {
    if (to) return this.disk!.write(to.path, content, to.keep, to.isTree).then(() => ({}));
    const parts: (string | Uint8Array)[] = [];
    if (typeof content === "string" || content instanceof Uint8Array) parts.push(content);
    else for await (const part of content) parts.push(part);
    return { bytes: new Uint8Array(await new Blob(parts as BlobPart[]).arrayBuffer()) };
  }
}

function bytesOf(content: Supplied): Uint8Array {
  return "text" in content ? new TextEncoder().encode(content.text) : content.bytes;
}

/** A `Blob` would copy the bytes, and not every browser can iterate its stream. */
function sourceOf(bytes: Uint8Array): Source {
  return {
    size: bytes.length,
    slice: (start, end) => sourceOf(bytes.subarray(start, end)),
    async *stream() {
      yield bytes;
    },
  };
}
