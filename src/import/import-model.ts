import type { Ensemble } from "../model/ensemble";
import { InputError } from "../protocol/errors";
import { importLightgbm } from "./libraries/lightgbm";
import { importSpark, type Folder } from "./libraries/spark";
import { importXgboost, oldBinaryFormat } from "./libraries/xgboost";
import { importPickled } from "./pickle/find-estimator";
import { unpickle } from "./pickle/unpickle";
import { checkLimit, damaged, LIMITS, notAModel, unsupported } from "./refusals";

/** A file's content, which is read only if its size is within the limit. */
export interface ModelFile {
  size: number;
  read(): Promise<Uint8Array>;
}

/* eslint-disable no-control-regex -- These are files' first bytes. */
const PACKED: [RegExp, CompressionFormat][] = [
  [/^x[\x01^\x9c\xda]/, "deflate"],
  [/^\x1f\x8b/, "gzip"],
];
const OTHER_PACKINGS: [RegExp, string][] = [
  [/^BZh/, "bzip2"],
  [/^(\xfd7zXZ|\]\x00)/, "xz"],
  [/^\x04"M\x18/, "LZ4"],
  [/^\x28\xb5\x2f\xfd/, "Zstandard"],
  [/^PK\x03\x04/, "zip"],
];
const PICKLE = /^(\x80[\x02-\x05]|ccopy_?reg\n)/;
/* eslint-enable no-control-regex */

/**
 * Reads another library's model from a file, or from the files of a folder. The content decides the format, whatever
 * the name. None of it is ever run, and what this returns is safe to draw and predict with.
 */
export async function importModel(given: ModelFile | Map<string, ModelFile>, name: string): Promise<Ensemble> {
  try {
    const files = given instanceof Map ? [...given.values()] : [given];
    checkLimit(
      files.reduce((sum, { size }) => sum + size, 0),
      LIMITS.bytes,
      "bytes",
    );
    const folder: Folder | false =
      given instanceof Map && new Map([...given].map(([path, file]) => [path, () => file.read()]));
    return checked(folder ? await importSpark(folder) : importBytes(await unpacked(await files[0].read())));
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${name} ${error.message}`, error.details) : error;
  }
}

function startOf(bytes: Uint8Array): string {
  return String.fromCharCode(...bytes.subarray(0, 64));
}

async function unpacked(bytes: Uint8Array): Promise<Uint8Array> {
  const format = PACKED.find(([pattern]) => pattern.test(startOf(bytes)))?.[1];
  if (!format) return bytes;
  const stream = new Blob([bytes as BlobPart]).stream().pipeThrough(new DecompressionStream(format));
  const pieces: Uint8Array[] = [];
  let size = 0;
  try {
    for await (const piece of stream) {
      checkLimit((size += piece.length), LIMITS.bytes, "bytes when unpacked");
      pieces.push(piece);
    }
  } catch (error) {
    throw error instanceof InputError ? error : damaged("it cannot be unpacked");
  }
  const whole = new Uint8Array(size);
  pieces.reduce((at, piece) => (whole.set(piece, at), at + piece.length), 0);
  return whole;
}

function importBytes(bytes: Uint8Array): Ensemble {
  const start = startOf(bytes);
  if (PICKLE.test(start)) return importPickled(unpickle(bytes));
  const text = start.replace(/^\xef\xbb\xbf/, "");
  if (/^\s*[{[]/.test(text)) return importXgboost(bytes);
  if (/^tree\r?\n/.test(text)) {
    checkLimit(bytes.length, LIMITS.textBytes, "bytes of text");
    return importLightgbm(new TextDecoder().decode(bytes));
  }
  if (start.startsWith("binf")) throw oldBinaryFormat();
  const packing = OTHER_PACKINGS.find(([pattern]) => pattern.test(start))?.[1];
  if (!packing) throw notAModel();
  throw unsupported(`data packed with ${packing}`, "Unpack it, or save it with joblib's compress=3.");
}

/** What every importer must have got right, and a damaged file may keep it from. */
function checked(model: Ensemble): Ensemble {
  const { members, base, divisor, classes, link, features } = model;
  if (members.length === 0) throw unsupported("a model with no trees");
  if (!base.every(Number.isFinite) || !(divisor > 0 && divisor < Infinity))
    throw damaged("its starting score or scale is no number");
  const isOneSum = !classes || link === "logistic" || link === "step";
  const fits = isOneSum ? base.length === 1 && (classes?.length ?? 2) === 2 : base.length === classes.length;
  const adds = members.every(
    ({ output, width }) => Number.isInteger(output) && output >= 0 && output + width <= base.length,
  );
  if (!fits || !adds || (classes && new Set(classes).size < classes.length))
    throw damaged("its trees do not match its classes");
  for (const { feature, categories } of members)
    for (const [node, codes] of categories)
      categories.set(
        node,
        [...new Set(codes)].filter((code) => code < features[feature[node]].levels!.length),
      );
  return model;
}
