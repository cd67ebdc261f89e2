import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { median, quantile } from "d3-array";
import { build } from "esbuild";
import { askPeer } from "../peers/peers";
import { Editor } from "../support/editor";
import { growTree } from "../support/view-menu";
import { against, medianOf, millisecondsOf, publicTable, wordMs } from "./measure";
import { SHAPES, withTable } from "./shapes";

/** Notes when the user last acted, when the panel last changed, and when it first showed a node. */
const STOPWATCH = `{
  const now = () => performance.timeOrigin + performance.now();
  const listen = (page) => {
    // Not pointerover, which also fires when a new drawing comes under a pointer at rest.
    for (const type of ["keydown", "pointermove", "pointerup"])
      page.addEventListener(type, (event) => {
        // VS Code repeats a panel's keys in its own window, a little later.
        if (event.isTrusted) window.acted = page.performance.timeOrigin + event.timeStamp;
      }, true);
  };
  listen(window);
  const search = setInterval(() => {
    const panel = document.querySelector("iframe.webview")?.contentDocument?.querySelector("#active-frame")?.contentWindow;
    if (!panel?.document.querySelector("g.node")) return;
    window.firstDrawn = now();
    clearInterval(search);
    listen(panel);
    new MutationObserver(() => (window.changed = now())).observe(panel.document, { childList: true, characterData: true, subtree: true });
  }, 4);
}`;

const inView = (editor, script) => editor.view.locator("body").evaluate((_, text) => globalThis.eval(text), script);

export async function sinceAction(editor, moment) {
  const milliseconds = await editor.page.evaluate(`${moment} - acted`);
  if (!(milliseconds > 0)) throw new Error(`The page did not change after the last action (${milliseconds} ms).`);
  return milliseconds;
}

/** From the action's last event to the page's last change, with no polling in between. */
async function settling(editor, action) {
  await action();
  await setTimeout(900);
  return sinceAction(editor, "changed");
}

export async function session(tables) {
  const editor = await Editor.start({ tables });
  await editor.page.evaluate(STOPWATCH);
  await setTimeout(3000);
  return editor;
}

async function timeColdFit(editor, fileName, target) {
  await editor.chooseFit(fileName);
  await editor.quickPick.getByPlaceholder(/Which column/).waitFor();
  // About as quickly as someone can read the list.
  await setTimeout(1000);
  await editor.pick(target);
  await setTimeout(2000);
  await editor.view.locator("g.node").first().waitFor();
  return sinceAction(editor, "firstDrawn");
}

async function timeGestures(editor, repeats) {
  const { view, page } = editor;
  const nodes = view.locator("g.node");
  const repeat = (action) => medianOf(2 * repeats, (run) => settling(editor, () => action(run)));
  const figures = {};
  figures["hover"] = await repeat((run) => nodes.nth(run % 3).hover());
  const enter = async (label, value) => {
    await view.getByLabel(label).fill(String(value));
    await page.keyboard.press("Enter");
  };
  await view.getByRole("button", { name: "Options" }).click();
  figures["refit, growing every fold again"] = await repeat((run) => enter("Random seed", run + 1));
  await page.keyboard.press("Escape");
  figures["refit to a lower max depth"] = await repeat((run) => enter("Max depth", 2 * repeats + 2 - run));
  await settling(editor, () => enter("Max depth", ""));
  const timeSlider = async () => {
    await view.getByRole("button", { name: /^\d+ leaves/ }).click();
    await setTimeout(500);
    const slider = view.getByRole("slider", { name: "Leaves" });
    const milliseconds = await repeat((run) => slider.press(run < repeats ? "ArrowRight" : "ArrowLeft"));
    await slider.press("Escape");
    return milliseconds;
  };
  figures["size slider"] = await timeSlider();
  await growTree(editor, "down");
  await nodes.first().click();
  figures["inspector"] = await repeat(async (run) => {
    await page.keyboard.press(run % 2 ? "ArrowUp" : "ArrowDown");
    await page.keyboard.press("Enter");
  });
  figures["fold or unfold"] = await repeat(() => page.keyboard.press("Space"));
  figures["size slider, until the open inspector has caught up"] = await timeSlider();
  return figures;
}

/** Unfolds a large tree as far as it is drawn, then pans and zooms it once a frame. */
async function timeFrames(editor) {
  const { view, page } = editor;
  await view.getByRole("button", { name: "Options" }).click();
  await view.getByLabel("Tree size").selectOption("none");
  await view.getByLabel("Max depth").fill("8");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
  await view.getByText("depth 8").waitFor();
  const [nodes, folded] = ["g.node", 'g.node[aria-expanded="false"]'].map((selector) => view.locator(selector));
  while ((await nodes.count()) < 255 && (await folded.count()) > 0) {
    await folded.first().press("Space");
    await setTimeout(100);
  }
  await view.getByRole("button", { name: /^Fit/ }).click();
  const frames = await inView(
    editor,
    `(async () => {
      const stamps = [];
      for (let frame = 0; frame < 120; frame++) {
        stamps.push(await new Promise(requestAnimationFrame));
        const at = { clientX: 300 + 3 * frame, clientY: 300, bubbles: true, cancelable: true };
        document.querySelector(".sheet").dispatchEvent(new WheelEvent("wheel", { ...at, deltaY: frame < 60 ? -30 : 30 }));
      }
      return stamps.slice(1).map((stamp, index) => stamp - stamps[index]);
    })()`,
  );
  const drawn = await nodes.count();
  return {
    [`frame while zooming ${drawn} nodes, median`]: median(frames),
    [`frame while zooming ${drawn} nodes, 95th percentile`]: quantile(frames, 0.95),
  };
}

/** In code-server and a headless Chromium, which draws without a graphics card. */
export async function editor({ repeats }) {
  const path = publicTable("telco-churn");
  execSync("npm run package", { stdio: "ignore" });
  const script = { path, target: "Churn", identifier: "customerID" };
  const python = await medianOf(repeats, () => millisecondsOf(() => askPeer("test/bench/plot_tree.py", script)));
  let figures;
  const cold = await medianOf(repeats, async (run) => {
    const editor = await session([path]);
    try {
      const milliseconds = await timeColdFit(editor, "telco-churn.csv", "Churn");
      if (run === 0) figures = { ...(await timeGestures(editor, repeats)), ...(await timeFrames(editor)) };
      return milliseconds;
    } finally {
      await editor.close();
    }
  });
  return [
    { work: "target picked to tree drawn, cold", telco: wordMs(cold), plot_tree: against(cold, python, wordMs) },
    ...Object.entries(figures).map(([work, milliseconds]) => ({ work, telco: wordMs(milliseconds) })),
  ];
}

export function host(settings) {
  const telco = publicTable("telco-churn");
  execSync("npm run package", { stdio: "ignore" });
  return withTable(SHAPES.reference, settings, async (reference) => {
    const outfile = resolve("test-results/host-timings.js");
    await build({
      entryPoints: ["test/bench/host-timings.ts"],
      outfile,
      bundle: true,
      platform: "node",
      external: ["vscode"],
    });
    const editor = await Editor.start({ tables: [telco, reference] });
    try {
      const paths = { extensionDevelopmentPath: resolve("."), extensionTestsPath: outfile };
      await editor.page.goto(editor.server.urlOf(editor.workspace, paths));
      const results = join(editor.workspace, "results.json");
      for (let waited = 0; !existsSync(results) && waited < 300; waited++) await setTimeout(1000);
      await setTimeout(500);
      return Object.entries(JSON.parse(readFileSync(results, "utf8"))).map(([work, figure]) => ({ work, figure }));
    } finally {
      await editor.close();
    }
  });
}
