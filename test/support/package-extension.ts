import { execSync } from "node:child_process";
import { installExtension } from "./code-server";
import { canHaveCodeServer, HOW_TO_GET_CODE_SERVER } from "./find-editor.mts";

/** Editor tests install the packaged extension, so that they also catch a file left out of it. */
export default async function setup() {
  execSync("npm run package", { stdio: "pipe" });
  // Any download happens here, outside every test's time limit.
  if (canHaveCodeServer()) await installExtension();
  else console.warn(`Browser tests are skipped, and the API tests run on desktop VS Code. ${HOW_TO_GET_CODE_SERVER}`);
}
