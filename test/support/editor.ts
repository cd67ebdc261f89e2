import { copyFile, mkdir, mkdtemp, realpath, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { chromium, type Page } from "playwright-core";
import { startCodeServer, type ServerOptions } from "./code-server";
import { findChromium } from "./find-editor.mts";

const THEMES = {
  light: { name: "Light Modern", kind: "vs" },
  dark: { name: "Dark Modern", kind: "vs-dark" },
  "high-contrast": { name: "Dark High Contrast", kind: "hc-black" },
};
export type Theme = keyof typeof THEMES;

export const OFFLINE = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--no-first-run",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

export interface EditorOptions extends ServerOptions {
  /** Paths of tables to copy into the workspace. */
  tables?: string[];
  /** More files for the workspace, by name. */
  files?: Record<string, string | Uint8Array>;
  theme?: Theme;
  viewport?: { width: number; height: number };
  /** Device pixels per CSS pixel, for sharper screenshots. */
  scale?: number;
  settings?: object;
  /** Runs before the window opens. It may return another address to open than the workspace folder's. */
  prepare?: (editor: Editor) => Promise<string | void>;
}

/**
 * Real VS Code in a browser, with splitlens.vsix installed (`npm run package` makes it) and a workspace of its own.
 *
 *     const editor = await Editor.start({ tables: ["media/samples/churn.csv"], theme: "dark" });
 *     const view = await editor.fit("churn.csv", "churned");
 *     await editor.screenshot("test-results/tree.png");
 *     await editor.close();
 */
export class Editor {
  private constructor(
    readonly page: Page,
    readonly workspace: string,
    readonly server: Awaited<ReturnType<typeof startCodeServer>>,
    readonly close: () => Promise<void>,
  ) {}

  static async start(options: EditorOptions = {}) {
    const { tables = [], files = {}, theme = "light", viewport, scale, settings, prepare } = options;
    const home = await realpath(await mkdtemp(join(tmpdir(), "splitlens-")));
    const cleanUps = [() => rm(home, { recursive: true, force: true, maxRetries: 5 })];
    const close = async () => {
      while (cleanUps.length > 0) await cleanUps.pop()!().catch(console.error);
    };
    try {
      const workspace = join(home, "tables");
      await mkdir(workspace);
      for (const path of tables) await copyFile(path, join(workspace, basename(path)));
      for (const [name, content] of Object.entries(files)) await writeFile(join(workspace, name), content);

      const server = await startCodeServer(home, { "workbench.colorTheme": THEMES[theme].name, ...settings }, options);
      cleanUps.push(server.stop);
      const browser = await chromium.launch({ executablePath: findChromium(), args: OFFLINE });
      cleanUps.push(() => browser.close());
      const page = await browser.newPage({
        viewport: viewport ?? { width: 1440, height: 900 },
        deviceScaleFactor: scale,
      });
      page.setDefaultTimeout(45_000);
      const editor = new Editor(page, workspace, server, close);
      await page.goto((await prepare?.(editor)) || server.urlOf(workspace));
      await editor.activityTab("SplitLens").waitFor();
      await editor.themeApplied(theme);
      return editor;
    } catch (error) {
      await close();
      throw error;
    }
  }

  /** The page inside the visible tree panel. */
  get view() {
    return this.page.frameLocator("iframe.webview:visible").frameLocator("#active-frame");
  }

  /** Right-clicks a file, picks the target and waits for the diagram. Returns `view`. */
  async fit(fileName: string, target: string) {
    for (let triesLeft = 3; ; triesLeft--) {
      await this.chooseFit(fileName);
      const title = await this.quickPick.locator(".quick-input-title:visible").innerText();
      // A new file can shift the Explorer's rows under the pointer.
      if (title.includes(fileName) || triesLeft === 1) break;
      await this.quickPick.locator("input[type=text]").press("Escape");
      await this.quickPick.waitFor({ state: "hidden" });
    }
    await this.pick(target);
    await this.tab(`${target} · ${fileName}`).waitFor();
    await this.view.locator("g.node").first().waitFor();
    return this.view;
  }

  /** Chooses Fit Decision Tree from a file's menu in the Explorer. */
  async chooseFit(fileName: string) {
    await this.showSidebar("Explorer");
    await this.expandRoots();
    await this.chooseFromMenu(this.explorerItem(fileName), "Fit Decision Tree");
  }

  /** The Explorer folds a workspace's roots when a virtual one arrives late. */
  async expandRoots() {
    const folded = this.page.locator(
      '.explorer-folders-view [aria-level="1"][aria-expanded="false"]:has(.rootfolder-icon)',
    );
    while ((await folded.count()) > 0) {
      await folded.first().click();
      await this.page.waitForTimeout(300);
    }
  }

  async chooseFromMenu(owner: ReturnType<Page["locator"]>, label: string) {
    for (let triesLeft = 6; ; triesLeft--) {
      // A resting pointer brings up a tooltip, which can cover the row for as long as the pointer stays.
      await this.page.mouse.move(0, 0);
      await owner.click({ button: "right" });
      try {
        // A menu ignores the mouse for a moment after it opens, but never the keyboard.
        await this.page.getByRole("menuitem", { name: label }).hover({ timeout: 4000 });
        await this.page.locator(".monaco-menu .action-item.focused", { hasText: label }).waitFor({ timeout: 4000 });
        return await this.page.keyboard.press("Enter");
      } catch (error) {
        // An open menu does not gain the entries of an extension that is still loading.
        if (triesLeft === 1) throw error;
        await this.page.keyboard.press("Escape");
      }
    }
  }

  get quickPick() {
    return this.page.locator(".quick-input-widget");
  }

  /** Types into the open quick pick, and presses Enter once the matching entry has the focus. */
  async pick(label: string) {
    const input = this.quickPick.locator("input[type=text]");
    await input.fill(label);
    await this.quickPick.locator(".monaco-list-row.focused", { hasText: label }).waitFor();
    await input.press("Enter");
  }

  /** Answers an open or save dialog with a path from the folder that it is expected to start in. */
  async answerDialog(name: string, folder = this.workspace) {
    const input = this.quickPick.locator("input[type=text]");
    // The dialog fills in its own path once it has listed the folder.
    await this.quickPick.locator(".monaco-list-row", { hasText: ".." }).waitFor();
    while (!(await input.inputValue()).includes(folder)) await this.page.waitForTimeout(50);
    const listing = () => this.quickPick.locator(".quick-input-list").innerText();
    const before = await listing();
    await input.fill(join(folder, name));
    // It loses an Enter that comes while it lists another folder.
    while (name.includes("/") && (await listing()) === before) await this.page.waitForTimeout(50);
    await input.press("Enter");
  }

  /** Runs a command from the palette, by its full label. */
  async run(command: string) {
    const input = this.quickPick.locator("input[type=text]");
    const entry = this.quickPick.locator(".label-name", { hasText: new RegExp(`^${command}$`) });
    for (let triesLeft = 3; ; triesLeft--) {
      await this.page.locator(".command-center-center").click();
      try {
        await input.fill(`>${command}`, { timeout: 10_000 });
        return await entry.click({ timeout: 20_000 });
      } catch (error) {
        // A webview takes the focus a moment late, which closes the palette.
        if (triesLeft === 1 || (await input.isVisible())) throw error;
      }
    }
  }

  /** Until the extension's contributions are in, its menu entries are missing. */
  async reload() {
    await this.page.reload();
    await this.activityTab("SplitLens").waitFor();
  }

  async setTheme(theme: Theme) {
    await this.run("Preferences: Color Theme");
    await this.quickPick.getByPlaceholder(/Select Color Theme/).waitFor();
    await this.pick(THEMES[theme].name);
    await this.themeApplied(theme);
  }

  async showSidebar(name: "Explorer" | "SplitLens") {
    const tab = this.activityTab(name);
    if ((await tab.getAttribute("aria-expanded")) !== "true") await tab.click();
  }

  /** The rows of a sidebar view, such as "Node Gains". */
  sidebarRows(title: string) {
    const pane = this.page.locator(".pane", { has: this.page.locator(".pane-header .title", { hasText: title }) });
    return pane.locator(".monaco-list-row");
  }

  explorerItem(fileName: string) {
    return this.page.locator(".explorer-folders-view").getByRole("treeitem", { name: fileName, exact: true });
  }

  tab(label: string) {
    return this.page.locator(".tabs-container .tab", { has: this.page.getByText(label, { exact: true }) });
  }

  notification(text: string | RegExp) {
    return this.page.locator(".notification-toast", { hasText: text });
  }

  async screenshot(path: string) {
    await this.page.screenshot({ path });
  }

  private activityTab(name: string) {
    return this.page.locator(".activitybar").getByRole("tab", { name: new RegExp(`^${name}`) });
  }

  private async themeApplied(theme: Theme) {
    await this.page.locator(`.monaco-workbench.${THEMES[theme].kind}`).waitFor();
  }
}
