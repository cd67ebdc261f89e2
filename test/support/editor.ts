import { copyFile, mkdir, mkdtemp, realpath, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { chromium, type Locator, type Page } from "playwright-core";
import { startCodeServer, type CodeServer, type ServerOptions } from "./code-server.ts";
import { startDriver, TIMEOUT } from "./driver.ts";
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

const SETTINGS = {
  // A webview takes the focus a moment after it opens, which would close a palette opened in that moment.
  "workbench.quickOpen.closeOnFocusLost": false,
  // A tooltip under a resting pointer can cover the next thing to click.
  "workbench.hover.delay": 600_000,
};

type Driver = ReturnType<typeof startDriver>;

/** Polls for a state that no locator can wait for. */
async function until(what: string, holds: () => Promise<boolean>) {
  const deadline = Date.now() + TIMEOUT;
  while (!(await holds())) {
    if (Date.now() > deadline) throw new Error(`Timed out waiting for ${what}.`);
    await setTimeout(20);
  }
}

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
  readonly page: Page;
  readonly workspace: string;
  readonly server: CodeServer;
  readonly close: () => Promise<void>;
  private readonly driver: Driver;

  private constructor(page: Page, workspace: string, server: CodeServer, driver: Driver, close: () => Promise<void>) {
    this.page = page;
    this.workspace = workspace;
    this.server = server;
    this.driver = driver;
    this.close = close;
  }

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

      const socket = join(home, "driver");
      const starting = startCodeServer(
        home,
        { ...SETTINGS, "workbench.colorTheme": THEMES[theme].name, ...settings },
        { ...options, others: ["test/support/driver", ...(options.others ?? [])], env: { SPLITLENS_DRIVER: socket } },
      );
      const launching = chromium.launch({ executablePath: findChromium(), args: OFFLINE });
      cleanUps.push(
        () => starting.then((server) => server.stop()),
        () => launching.then((browser) => browser.close()),
      );
      const [server, browser] = await Promise.all([starting, launching]);
      const page = await browser.newPage({
        viewport: viewport ?? { width: 1440, height: 900 },
        deviceScaleFactor: scale,
      });
      page.setDefaultTimeout(TIMEOUT);
      const driver = startDriver(socket, page);
      cleanUps.push(driver.stop);
      const editor = new Editor(page, workspace, server, driver, close);
      const printed: string[] = [];
      page.on("console", (message) => printed.push(message.text()));
      await page.goto((await prepare?.(editor)) || server.urlOf(workspace));
      await driver.ready().catch((error) => {
        throw new Error(
          [error.message, "The window printed:", ...printed, "The server printed:", server.log()].join("\n"),
        );
      });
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
    await this.chooseFit(fileName);
    await this.pick(target);
    await this.tab(`${target} · ${fileName}`).waitFor();
    await this.view.locator("g.node").first().waitFor();
    return this.view;
  }

  chooseFit(fileName: string) {
    return this.chooseForFile(fileName, "Fit Decision Tree");
  }

  /** Chooses from a file's or folder's menu in the Explorer. */
  async chooseForFile(fileName: string, label: string) {
    await this.chooseFromMenu(await this.fileRow(fileName), label);
  }

  async openFile(fileName: string) {
    await (await this.fileRow(fileName)).dblclick();
  }

  /**
   * A row of the Explorer that is safe to click. The Explorer hears of new files late, and then gives its row elements
   * to other files, so a click on its way would land on a neighbour. Once refreshed, it has nothing left to hear.
   */
  async fileRow(fileName: string) {
    await this.showSidebar("Explorer");
    await this.execute("workbench.files.action.refreshFilesExplorer");
    await this.expandRoots();
    return this.explorerItem(fileName);
  }

  /** The Explorer folds a workspace's roots when a virtual one arrives late. */
  private async expandRoots() {
    const folded = this.page.locator(
      '.explorer-folders-view [aria-level="1"][aria-expanded="false"]:has(.rootfolder-icon)',
    );
    for (const name of await folded.locator(".label-name").allInnerTexts()) {
      const root = this.explorerItem(name);
      await root.click();
      await root.and(this.page.locator('[aria-expanded="true"]')).waitFor();
    }
  }

  async chooseFromMenu(owner: Locator, label: string) {
    await this.driver.ready();
    await owner.click({ button: "right" });
    // A menu ignores the mouse for a moment after it opens, but never the keyboard.
    await this.page.getByRole("menuitem", { name: label }).hover();
    await this.page.locator(".monaco-menu .action-item.focused", { hasText: label }).waitFor();
    await this.page.keyboard.press("Enter");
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
    await until(`the dialog to show ${folder}`, async () => (await input.inputValue()).includes(folder));
    const listing = () => this.quickPick.locator(".quick-input-list").innerText();
    const before = await listing();
    await input.fill(join(folder, name));
    // It loses an Enter that comes while it lists another folder.
    if (name.includes("/")) await until("the dialog to change folder", async () => (await listing()) !== before);
    await input.press("Enter");
  }

  /** Runs a command from the palette, by its full label. */
  async run(command: string) {
    await this.execute("workbench.action.quickOpen", `>${command}`);
    await this.quickPick.locator(".label-name", { hasText: new RegExp(`^${RegExp.escape(command)}$`) }).click();
  }

  /** Runs a command by its id, and waits until it has finished. */
  execute(command: string, ...args: unknown[]) {
    return this.driver.execute(command, ...args);
  }

  /** Closes every editor, and discards unsaved changes. VS Code asks about one that arrives while its editor is closing. */
  async closeAll() {
    let isClosed = false;
    const closing = this.execute("driver.closeAll").finally(() => (isClosed = true));
    const discard = this.page.getByRole("dialog").getByRole("button", { name: "Don't Save" });
    const answering = until("the editors to close", async () => {
      if (!isClosed && (await discard.isVisible())) await discard.click();
      return isClosed;
    });
    await Promise.all([closing, answering]);
  }

  /** Unlike the browser's own reload, this first stores the open tabs, which VS Code otherwise does every few seconds. */
  async reload() {
    await Promise.all([this.page.waitForEvent("load"), this.run("Developer: Reload Window")]);
    await this.driver.ready();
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
    await this.page.screenshot({ path, animations: "disabled" });
  }

  private activityTab(name: string) {
    return this.page.locator(".activitybar").getByRole("tab", { name: new RegExp(`^${name}`) });
  }

  private async themeApplied(theme: Theme) {
    await this.page.locator(`.monaco-workbench.${THEMES[theme].kind}`).waitFor();
  }
}
