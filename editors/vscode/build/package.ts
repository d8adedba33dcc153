/**
 * Assembles the extension in `dist/`, and packs it as a VSIX for one platform.
 *
 *     npm run package -- [--server PROGRAM] [--target linux-x64] [--out FILE]
 */

import { chmodSync, cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { createVSIX } from "@vscode/vsce";
import { buildSync } from "esbuild";

import manifest from "../package.json";
import { SETTINGS } from "./configuration";
import { LANGUAGES } from "./grammar";
import { INJECTIONS } from "./injections";

const { values } = parseArgs({
  options: {
    server: { type: "string" },
    target: { type: "string", default: `${process.platform}-${process.arch}` },
    out: { type: "string", default: "shaderd.vsix" },
  },
});
const program = values.target.startsWith("win32") ? "shaderd.exe" : "shaderd";
const read = (path: string) => readFileSync(path, "utf8");

function write(path: string, contents: string | object): void {
  mkdirSync(dirname(join("dist", path)), { recursive: true });
  writeFileSync(join("dist", path), typeof contents === "string" ? contents : JSON.stringify(contents, null, 2));
}

rmSync("dist", { recursive: true, force: true });
cpSync(values.server ?? `../../target/release/${program}`, `dist/server/${program}`, { dereference: true });
chmodSync(`dist/server/${program}`, 0o755);
for (const file of ["README.md", "language-configuration.json", "shaderd.schema.json"]) write(file, read(file));
for (const grammar of [...LANGUAGES, ...INJECTIONS]) write(`grammars/${grammar.scopeName}.json`, grammar);

Object.assign(manifest.contributes.configuration.properties, SETTINGS);
const version = /^version = "(.*)"/m.exec(read("../../Cargo.toml"))?.[1];
write("package.json", { ...manifest, version, files: ["**"], scripts: {}, dependencies: {}, devDependencies: {} });

const { metafile } = buildSync({
  entryPoints: ["src/extension.ts"],
  outfile: "dist/extension.js",
  bundle: true,
  minify: true,
  metafile: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
});

const bundled = Object.keys(metafile.inputs).flatMap((path) => /^.*node_modules\/[^/]+/.exec(path) ?? []);
const notices = [...new Set(bundled)].map((folder) => {
  const licence = readdirSync(folder).filter((name) => /^licen[sc]e/i.test(name));
  return [basename(folder), ...licence.map((name) => read(join(folder, name)))].join("\n\n");
});
write("LICENSE.txt", [read("../../LICENSE-MIT"), read("../../LICENSE-APACHE")].join("\n\n"));
write("ThirdPartyNotices.txt", notices.join("\n\n"));

void createVSIX({
  cwd: resolve("dist"),
  packagePath: resolve(values.out),
  target: values.target,
  dependencies: false,
  allowMissingRepository: true,
});
