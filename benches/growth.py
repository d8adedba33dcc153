#!/usr/bin/env python3
"""How many times more CPU time and memory each request and subcommand takes for ten times the input."""

import argparse
import tempfile
from pathlib import Path

from measure import SUBCOMMANDS, Figures, best, peak_megabytes, requests, run
from shapes import GROWING, written

MOST = 12
# Below this many milliseconds a ratio is noise.
FLOOR = 1


def figures(shaderd: str, path: Path) -> Figures:
    found = requests(shaderd, path, path.parent, counts_cpu=True)
    commands = {words: [*words.split(), path] for words in SUBCOMMANDS}
    commands |= {f"{words} FOLDER": [*words.split(), path.parent] for words in ("check", "fmt --check")}
    for name, arguments in commands.items():
        found[name] = run(shaderd, *arguments).cpu_milliseconds
        found[f"{name}, MB"] = peak_megabytes(shaderd, *arguments)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shaderd")
    parser.add_argument("--lines", type=int, default=2000, help="the size of the smaller input")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--shape", action="append", choices=GROWING)
    arguments = parser.parse_args()
    for shape in arguments.shape or GROWING:
        with tempfile.TemporaryDirectory() as scratch:
            paths = [written(GROWING[shape](arguments.lines * scale), Path(scratch, str(scale))) for scale in (1, 10)]
            small, large = (best(figures(arguments.shaderd, path) for _ in range(arguments.rounds)) for path in paths)
        print(f"\nBy {shape}")
        for name in filter(small.__contains__, large):
            ratio = large[name] / max(small[name], FLOOR)
            print(f"{name:32}{small[name]:10.2f}{large[name]:10.2f}{ratio:7.1f}x", "too steep" * (ratio > MOST))


if __name__ == "__main__":
    main()
