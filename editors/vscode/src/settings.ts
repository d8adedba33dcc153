/** The editor's settings, as the server should see them. */

import { workspace } from "vscode";

import { keysOf, SCHEMA } from "./schema";

export const SECTION = "shaderd";
export const SERVER_PATH = `${SECTION}.server.path`;

/** Only what the user has set. A default would win over `shaderd.toml`. */
export function chosenSettings(): Record<string, unknown> {
  const configuration = workspace.getConfiguration(SECTION);
  const chosen = [...keysOf(SCHEMA).keys()].map((key): [string, unknown] => {
    const { globalValue, workspaceValue } = configuration.inspect(key) ?? {};
    return [key, merge(globalValue, workspaceValue) ?? null];
  });
  return Object.fromEntries(chosen);
}

/** As VS Code does it: tables entry by entry, and anything else whole. */
function merge(user: unknown, project: unknown): unknown {
  if (isTable(user) && isTable(project)) return { ...user, ...project };
  return project === undefined ? user : project;
}

function isTable(value: unknown): value is object {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
