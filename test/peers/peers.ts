import { execFileSync } from "node:child_process";
import { join } from "node:path";

/** A conda environment with Python, scikit-learn, XGBoost, LightGBM, pandas, R, rpart and jsonlite. */
export const PEERS = process.env.SPLITLENS_PEERS;

/** Runs a Python or R script that reads JSON on standard input and answers in JSON. */
export function askPeer(script, request) {
  const program = join(PEERS, "bin", script.endsWith(".R") ? "Rscript" : "python");
  // These pin an old, slow BLAS kernel on some machines, which would flatter us in benchmarks.
  const { OPENBLAS_CORETYPE, OPENBLAS_L2_SIZE, ...env } = process.env;
  return JSON.parse(
    execFileSync(program, [script], { input: JSON.stringify(request), env, maxBuffer: 2 ** 30, encoding: "utf8" }),
  );
}
