import { Command } from "commander";
import { version } from "../../package.json";
import { outOfMemory, withLimitsExplained } from "../protocol/errors";
import { onHeapNearlyFull } from "../runtime/node-heap";
import { columnsCommand } from "./columns";
import { compareCommand } from "./compare";
import { examplesOf, OVERVIEW } from "./examples";
import { exportCommand } from "./export";
import { fitCommand } from "./fit";
import { predictCommand } from "./predict";
import { segmentsCommand } from "./segments";
import { splitsCommand } from "./splits";

const program = new Command("splitlens")
  .description("Fit a decision tree to a CSV, Excel or Parquet file and see why each split won.")
  .version(version)
  .addCommand(columnsCommand())
  .addCommand(fitCommand())
  .addCommand(segmentsCommand())
  .addCommand(splitsCommand())
  .addCommand(compareCommand())
  .addCommand(predictCommand())
  .addCommand(exportCommand())
  .addHelpText("after", OVERVIEW);
for (const command of program.commands) command.addHelpText("after", examplesOf(command.name()));

// A reader that stops early, as `head` does, is not a failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => (error.code === "EPIPE" ? process.exit() : fail(error)));
onHeapNearlyFull(() => {
  fail(outOfMemory());
  process.exit();
});
program.parseAsync().catch(fail);

function fail(error: Error): void {
  console.error(`error: ${withLimitsExplained(error).message}`);
  process.exitCode = 1;
}
