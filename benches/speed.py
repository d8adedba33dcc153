#!/usr/bin/env python3
"""Milliseconds for each request and subcommand, and in brackets how many times longer the faster peer takes."""

import argparse
import tempfile
from pathlib import Path

from measure import MEMORY, SUBCOMMANDS, Figures, best, requests, run
from shapes import GROWING, MEDIUM, corpus, grown, written

# glasgow makes too few checks for these to compare.
AGAINST_WGSL_ANALYZER = ["start to diagnostics", MEMORY]
PARTS = ["vello*", "naga_oil*", "egui*"]
BATCH = "check --target none"
# On more bytes than this the peers take minutes.
LARGEST_FOR_SERVERS = 1 << 20


def inputs(scratch: Path) -> dict[str, tuple[Path, Path]]:
    """Each shader, with the folder that the editor opens."""
    plain = corpus() / "plain"
    texts = {
        "small": max(plain.glob("egui*-egui.wgsl")).read_text(),
        "medium": max(plain.glob(MEDIUM)).read_text(),
        "large": grown(10_000, *PARTS),
        "100,000 lines": grown(100_000, *PARTS),
        "one function": GROWING["statements"](5000)["main.wgsl"],
    }
    lone = {name: written({"main.wgsl": text}, scratch / name) for name, text in texts.items()}
    bevy = corpus() / "bevy-0.20"
    in_bevy = max(bevy.rglob("pbr_functions.wesl"))
    return {name: (path, path.parent) for name, path in lone.items()} | {"Bevy": (in_bevy, bevy)}


def against_naga(shaderd: str, naga: str | None, paths: list[Path], rounds: int) -> tuple[Figures, Figures]:
    commands = [[shaderd, *BATCH.split(), *paths]] + ([[naga, "--bulk-validate", *paths]] if naga else [])
    times = [[run(*command).milliseconds for command in commands] for _ in range(5 * rounds)]
    ours, *peers = ({BATCH: min(column)} for column in zip(*times))
    return ours, best(peers)


def column(arguments: argparse.Namespace, path: Path, root: Path) -> tuple[Figures, Figures]:
    """Our figures and the peers'. The peers do not follow Bevy's imports, so they get lone files only."""
    is_lone, rounds = path.parent == root, arguments.rounds
    names = ["wgsl_analyzer", "glasgow"] if is_lone and path.stat().st_size < LARGEST_FOR_SERVERS else []
    peers = {name: command for name in names if (command := vars(arguments)[name])}
    ours, theirs = [], []
    for _ in range(rounds):
        ours.append(requests(arguments.shaderd, path, root))
        ours.append({words: run(arguments.shaderd, *words.split(), path).milliseconds for words in SUBCOMMANDS})
        for peer, command in peers.items():
            found = requests(command, path, root, is_peer=True)
            theirs.append({name: found[name] for name in found if peer != "glasgow" or name not in AGAINST_WGSL_ANALYZER})
    our_batch, their_batch = against_naga(arguments.shaderd, arguments.naga if is_lone else None, [path], rounds)
    return best(ours) | our_batch, best(theirs) | their_batch


def cell(name: str, ours: Figures, theirs: Figures) -> str:
    if name not in ours:
        return ""
    figure = f"{ours[name]:.2f}" if ours[name] < 10 else f"{ours[name]:,.0f}"
    return f"{figure} ({theirs[name] / ours[name]:.1f}x)" if name in theirs else figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shaderd")
    for peer in ("wgsl-analyzer", "glasgow", "naga"):
        parser.add_argument(f"--{peer}", metavar="PATH")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--file", action="append", type=Path, help="time this shader instead of the usual ones")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        given = {path.name: (path, path.parent) for path in map(Path.resolve, arguments.file or [])}
        shaders = given or inputs(Path(scratch))
        columns = {name: column(arguments, *shader) for name, shader in shaders.items()}
    if not given:
        plain = sorted((corpus() / "plain").iterdir())
        columns["`plain/`"] = against_naga(arguments.shaderd, arguments.naga, plain, arguments.rounds)
    print("| |", " | ".join(columns), "|\n" + "|---" * (len(columns) + 1) + "|")
    for name in best(ours for ours, _ in columns.values()):
        print(f"| {name} |", " | ".join(cell(name, *figures) for figures in columns.values()), "|")


if __name__ == "__main__":
    main()
