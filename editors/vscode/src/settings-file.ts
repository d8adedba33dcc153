/** Completion and hover in `shaderd.toml`. The TOML extensions cannot read a schema that another extension bundles. */

import {
  CompletionItem,
  CompletionItemKind,
  Disposable,
  Hover,
  languages,
  MarkdownString,
  type Position,
  Range,
  type TextDocument,
} from "vscode";

import { type Key, keysOf, SCHEMA } from "./schema";

export const SETTINGS_FILE = { pattern: "**/shaderd.toml", scheme: "file" };
const WORD = /[\w-]+/;

export function assistSettingsFile(): Disposable {
  return Disposable.from(
    languages.registerCompletionItemProvider(SETTINGS_FILE, { provideCompletionItems: complete }, '"', "["),
    languages.registerHoverProvider(SETTINGS_FILE, { provideHover: describe }),
  );
}

/** The keys that can stand at a place, and the one whose value it is in, if any. */
function context(document: TextDocument, position: Position): { keys: Map<string, Key>; assigned?: string } {
  const before = document.getText(new Range(0, 0, position.line, position.character));
  const line = before.slice(before.lastIndexOf("\n") + 1);
  if (line.includes("#")) return { keys: new Map() };
  if (/^\s*\[/.test(line))
    return { keys: new Map([...keysOf(SCHEMA)].filter(([, key]) => key.type?.includes("object"))) };
  const header = [...before.matchAll(/^[ \t]*\[+\s*([\w.-]+)\s*\]/gm)].pop()?.[1];
  const [, dotted, assigned] = /^\s*(?:([\w-]+)\.)?(?:([\w-]+)\s*=)?/.exec(line) ?? [];
  const path = [header, dotted].filter((name) => name !== undefined);
  return { keys: keysOf(path.reduce<Key | undefined>((table, name) => keysOf(table).get(name), SCHEMA)), assigned };
}

function complete(document: TextDocument, position: Position): CompletionItem[] {
  const { keys, assigned } = context(document, position);
  const item = (label: string, kind: CompletionItemKind, word: RegExp, description?: string) =>
    Object.assign(new CompletionItem(label, kind), {
      range: document.getWordRangeAtPosition(position, word),
      documentation: description && new MarkdownString(description),
    });
  if (assigned === undefined) {
    return [...keys].map(([name, key]) => item(name, CompletionItemKind.Property, WORD, key.description));
  }
  const key = keys.get(assigned);
  const values = key?.type === "boolean" ? [true, false] : ((key?.items ?? key)?.enum ?? []);
  return values.map((value) => item(JSON.stringify(value), CompletionItemKind.Value, /"[\w-]*"?|\w+/));
}

function describe(document: TextDocument, position: Position): Hover | undefined {
  const range = document.getWordRangeAtPosition(position, WORD);
  const { keys, assigned } = context(document, position);
  const description = range && keys.get(assigned ?? document.getText(range))?.description;
  return description ? new Hover(new MarkdownString(description), range) : undefined;
}
