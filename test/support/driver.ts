import { EventEmitter, once } from "node:events";
import { createServer, type Socket } from "node:net";
import { createInterface } from "node:readline";
import type { Page } from "playwright-core";

export const TIMEOUT = 60_000;

/** Listens at `path` for the extension in ./driver, which connects each time the window loads. */
export function startDriver(path: string, page: Page) {
  const events = new EventEmitter();
  let current: Socket | undefined;
  let lastId = 0;
  const server = createServer((socket) => {
    createInterface({ input: socket })
      .on("line", (line) => events.emit(`reply ${JSON.parse(line).id}`, JSON.parse(line).error))
      // The extension host is killed when its window closes.
      .on("error", () => {});
    current = socket;
    events.emit("connection");
  }).listen(path);
  page.on("domcontentloaded", () => (current = undefined));

  const next = (event: string, what: string) =>
    once(events, event, { signal: AbortSignal.timeout(TIMEOUT) }).catch(() => {
      throw new Error(`Timed out waiting for ${what}.`);
    });

  /** Once an extension runs, every extension's commands and menu entries are registered. */
  async function ready() {
    if (!current) await next("connection", "the extension host");
  }

  async function execute(command: string, ...args: unknown[]) {
    await ready();
    current!.write(`${JSON.stringify({ id: ++lastId, command, args })}\n`);
    const [error] = await next(`reply ${lastId}`, command);
    if (error) throw new Error(`${command}: ${error}`);
  }

  return { ready, execute, stop: async () => void server.close() };
}
