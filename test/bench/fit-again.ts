import { fitTree } from "../../src/analysis/fit/fit";
import { threadPoolOf } from "../../src/runtime/node-thread-pool";
import { openFile } from "../../src/engine/files/file-source";
import { readTable } from "../../src/table/read-table";
import { runInSlices } from "../../src/runtime/steps";

/** Prints the seconds of each of several fits in one process, which is how the peers are timed. */
async function main({ path, recipe, repeats }) {
  const table = await readTable(await openFile(path), {}, undefined, { pool: threadPoolOf() });
  const seconds = [];
  while (seconds.length < repeats && !(seconds[0] > 5)) {
    // New columns, so that no fit finds the bins of an earlier one.
    const fresh = { ...table, columns: table.columns.map((column) => ({ ...column })) };
    const started = performance.now();
    await runInSlices(fitTree(fresh, recipe), "Fitting");
    seconds.push((performance.now() - started) / 1000);
  }
  console.log(JSON.stringify(seconds));
}

void main(JSON.parse(process.argv[2]));
