// Runs inside the extension host, of code-server or of desktop VS Code alike. api.test.ts starts it.
import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import * as vscode from "vscode";
import { workerCount } from "../support/count-workers";
import type { TreeSummary } from "../../src/model/tree";

const STEP = "x,y\n1,a\n2,a\n3,a\n4,b\n5,b\n6,b\n";
const BAND = "x,y\n1,a\n2,a\n3,b\n4,b\n5,c\n6,c\n";

const inWorkspace = (name: string) => vscode.Uri.joinPath(vscode.workspace.workspaceFolders![0].uri, name);

async function write(name: string, text: string) {
  await vscode.workspace.fs.writeFile(inWorkspace(name), Buffer.from(text));
  return inWorkspace(name);
}

function fit(uri: vscode.Uri | undefined, options: object = {}) {
  const recipe = { target: "y", features: ["x"], prune: "none", minSamplesLeaf: 1, ...options };
  return vscode.commands.executeCommand<TreeSummary | undefined>("splitlens.fit", uri, recipe);
}

const checks = {
  async "shares a worker between a file's trees, and ends it with the last"() {
    const before = workerCount();
    const uri = await write("shared.csv", STEP);
    await fit(uri);
    await fit(uri, { criterion: "entropy" });
    assert.equal(workerCount(), before + 1);
    await vscode.commands.executeCommand("workbench.action.closeAllEditors");
    for (let tries = 0; tries < 300 && workerCount() > before; tries++) await setTimeout(100);
    assert.equal(workerCount(), before);
  },

  async "fits a file"() {
    const tree = await fit(await write("step.csv", STEP));
    assert.deepEqual([tree?.classes, tree?.leaves, tree?.trainingScore], [["a", "b"], 2, 1]);
  },

  async "rereads a file that has just changed"() {
    assert.equal((await fit(await write("changing.csv", STEP)))?.leaves, 2);
    assert.equal((await fit(await write("changing.csv", `${BAND}7,c\n`)))?.leaves, 3);
  },

  async "fits unsaved text and leaves the file alone"() {
    const uri = await write("edited.csv", STEP);
    const editor = await vscode.window.showTextDocument(uri);
    await editor.edit((edit) => edit.replace(new vscode.Range(0, 0, 7, 0), BAND));
    assert.deepEqual((await fit(uri))?.classes, ["a", "b", "c"]);
    assert.equal(Buffer.from(await vscode.workspace.fs.readFile(uri)).toString(), STEP);
  },

  async "fits an untitled document"() {
    const document = await vscode.workspace.openTextDocument({ content: BAND });
    assert.equal((await fit(document.uri))?.leaves, 3);
  },

  async "fits a file on a virtual file system"() {
    const refuse = () => Promise.reject(vscode.FileSystemError.NoPermissions());
    const provider: vscode.FileSystemProvider = {
      onDidChangeFile: new vscode.EventEmitter<vscode.FileChangeEvent[]>().event,
      watch: () => new vscode.Disposable(() => {}),
      stat: () => ({ type: vscode.FileType.File, ctime: 0, mtime: 0, size: BAND.length }),
      readFile: () => Buffer.from(BAND),
      ...{ readDirectory: refuse, createDirectory: refuse, writeFile: refuse, delete: refuse, rename: refuse },
    };
    vscode.workspace.registerFileSystemProvider("memory", provider, { isReadonly: true });
    assert.equal((await fit(vscode.Uri.parse("memory:/band.csv")))?.leaves, 3);
  },

  async "gives a language model the rules and score of a table in the workspace, and of nothing else"() {
    const ask = async (input: object) => {
      const { content } = await vscode.lm.invokeTool("splitlens_fitTree", { input, toolInvocationToken: undefined });
      return (content[0] as vscode.LanguageModelTextPart).value;
    };
    const rows = Array.from({ length: 120 }, (_, row) => `${row % 12},${row % 12 < 4 ? "low" : "high"}\n`);
    const uri = await write("tool.csv", `x,y\n${rows.join("")}`);
    const answer = await ask({ file: "tool.csv", target: "y" });
    assert.match(answer, /validated accuracy 100% \(baseline 66\.7%\)/);
    assert.match(answer, /- x > 3\.5 → high.*80 rows\n- x ≤ 3\.5 → low.*40 rows$/);
    assert.equal(await ask({ file: uri.fsPath, target: "y" }), answer);
    await assert.rejects(ask({ file: "tool.csv", target: "z" }), /no column/i);

    const outside = await write("../outside.csv", STEP);
    await assert.rejects(ask({ file: "../outside.csv", target: "y" }), /outside it are not read/);
    await assert.rejects(ask({ file: outside.fsPath, target: "y" }), /outside it are not read/);
    await vscode.workspace.fs.delete(outside);
    await assert.rejects(ask({ file: "secrets.env", target: "y" }), /not a \.csv/);
  },

  async "fits a document that another extension makes up"() {
    vscode.workspace.registerTextDocumentContentProvider("made-up", { provideTextDocumentContent: () => BAND });
    const document = await vscode.workspace.openTextDocument(vscode.Uri.parse("made-up:/band.csv"));
    assert.equal((await fit(document.uri))?.leaves, 3);
  },

  async "gives no tree for bad input, and works afterwards"() {
    const good = await write("good.csv", STEP);
    assert.equal(await fit(inWorkspace("absent.csv")), undefined);
    assert.equal(await fit(await write("empty.csv", "")), undefined);
    assert.equal(await fit(good, { target: "unknown" }), undefined);
    assert.equal(await fit(good, { maxDepth: -1 }), undefined);
    assert.equal((await fit(good))?.leaves, 2);
  },
};

export async function run() {
  const results: Record<string, string> = {};
  for (const [name, check] of Object.entries(checks)) {
    results[name] = await check().then(
      () => "passed",
      (error) => String(error.stack),
    );
  }
  // A browser gives the test runner no exit code, so the results go through the workspace.
  await write("results.json", JSON.stringify(results));
}
