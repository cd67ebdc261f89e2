import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { PEERS } from "../peers/peers";
import { casesIn, expectLibraryAnswers, MODELS } from "./cases";

const SPARK = process.env.SPLITLENS_SPARK;

test.each(casesIn(MODELS))("%s answers as its library did", (name) => expectLibraryAnswers(name));

test.each(casesIn(join(MODELS, "older")))("%s, from an older version, answers as that did", (name) =>
  expectLibraryAnswers(name, join(MODELS, "older")),
);

async function expectFreshAnswers(prefix, script, args, env) {
  const folder = mkdtempSync(join(tmpdir(), "splitlens-models-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  execFileSync(join(prefix, "bin/python"), ["-B", `test/import/peers/${script}`, folder, ...args], {
    env: { ...process.env, ...env },
    stdio: "pipe",
  });
  expect(casesIn(folder).length).toBeGreaterThan(5);
  for (const name of casesIn(folder))
    await expectLibraryAnswers(name, folder).catch((cause) => Promise.reject(new Error(name, { cause })));
}

test.skipIf(!PEERS)("larger models, written now, answer as their libraries do", { timeout: 300_000 }, () =>
  expectFreshAnswers(PEERS, "write_models.py", ["large"], { OMP_NUM_THREADS: "1" }),
);

test.skipIf(!SPARK)("models written now answer as Spark does", { timeout: 600_000 }, () =>
  expectFreshAnswers(SPARK, "write_spark_models.py", [], {
    JAVA_HOME: join(SPARK, "lib/jvm"),
    PYSPARK_PYTHON: join(SPARK, "bin/python"),
    SPARK_LOCAL_IP: "127.0.0.1",
  }),
);
