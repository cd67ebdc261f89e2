import { onHeapNearlyFull, OUT_OF_MEMORY_EXIT_CODE } from "../../runtime/node-heap";
import { threadPoolOf } from "../../runtime/node-thread-pool";
import { LOCAL_DISK } from "../files/local-disk";
import { serve } from "./serve";
import { WorkerEngine } from "./worker-engine";

process.on("disconnect", () => process.exit());
onHeapNearlyFull(() => process.exit(OUT_OF_MEMORY_EXIT_CODE));

serve(new WorkerEngine(LOCAL_DISK, threadPoolOf()), {
  post: (message) => process.send!(message),
  on: (listener) => process.on("message", listener),
});
