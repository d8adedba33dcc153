/** Starts and stops the language client. */

import { commands, window } from "vscode";
import { DidChangeConfigurationNotification, LanguageClient, type Middleware, State } from "vscode-languageclient/node";

import manifest from "../package.json";
import { type CompiledViews, SHOW_COMPILED } from "./compiled";
import { findProgram } from "./program";
import { chosenSettings, SECTION, SERVER_PATH } from "./settings";
import { SETTINGS_FILE } from "./settings-file";

const LANGUAGES = manifest.activationEvents.flatMap((event) => /^onLanguage:(.*)/.exec(event)?.[1] ?? []);

/** Other schemes, such as the old side of a diff or a compiled view, hold copies that should get no diagnostics. */
const DOCUMENTS = [
  ...LANGUAGES.map((language) => ({ language, scheme: "file" })),
  ...manifest.contributes.languages.map(({ id }) => ({ language: id, scheme: "untitled" })),
  SETTINGS_FILE,
];

export class Server {
  client: LanguageClient | undefined;
  private readonly log = window.createOutputChannel("shaderd", { log: true });
  private restarts = Promise.resolve();

  constructor(
    private readonly extensionPath: string,
    private readonly views: CompiledViews,
  ) {}

  /** Restarts take turns, so that there are never two servers. */
  restart(): Promise<void> {
    this.restarts = this.restarts.then(async () => {
      await this.stop();
      await this.start().catch((error: unknown) => void this.report(error as Error));
    });
    return this.restarts;
  }

  async stop(): Promise<void> {
    const { client } = this;
    this.client = undefined;
    // The client kills a server that does not stop when asked.
    await client?.dispose().catch((error: unknown) => {
      this.log.warn(String(error));
    });
  }

  private async start(): Promise<void> {
    const program = await findProgram(this.extensionPath);
    const middleware: Middleware = {
      executeCommand: (command, args, next): unknown =>
        command === SHOW_COMPILED ? this.views.show(...(args as Parameters<CompiledViews["show"]>)) : next(command, args),
      workspace: {
        configuration: ({ items }) => items.map(({ section }) => (section === SECTION ? chosenSettings() : null)),
        // The same change may be replacing the server.
        didChangeConfiguration: async () => {
          await this.restarts;
          const settings = { [SECTION]: chosenSettings() };
          await this.client?.sendNotification(DidChangeConfigurationNotification.type, { settings });
        },
      },
    };
    const client = new LanguageClient(SECTION, "shaderd", program, {
      documentSelector: DOCUMENTS,
      initializationOptions: chosenSettings,
      outputChannel: this.log,
      middleware,
    });
    client.onDidChangeState(({ newState }) => {
      const offered = client.initializeResult?.capabilities.executeCommandProvider?.commands;
      const compiles = newState === State.Running && offered?.includes(SHOW_COMPILED);
      void commands.executeCommand("setContext", "shaderd.compiles", compiles);
    });
    this.client = client;
    this.log.info(`Starting ${program.command}`);
    await client.start();
    this.views.refresh();
  }

  private async report({ message }: Error): Promise<void> {
    this.log.error(message);
    const [settings, retry] = ["Choose a Program", "Try Again"];
    const choice = await window.showErrorMessage(`shaderd cannot start. ${message}`, settings, retry);
    if (choice === settings) await commands.executeCommand("workbench.action.openSettings", SERVER_PATH);
    if (choice === retry) await this.restart();
  }
}
