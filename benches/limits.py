#!/usr/bin/env python3
"""Gives extreme inputs to each subcommand and to the server, in 2 GiB. Each must end in a result or one refusal."""

import argparse
import json
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from measure import Server, ServerGone, errors
from shapes import Files, repeated, shader, written

SUBCOMMANDS = ["check --format json", "fmt --check", "reflect", "optimize", "compile --to spirv"]
# Only a hang reaches it.
PATIENCE = 120
DEEP, LONG, DOUBLINGS = 100_000, 50_000, 60


def chain(link: str, end: str, use: str, length: int = LONG) -> Files:
    return shader(above=repeated(length, link) + end.replace("$n", str(length)) + "\n", body=use + "\n")


def doubling(start: str, step: str, use: str) -> Files:
    return shader(above=f"{start}\n{repeated(DOUBLINGS, step)}", body=use.replace("$n", str(DOUBLINGS)) + "\n")


def doubling_includes(innermost: str, main: Files) -> Files:
    parts = {f"part{i}.wgsl": f'#include "part{i + 1}.wgsl"\n' * 2 for i in range(DOUBLINGS)}
    return main | parts | {f"part{DOUBLINGS}.wgsl": innermost}


CONSTANT, ALIAS = "const c$i = c$j + 1;", "alias t$i = t$j;"
FUNCTION = "fn go$i(x: f32) -> f32 { return go$j(x) + 1; }"
INCLUDE = '#include "part0.wgsl"\n'

EXTREME: dict[str, Callable[[], Files]] = {
    "nested parentheses": lambda: shader(body=f"sum = {'(' * DEEP}x{')' * DEEP};"),
    "nested brackets": lambda: shader(body=f"sum = {'x[' * DEEP}0{']' * DEEP};"),
    "nested braces": lambda: shader(body="{" * DEEP + "}" * DEEP),
    "nested templates": lambda: shader(above=f"alias T = {'array<' * DEEP}f32{', 1>' * DEEP};\n"),
    "else ifs": lambda: shader(body="if x > 0 {}" + " else if x > 1 {}" * DEEP),
    "long sum": lambda: shader(body=f"sum = x{' + x' * DEEP};"),
    "unclosed comments": lambda: shader(body="/*" * DEEP),
    "huge literal": lambda: shader(body=f"sum = 1{'0' * DEEP}.0;"),
    "chain of constants": lambda: chain(CONSTANT, "const c$n = 1;", "sum += c0;"),
    "chain of aliases": lambda: chain(ALIAS, "alias t$n = f32;", "sum += t0();"),
    "chain of functions": lambda: chain(FUNCTION, "fn go$n(x: f32) -> f32 { return x; }", "sum += go0(x);"),
    "cycle of constants": lambda: chain(CONSTANT, "const c$n = c0;", "sum += c0;"),
    "cycle of aliases": lambda: chain(ALIAS, "alias t$n = t0;", "sum += t0();"),
    "cycle of functions": lambda: chain(FUNCTION, "fn go$n(x: f32) -> f32 { return go0(x); }", "sum += go0(x);"),
    "cycle of structures": lambda: chain("struct S$i { a: S$j }", "struct S$n { a: S0 }", "_ = S0();"),
    "entry points over a chain": lambda: chain(
        "@fragment fn entry$i() { go0(); } fn go$i() { go$j(); }", "fn go$n() { discard; }", ""
    ),
    "entry points with 200 bindings": lambda: chain(
        "@fragment fn entry$i() { go$i(); } fn go$i() { go$j(); }",
        repeated(200, "@group(0) @binding($i) var s$i: sampler;") + f"fn go$n() {{ {repeated(200, '_ = s$i;')} }}",
        "",
        LONG // 10,
    ),
    "chain of pointers": lambda: chain(
        "var<private> v$i: f32; fn go$i(p: ptr<private, f32>) { *p = 1; go$j(&v$i); }",
        "fn go$n(p: ptr<private, f32>) {}",
        "",
    ),
    "nested includes": lambda: shader(above=INCLUDE)
    | {f"part{i}.wgsl": f'#include "part{i + 1}.wgsl"\n' * (i < 5000) + f"fn go{i}() {{}}" for i in range(5001)},
    "a billion zeros": lambda: shader(above="const ZEROS = array<f32, 1000000000>();\n", body="sum += ZEROS[i32(x)];"),
    "doubling constants": lambda: doubling("const c0 = array(1, 1);", "const c$j = array(c$i, c$i);", "_ = c$n;"),
    "doubling structures": lambda: doubling("struct S0 { a: f32 }", "struct S$j { a: S$i, b: S$i }", "_ = S$n();"),
    "doubling calls": lambda: doubling(
        "fn go0() -> f32 { return 1; }", "fn go$j() -> f32 { return go$i() + go$i(); }", "sum += go$n();"
    ),
    "doubling macros": lambda: doubling("#define M0 x", "#define M$j M$i + M$i", "sum += M$n;"),
    "doubling includes": lambda: doubling_includes("const ONE = 1;\n", shader(above=INCLUDE)),
    "doubling includes in a body": lambda: doubling_includes("sum += 1;\n", shader(body=INCLUDE)),
    "100 MB": lambda: shader(body="sum += x;\n" * 10_000_000),
    "binary": lambda: {"main.wgsl": random.Random(1).randbytes(1 << 20).decode(errors="surrogateescape")},
}


def command_fault(command: list[str]) -> str | None:
    try:
        done = subprocess.run(command, capture_output=True, timeout=PATIENCE)
    except subprocess.TimeoutExpired:
        return "it hangs"
    if done.returncode not in (0, 1, 2):
        return f"it ends with {done.returncode}: {done.stderr[:200]!r}"
    if "json" in command:
        count = sum(found["severity"] == "error" for found in json.loads(done.stdout))
        return f"it gives {count} errors" if count > 1 else None
    return None


def server_fault(shaderd: str, path: Path) -> str | None:
    try:
        with Server(shaderd, path.parent, timeout=PATIENCE) as server:
            uri = server.open(path, path.read_text(errors="replace"))
            count = len(errors(server.diagnostics(uri)))
            screen = {"start": {"line": 0, "character": 0}, "end": {"line": 70, "character": 0}}
            for method in ("inlayHint", "semanticTokens/full", "documentSymbol", "foldingRange"):
                server.request(f"textDocument/{method}", {"textDocument": {"uri": uri}, "range": screen})
                if server.last_error:
                    return f"{method} fails: {server.last_error}"
            return f"it gives {count} errors" if count > 1 else None
    except ServerGone as gone:
        return str(gone)


def faults_of(shaderd: str, shape: str) -> list[str]:
    """Prints the shape's row of the table."""
    faults, seconds = [], []
    with tempfile.TemporaryDirectory() as scratch:
        path = written(EXTREME[shape](), Path(scratch, "project"))
        for words in [*SUBCOMMANDS, None]:
            start = time.perf_counter()
            fault = command_fault([shaderd, *words.split(), str(path)]) if words else server_fault(shaderd, path)
            seconds.append(time.perf_counter() - start)
            faults += [f"{shape}, {words or 'server'}: {fault}"] * bool(fault)
    print(f"{shape:28}", *(f"{it:8.2f}" for it in seconds), flush=True)
    return faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shaderd")
    parser.add_argument("--shape", action="append", choices=EXTREME)
    arguments = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
    print(f"{'Seconds':28}", *(f"{words.split()[0]:>8}" for words in [*SUBCOMMANDS, "server"]), flush=True)
    with ProcessPoolExecutor(2) as pool:
        faults = pool.map(partial(faults_of, arguments.shaderd), arguments.shape or EXTREME)
        sys.exit("\n".join(sum(faults, [])) or None)


if __name__ == "__main__":
    main()
