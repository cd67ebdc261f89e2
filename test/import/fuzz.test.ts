import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "node:zlib";
import { randomLcg } from "d3-random";
import { expect, test } from "vitest";
import { answerAt } from "../../src/analysis/ensemble/answer";
import { memberTree } from "../../src/analysis/ensemble/member-tree";
import { Predictor } from "../../src/analysis/ensemble/predictor";
import { toText } from "../../src/export/text";
import { modelFilesIn } from "../../src/engine/files/model-origin";
import { importModel } from "../../src/import/import-model";
import { InputError } from "../../src/protocol/errors";
import { casesIn, MODELS } from "./cases";

/** For a longer search, set SPLITLENS_FUZZ_RUNS. */
const RUNS = Number(process.env.SPLITLENS_FUZZ_RUNS ?? 60);
const WORDS = ["-1", "0", "7", "0.5", "99999999", "1e999", "null", '"x"', "[]", "{}", "true", "nan", ""];

function mutated(original, random) {
  const pick = (count) => Math.floor(random() * count);
  const bytes = Buffer.from(original);
  const [at, other] = [pick(bytes.length), pick(bytes.length)];
  const kind = pick(8);
  if (kind === 0) return bytes.subarray(0, at);
  if (kind === 1)
    return Buffer.concat([bytes.subarray(0, at), bytes.subarray(other, other + pick(40)), bytes.subarray(at)]);
  if (kind <= 4) {
    for (let flips = 1 + pick(3); flips > 0; flips--)
      bytes[pick(bytes.length)] = [0, 255, 1, pick(256), pick(256)][pick(5)];
    return bytes;
  }
  // Changing a number keeps the syntax sound, so that the damage reaches the importer.
  const text = bytes.toString("latin1");
  const word = () => WORDS[pick(WORDS.length)];
  return Buffer.from(
    text.slice(0, at) + text.slice(at).replace(kind === 5 ? /\[[^[\]]*\]/ : /-?\d[\d.eE-]*/, word),
    "latin1",
  );
}

/** Whatever opens must also draw and predict. */
function use(model) {
  for (const index of [0, model.members.length - 1]) toText(memberTree(model, index).tree);
  const predictor = new Predictor(model, [...model.features.keys()]);
  model.features.forEach((_, input) => predictor.set(0, input, [NaN, 1, 50][input % 3]));
  answerAt(model, predictor.sumsOf(1), 0);
}

const fileOf = (bytes) => ({ size: bytes.length, read: async () => bytes });

async function partsOf(name) {
  const path = join(MODELS, name);
  if (name.startsWith("spark")) {
    const inside = await modelFilesIn(async (folder) => readdirSync(join(path, folder)), name);
    return inside.map((part) => [part, readFileSync(join(path, part))]);
  }
  const bytes = readFileSync(path);
  return [["", bytes[0] === 0x78 || bytes[0] === 0x1f ? unzipSync(bytes) : bytes]];
}

test.each(casesIn(MODELS))(
  "%s, damaged at random, opens soundly or is refused with a message",
  async (name) => {
    const random = randomLcg(1);
    const parts = await partsOf(name);
    let refused = 0;
    for (let run = 0; run < RUNS; run++) {
      const files = new Map(
        parts.map(([part, bytes], at) => [part, fileOf(at === run % parts.length ? mutated(bytes, random) : bytes)]),
      );
      const outcome = await importModel(files.get("") ?? files, name).catch((error) => error);
      if (outcome instanceof InputError) refused++;
      else if (outcome instanceof Error) throw outcome;
      else use(outcome);
    }
    expect(refused).toBeGreaterThan(0);
  },
  600_000,
);
