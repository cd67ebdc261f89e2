import { serve } from "./serve";
import { WorkerEngine } from "./worker-engine";

serve(new WorkerEngine(), {
  post: (message, transfer) => self.postMessage(message, { transfer }),
  on: (listener) => self.addEventListener("message", ({ data }) => listener(data)),
});
