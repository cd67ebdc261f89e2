import { parentPort } from "node:worker_threads";
import { createBirpc } from "birpc";
import type { Trade } from "../../model/crew";
import { partReading } from "../../table/parts";
import { branchGrowing } from "../../tree/grow-together";
import { packFilling } from "../../tree/lineup";
import { rootCounting, rootSorting } from "../../tree/root-inheritance";
import { binning } from "../../tree/search/bins";
import { toFailure } from "../worker-protocol";
import type { HandApi } from "./protocol";

const TRADES: Trade<never, never, unknown>[] = [
  partReading,
  binning,
  packFilling,
  rootCounting,
  rootSorting,
  branchGrowing,
];

const teams = new Map<number, (task: never) => unknown>();

createBirpc<object, HandApi>(
  {
    join(teamId, name, setup, dismissed) {
      const checkWanted = (): void => {
        if (Atomics.load(dismissed, 0)) throw new Error("The work was cancelled.");
      };
      const trade = TRADES.find((known) => known.name === name)!;
      let work: (task: never) => unknown;
      // Prepared by the first task, which can report a failure.
      teams.set(teamId, (task) => (work ??= trade.prepare(setup as never, checkWanted))(task));
    },
    async run(teamId, task) {
      try {
        return { value: await teams.get(teamId)!(task as never) };
      } catch (error) {
        return { failure: toFailure(error) };
      }
    },
    leave: (teamId) => void teams.delete(teamId),
  },
  { post: (message) => parentPort!.postMessage(message), on: (listener) => parentPort!.on("message", listener) },
);
