import { parentPort } from "node:worker_threads";
import { threadPoolOf } from "../../runtime/node-thread-pool";
import { LOCAL_DISK } from "../files/local-disk";
import { serve } from "./serve";
import { WorkerEngine } from "./worker-engine";

serve(new WorkerEngine(LOCAL_DISK, threadPoolOf()), {
  post: (message, handedOver) => parentPort!.postMessage(message, handedOver ?? []),
  on: (listener) => parentPort!.on("message", listener),
});
