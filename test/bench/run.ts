import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { installPeers } from "../peers/peers";
import { commands, queries } from "./breadth";
import { editor, host } from "./editor";
import { extremes } from "./extremes";
import { headline } from "./headline";
import { lookaheadLeaves, lookaheadOptimum, lookaheadTimes } from "./lookahead";
import { NoPublicTables } from "./measure";
import { quality } from "./quality/quality";
import { realTables, reference, shapes, wholeProcess } from "./speed";
import { models, modelsOnScreen } from "./models";

const SUITES = {
  headline,
  extremes,
  reference,
  process: wholeProcess,
  quality,
  shapes,
  real: realTables,
  commands,
  queries,
  editor,
  host,
  "lookahead-optimum": lookaheadOptimum,
  "lookahead-leaves": lookaheadLeaves,
  "lookahead-times": lookaheadTimes,
  models,
  "models-on-screen": modelsOnScreen,
};
const USUAL = ["headline", "quality", "queries"];

function markdown(rows) {
  const headings = [...new Set(rows.flatMap(Object.keys))];
  const lines = [
    headings,
    headings.map(() => "---"),
    ...rows.map((row) => headings.map((heading) => row[heading] ?? "")),
  ];
  return lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

async function main() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      seed: { type: "string", default: "1" },
      scale: { type: "string", default: "1" },
      repeats: { type: "string", default: "5" },
      kind: { type: "string", multiple: true },
    },
  });
  const unknown = positionals.find((name) => !(name in SUITES));
  if (unknown) throw new Error(`There is no suite "${unknown}". Choose from: ${Object.keys(SUITES).join(", ")}.`);
  installPeers();
  const folder = mkdtempSync(join(tmpdir(), "splitlens-bench-"));
  const settings = {
    folder,
    seed: Number(values.seed),
    scale: Number(values.scale),
    repeats: Number(values.repeats),
    kinds: values.kind,
  };
  console.log(
    `${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.versions.node}, seed ${settings.seed}`,
  );
  try {
    for (const name of positionals.length > 0 ? positionals : USUAL) {
      console.log(`\n## ${name}\n`);
      try {
        console.log(markdown(await SUITES[name](settings)));
      } catch (error) {
        if (!(error instanceof NoPublicTables)) throw error;
        console.log(error.message);
      }
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}

main().catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
