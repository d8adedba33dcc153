#!/usr/bin/env python3
"""transform.py optimize SHADERD TINT CORPUS EVERY VALIDATION.jsonl.gz
transform.py refactor SHADERD TINT CORPUS EVERY

Tint must accept what `optimize` writes for the plain shaders, vello's linked ones and the valid conformance cases, and
the result of each refactoring that is offered in the five largest of the first two. Of the conformance cases, and of
the places to ask for refactorings, only one in EVERY is taken: 1 is the full check.
"""

import bisect
import collections
import gzip
import itertools
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "shared" / "tools"))
from lsp import Server, width

check, shaderd, tint, corpus, every = *sys.argv[1:4], Path(sys.argv[4]), int(sys.argv[5])
problems = []


def linked_vello() -> dict[str, str]:
    entries = sorted(corpus.glob("vello/*/shader/*.wgsl"))
    flags = {"fine": ["-Dmsaa", "-Dmsaa8"]}
    command = lambda path: [shaderd, "compile", path, "--to", "wgsl", *flags.get(path.stem, [])]
    return {f"vello's {path.name}": subprocess.check_output(command(path), encoding="utf-8") for path in entries}


def plain() -> dict[str, str]:
    return {path.name: path.read_text(encoding="utf-8") for path in sorted(corpus.glob("plain/*.wgsl"))}


def judge(results: dict[str, str]) -> None:
    """`results` says where each text came from."""
    # Tint reads all its input into one string, which cannot be longer than 512 MiB.
    codes, batch = list(results), 2000
    for some in (codes[start : start + batch] for start in range(0, len(codes), batch)):
        lines = "".join(json.dumps({"code": code}) + "\n" for code in some)
        verdicts = subprocess.check_output([tint, "--label"], input=lines, encoding="utf-8").rstrip("\n").split("\n")
        for code, verdict in zip(some, map(json.loads, verdicts), strict=True):
            if not verdict["valid"]:
                problems.append(f"{results[code]}: {verdict['message']}")


def optimize(scratch: Path) -> None:
    with gzip.open(sys.argv[6], "rt", encoding="utf-8") as lines:
        cases = [(f"case {number}", case) for number, case in enumerate(map(json.loads, lines), 1) if case["valid"]]
    shaders = plain() | linked_vello() | {name: case["code"] for name, case in cases[::every]}
    results, path = {}, scratch / "shader.wgsl"
    for name, text in shaders.items():
        path.write_bytes(text.encode())
        for options in [], ["--minify"]:
            run = subprocess.run([shaderd, "optimize", path, *options], capture_output=True, timeout=60)
            if run.returncode == 0:
                results[run.stdout.decode()] = " ".join([name, *options])
            else:
                problems.append(f"{name} is refused: {run.stderr.decode()[:400]}")
    judge(results)
    print(f"{len(shaders)} shaders optimized with and without --minify, into {len(results)} different texts")


class Editor:
    """One open document."""

    def __init__(self, path: Path, text: str):
        assert width(text) == len(text), "columns are taken for offsets"
        self.server, self.text = Server(shaderd, path.parent), text
        self.document = {"uri": self.server.open(path, text)}
        self.lines = [0, *(found.end() for found in re.finditer("\n", text))]

    def position(self, offset: int) -> dict:
        line = bisect.bisect(self.lines, offset) - 1
        return {"line": line, "character": offset - self.lines[line]}

    def span(self, range: dict) -> tuple[int, ...]:
        return tuple(self.lines[range[end]["line"]] + range[end]["character"] for end in ("start", "end"))

    def places(self) -> list[tuple[int, int]]:
        """A cursor at each token, each node of the syntax, and each run of statements in a block."""
        starts = [token.start() for token in re.finditer(r"//.*|\w+|\S", self.text)]
        places, blocks = {(start, start) for start in starts}, collections.defaultdict(set)
        asked = {"textDocument": self.document, "positions": list(map(self.position, starts))}
        for node in self.server.request("textDocument/selectionRange", asked):
            while "parent" in node:
                (start, end), node = self.span(node["range"]), node["parent"]
                places.add((start, end))
                if self.text[end - 1] in ";}" and "parent" in node:
                    blocks[self.span(node["range"])].add((start, end))
        runs = (pair for statements in blocks.values() for pair in itertools.combinations(sorted(statements), 2))
        return sorted(places | {(first[0], last[1]) for first, last in runs})

    def refactorings(self, start: int, end: int):
        range, context = {"start": self.position(start), "end": self.position(end)}, {"diagnostics": [], "only": ["refactor"]}
        asked = {"textDocument": self.document, "range": range, "context": context}
        for action in self.server.request("textDocument/codeAction", asked):
            text = self.text
            for edit in reversed(action["edit"]["changes"][self.document["uri"]]):
                first, last = self.span(edit["range"])
                text = text[:first] + edit["newText"] + text[last:]
            yield action["title"], text


def refactor(scratch: Path) -> None:
    largest = lambda shaders: sorted(shaders.items(), key=lambda shader: -len(shader[1]))[:5]
    for name, text in largest(plain()) + largest(linked_vello()):
        editor, results = Editor(scratch / "shader.wgsl", text), {}
        places = editor.places()[::every]
        for start, end in places:
            for title, result in editor.refactorings(start, end):
                results[result] = f"{name}, line {editor.position(start)['line'] + 1}: {title}"
        editor.server.stop()
        judge(results) if results else problems.append(f"{name}: nothing is offered")
        print(f"{name}: {len(results)} different results at {len(places)} places", flush=True)


with tempfile.TemporaryDirectory() as scratch:
    {"optimize": optimize, "refactor": refactor}[check](Path(scratch))
sys.exit("\n".join(problems) or None)
