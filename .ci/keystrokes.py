#!/usr/bin/env python3
"""keystrokes.py SHADERD CORPUS KEYSTROKES [SEED]

Types published shaders of each dialect a character at a time, and deletes them again, for about KEYSTROKES a dialect.
After each keystroke it asks every request. None may fail, and no answer may lie outside the document.
"""

import random
import re
import sys
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "shared" / "tools"))
from lsp import CAPABILITIES, Server, width

# A folder of the corpus, its files, and what tells that one is in the dialect.
DIALECTS = {
    "plain": ("plain", "*.wgsl", r"\bfn "),
    "naga_oil": ("bevy-0.16", "*.wgsl", "#import"),
    "WESL": ("bevy-0.20", "*.wesl", "import "),
    "includes": ("lygia", "*.wgsl", "#include"),
    "JavaScript": ("luma", "*.ts", r"/\* wgsl \*/"),
    "Rust": ("iced", "*.rs", "ShaderSource::Wgsl"),
}
METHODS = """codeAction codeLens colorPresentation completion definition diagnostic documentColor documentHighlight
    documentLink documentSymbol foldingRange formatting hover inlayHint prepareCallHierarchy prepareRename
    rangeFormatting references rename selectionRange semanticTokens/full semanticTokens/full/delta semanticTokens/range
    signatureHelp typeDefinition""".split()
REFUSED = -32803
CAPABILITIES["textDocument"] |= {
    "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
    "completion": {"completionItem": {"snippetSupport": True, "resolveSupport": {"properties": ["documentation"]}}},
}


class LoggingServer(Server):
    """Keeps what it logs, which is only ever an internal error."""

    logged: str | None = None

    def receive(self) -> dict:
        message = super().receive()
        if message.get("method") == "window/logMessage":
            self.logged = message["params"]["message"]
        return message


def position(text: str, offset: int) -> dict:
    return {"line": text.count("\n", 0, offset), "character": width(text[text.rfind("\n", 0, offset) + 1 : offset])}


def places(value, uri: str):
    """The lines and columns in an answer, but for those in other files."""
    if isinstance(value, list):
        for item in value:
            yield from places(item, uri)
    elif not isinstance(value, dict) or value.get("uri", uri) != uri:
        return
    elif "character" in value or "endLine" in value:
        yield value.get("line", value.get("endLine")), value.get("character", 0)
    elif "data" in value and "label" not in value:
        line = column = 0
        for down, right, length, _, _ in zip(*[iter(value["data"])] * 5):
            line, column = line + down, right + (0 if down else column)
            yield line, column + length
    else:
        # The sites of an incoming call are in the caller's file.
        for key, item in value.items():
            if key == uri or not key.startswith("file:") and (key != "fromRanges" or "from" not in value):
                yield from places(item, uri)


def ask_all(server: LoggingServer, uri: str, text: str, cursor: int, rng: random.Random) -> int:
    lines, at = [width(line) for line in text.split("\n")], position(text, max(0, cursor - rng.choice([0, 0, 1, 5, 20])))
    params = {
        "textDocument": {"uri": uri},
        "position": at,
        "positions": [at],
        "range": {"start": rng.choice([at, {**at, "character": 0}, position(text, 0)]), "end": at},
        "context": {"diagnostics": [], "includeDeclaration": True, "triggerKind": 1, "isRetrigger": False},
        "options": {"tabSize": 4, "insertSpaces": True},
        "color": {"red": 0, "green": 0, "blue": 1, "alpha": 1},
        "newName": "fresh",
        "previousResultId": "",
    }
    requests = [(f"textDocument/{method}", params) for method in METHODS] + [("workspace/symbol", {"query": "main"})]
    for method, params in requests:
        result, error = server.request(method, params), server.last_error
        outside = [(line, column) for line, column in places(result, uri) if line >= len(lines) or column > lines[line]]
        if outside or server.logged or error and error["code"] != REFUSED:
            sys.exit(f"{method} at {at} in {uri}: {error or server.logged or outside}\n{text}")
        if result and method.endswith("prepareCallHierarchy"):
            directions = ["incoming", "outgoing"] if result[0]["uri"] == uri else ["incoming"]
            requests += [(f"callHierarchy/{direction}Calls", {"item": result[0]}) for direction in directions]
        elif result and method.endswith("completion") and result["items"]:
            requests.append(("completionItem/resolve", rng.choice(result["items"])))
    return len(requests)


def main(shaderd: str, corpus: str, keystrokes: str, seed: str = "1") -> None:
    for dialect, (folder, pattern, sign) in DIALECTS.items():
        root, rng = Path(corpus, folder).resolve(), random.Random(seed)
        files = [path for path in sorted(root.rglob(pattern)) if re.search(sign, path.read_text())]
        server, typed, asked, count = LoggingServer(shaderd, root), 0, 0, 0
        while typed < int(keystrokes):
            path = rng.choice(files)
            text, length = path.read_text(), (int(keystrokes) - typed + 1) // 2
            # Of a file that is too long, one stretch is typed, from where the dialect shows.
            start = 0 if len(text) <= length else rng.choice(list(re.finditer(sign, text))).start()
            stop = min(start + length, len(text))
            uri, cursor = server.open(path, text[:start] + text[stop:]), start
            for target in [*range(start + 1, stop + 1), *range(stop - 1, start - 1, -1)]:
                replaced = {"start": position(text, min(cursor, target)), "end": position(text, cursor)}
                server.change(uri, {"range": replaced, "text": text[cursor:target]})
                cursor = target
                asked += ask_all(server, uri, text[:cursor] + text[stop:], cursor, rng)
            server.close(uri)
            typed, count = typed + 2 * (stop - start), count + 1
        server.stop()
        print(f"{dialect}: {typed} keystrokes and {asked} requests in {count} files", flush=True)


main(*sys.argv[1:])
