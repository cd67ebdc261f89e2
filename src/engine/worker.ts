import { parentPort } from "node:worker_threads";
import { crewOf } from "./crew/thread-crew";
import { LOCAL_DISK } from "./local-disk";
import { serve } from "./serve";
import { WorkerEngine } from "./worker-engine";

serve(new WorkerEngine(LOCAL_DISK, crewOf()), {
  post: (message, handedOver) => parentPort!.postMessage(message, handedOver),
  on: (listener) => parentPort!.on("message", listener),
});
