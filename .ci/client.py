"""A small editor, for the checks that drive the server."""

import json
import subprocess
from pathlib import Path


class Client:
    def __init__(self, shaderd: str, root: Path):
        self.process = subprocess.Popen([shaderd], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.last_id = 0
        self.logged: list[str] = []
        capabilities = {
            "diagnostic": {},
            "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
            "codeAction": {"codeActionLiteralSupport": {}},
            "completion": {"completionItem": {"snippetSupport": True, "resolveSupport": {"properties": ["documentation"]}}},
        }
        self.request("initialize", {"rootUri": root.as_uri(), "capabilities": {"textDocument": capabilities}})
        self.notify("initialized", {})

    def send(self, **message) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def notify(self, method: str, params: dict) -> None:
        self.send(method=method, params=params)

    def request(self, method: str, params: dict) -> dict:
        """The whole answer, with its `result` or its `error`."""
        self.last_id += 1
        self.send(id=self.last_id, method=method, params=params)
        while header := self.process.stdout.readline():
            self.process.stdout.readline()
            message = json.loads(self.process.stdout.read(int(header.split(b":")[1])))
            if "method" not in message:
                return message
            if message["method"] == "window/logMessage":
                self.logged.append(message["params"]["message"])
        raise EOFError(f"the server ended during {method}")

    def open(self, uri: str, text: str) -> None:
        self.notify("textDocument/didOpen", {"textDocument": {"uri": uri, "languageId": "", "version": 1, "text": text}})

    def change(self, uri: str, start: dict, end: dict, text: str) -> None:
        change = {"range": {"start": start, "end": end}, "text": text}
        self.notify("textDocument/didChange", {"textDocument": {"uri": uri}, "contentChanges": [change]})

    def close(self, uri: str) -> None:
        self.notify("textDocument/didClose", {"textDocument": {"uri": uri}})


def width(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def position(text: str, offset: int) -> dict:
    """For a text whose lines end in a line feed."""
    return {"line": text.count("\n", 0, offset), "character": width(text[text.rfind("\n", 0, offset) + 1 : offset])}
