import { once } from "node:events";
import { readFile, rm, symlink, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { largeTable } from "../package/installed";
import type { Editor } from "../support/editor";
import { stepTable, useEditor } from "../support/use-editor";
import { prepend, watchNetwork } from "../support/watch-network";
import { doWholeJob, insistInVain, JOB_FILES, predict } from "../support/whole-job";

const NODE_BUNDLES = ["extension.js", "worker.js", "pool-worker.js"];
const WEB_BUNDLES = ["web-extension.js", "web-worker.js"];

describe.each([
  { host: "Node host, in Restricted Mode", isWeb: false },
  { host: "web host", isWeb: true },
])("in the $host", ({ isWeb }) => {
  let editor: Editor;
  let networkTries: () => string[];
  const [own, others] = isWeb ? [WEB_BUNDLES, NODE_BUNDLES] : [NODE_BUNDLES, WEB_BUNDLES];
  useEditor(
    {
      files: { ...JOB_FILES, "large.csv": largeTable(), "kept.csv": stepTable(10) },
      restricted: !isWeb,
      // Left alone, the editor must choose the Node host.
      settings: {
        "security.workspace.trust.startupPrompt": "never",
        ...(isWeb && { "remote.extensionKind": { "splitlens.splitlens": ["web"] } }),
      },
      async prepare(starting) {
        // Whatever works from here on cannot have run on the other platform.
        for (const bundle of others) await rm(starting.server.inDist(bundle));
        networkTries = watchNetwork(starting, isWeb ? [] : own);
      },
    },
    (started) => (editor = started),
  );

  test("a whole job is done with no try at the network", async () => {
    if (!isWeb) await editor.page.locator(".statusbar").getByText("Restricted Mode").waitFor();
    await doWholeJob(editor);
    expect(networkTries()).toEqual([]);
  });

  test("a table large enough for a pool is fitted with no try at the network", async () => {
    const view = await editor.fit("large.csv", "y");
    await view.getByText(/validated accuracy 100%/).waitFor();
    await view.locator("g.node", { hasText: "360,000" }).waitFor();
    expect(networkTries()).toEqual([]);
  });

  test("a saved tree's unsaved change outlives a reload", async () => {
    const facts = () => editor.view.locator(".status-bar").innerText();
    await editor.fit("kept.csv", "y");
    await editor.run("SplitLens: Save Tree…");
    await editor.answerDialog("kept.tree.json");
    await editor.tab("y · kept.csv").waitFor({ state: "detached" });
    await editor.view.getByLabel("Max depth").fill("0");
    await editor.page.keyboard.press("Enter");
    await expect.poll(facts).toContain("1 leaf");
    await expect.poll(editor.server.backups).toBe(1);
    await editor.reload();
    await expect.poll(facts).toContain("1 leaf");
    await editor.run("File: Save");
    const saved = async () => JSON.parse(await readFile(join(editor.workspace, "kept.tree.json"), "utf8"));
    await expect.poll(async () => (await saved()).tree.leaves).toBe(1);
  });

  test("no bundle can send telemetry or open an address through the editor", async () => {
    for (const bundle of own)
      expect(await readFile(editor.server.inDist(bundle), "utf8")).not.toMatch(/createTelemetryLogger|openExternal/);
  });

  test("a tree follows its file, whose link is never replaced", async () => {
    const path = join(editor.workspace, "steps.csv");
    await symlink(path, join(editor.workspace, "link.csv"));
    await editor.fit("steps.csv", "y");
    await writeFile(path, stepTable(20));
    await editor.view.locator("g.node", { hasText: "x ≤ 20" }).waitFor();
    await predict(editor, "new.csv", "link.csv");
    await insistInVain(editor);
    expect(await readFile(path, "utf8")).toBe(stepTable(20));
  });

  test("a sample opens from the extension's own folder", async () => {
    await editor.run("SplitLens: Open Sample");
    await editor.pick("The tie that error cannot break");
    await editor.view.getByText("Error ties these two splits").waitFor();
  });

  test("the watch on the network sees a request planted in each thread, and the webview's is stopped", async () => {
    const heard = new Set<string>();
    const server = createServer((request, response) => {
      heard.add(request.url!.slice(1));
      response.end();
    }).listen(0, "127.0.0.1");
    onTestFinished(() => void server.close());
    await once(server, "listening");
    const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    const planted = own.slice(0, 2);
    for (const bundle of [...planted, "webview.js"])
      prepend(
        editor,
        bundle,
        isWeb || bundle === "webview.js"
          ? `fetch("${address}/${bundle}").catch(() => {});`
          : `setTimeout(() => fetch("${address}/${bundle}").catch(() => {}));`,
      );

    const session = await editor.page.context().newCDPSession(editor.page);
    await session.send("Network.clearBrowserCache");
    await editor.reload();
    await editor.fit("steps.csv", "y");
    await expect.poll(() => [...heard].sort()).toEqual(planted);
    for (const bundle of planted)
      expect(networkTries()).toContain(isWeb ? `${address}/${bundle}` : `${bundle} TCPWRAP`);
    expect(networkTries()).toContainEqual(expect.stringMatching(/^blocked: .*webview\.js/));
  });
});
