/** The schema of `shaderd.toml`, which also describes the editor's settings. */

import file from "../shaderd.schema.json";

export interface Key {
  description?: string;
  type?: string | string[];
  enum?: string[];
  default?: unknown;
  items?: Key;
  /** Only for a table whose keys are fixed. */
  properties?: Record<string, Key>;
  $ref?: string;
}

const definitions: Record<string, Key> = file.definitions;

export const SCHEMA: Key = file;

/** The keys of a table, with their references followed. */
export function keysOf(table: Key | undefined): Map<string, Key> {
  const keys = Object.entries(table?.properties ?? {});
  return new Map(
    keys.map(([name, { $ref, ...key }]) => [name, { ...definitions[$ref?.split("/").pop() ?? ""], ...key }]),
  );
}
