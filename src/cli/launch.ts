import { enableCompileCache } from "node:module";

// The program is a bundle of its own, so that Node can keep its compiled code. That saves a tenth of a small fit's time.
enableCompileCache();
void import("./main");
