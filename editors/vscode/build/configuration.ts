/** The extension's settings, derived from the schema of `shaderd.toml`. */

import { type Key, keysOf, SCHEMA } from "../src/schema";

const UNSET = "If this is not set, `shaderd.toml` decides.";

function settings(name: string, { description = "", ...key }: Key): [string, object][] {
  // The settings editor has a control for a key of a table only if that is a setting of its own.
  if (key.properties) return [...keysOf(key)].flatMap(([inner, it]) => settings(`${name}.${inner}`, it));
  // Else the drop-down list would show a choice that nobody made.
  const unset = key.enum &&
    key.default === undefined && { type: [key.type, "null"], enum: [null, ...key.enum], default: null };
  return [[name, { ...key, ...unset, markdownDescription: `${description}\n\n${UNSET}` }]];
}

export const SETTINGS = Object.fromEntries(settings("shaderd", SCHEMA));
