import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

/** A conda environment with what packages.txt lists. */
export const PEERS = process.env.SPLITLENS_PEERS;

const CACHED_PEERS = join(homedir(), ".cache", "splitlens", "peers");

export function installPeers() {
  if (PEERS || existsSync(CACHED_PEERS)) return;
  const from = ["--override-channels", "-c", "conda-forge", "-f", "test/peers/packages.txt"];
  try {
    execFileSync("micromamba", ["create", "-y", "-q", "-p", CACHED_PEERS, ...from], { stdio: "inherit" });
  } catch (cause) {
    throw new Error(
      "The peers could not be installed. Install micromamba, or name an environment in SPLITLENS_PEERS.",
      { cause },
    );
  }
}

/** Runs a Python or R script that reads JSON on standard input and answers in JSON. */
export function askPeer(script, request) {
  const program = join(PEERS ?? CACHED_PEERS, "bin", script.endsWith(".R") ? "Rscript" : "python");
  // These pin an old, slow BLAS kernel on some machines, which would flatter us in benchmarks.
  const { OPENBLAS_CORETYPE, OPENBLAS_L2_SIZE, ...env } = process.env;
  return JSON.parse(
    execFileSync(program, [script], { input: JSON.stringify(request), env, maxBuffer: 2 ** 30, encoding: "utf8" }),
  );
}
