#!/usr/bin/env python3
"""The server's peak memory along a run of edits, none of which repeats an earlier text."""

import argparse
import tempfile
from pathlib import Path

from measure import Server
from shapes import repeated

STEPS = 5
# Of the peak after the first step, by which the server has made its project afresh several times.
MOST = 1.2

NESTED = f"""struct Inner {{ edited$i: f32, {repeated(29, "member$j: vec4f", ", ")} }}
struct Middle {{ one: Inner, many: array<Inner, 4> }}
struct Outer {{ middle: Middle, grid: array<array<Middle, 2>, 2> }}
fn first(outer: ptr<function, Outer>) -> vec4f {{ return outer.grid[0][1].many[2].member1; }}"""

# The file's name, and its text after edit `$i`.
EDITS = {
    "body": ("main.wgsl", "fn f() { let local$i = $i.5; _ = local$i; }"),
    "unknown names": ("main.wgsl", "fn f() { _ = missing$i; }"),
    "declarations": ("main.wgsl", "const C$i = $i; fn f$i() { _ = C$i; }"),
    "structures": ("main.wgsl", NESTED),
    "arrays": ("main.wgsl", "override N = 1$i; var<workgroup> a: array<array<f32, 1$i>, N>;"),
    "flags": ("main.wesl", "fn f() { @if(FLAG$i) _ = 1; }"),
    "imports": ("main.wesl", "import super::module$i::x; const C = x;"),
    "hosts": ("main.ts", "wgsl`fn f$i() { _ = missing$i; }`"),
}


def peaks(shaderd: str, name: str, text: str, edits: int) -> list[float]:
    """After each step, in megabytes."""
    found = []
    with tempfile.TemporaryDirectory() as root, Server(shaderd, Path(root)) as server:
        uri = server.open(Path(root, name), "")
        for step in range(STEPS):
            for edit in range(edits * step // STEPS, edits * (step + 1) // STEPS):
                server.replace(uri, text.replace("$i", str(edit)))
                server.diagnostics(uri)
            found.append(server.peak_memory_mb())
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shaderd")
    parser.add_argument("--edits", type=int, default=100_000)
    parser.add_argument("--kind", action="append", choices=EDITS)
    arguments = parser.parse_args()
    for kind in arguments.kind or EDITS:
        found = peaks(arguments.shaderd, *EDITS[kind], arguments.edits)
        print(f"{kind:16}", *(f"{peak:7.1f}" for peak in found), "grows" * (found[-1] > MOST * found[0]), flush=True)


if __name__ == "__main__":
    main()
