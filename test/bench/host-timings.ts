// Runs inside the extension host. editor.ts starts it.
import { monitorEventLoopDelay } from "node:perf_hooks";
import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import * as vscode from "vscode";
import { workerCount } from "../support/count-workers";

const inWorkspace = (name) => vscode.Uri.joinPath(vscode.workspace.workspaceFolders![0].uri, name);
const fit = (name, recipe) => vscode.commands.executeCommand("splitlens.fit", inWorkspace(name), recipe);
const closeAll = () => vscode.commands.executeCommand("workbench.action.closeAllEditors");

/** The resident size also counts what the allocator keeps for reuse. A leak would show in what is in use. */
function megabytes() {
  const { rss, heapUsed, external } = process.memoryUsage();
  return [heapUsed + external, rss].map((bytes) => Math.round(bytes / 1e6));
}

function collectGarbage() {
  setFlagsFromString("--expose-gc");
  runInNewContext("gc")();
}

async function longestBlock(work) {
  const delays = monitorEventLoopDelay({ resolution: 1 });
  delays.enable();
  await work();
  await setTimeout(1000);
  delays.disable();
  return `${Math.round(delays.max / 1e6)} ms`;
}

async function heldAfter(work) {
  collectGarbage();
  const before = [workerCount(), ...megabytes()];
  await work();
  await closeAll();
  await setTimeout(3000);
  collectGarbage();
  await setTimeout(1000);
  const after = [workerCount(), ...megabytes()];
  return ["workers", "MB in use", "MB resident"].map((unit, at) => `${before[at]} → ${after[at]} ${unit}`).join(", ");
}

export async function run() {
  // The host has work of its own at first.
  await setTimeout(3000);
  const started = performance.now();
  await vscode.extensions.getExtension("splitlens.splitlens")!.activate();
  const figures = { activation: `${Math.round(performance.now() - started)} ms` };
  figures["longest block of the host, telco"] = await longestBlock(() => fit("telco-churn.csv", { target: "Churn" }));
  await closeAll();
  figures["open and close fifty trees of telco"] = await heldAfter(async () => {
    for (let seed = 0; seed < 50; seed++) {
      await fit("telco-churn.csv", { target: "Churn", seed });
      await closeAll();
    }
  });
  figures["open and close the reference table"] = await heldAfter(async () => {
    figures["longest block of the host, reference, unpruned"] = await longestBlock(() =>
      fit("table.csv", { target: "y", prune: "none" }),
    );
  });
  for (const last of [5, 9, 13]) {
    figures[`the same, up to ${last} times`] = await heldAfter(async () => {
      for (let time = 0; time < 4; time++) {
        await fit("table.csv", { target: "y", prune: "none" });
        await closeAll();
      }
    });
  }
  await vscode.workspace.fs.writeFile(inWorkspace("results.json"), Buffer.from(JSON.stringify(figures)));
}
