import { ReadError } from "../../protocol/remedy";
import { readBytes, type Source } from "../source";
import { decoderFor, UndecodableBytes } from "./text";

const SAMPLE_BYTES = 1 << 14;
/** A few accents among digits fit many encodings about equally, and then the commonest is the best bet. */
const COMMONEST = "windows-1252";
/** What chardet's confidence in another encoding must reach: on its own, and as a multiple of that in the commonest. */
const CONVINCING = { confidence: 15, ratio: 1.6 };

/** Runs `read` in the given encoding; or as UTF-8 and, if the file proves not to be, in the source's own or chardet's. */
export async function withEncoding<Result>(
  source: Source,
  given: string | undefined,
  read: (encoding: string) => Promise<Result>,
): Promise<Result> {
  let encoding = decoderFor(given ?? "utf-8").encoding;
  for (let mayGuess = given === undefined; ; mayGuess = false) {
    try {
      return await read(encoding);
    } catch (error) {
      if (!(error instanceof UndecodableBytes)) throw error;
      if (!mayGuess) {
        throw new ReadError(
          `The file is not valid ${encoding} text${given ? "" : ", and may be binary"}. Save it as CSV in UTF-8, or choose its encoding.`,
          { encoding: null },
        );
      }
      encoding = decoderFor(source.encoding ?? (await nameEncoding(source, error.bytes))).encoding;
    }
  }
}

async function nameEncoding(source: Source, undecodable: Uint8Array): Promise<string> {
  const { analyse } = await import("chardet");
  // Plain ASCII tells nothing, so the sample starts near the first other byte.
  const isTelling = (byte: number): boolean => byte >= 0x80 || byte === 0;
  const start = await readBytes(source.slice(0, 2 * SAMPLE_BYTES));
  const bytes = start.some(isTelling) ? start : undecodable;
  const from = Math.max(0, bytes.findIndex(isTelling) - 100);
  const matches = analyse(bytes.subarray(from, from + SAMPLE_BYTES));
  const western = matches.find(({ name }) => name === COMMONEST || name === "ISO-8859-1")?.confidence ?? 0;
  const best = matches.find(({ name }) => name !== "ASCII");
  const needed = Math.min(100, Math.max(CONVINCING.confidence, CONVINCING.ratio * western));
  return best && best.confidence >= needed ? best.name : COMMONEST;
}
