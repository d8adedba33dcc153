/** Read-only views of what a shader compiles to. A view's URI holds the request that fills it. */

import { posix } from "node:path";
import {
  type CancellationToken,
  type CodeLens,
  commands,
  Disposable,
  EventEmitter,
  languages,
  type TextDocumentContentProvider,
  Uri,
  ViewColumn,
  window,
  workspace,
} from "vscode";
import { type LanguageClient, LSPErrorCodes, RequestType, type ResponseError } from "vscode-languageclient/node";

export const SHOW_COMPILED = "shaderd.showCompiled";
const SCHEME = "shaderd-compiled";
const PAUSE_MS = 300;

interface CompileParams {
  textDocument: { uri: string };
  target: string;
  entry?: string;
  /** Which of the strings of a host file. */
  shader?: number;
}

const COMPILE = new RequestType<CompileParams, { text: string }, void>("shaderd/compile");

/** A view is coloured as the first of its `languages` that is installed. */
const TARGETS = [
  { id: "spvasm", label: "SPIR-V", extension: "spvasm", comment: ";", languages: ["spirv"] },
  { id: "msl", label: "MSL", extension: "metal", comment: "//", languages: ["metal", "cpp"] },
  { id: "hlsl", label: "HLSL", extension: "hlsl", comment: "//", languages: ["hlsl"] },
  { id: "glsl", label: "GLSL", extension: "glsl", comment: "//", languages: ["glsl", "c"] },
  { id: "wgsl", label: "WGSL", extension: "wgsl", comment: "//", languages: ["wgsl"] },
];

async function entryPoints(uri: string): Promise<string[]> {
  const lenses = await commands.executeCommand<CodeLens[]>("vscode.executeCodeLensProvider", Uri.parse(uri));
  const ours = lenses.filter(({ command }) => command?.command === SHOW_COMPILED);
  return [...new Set(ours.map(({ command }) => String(command?.arguments?.[2])))];
}

export class CompiledViews implements TextDocumentContentProvider {
  private readonly changes = new EventEmitter<Uri>();
  readonly onDidChange = this.changes.event;
  /** By view. While the source has errors this stays up, so that the reader keeps their place. */
  private readonly lastOutput = new Map<string, string>();
  private pause: NodeJS.Timeout | undefined;
  private readonly subscriptions: Disposable;

  constructor(private readonly client: () => LanguageClient | undefined) {
    const refresh = this.refresh.bind(this);
    this.subscriptions = Disposable.from(
      this.changes,
      workspace.registerTextDocumentContentProvider(SCHEME, this),
      // Any file may be an import of the source, or its settings.
      workspace.onDidChangeTextDocument(({ document }) => {
        if (["file", "untitled"].includes(document.uri.scheme)) refresh();
      }),
      workspace.onDidSaveTextDocument(refresh),
      workspace.onDidChangeConfiguration(refresh),
      workspace.onDidCloseTextDocument(({ uri }) => this.lastOutput.delete(uri.toString())),
    );
  }

  /** From the palette there are no arguments. */
  async show(
    uri = window.activeTextEditor?.document.uri.toString(),
    targetId?: string,
    entry?: string | null,
    shader?: number,
  ) {
    if (uri === undefined) return;
    const target =
      TARGETS.find(({ id }) => id === targetId) ?? (await window.showQuickPick(TARGETS, { placeHolder: "Compile to" }));
    if (!target) return;
    // GLSL holds a single entry point.
    const entries = target.id === "glsl" && !entry ? await entryPoints(uri) : [];
    if (entries.length > 1) {
      entry = await window.showQuickPick(entries, { placeHolder: "Entry point" });
      if (!entry) return;
    }
    const params: CompileParams = { textDocument: { uri }, target: target.id, entry: entry ?? undefined, shader };
    const name = [posix.parse(Uri.parse(uri).path).name, entry, target.extension].filter(Boolean).join(".");
    const view = await workspace.openTextDocument(
      Uri.from({ scheme: SCHEME, path: `/${name}`, query: JSON.stringify(params) }),
    );
    const installed = await languages.getLanguages();
    const language = target.languages.find((id) => installed.includes(id));
    if (language && language !== view.languageId) await languages.setTextDocumentLanguage(view, language);
    await window.showTextDocument(view, { viewColumn: ViewColumn.Beside, preserveFocus: true, preview: false });
  }

  /** Fills every view again, at the next pause in typing. */
  refresh(): void {
    clearTimeout(this.pause);
    this.pause = setTimeout(() => {
      for (const { uri } of workspace.textDocuments) if (uri.scheme === SCHEME) this.changes.fire(uri);
    }, PAUSE_MS);
  }

  async provideTextDocumentContent(view: Uri, token: CancellationToken): Promise<string> {
    const params = JSON.parse(view.query) as CompileParams;
    try {
      const client = this.client();
      if (!client) throw new Error("the server is not running");
      // The server knows only open documents, and the source's tab may have been closed.
      await workspace.openTextDocument(Uri.parse(params.textDocument.uri));
      const { text } = await client.sendRequest(COMPILE, params, token);
      this.lastOutput.set(view.toString(), text);
      return text;
    } catch (error) {
      const { code, message } = error as ResponseError;
      const last = this.lastOutput.get(view.toString());
      if (code === LSPErrorCodes.ContentModified) {
        this.refresh();
        return last ?? "";
      }
      const comment = TARGETS.find(({ id }) => id === params.target)?.comment ?? "";
      const lines = `${last === undefined ? "Cannot compile" : "Out of date"}: ${message}`.split(/\r\n?|\n/);
      return [...lines.map((line) => `${comment} ${line}`), last ?? ""].join("\n");
    }
  }

  dispose(): void {
    clearTimeout(this.pause);
    this.subscriptions.dispose();
  }
}
