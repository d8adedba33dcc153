"""Times every request of a language server, and every subcommand, on one shader."""

import ctypes
import os
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

TOOLS = Path(__file__).resolve().parents[2] / "shared" / "tools"
sys.path.insert(0, str(TOOLS))
from lsp import Server, ServerGone, errors, width  # noqa: E402

# Milliseconds, or megabytes, by the name of the work.
Figures = dict[str, float]
MEMORY = "peak memory, MB"

HEADER = re.compile(r"((?:@.*\s)?fn\s+)\w.*\{\s*$")
STATEMENT = " let probe = max(vec3f(1.0, 2.0, 3.0).x, 0.5);"
DECLARATION = " const PROBE = vec2(1.5, 2.0) * 2.0;"
# These are all that the peers are compared on.
CORE_REQUESTS = ["completion", "hover", "definition", "inlayHint"]
SUBCOMMANDS = [
    "check --target none",
    "check",
    "eval 1+1 --in",
    "fmt --check",
    "reflect",
    "optimize",
    "compile --to wgsl",
    "compile --to spirv",
]


class Typist:
    """Asks each request after an edit, so that no answer comes from a warm cache."""

    def __init__(self, server: Server, path: Path, counts_cpu: bool):
        self.server, self.counts_cpu = server, counts_cpu
        self.times: dict[str, list[float]] = {}
        self.uri = server.open(path, path.read_text())

    def now(self) -> float:
        if not self.counts_cpu:
            return time.perf_counter()
        clock = ctypes.c_int()
        ctypes.CDLL(None).clock_getcpuclockid(self.server.process.pid, ctypes.byref(clock))
        return time.clock_gettime(clock.value)

    def note(self, name: str, start: float) -> None:
        end = self.now() if self.counts_cpu else self.server.received_at
        self.times.setdefault(name, []).append(1000 * (end - start))

    def diagnose(self) -> list[dict]:
        return errors(self.server.diagnostics(self.uri))

    def type(self, name: str, line: int, text: str, keys: int) -> None:
        """Only the last `keys` characters are timed. The one before the last leaves a syntax error."""
        self.server.append(self.uri, line, text[:-keys])
        self.diagnose()
        counts = []
        for character in text[-keys:]:
            start = self.now()
            self.server.append(self.uri, line, character)
            counts.append(len(self.diagnose()))
            self.note(name, start)
        if counts[-1] >= counts[-2]:
            print(f"{self.server.process.args[0]}: the diagnostics do not follow the text", file=sys.stderr)

    def ask(self, line: int, method: str, params: dict, repeats: int) -> object:
        """A request that gets no answer has no time."""
        name = method.removeprefix("textDocument/")
        for _ in range(repeats):
            start = self.now()
            self.server.append(self.uri, line, " ")
            answer = self.server.request(method, {"textDocument": {"uri": self.uri}, **params})
            if self.server.last_error or (not answer and name in CORE_REQUESTS):
                return None
            self.note(name, start)
        return answer


def at(line: int, character: int) -> dict:
    return {"line": line, "character": character}


def requests(
    command: str, path: Path, root: Path, *, is_peer: bool = False, counts_cpu: bool = False, user: type[Typist] = Typist
) -> Figures:
    """The median of each. The edits are made in the middle function whose header is a line of its own."""
    lines = path.read_text().split("\n")
    headers = [number for number, line in enumerate(lines) if HEADER.match(line) and "//" not in line]
    line = headers[len(headers) // 2]
    keys, repeats = (4, 3) if counts_cpu else (len(DECLARATION) - 1, 5)
    start = 0 if counts_cpu else time.perf_counter()
    with Server(command, root, timeout=120) as server:
        typist = user(server, path, counts_cpu)
        typist.diagnose()
        typist.note("start to diagnostics", start)
        typist.type("keystroke at module level", lines.index("}", line), DECLARATION, keys)
        typist.type("keystroke in a body", line, STATEMENT, keys)
        server.append(typist.uri, line, " let copy = probe;")

        end = width(server.texts[typist.uri][line])
        local, argument = {"position": at(line, end - 3)}, {"position": at(line, end - 22)}
        function = {"position": at(line, width(HEADER.match(lines[line])[1]))}
        screen = {"range": {"start": at(max(0, line - 30), 0), "end": at(min(len(lines) - 1, line + 30), 0)}}
        selection = {"range": {"start": at(line, end - 51), "end": at(line, end - 31)}}
        layout = {"options": {"tabSize": 4, "insertSpaces": True}}

        def ask(method: str, params: dict) -> object:
            return typist.ask(line, method, params, repeats)

        def ask_document(name: str, params: dict) -> object:
            return ask(f"textDocument/{name}", params)

        completions, *_ = [ask_document(name, screen if name == "inlayHint" else local) for name in CORE_REQUESTS]
        memory = server.peak_memory_mb()
        if not is_peer:
            for name, params in {
                "codeAction": {**selection, "context": {"diagnostics": []}},
                "codeLens": {},
                "colorPresentation": {**selection, "color": {"red": 1, "green": 0, "blue": 0, "alpha": 1}},
                "documentColor": {},
                "documentHighlight": function,
                "documentLink": {},
                "documentSymbol": {},
                "foldingRange": {},
                "formatting": layout,
                "prepareRename": function,
                "rangeFormatting": {**screen, **layout},
                "references": {**function, "context": {"includeDeclaration": True}},
                "rename": {**function, "newName": "renamed"},
                "selectionRange": {"positions": [local["position"]]},
                "semanticTokens/range": screen,
                "signatureHelp": argument,
                "typeDefinition": local,
            }.items():
                ask_document(name, params)
            tokens = ask_document("semanticTokens/full", {})
            typist.ask(line, "textDocument/semanticTokens/full/delta", {"previousResultId": tokens["resultId"]}, 1)
            for item in ask_document("prepareCallHierarchy", function) or []:
                ask("callHierarchy/incomingCalls", {"item": item})
                ask("callHierarchy/outgoingCalls", {"item": item})
            for item in (completions["items"] if isinstance(completions, dict) else completions or [])[:1]:
                ask("completionItem/resolve", item)
            ask("workspace/symbol", {"query": "main"})
            ask("workspace/willRenameFiles", {"files": [{"oldUri": typist.uri, "newUri": typist.uri + ".wgsl"}]})
            typist.ask(line, "workspace/diagnostic", {"previousResultIds": []}, 1)
            typist.ask(line, "shaderd/compile", {"target": "spvasm"}, 1)
    return {name: statistics.median(times) for name, times in typist.times.items()} | {MEMORY: memory}


class Run(NamedTuple):
    milliseconds: float
    cpu_milliseconds: float


def run(*command: str | Path) -> Run:
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    elapsed = time.perf_counter() - start
    if os.waitstatus_to_exitcode(status) not in (0, 1, 2):
        sys.exit(f"this crashed: {command}")
    return Run(1000 * elapsed, 1000 * (usage.ru_utime + usage.ru_stime))


def peak_megabytes(*command: str | Path) -> float:
    """By GNU time, since a child of this process starts with this process's peak."""
    done = subprocess.run(["time", "--format=%M", *command], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    return int(done.stderr.split()[-1]) / 1024


def best(rounds: Iterable[Figures]) -> Figures:
    least: Figures = {}
    for figures in rounds:
        least |= {name: min(value, least.get(name, value)) for name, value in figures.items()}
    return least
