import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { scratchFile, splitlens, splitlensWith } from "./run-cli";

const COMMANDS = ["columns", "fit", "splits", "compare", "predict", "export"];
const cwd = dirname(scratchFile("churn.csv", readFileSync("media/samples/churn.csv")));

test.each(["", ...COMMANDS])("the examples of `splitlens %s --help` run", (command) => {
  const help = splitlens(...[command, "--help"].filter(Boolean)).stdout;
  const examples = [...help.matchAll(/^ {2}splitlens ([^>\n]+)/gm)].map(([, args]) => args.trim().split(" "));
  expect(examples).not.toHaveLength(0);
  for (const args of examples) expect(splitlensWith({ cwd }, ...args), args.join(" ")).toMatchObject({ status: 0 });
});

test("docs/cli.md names every option that the help lists, and no other", () => {
  const flagsIn = (text) => [...new Set(text.match(/--[a-z][a-z-]*/g))].sort();
  const help = ["help", ...COMMANDS].map((command) => splitlens(command, "--help").stdout).join("\n");
  expect(flagsIn(readFileSync("docs/cli.md", "utf8"))).toEqual(flagsIn(help));
});

test("a command offers no option that it would ignore or refuse", () => {
  expect(splitlens("predict", "--help").stdout).not.toMatch(/--(type|sample|missing)/);
  expect(splitlens("predict", "a", "b", "--sample", "2").stderr).toContain("--sample applies when a tree is fitted");
  expect(splitlens("compare", "--help").stdout).not.toContain("--criterion");
});
