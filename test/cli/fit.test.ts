import { expect, test } from "vitest";
import { scratchFile, splitlens } from "./run-cli";

const eight = scratchFile(
  "eight.csv",
  `id,x,"a, b",label\n${[..."AABABBBB"].map((label, row) => `r${row},${row + 1},,${label}\n`).join("")}`,
);

test("columns", () => {
  const { rows, columns } = JSON.parse(splitlens("columns", eight, "--format", "json").stdout);
  expect(rows).toBe(8);
  expect(columns[1]).toEqual({ name: "x", type: "number", missing: 0, distinct: 8 });
  expect(columns[2]).toMatchObject({ name: "a, b", missing: 8, distinct: 0 });
  expect(splitlens("columns", eight).stdout).toMatch(/^label +category +0 +2 +A, B$/m);
});

test("fit prints the tree on standard output, and notes and timings on standard error", () => {
  const args = ["fit", eight, "--target", "label", "--criterion", "entropy", "--format", "json", "--timings"];
  const { status, stdout, stderr } = splitlens(...args);
  const tree = JSON.parse(stdout);
  expect(status).toBe(0);
  expect(tree).toMatchObject({ target: "label", task: "classification", criterion: "entropy", classes: ["A", "B"] });
  expect(tree.nodes[0]).toMatchObject({
    rows: 8,
    classCounts: [3, 5],
    children: [1, 2],
    split: { column: "x", threshold: 4.5 },
  });
  expect(tree.nodes[0].gain).toBeCloseTo(0.548795, 6);
  expect(tree.notes).toContainEqual(expect.objectContaining({ kind: "identifier", column: "id" }));
  expect(stderr).toContain("note: Left out id");
  expect(JSON.parse(stderr.trim().split("\n").at(-1))).toEqual({
    readMs: expect.any(Number),
    fitMs: expect.any(Number),
  });
  expect(splitlens(...args).stdout).toBe(stdout);
});

test.each([
  ["text", "x ≤ 4.5"],
  ["mermaid", "flowchart"],
  ["svg", "</svg>"],
])("fit --format %s", (format, part) => {
  expect(splitlens("fit", eight, "--target", "label", "--features", 'x,"a, b"', "--format", format).stdout).toContain(
    part,
  );
});

test.each([
  ["a missing file", ["no-such.csv", "--target", "y"], /Cannot read no-such.csv: no such file/],
  ["a folder", ["test", "--target", "y"], /Cannot read test/],
  ["an empty file", [scratchFile("empty.csv", ""), "--target", "y"], /empty/],
  ["a header alone", [scratchFile("header.csv", "x,y\n"), "--target", "y"], /no (data )?rows/],
  [
    "a binary file",
    [
      scratchFile(
        "image.csv",
        Uint8Array.from({ length: 999 }, (_, index) => (index * index) % 251),
      ),
      "--target",
      "y",
    ],
    /binary|not .*text/,
  ],
  ["no target", [eight], /--target/],
  ["an unknown target", [eight, "--target", "lable"], /Did you mean "label"/],
  ["a word for a number", [eight, "--target", "label", "--max-depth", "deep"], /max-depth must be a whole number/],
  ["an unknown format", [eight, "--target", "label", "--format", "pdf"], /text, json, mermaid, svg/],
])("%s is one message and a failure", (_, args, message) => {
  const { status, stdout, stderr } = splitlens("fit", ...args);
  expect([status, stdout]).toEqual([1, ""]);
  expect(stderr).toMatch(message);
  expect(stderr.trim().split("\n")).toHaveLength(1);
});
