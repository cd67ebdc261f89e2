import { onTestFinished } from "vitest";
import { parseSavedTree } from "../../../src/engine/files/parse-tree-file";
import { writeSavedTree } from "../../support/tree-text";
import { DataSource } from "../../../src/engine/open-tree/data-source";
import { Model } from "../../../src/engine/open-tree/history";
import { OpenTree } from "../../../src/engine/open-tree/open-tree";
import { packTree, unpackModel } from "../../../src/engine/rpc/packed-tree";
import { serve } from "../../../src/engine/rpc/serve";
import { WorkerEngine } from "../../../src/engine/rpc/worker-engine";
import { withChange } from "../../../src/model/recipe-change";

/** Engines run in this thread, behind real message ports. `calls` lists what they were asked to do. */
export function newHost() {
  const host = { calls: [], engines: 0, log: { info() {}, error: (error) => host.calls.push(error) }, startThread };
  function startThread(onEnd) {
    const { port1, port2 } = new MessageChannel();
    const portOf = (port) => ({
      post: (message) => port.postMessage(message),
      on: (listener) => port.on("message", listener),
    });
    port2.on("message", ({ m, a }) => m === "run" && host.calls.push(a[1]));
    serve(new WorkerEngine(), portOf(port2));
    host.engines++;
    return { ...portOf(port1), end: () => (port1.close(), host.engines--, onEnd("closed")) };
  }
  return host;
}

/** A data file in memory. Its content is text, bytes, or undefined while it is gone. */
export class MemoryFile {
  allowed = true;
  edits = 0;
  listener;

  constructor(
    public content,
    public name = "data.csv",
  ) {}

  get path() {
    return `/${this.name}`;
  }

  isAllowed = async () => this.allowed;
  version = async () => (this.content === undefined ? undefined : `${this.edits}`);
  origin = async () => ({ bytes: Buffer.from(this.content) });

  watch(listener) {
    this.listener = listener;
    return () => (this.listener = undefined);
  }
}

function drive(snapshot, file, followsData) {
  const host = newHost();
  const data = file && new DataSource(file, host);
  const tree = new OpenTree(host, { ...snapshot, data }, followsData);
  onTestFinished(() => tree.dispose());
  const edits = [];
  tree.events.on("edit", (step) => edits.push(step));
  const settled = async () => {
    await tree.idle();
    while (tree.state.data.kind === "checking")
      await new Promise((resume) => {
        const stop = tree.events.on("change", () => (stop(), resume(0)));
      });
  };
  const goTo = (step) => (tree.goTo(step), settled());
  return {
    tree,
    host,
    file,
    edits,
    settled,
    goTo,
    undo: () => goTo(tree.history.current.previous),
    change: (change, continues?) => tree.refit(withChange(tree.recipe, change), continues),
    ask: (name, request = {}) => tree.query(tree.state.revision, name, request),
    root: () => tree.state.shown.model.node(0),
    async write(content) {
      file.content = content;
      file.edits++;
      const changed = new Promise((resume) => data.events.on("change", resume));
      file.listener();
      await changed;
      // The tree first waits for any fit of the user's.
      await new Promise(setImmediate);
      await settled();
    },
    /** The text of its tree file. */
    save() {
      const { model, recipe } = tree.history.current.snapshot;
      return writeSavedTree({ ...unpackModel(model.pack()), recipe, data: { path: file.name } });
    },
  };
}

/** A tree as Fit Decision Tree opens it. */
export async function fitted(content, recipe) {
  const driver = drive({ recipe }, new MemoryFile(content), true);
  await driver.tree.fitFirst();
  return driver;
}

/** A tree file as the editor opens it. `parts` replaces some of what it holds. */
export async function opened(text, file, parts = {}, followsData = false) {
  const { tree, reading, recipe } = parseSavedTree(text, "t");
  const driver = drive({ model: new Model({ packed: packTree(tree), reading }), recipe, ...parts }, file, followsData);
  await driver.goTo(driver.tree.history.current);
  return driver;
}
