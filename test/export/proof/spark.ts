import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

/** A conda environment with pyspark and openjdk. Spark is large and slow, so it runs only when this is set. */
const PREFIX = process.env.SPLITLENS_SPARK;

export const SPARK = {
  dialect: "spark",
  isWanted: Boolean(PREFIX),
  async start() {
    const cwd = mkdtempSync(join(tmpdir(), "splitlens-spark-"));
    execFileSync("mkfifo", ["request", "answer"], { cwd });
    const env = { ...process.env, JAVA_HOME: join(PREFIX, "lib/jvm"), SPARK_LOCAL_IP: "127.0.0.1" };
    const script = resolve("test/export/proof/spark_server.py");
    const exited = once(spawn(join(PREFIX, "bin/python"), [script], { cwd, env, stdio: "ignore" }), "exit");
    const send = (command, input) => execFileSync("sh", ["-c", command], { cwd, input, timeout: 180_000 }).toString();
    const ask = (sql) => {
      const answer = send("cat > request && cat answer", sql);
      if (answer.startsWith("error: ")) throw new Error(answer.slice(0, 1500));
      return answer;
    };
    const stop = async () => {
      send("cat > request", "");
      await exited;
      rmSync(cwd, { recursive: true });
    };
    return { ask, stop };
  },
  name: (name) => `\`${name.replaceAll("`", "``")}\``,
  types: { number: "DOUBLE", category: "STRING", date: "DATE", datetime: "TIMESTAMP_NTZ", time: "STRING" },
  load(table, columns, values) {
    const typed = columns.map(({ name, type }, at) => {
      const collation = type === "STRING" ? " COLLATE UNICODE_CI_AI" : "";
      return `CAST(col${at + 1} AS ${type})${collation} AS ${name}`;
    });
    return `CREATE OR REPLACE TEMPORARY VIEW ${table} AS SELECT ${typed.join(", ")} FROM VALUES ${values}`;
  },
  text: (text) => `CAST(X'${Buffer.from(text).toString("hex")}' AS STRING)`,
  number: (value) => `'${value}'`,
  hex: "hex(prediction)",
};
