/** Runs our grammars beside VS Code's own, in the engine that VS Code uses. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { createOnigScanner, createOnigString, loadWASM } from "vscode-oniguruma";
import { INITIAL, parseRawGrammar, Registry } from "vscode-textmate";

import { CODE_SERVER } from "./tools";

interface Manifest {
  contributes?: { grammars?: { scopeName: string; path: string; injectTo?: string[] }[] };
}

const BUILT_IN = join(CODE_SERVER, "../../share/code-server/lib/vscode/extensions");
const HOSTS = ["javascript", "typescript-basics", "html", "rust", "markdown-basics"];
const grammars = ["dist", ...HOSTS.map((name) => join(BUILT_IN, name))].flatMap((folder) => {
  const { contributes } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8")) as Manifest;
  return contributes?.grammars?.map((grammar) => ({ ...grammar, path: join(folder, grammar.path) })) ?? [];
});

const engine = loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));
const registry = new Registry({
  onigLib: engine.then(() => ({ createOnigScanner, createOnigString })),
  loadGrammar(scope) {
    const path = grammars.find(({ scopeName }) => scopeName === scope)?.path;
    return Promise.resolve(path ? parseRawGrammar(readFileSync(path, "utf8"), path) : null);
  },
  getInjections: (scope) => grammars.filter(({ injectTo }) => injectTo?.includes(scope)).map((it) => it.scopeName),
});

async function tokens(scope: string, text: string): Promise<{ text: string; scopes: string[] }[]> {
  const grammar = await registry.loadGrammar(scope);
  assert.ok(grammar);
  let stack = INITIAL;
  return text.split("\n").flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, stack);
    stack = ruleStack;
    return tokens.map(({ startIndex, endIndex, scopes }) => ({
      text: line.slice(startIndex, endIndex).trim(),
      scopes,
    }));
  });
}

/** A source, one of its tokens, and the start of that token's scope. */
const SCOPES = [
  ["fn größe() {}", "größe", "entity.name.function"],
  ["var<storage, read_write> a: array<vec4f>;", "read_write", "storage.modifier"],
  ["var a: texture_depth_2d_array;", "texture_depth_2d_array", "support.type"],
  ["let texture_size = 1;", "texture_size", "variable"],
  ["let a = b.uniform;", "uniform", "variable.other.property"],
  ["let a = 0x1.8p-2f;", "0x1.8p-2f", "constant.numeric"],
  ["let a = .5e+3h;", ".5e+3h", "constant.numeric"],
  ["let a = 1.;", "1.", "constant.numeric"],
  ["@workgroup_size(8)", "@workgroup_size", "entity.name.function.decorator"],
  ["/* a /* b */\nstill */ fn", "still", "comment.block"],
  ["/* a /* b */\nstill */ fn", "fn", "storage.type"],
  ["import package::sky::{sun as star};", "sky", "entity.name.namespace"],
  ["import package::sky::{sun as star};", "as", "keyword.control.import"],
  ["  #else ifdef HDR", "#else ifdef", "keyword.control.directive"],
  ["#define_import_path a::b", "#define_import_path", "keyword.control.directive"],
  ["#import <./a.wgsl>", "<./a.wgsl>", "string"],
  ["const A = #{TAPS}u;", "#{TAPS}", "constant.other.placeholder"],
] as const;

for (const [source, text, scope] of SCOPES) {
  test(`${text} is ${scope}`, async () => {
    const found = (await tokens("source.wesl", source)).find((token) => token.text === text);
    assert.ok(found?.scopes.at(-1)?.startsWith(scope), JSON.stringify(found));
  });
}

/** In each, `shade` is in a shader, and `host` belongs to the host's code. */
const EMBEDDED = {
  "source.ts": [
    "const a = /* wgsl */ `fn shade() {}`; host();",
    "export const a = /* wgsl */ `\nstruct shade { b: f32 }\n`;\nhost();",
    "const a = /* WGSL */\n  `\nfn shade() {}\n`;\nhost();",
    "f({\n  // wgsl\n  code: `host`, b: wgsl`shade` });\nhost();",
    "const a =\n  // wgsl\n  String.raw`shade // unfinished`; host();",
    "const a = wgsl`shade /* ${host} \\` unfinished`; host();",
    "const a = wgsl`${host({ b: `}` })} shade`;",
  ],
  "source.js": ["f(/*wgsl*/`shade`, host);"],
  "source.js.jsx": ["<a b={/* wgsl */ `shade`} c={host} />"],
  "source.tsx": ["<a b={/* wgsl */ `shade`} c={host} />"],
  "source.rust": [
    'let a = /* wgsl */ r#"\n#include "a"\nshade // "b"#; host();',
    'let a = /* wgsl */ &format!(\n"shade \\" // {}", host);',
    'let a =\n// wgsl\nr"shade /* \\"; host();',
  ],
  "text.html.derivative": [
    '<script id="a" type="text/wgsl">shade // a</script><script>host()</script>',
    '<script type="x-shader/wgsl"\n>\nshade /*\n</script><script>\nhost(/* wgsl */ `shade`)</script>',
  ],
  "text.html.markdown": ["```wgsl\nshade /*\n```\nhost"],
};

for (const [scope, sources] of Object.entries(EMBEDDED)) {
  for (const source of sources) {
    test(`${scope}: ${JSON.stringify(source)}`, async () => {
      const all = await tokens(scope, source);
      const inShader = (name: string) =>
        all.filter(({ text }) => text === name).map(({ scopes }) => scopes.at(-1)?.endsWith(".wgsl"));
      assert.deepEqual(new Set(inShader("shade")), new Set([true]));
      assert.deepEqual(new Set(inShader("host")), new Set([false]));
    });
  }
}
