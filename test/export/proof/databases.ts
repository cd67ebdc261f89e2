import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { vi } from "vitest";
import { onPath } from "../../support/find-editor.mts";

const DEBIAN_POSTGRES = "/usr/lib/postgresql";
const NOBODY = 65534;

/** A program from the conda environment that has duckdb-cli, mysql-server and mysql-client. */
function installed(program) {
  return process.env.SPLITLENS_DATABASES && join(process.env.SPLITLENS_DATABASES, "bin", program);
}

function run(program, args, input = "", options = {}) {
  const { status, stdout, stderr } = spawnSync(program, args, {
    input,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    ...options,
  });
  if (status !== 0) throw new Error(`${program}: ${stderr.slice(0, 1500)}`);
  return stdout;
}

/** Runs a script to its end, past any errors. */
function attempt(program, args, input) {
  return spawnSync(program, args, { input, encoding: "utf8", maxBuffer: 2 ** 28 });
}

/** Runs a server that listens only on a socket in its own folder. */
async function serve(folder, program, args, ask, options = {}) {
  const server = spawn(program, args, { stdio: "ignore", cwd: folder, ...options });
  const exited = once(server, "exit");
  const stop = async () => {
    server.kill("SIGTERM");
    await exited;
    rmSync(folder, { recursive: true });
  };
  try {
    await vi.waitFor(() => ask("SELECT 1;"), { timeout: 60_000, interval: 100 });
  } catch (error) {
    await stop();
    throw error;
  }
  return { ask, stop };
}

/** Answers as the sqlite3 program does, with its two functions for a double's bits. */
function askNodeSqlite(script) {
  using database = new DatabaseSync(":memory:");
  database.function("ieee754_from_blob", (bytes) => Buffer.from(bytes).readDoubleBE());
  database.function("ieee754_to_blob", (value) => Buffer.from(Float64Array.of(value).buffer).reverse());
  let output = "";
  for (let rest = script; rest.trim() !== "";) {
    const statement = database.prepare(rest, { returnArrays: true });
    for (const row of statement.all()) output += `${row.join("|")}\n`;
    rest = rest.slice(statement.sourceSQL.length);
  }
  return output;
}

const hex = (text) => Buffer.from(text).toString("hex");
const doubleQuoted = (name) => `"${name.replaceAll('"', '""')}"`;
const embedded = (program, args) => async () => ({
  ask: (sql) => run(program, ["-bail", ...args], sql),
  attempt: (sql) => attempt(program, args, `.bail off\n${sql}`),
  stop: async () => {},
});
/** These databases have no import that finds types, so every column is text. */
const textTable = (table, column) => `CREATE TEMPORARY TABLE ${table} (row_no TEXT, ${column} TEXT, y TEXT);`;

function sqlite(title, program) {
  return {
    title,
    dialect: "sqlite",
    program,
    start: embedded(program, ["-batch", ":memory:"]),
    name: doubleQuoted,
    importCsv: (table, path, { delimiter }) =>
      `.mode csv\n.separator ${delimiter}\n.import ${path} ${table}\n.mode list\n.separator |`,
    types: { number: "REAL", category: "TEXT COLLATE NOCASE", date: "TEXT", datetime: "TEXT", time: "TEXT" },
    text: (text) => `CAST(X'${hex(text)}' AS TEXT)`,
    // Bits go in and out, so that nothing rests on SQLite's own conversion of decimals.
    number: (value) => `ieee754_from_blob(X'${Buffer.from(Float64Array.of(value).buffer).reverse().toString("hex")}')`,
    hex: "hex(prediction)",
    showNumber: "hex(ieee754_to_blob(prediction))",
    readNumber: (line) => Buffer.from(line, "hex").readDoubleBE(),
  };
}

const initdb = existsSync(DEBIAN_POSTGRES)
  ? join(DEBIAN_POSTGRES, readdirSync(DEBIAN_POSTGRES).at(-1), "bin", "initdb")
  : onPath("initdb");
const duckdb = installed("duckdb") ?? onPath("duckdb");
const mysqld = installed("mysqld");
const MOMENTS = { date: "DATE", datetime: "TIMESTAMP", time: "TIME" };

/** Every text column gets a collation that ignores letter case, and accents where it can. */
export const DATABASES = [
  sqlite("the system's SQLite", onPath("sqlite3")),
  {
    ...sqlite("Node's SQLite", process.execPath),
    importCsv: undefined,
    start: async () => ({ ask: askNodeSqlite, stop: async () => {} }),
  },
  {
    title: "PostgreSQL",
    dialect: "postgresql",
    program: initdb,
    async start() {
      const folder = mkdtempSync(join(tmpdir(), "splitlens-pg-"));
      // It refuses to run as root.
      const user = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
      if (user.uid) chownSync(folder, NOBODY, NOBODY);
      run(initdb, ["-D", "data", "-U", "test", "-A", "trust", "-E", "UTF8", "--no-locale", "-N"], "", {
        cwd: folder,
        ...user,
      });
      const client = ["-X", "-qAt", "-v", "ON_ERROR_STOP=1", "-h", folder, "-U", "test", "-d", "postgres"];
      const ask = (sql) => run(join(initdb, "../psql"), client, `SET client_encoding = 'UTF8';\n${sql}`);
      // Compiling a tree of 4,096 leaves to machine code would take most of a minute.
      const settings = ["-D", "data", "-k", folder, "-c", "listen_addresses=", "-c", "jit=off", "-F"];
      const server = await serve(folder, join(initdb, "../postgres"), settings, ask, user);
      ask("CREATE COLLATION loose (provider = icu, locale = 'und-u-ks-level1', deterministic = false);");
      const lenient = [...client, "-v", "ON_ERROR_STOP=0"];
      return {
        ...server,
        attempt: (sql) =>
          attempt(
            join(initdb, "../psql"),
            lenient,
            `SET client_encoding = 'UTF8';\nSET TIME ZONE 'Pacific/Auckland';\n${sql}`,
          ),
      };
    },
    importCsv: (table, path, { column, delimiter }) =>
      `${textTable(table, column)}\n\\copy ${table} FROM '${path}' CSV HEADER DELIMITER '${delimiter}'`,
    name: doubleQuoted,
    types: { number: "DOUBLE PRECISION", category: "TEXT COLLATE loose", ...MOMENTS },
    text: (text) => `convert_from(decode('${hex(text)}', 'hex'), 'UTF8')`,
    number: (value) => `'${value}'`,
    hex: "encode(convert_to(prediction, 'UTF8'), 'hex')",
  },
  {
    title: "DuckDB",
    dialect: "duckdb",
    program: duckdb,
    start: embedded(duckdb, ["-list", "-noheader", "-cmd", "SET autoinstall_known_extensions = false"]),
    name: doubleQuoted,
    importCsv: (table, path) => `SET TimeZone = 'Pacific/Auckland'; CREATE TABLE ${table} AS FROM '${path}';`,
    types: { number: "DOUBLE", category: "VARCHAR COLLATE NOCASE.NOACCENT", ...MOMENTS },
    text: (text) => `decode(from_hex('${hex(text)}'))`,
    number: (value) => `'${value}'::DOUBLE`,
    hex: "hex(prediction)",
  },
  {
    title: "MySQL",
    dialect: "mysql",
    program: mysqld,
    async start() {
      const folder = mkdtempSync(join(tmpdir(), "splitlens-mysql-"));
      const socket = `--socket=${join(folder, "socket")}`;
      const common = [
        "--no-defaults",
        `--datadir=${join(folder, "data")}`,
        "--skip-log-bin",
        "--innodb-doublewrite=OFF",
      ];
      if (process.getuid() === 0) common.push("--user=root");
      execFileSync(mysqld, [...common, "--initialize-insecure"], { stdio: "ignore" });
      const client = ["--no-defaults", socket, "-uroot", "-BN", "--comments", "--default-character-set=utf8mb4"];
      const [mysql, opening] = [join(mysqld, "../mysql"), "CREATE DATABASE IF NOT EXISTS test; USE test;\n"];
      const settings = [...common, socket, "--skip-networking", "--mysqlx=OFF", "--local-infile"];
      const server = await serve(folder, mysqld, settings, (sql) => run(mysql, client, opening + sql));
      return { ...server, attempt: (sql) => attempt(mysql, [...client, "--force", "--local-infile"], opening + sql) };
    },
    importCsv: (table, path, { column, delimiter }) =>
      `${textTable(table, column)} LOAD DATA LOCAL INFILE '${path}' INTO TABLE ${table} ` +
      `FIELDS TERMINATED BY '${delimiter}' OPTIONALLY ENCLOSED BY '"' IGNORE 1 LINES;`,
    name: (name) => `\`${name.replaceAll("`", "``")}\``,
    types: { number: "DOUBLE", category: "TEXT", date: "DATE", datetime: "DATETIME(3)", time: "TIME(3)" },
    text: (text) => `_utf8mb4 X'${hex(text)}'`,
    number: (value) => (Number.isFinite(value) ? value.toExponential() : "NULL"),
    hex: "hex(prediction)",
  },
];
