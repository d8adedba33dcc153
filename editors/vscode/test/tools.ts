/** The programs that the tests need on `PATH`. */

import { execFileSync } from "node:child_process";

export function which(program: string): string {
  return execFileSync("which", [program], { encoding: "utf8" }).trim();
}

export const CODE_SERVER = which("code-server");
