/** Which program is the server, and whether it can run. */

import { execFile } from "node:child_process";
import { access, chmod, constants } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { workspace } from "vscode";
import type { Executable } from "vscode-languageclient/node";

import { SERVER_PATH } from "./settings";

/** Throws an error that tells the user what is wrong. */
export async function findProgram(extensionPath: string): Promise<Executable> {
  const chosen = workspace.getConfiguration().get<string | null>(SERVER_PATH);
  const bundled = join(extensionPath, "server", process.platform === "win32" ? "shaderd.exe" : "shaderd");
  const command = chosen ? chosen.replace(/^~(?=[/\\])/, homedir) : bundled;
  // Started in the workspace, a relative path or a bare name could mean one of its files.
  const options = { cwd: extensionPath };
  try {
    // An archive made on Windows has no executable bit.
    if (!chosen) await access(command, constants.X_OK).catch(() => chmod(command, 0o755));
    const { stdout } = await promisify(execFile)(command, ["--version"], { ...options, timeout: 30_000 });
    if (!stdout.startsWith("shaderd ")) throw new Error("it is another program");
  } catch (cause) {
    const origin = chosen ? `which ${SERVER_PATH} names` : "which comes with the extension";
    throw new Error(`${command}, ${origin}: ${reason(cause as Failure)}`, { cause });
  }
  return { command, args: ["lsp"], options };
}

type Failure = Error & { code?: string | number; killed?: boolean; stderr?: string };

function reason({ code, killed, stderr, message }: Failure): string {
  if (code === "ENOENT") return "there is no such program";
  if (code === "EACCES") return "it is not executable";
  if (killed) return "it does not answer";
  return stderr ? stderr.trim() : message;
}
