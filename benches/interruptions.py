#!/usr/bin/env python3
"""How long a keystroke in a small file waits for its diagnostics while a slow request about a huge one is under way."""

import argparse
import tempfile
import time
from pathlib import Path

from measure import Server, Typist, requests
from shapes import GROWING, written

# A quicker request, in milliseconds, is not interrupted.
SLOW = 50
# The parts of its time after which the keystroke comes.
MOMENTS = [0.1, 0.3, 0.5, 0.7]


class Interrupter(Typist):
    def __init__(self, server: Server, path: Path, counts_cpu: bool):
        super().__init__(server, path, counts_cpu)
        self.small = server.open(path.with_name("small.wgsl"), "fn f() {\n}\n")

    def send(self, method: str, uri: str, params: dict) -> int:
        self.server.last_id += 1
        self.server.send({"id": self.server.last_id, "method": method, "params": {"textDocument": {"uri": uri}, **params}})
        return self.server.last_id

    def interrupted(self, line: int, method: str, params: dict, delay: float | None) -> list[float]:
        """The milliseconds that the request takes, and then those of the keystroke if there is one."""
        self.server.append(self.uri, line, " ")
        self.server.diagnostics(self.small)
        starts = {self.send(method, self.uri, params): time.perf_counter()}
        if delay is not None:
            time.sleep(delay / 1000)
            start = time.perf_counter()
            self.server.append(self.small, 0, " ")
            starts[self.send("textDocument/diagnostic", self.small, {})] = start
        ends = {}
        while len(ends) < len(starts):
            if "method" not in (message := self.server.receive()):
                ends[message["id"]] = self.server.received_at
        return [1000 * (ends[request] - start) for request, start in starts.items()]

    def ask(self, line: int, method: str, params: dict, repeats: int) -> object:
        answer = super().ask(line, method, params, 1)
        # Asked again, that one stays open until there is news.
        if method != "workspace/diagnostic" and (alone := self.interrupted(line, method, params, None)[0]) > SLOW:
            wait = max(self.interrupted(line, method, params, alone * moment)[1] for moment in MOMENTS)
            print(f"{method:42}{alone:8.0f}{wait:10.0f}", flush=True)
        return answer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shaderd")
    parser.add_argument("--lines", type=int, default=50_000)
    parser.add_argument("--shape", action="append", choices=GROWING)
    arguments = parser.parse_args()
    for shape in arguments.shape or ["copies of a real shader", "statements"]:
        print(f"\n{'By ' + shape:42}{'request':>8}{'keystroke':>10}")
        with tempfile.TemporaryDirectory() as scratch:
            path = written(GROWING[shape](arguments.lines), Path(scratch, "project"))
            requests(arguments.shaderd, path, path.parent, user=Interrupter)


if __name__ == "__main__":
    main()
