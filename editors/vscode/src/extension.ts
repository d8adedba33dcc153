import { commands, type ExtensionContext, workspace } from "vscode";

import { CompiledViews } from "./compiled";
import { Server } from "./server";
import { SERVER_PATH } from "./settings";
import { assistSettingsFile } from "./settings-file";

let server: Server | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  const views: CompiledViews = new CompiledViews(() => started.client);
  const started = new Server(context.extensionPath, views);
  server = started;
  context.subscriptions.push(
    views,
    assistSettingsFile(),
    commands.registerCommand("shaderd.restart", () => started.restart()),
    workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration(SERVER_PATH)) await started.restart();
    }),
  );
  await started.restart();
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
