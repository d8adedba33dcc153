#!/usr/bin/env python3
"""format.py SHADERD TINT FOLDER...

Formats a copy of every shader in the folders. A second run must change nothing, tokens and comments must be kept, and
Tint must accept each shader in a folder named `plain`.
"""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

# A `>` stands alone, since whether it joins the next character depends on template lists.
TOKEN = re.compile(r"//[^\r\n]*|/\*.*?\*/|#[ \t]*(?!import)[a-z][^\r\n]*|[\w.]*\w|<<=?|[-+*/%&|^<=!]=|&&|\|\||\+\+|--|->|::|\S", re.S)


def tokens(path: Path) -> list[str]:
    """Without trailing commas."""
    kept, last = [], None
    for token in TOKEN.findall(path.read_text(encoding="utf-8")):
        if token in ")}>" and last is not None and kept[last] == ",":
            del kept[last]
        if not token.startswith(("//", "/*")):
            last = len(kept)
        # Blank space around the dot of an access is free.
        kept += re.split(r"(\.)", token) if re.match(r"\.?[^\W\d]", token) else [token.rstrip()]
    return [token for token in kept if token]


def main(shaderd: str, tint: str, *folders: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        copies = {}
        for number, folder in enumerate(map(Path, folders)):
            for shader in folder.rglob("*.w[ge]sl"):
                copy = copies[shader] = Path(scratch, str(number), shader.relative_to(folder.parent))
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(shader, copy)
        first, second = (
            subprocess.run([shaderd, "fmt", *options, *copies.values()], capture_output=True, text=True)
            for options in ([], ["--check"])
        )
        refused = set(map(Path, re.findall(r"--> (.*):\d+:\d+", first.stderr)))
        plain = [copy for copy in copies.values() if copy.parent.name == "plain"]
        print(first.stderr.splitlines()[-1])
        failures = [f"tokens or comments differ: {shader}" for shader, copy in copies.items() if tokens(shader) != tokens(copy)]
        failures += [f"valid but refused: {copy}" for copy in refused.intersection(plain)]
        if {first.returncode, second.returncode} - {0, 1} or "formatting would change" in first.stderr:
            failures.append(first.stderr + second.stderr)
        if second.stdout:
            failures.append(f"a second run changes:\n{second.stdout}")
        if not plain or subprocess.run([tint, *plain], stdout=subprocess.PIPE).returncode != 0:
            failures.append(f"Tint does not accept all {len(plain)} plain shaders")
        sys.exit("\n".join(failures) or None)


main(*sys.argv[1:])
