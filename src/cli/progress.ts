import type { Job } from "../runtime/job";

/** A command that ends sooner than this after its start shows nothing. */
const QUIET_MS = 500;

/** Shows the work's stage on standard error, if that is a terminal, and wipes it before anything else is printed. */
export async function withProgress<Result>(work: (job: Job) => Promise<Result>): Promise<Result> {
  if (!process.stderr.isTTY) return work({});
  // Loaded late, so that scripts do not wait for it.
  const { default: ora } = await import("ora");
  // The terminal's modes are left alone, so that Ctrl+C ends the process at once with nothing to restore.
  const spinner = ora({ hideCursor: false, discardStdin: false });
  const onProgress: Job["onProgress"] = (stage, done) => {
    spinner.text = `${stage} ${Math.floor(done * 100)}%`;
    if (spinner.isEnabled && !spinner.isSpinning && performance.now() > QUIET_MS) spinner.start();
  };
  try {
    return await work({ onProgress });
  } finally {
    if (spinner.isSpinning) spinner.stop();
  }
}
