import { availableParallelism } from "node:os";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { createBirpc, type BirpcReturn } from "birpc";
import TinyQueue from "tinyqueue";
import { allocate, type Crew, type Team, type Trade } from "../../model/crew";
import { fromFailure } from "../worker-protocol";
import type { HandApi } from "./protocol";

/** Past this, the work that only one thread can do takes most of the time. */
const MOST_THREADS = 16;
/** An idle thread collects no garbage, so it would keep a closed table's memory for good. */
const IDLE_MS = 20_000;

interface Hand {
  worker: Worker;
  rpc: BirpcReturn<HandApi>;
  teams: Set<number>;
  busy: boolean;
}

interface Errand {
  urgency: number;
  turn: number;
  dismissed: Int32Array;
  start(hand: Hand): Promise<void>;
}

/** The crew for a bundle that lies beside hand.js. There is none on one core, or where memory cannot be shared. */
export function crewOf(threads: number = Math.min(MOST_THREADS, availableParallelism())): Crew | undefined {
  if (threads < 2 || typeof SharedArrayBuffer === "undefined") return undefined;
  return new ThreadCrew(join(__dirname, "hand.js"), threads);
}

/** Starts its threads when there is first work for them, and never keeps the process alive without any. */
export class ThreadCrew implements Crew {
  private hands: Hand[] = [];
  private readonly waiting = new TinyQueue<Errand>([], (a, b) => b.urgency - a.urgency || a.turn - b.turn);
  private lastId = 0;
  private idleTimer?: NodeJS.Timeout;

  /** @param script The path of the bundled hand.ts. */
  constructor(
    private readonly script: string,
    readonly size: number,
  ) {}

  hire<Setup, Task, Result>(trade: Trade<Setup, Task, Result>, setup: Setup): Team<Task, Result> {
    const teamId = ++this.lastId;
    const dismissed = allocate(Int32Array, 1, this);
    const perform = async ({ rpc, teams }: Hand, task: Task): Promise<Result> => {
      if (!teams.has(teamId)) void rpc.join.asEvent(teamId, trade.name, setup, dismissed);
      teams.add(teamId);
      const outcome = await rpc.run(teamId, task);
      if ("failure" in outcome) throw fromFailure(outcome.failure);
      return outcome.value as Result;
    };
    this.assign();
    return {
      run: (task, urgency = 0) =>
        new Promise((resolve, reject) => {
          const start = (hand: Hand): Promise<void> =>
            perform(hand, task).then(resolve, (error) => void (dismissed[0] || reject(error)));
          this.waiting.push({ urgency, turn: ++this.lastId, dismissed, start });
          this.assign();
        }),
      dismiss: () => {
        Atomics.store(dismissed, 0, 1);
        for (const { rpc, teams } of this.hands)
          if (teams.delete(teamId) && !rpc.$closed) void rpc.leave.asEvent(teamId);
      },
    };
  }

  private assign(): void {
    this.hands = this.hands.filter(({ rpc }) => !rpc.$closed);
    while (this.hands.length < this.size) this.hands.push(this.startHand());
    for (const hand of this.hands) {
      while (this.waiting.peek()?.dismissed[0]) this.waiting.pop();
      if (hand.busy || this.waiting.length === 0) continue;
      hand.busy = true;
      hand.worker.ref();
      void this.waiting
        .pop()!
        .start(hand)
        .then(() => {
          hand.busy = false;
          hand.worker.unref();
          this.assign();
        });
    }
    clearTimeout(this.idleTimer);
    if (!this.hands.some(({ busy }) => busy)) this.idleTimer = setTimeout(() => this.endHands(), IDLE_MS).unref();
  }

  private startHand(): Hand {
    const worker = new Worker(this.script);
    const rpc = createBirpc<HandApi>(
      {},
      { post: (message) => worker.postMessage(message), on: (listener) => worker.on("message", listener), timeout: -1 },
    );
    worker.on("error", (error) => rpc.$close(error));
    worker.on("exit", (code) => rpc.$close(new Error(`A thread ended with exit code ${code}.`)));
    worker.unref();
    return { worker, rpc, teams: new Set(), busy: false };
  }

  private endHands(): void {
    for (const { worker } of this.hands.splice(0)) void worker.terminate();
  }
}
