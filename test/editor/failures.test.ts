import { appendFile, truncate } from "node:fs/promises";
import { join } from "node:path";
import { afterEach, expect, test } from "vitest";
import type { Editor } from "../support/editor";
import { stepTable, useEditor } from "../support/use-editor";
import { workerFaults } from "../support/worker-faults";

const files = {
  "good.csv": stepTable(10),
  "empty.csv": "",
  "header.csv": "x,y\n",
  "binary.csv": Uint8Array.from({ length: 4096 }, (_, index) => (index % 3 ? (index * 37) % 256 : 0)),
  "constant.csv": "x,y\n1,a\n2,a\n3,a\n",
  "huge.csv": "x,y\n",
};
let editor: Editor;
let faults: ReturnType<typeof workerFaults>;
useEditor({ files }, (started) => (faults = workerFaults((editor = started))));
afterEach(() => faults.end());

const root = () => editor.view.locator("g.node", { hasText: "x ≤ 10" });
const noise = () => editor.sidebarRows("Columns").filter({ hasText: "noise" });

async function fitGood() {
  await editor.fit("good.csv", "y");
  await editor.showSidebar("SplitLens");
}

test("bad files get a message, and the tree on screen stays", async () => {
  await editor.fit("good.csv", "y");
  for (const message of [/empty.csv: .*empty/, /header.csv: .*rows/, /binary.csv: .*text/]) {
    await editor.chooseFit(message.source.split(":")[0]);
    await editor.notification(message).waitFor();
    await editor.run("Notifications: Clear All Notifications");
  }
  await editor.chooseFit("constant.csv");
  await editor.pick("y");
  await editor.notification(/constant.csv: .*(same|one) value/).waitFor();
  await editor.tab("y · constant.csv").waitFor({ state: "detached" });
  await root().waitFor();
});

test("a crashed worker is reported, and the next change works", async () => {
  await fitGood();
  faults.start("crash");
  await noise().getByRole("checkbox").click();
  await editor.view.getByText("stopped unexpectedly (exit code 7)").waitFor();
  await root().waitFor();

  faults.end();
  await noise().getByRole("checkbox", { checked: true }).click();
  await noise().getByText("left out").waitFor();
  await editor.view.getByText("stopped unexpectedly").waitFor({ state: "detached" });
});

test("a worker that crashes while reading is reported, and the next command works", async () => {
  faults.start("crash");
  await editor.chooseFit("good.csv");
  await editor.notification("stopped unexpectedly").waitFor();
  faults.end();
  await editor.fit("good.csv", "y");
  await root().waitFor();
});

test("reading shows progress and can be cancelled", async () => {
  faults.start("stall");
  await editor.chooseFit("good.csv");
  await editor.notification("Reading good.csv").getByRole("button", { name: "Cancel" }).click();
  await editor.notification("Reading good.csv").waitFor({ state: "detached" });
  faults.end();
  await editor.fit("good.csv", "y");
  expect(await editor.page.locator(".notification-toast").count()).toBe(0);
});

test("cancelling a fit keeps the tree and the columns", async () => {
  await fitGood();
  const [reads, cancels] = [faults.count("loadFrom"), faults.count("cancel")];
  faults.start("stall");
  await noise().getByRole("checkbox").click();
  await editor.view.getByRole("button", { name: "Cancel" }).click();
  await expect.poll(() => faults.count("cancel")).toBe(cancels + 1);
  await noise().getByRole("checkbox", { checked: true }).waitFor();
  await root().waitFor();

  faults.end();
  await noise().getByRole("checkbox").click();
  await noise().getByText("left out").waitFor();
  expect(faults.count("loadFrom")).toBe(reads);
});

test("a table past the limits is offered as a sample", async () => {
  // The rest of the file is a hole that takes no disk: the refusal comes from its first rows and its size.
  const path = join(editor.workspace, "huge.csv");
  await appendFile(path, "1,2\n3,4\n".repeat(4_000_000));
  await truncate(path, 3_000_000_000);
  await editor.chooseFit("huge.csv");
  const offer = editor.notification(/huge.csv: .*limit/).getByRole("button", { name: /Use a Random Sample of/ });
  await offer.waitFor();

  await truncate(path, 4 + 8 * 600_000);
  await offer.click();
  await editor.pick("y");
  await editor.tab("y · huge.csv (sample)").waitFor();
});
