import { expect, test } from "vitest";
import { scratchFile, splitlens, splitlensWith } from "./run-cli";

const data = "media/samples/churn.csv";
const model = scratchFile("churn.tree.json");
const FIT = ["fit", data, "--target", "churned", "--max-depth", "1"];
const WIPE = "\x1b[0K";

/** On a fast clock all work is long, and on a stopped one none is, whatever the machine. */
const SLOW_WORK = "let now = 1000; performance.now = () => (now += 30);";
const QUICK_WORK = "performance.now = () => 0;";
const TERMINAL = `
  const { cursorTo, moveCursor, clearLine } = require("node:tty").WriteStream.prototype;
  Object.assign(process.stderr, { isTTY: true, columns: 80, cursorTo, moveCursor, clearLine });`;

function run(prelude, args, variables = {}) {
  const NODE_OPTIONS = `--require ${JSON.stringify(scratchFile("prelude.cjs", prelude))}`;
  const { CI, ...env } = process.env;
  return splitlensWith({ env: { ...env, TERM: "xterm", NODE_OPTIONS, ...variables } }, ...args);
}

test("a terminal sees each stage of long work, wiped before the same notes and result", () => {
  const plain = splitlens(...FIT);
  const { stdout, stderr } = run(TERMINAL + SLOW_WORK, FIT);
  expect(stderr).toMatch(/Reading \d+%.*Fitting \d+%/s);
  expect([stdout, stderr.split(WIPE).at(-1)]).toEqual([plain.stdout, plain.stderr]);
});

test("progress is wiped before an error", () => {
  const { status, stderr } = run(TERMINAL + SLOW_WORK, ["fit", data, "--target", "absent"]);
  expect(stderr).toMatch(/Reading \d+%/);
  expect([status, stderr.split(WIPE).at(-1)]).toEqual([1, expect.stringMatching(/^error: .*absent/)]);
});

test("a pipe, a dumb terminal and quick work get none", () => {
  const plain = splitlens(...FIT);
  expect(run(SLOW_WORK, FIT)).toEqual(plain);
  expect(run(TERMINAL + SLOW_WORK, FIT, { TERM: "dumb" })).toEqual(plain);
  expect(run(TERMINAL + QUICK_WORK, FIT)).toEqual(plain);
});

test("predict shows progress unless its rows may reach the terminal", () => {
  splitlens(...FIT, "--save", model);
  const predict = ["predict", model, data];
  expect(run(TERMINAL + SLOW_WORK, [...predict, "--output", scratchFile("scored.csv")]).stderr).toMatch(/\d+%/);
  expect(run(TERMINAL + SLOW_WORK, predict)).toEqual(splitlens(...predict));
});
