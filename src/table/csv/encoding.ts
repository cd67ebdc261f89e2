import { ReadError } from "../../protocol/remedy";
import type { Source } from "../source";
import { decoderFor, readBytes, UndecodableBytes } from "./text";

const SAMPLE_BYTES = 1 << 14;
/** A few accents among digits fit many encodings about equally, and then the commonest is the best bet. */
const COMMONEST = "windows-1252";
/** How far chardet's confidence in another encoding must exceed its confidence in the commonest. */
const CONVINCING = 25;
/** Western text never scores as Cyrillic or Greek, so for these a weak match is enough. */
const OTHER_ALPHABETS = /1251|1253|KOI8|8859-[57]/;

/** Runs `read` in the given encoding; or as UTF-8 and, if the file proves not to be, in the one chardet names. */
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
          `The file is not valid ${encoding} text. Save it as CSV in UTF-8, or choose its encoding.`,
          { encoding: null },
        );
      }
      encoding = await nameEncoding(await readBytes(source.slice(0, SAMPLE_BYTES)), error.bytes);
    }
  }
}

async function nameEncoding(start: Uint8Array, undecodable: Uint8Array): Promise<string> {
  const { analyse } = await import("chardet");
  const marked = analyse(start).find(({ name, confidence }) => name.startsWith("UTF") && confidence === 100);
  if (marked) return decoderFor(marked.name).encoding;
  const firstAccent = undecodable.findIndex((byte) => byte >= 0x80);
  const from = Math.max(0, firstAccent - 100);
  const matches = analyse(undecodable.subarray(from, from + SAMPLE_BYTES));
  const western = matches.find(({ name }) => name === COMMONEST || name === "ISO-8859-1")?.confidence ?? 0;
  const [best] = matches;
  const margin = western === 0 && OTHER_ALPHABETS.test(best?.name) ? 1 : CONVINCING;
  return best && best.confidence >= western + margin ? decoderFor(best.name).encoding : COMMONEST;
}
