import { execFileSync, execSync } from "node:child_process";
import { join } from "node:path";
import { PEERS } from "../peers/peers";
import { session, sinceAction } from "./editor";
import { against, medianOf, millisecondsOf, runCli, wordMs, wordSeconds } from "./measure";

const MODELS = ["xgboost.json", "lightgbm.txt"];

const python = (...args) =>
  execFileSync(join(PEERS, "bin/python"), ["-B", "test/bench/boosted_models.py", ...args.map(String)]);

/** Models of 1,000 trees predict 100,000 rows, from CSV to CSV, as whole processes. */
export async function models({ folder, seed, scale, repeats }) {
  python("write", folder, Math.round(100_000 * scale), seed);
  const [table, output] = [join(folder, "rows.csv"), join(folder, "scored.csv")];
  const rows = [];
  for (const name of MODELS) {
    const model = join(folder, name);
    const ours = await medianOf(repeats, () => runCli("predict", model, table, "--output", output).whole);
    const theirs = await medianOf(repeats, () => millisecondsOf(() => python("predict", model, table, output)));
    rows.push({ Model: name, SplitLens: wordSeconds(ours), "The library's script": against(ours, theirs / 1000) });
  }
  return rows;
}

/** From choosing Open Tree Model in a new window to the first node of the same models. */
export async function modelsOnScreen({ folder, seed, repeats }) {
  execSync("npm run package", { stdio: "ignore" });
  python("write", folder, 10_000, seed);
  const rows = [];
  for (const name of MODELS) {
    const milliseconds = await medianOf(repeats, async () => {
      const editor = await session([join(folder, name)]);
      try {
        await editor.chooseForFile(name, "Open Tree Model");
        await editor.page.waitForFunction("window.firstDrawn");
        return await sinceAction(editor, "firstDrawn");
      } finally {
        await editor.close();
      }
    });
    rows.push({ Model: name, "On screen": wordMs(milliseconds) });
  }
  return rows;
}
