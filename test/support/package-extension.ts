import { execSync } from "node:child_process";

/** Editor tests install the packaged extension, so that they also catch a file left out of it. */
export default function setup() {
  execSync("npm run package", { stdio: "pipe" });
}
