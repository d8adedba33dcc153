/** The packaged extension, installed in a new code-server and driven through Chromium. */

import { execFileSync, spawn } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { type Browser, chromium, type Locator, type Page } from "playwright-core";

import { CODE_SERVER, which } from "./tools";

const PATIENCE_MS = 60_000;

/** Nothing that reaches for the network, or covers the text. */
const QUIET = {
  "chat.disableAIFeatures": true,
  "editor.fontSize": 15,
  "editor.minimap.enabled": false,
  "editor.occurrencesHighlight": "off",
  "editor.stickyScroll.enabled": false,
  "extensions.autoCheckUpdates": false,
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off",
  "git.enabled": false,
  "security.workspace.trust.startupPrompt": "never",
  "typescript.disableAutomaticTypeAcquisition": true,
  "workbench.colorTheme": "Default Dark Modern",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

export class Editor {
  private readonly home = mkdtempSync(join(tmpdir(), "shaderd-vscode-"));
  readonly project = join(this.home, "examples");
  readonly extensions = join(this.home, "extensions");
  page!: Page;
  private browser: Browser | undefined;

  constructor() {
    cpSync("../../examples", this.project, { recursive: true });
  }

  async start(): Promise<void> {
    const data = ["--user-data-dir", this.home, "--extensions-dir", this.extensions];
    const env = { ...process.env, XDG_CONFIG_HOME: this.home, XDG_DATA_HOME: this.home, EXTENSIONS_GALLERY: "{}" };
    this.write("../User/settings.json", JSON.stringify(QUIET));
    this.configure({});
    execFileSync(CODE_SERVER, [...data, "--install-extension", resolve("shaderd.vsix")], { env });
    const offline = ["--disable-telemetry", "--disable-update-check", "--disable-proxy"];
    const listen = ["--auth", "none", "--bind-addr", "127.0.0.1:0"];
    const server = spawn(CODE_SERVER, [...data, ...offline, ...listen], { env, detached: true });
    // Its helpers share its process group, and must not outlive a run that is cut short.
    process.once("SIGTERM", () => process.exit(1));
    process.once("exit", () => {
      if (server.pid) process.kill(-server.pid, "SIGKILL");
      rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
    });
    let address: string | undefined;
    for await (const line of createInterface(server.stdout)) {
      if ((address = /listening on (http\S+)/.exec(line)?.[1])) break;
    }
    if (!address) throw new Error("code-server did not start");
    server.stdout.resume();
    server.stderr.resume();

    const args = ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];
    this.browser = await chromium.launch({ executablePath: which("chromium"), args });
    this.page = await this.browser.newPage({ viewport: { width: 960, height: 720 }, deviceScaleFactor: 2 });
    this.page.setDefaultTimeout(PATIENCE_MS);
    await this.page.goto(`${address}?folder=${this.project}`);
  }

  async stop(): Promise<void> {
    await this.browser?.close();
  }

  /** Replaces the user's settings for the machine that the extension runs on. */
  configure(settings: object): void {
    this.write("../Machine/settings.json", JSON.stringify(settings));
  }

  write(name: string, text: string, mode?: number): string {
    const path = join(this.project, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text, { mode });
    return path;
  }

  async open(name: string): Promise<void> {
    await this.pick(join(this.project, name), name);
    await this.page.locator(`.monaco-editor.focused[data-uri$="/${name}"]`).waitFor();
  }

  async run(command: string): Promise<void> {
    await this.pick(`>${command}`, command);
  }

  /** Chooses from the list that is open. */
  async choose(label: string): Promise<void> {
    await this.find(".quick-input-list .label-name", label).click();
  }

  /** Puts the cursor at the end of the first line that has this text. */
  async goTo(text: string): Promise<void> {
    await this.line(text).click({ position: { x: 1, y: 1 } });
    await this.page.keyboard.press("End");
  }

  find(selector: string, text?: string | RegExp): Locator {
    return this.page.locator(selector, { hasText: text }).filter({ visible: true }).first();
  }

  /** A line as it is drawn, with its inlay hints. */
  line(text: string | RegExp): Locator {
    return this.find(".view-line", text);
  }

  /** Waits for the count in the status bar. */
  async errors(count: number): Promise<void> {
    await this.find('[id="status.problems"]', new RegExp(`^\\s*${String(count)}\\s`)).waitFor();
  }

  private async pick(query: string, label: string): Promise<void> {
    await this.page.locator(".command-center-center").click();
    await this.page.locator(".quick-input-box input").fill(query);
    await this.choose(label);
  }
}
