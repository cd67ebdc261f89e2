import { posix, resolve, win32 } from "node:path";
import * as fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { URI, Utils } from "vscode-uri";
import { dataPathOf } from "../../../src/engine/files/tree-file";
import { DataConsent, isInWorkspace } from "../../../src/extension/files/data-consent";
import { writeTo } from "../../../src/extension/files/write-to";
import { dataPathFrom, dataUriOf } from "../../../src/engine/files/data-path";

const workspace = vi.hoisted(() => ({
  workspaceFolders: [] as object[],
  fs: { stat: () => Promise.reject(new Error("absent")), isWritableFileSystem: (scheme) => scheme !== "frozen" },
}));
vi.mock("vscode", () => ({ workspace, Uri: { joinPath: (uri, ...names) => Utils.joinPath(uri, ...names) } }));

const r = String.raw;
/** The address that VS Code on Windows gives a path. */
const at = (path: string) => URI.file(path.replaceAll("\\", "/")) as never;

describe("a tree file's path to its data", () => {
  test.each([
    [r`C:\work\a.tree.json`, r`C:\work\data.csv`, "data.csv"],
    [r`C:\work\trees\a.tree.json`, r`c:\work\raw\data.csv`, "../raw/data.csv"],
    [r`C:\WORK\Trees\a.tree.json`, r`C:\work\Raw\Data.CSV`, "../Raw/Data.CSV"],
    [r`C:\a.tree.json`, r`C:\data.csv`, "data.csv"],
    [r`C:\work\a.tree.json`, r`D:\work\data.csv`, "d:/work/data.csv"],
    [r`\\nas\team\trees\a.tree.json`, r`\\NAS\Team\data.csv`, "../data.csv"],
    [r`C:\work\a.tree.json`, r`\\nas\team\data.csv`, "data.csv"],
    [r`\\nas\team\a.tree.json`, r`C:\work\data.csv`, "data.csv"],
    ["/Work/a.tree.json", "/work/data.csv", "../work/data.csv"],
  ])("from %s to %s is %s", (tree, data, path) => expect(dataPathFrom(at(tree), at(data))).toBe(path));

  test.each([
    [r`C:\work\a.tree.json`, r`..\raw\data.csv`, r`C:\raw\data.csv`],
    [r`C:\work\a.tree.json`, r`D:\raw\data.csv`, r`D:\raw\data.csv`],
    [r`C:\work\a.tree.json`, r`\raw\data.csv`, r`C:\raw\data.csv`],
    [r`C:\work\a.tree.json`, "../../../data.csv", r`C:\data.csv`],
    [r`\\nas\team\trees\a.tree.json`, r`.\..\data.csv`, r`\\nas\team\data.csv`],
    // Windows would sign in to the host that such a path names.
    [r`C:\work\a.tree.json`, r`\\other\share\data.csv`, r`C:\other\share\data.csv`],
    [r`\\nas\team\a.tree.json`, "//other/share/data.csv", r`\\nas\other\share\data.csv`],
  ])("from %s, %s leads to %s", (tree, path, data) =>
    expect(dataUriOf(at(tree), path).toString()).toBe(String(at(data))),
  );

  test.each([
    ["Windows", win32, ["C:\\", "c:\\", "D:\\"]],
    ["a share", win32, ["\\\\nas\\team\\", "\\\\NAS\\Team\\"]],
    ["POSIX", posix, ["/"]],
  ])("agrees with Node's paths for %s", async (_, { relative, resolve, dirname, join, sep }, roots) => {
    const folders = fc.array(fc.constantFrom("a", "A", "b c", "é", "É", "50%", "#1"), { maxLength: 4 });
    const folder = fc.tuple(fc.constantFrom(...roots), folders).map(([root, names]) => join(root, ...names));
    await fc.assert(
      fc.property(folder, folder, (from, to) => {
        const [tree, data] = [join(from, "a.tree.json"), join(to, "data.csv")];
        const path = dataPathFrom(at(tree), at(data));
        const expected = relative(dirname(tree), data).replaceAll(sep, "/");
        expect(path).toBe(expected.replace(/^[CD]:/, (drive) => drive.toLowerCase()));
        expect(dataUriOf(at(tree), path).toString().toLowerCase()).toBe(
          String(at(resolve(dirname(tree), path))).toLowerCase(),
        );
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  test("is refused for a name with a backslash, which would be read back as a folder", () => {
    const data = URI.from({ scheme: "file", path: "/work/a\\b.csv" });
    expect(() => dataPathFrom(at("/work/a.tree.json"), data)).toThrow("backslash");
  });

  test("is followed alike on the command line", () => {
    const saved = { data: { path: r`..\50% #1?\é.csv` } } as never;
    expect(dataPathOf(saved, "trees/a.tree.json")).toBe(resolve("50% #1?", "é.csv"));
  });
});

describe("the workspace", () => {
  workspace.workspaceFolders = [r`C:\Work`, r`\\nas\team\sales`, "/home/work"].map((path) => ({ uri: at(path) }));

  test.each([
    [r`c:\WORK\raw\data.csv`, true],
    [r`\\NAS\Team\Sales\data.csv`, true],
    ["/home/work/data.csv", true],
    [r`C:\Work2\data.csv`, false],
    [r`D:\Work\data.csv`, false],
    [r`\\other\team\sales\data.csv`, false],
    [r`\\nas\team\data.csv`, false],
    ["/home/Work/data.csv", false],
  ])("holds %s: %s", async (path, inside) => expect(await isInWorkspace(at(path))).toBe(inside));

  test.each([r`..\secret.csv`, r`raw\..\..\secret.csv`, r`\secret.csv`, r`C:\secret.csv`])(
    "does not hold %s, named by a tree in it",
    async (path) => expect(await isInWorkspace(dataUriOf(at(r`C:\Work\a.tree.json`), path))).toBe(false),
  );

  test("remembers leave to read a file under any letter case, and for that file alone", async () => {
    const memory = new Map();
    const get = (key, fallback) => memory.get(key) ?? fallback;
    const consent = new DataConsent({ get, update: (key, value) => memory.set(key, value) } as never);
    await consent.give(at(r`D:\Raw\data.csv`));
    expect(await consent.covers(at(r`d:\raw\DATA.CSV`))).toBe(true);
    expect(await consent.covers(at(r`D:\Raw\other.csv`))).toBe(false);
  });
});

describe("writing", () => {
  const write = (target, source) => writeTo(target, [at(source)], async () => ({}));

  test.each([
    [r`c:\WORK\Data.CSV`, r`C:\work\data.csv`],
    [r`\\NAS\Team\DATA.csv`, r`\\nas\team\data.csv`],
  ])("%s never replaces %s", (target, source) => expect(write(at(target), source)).rejects.toThrow("was not replaced"));

  test.each([
    [r`D:\work\data.csv`, r`C:\work\data.csv`],
    ["/work/Data.csv", "/work/data.csv"],
  ])("%s is another file than %s", (target, source) => expect(write(at(target), source)).resolves.toEqual({}));

  test("to a read-only file system is refused before any work", () =>
    expect(write(URI.parse("frozen:/out.csv"), "/data.csv")).rejects.toThrow("read-only"));
});
