import { createHash } from "node:crypto";
import { openFile } from "./file-source";
import type { Disk } from "./storage";
import { writeFileSafely } from "./write-file";

export const LOCAL_DISK: Disk = {
  open: openFile,
  write: writeFileSafely,
  async hash(path) {
    const hash = createHash("sha256");
    for await (const chunk of (await openFile(path)).stream()) hash.update(chunk);
    return hash.digest("hex");
  },
};
