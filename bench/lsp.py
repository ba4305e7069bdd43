#!/usr/bin/env python3
"""Times the language server's answers on MUD1, each straight after an edit to MUD.TXT."""

import json
import re
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

from harness import argument_parser, print_table

ROUNDS = 40
LIMIT_MS = 50

Json = dict[str, Any]


def frame(message: Json) -> bytes:
    body = json.dumps({"jsonrpc": "2.0", **message}).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


class Editor:
    def __init__(self, to_server: IO[bytes], from_server: IO[bytes], file: Path) -> None:
        self.to_server, self.from_server = to_server, from_server
        self.document = {"uri": file.resolve().as_uri()}
        self.text = file.read_bytes().decode()

    def exchange(self, messages: list[Json], is_awaited: Callable[[Json], bool]) -> float:
        """Milliseconds from the first byte sent to the last of the message that is awaited."""
        framed = b"".join(map(frame, messages))
        start = time.perf_counter()
        self.to_server.write(framed)
        self.to_server.flush()
        while True:
            length = int(self.from_server.readline().split()[1])
            body = self.from_server.read(length + len("\r\n"))
            elapsed = (time.perf_counter() - start) * 1000
            if is_awaited(json.loads(body)):
                return elapsed

    def open(self) -> Json:
        params = {"textDocument": self.document | {"text": self.text}}
        return {"method": "textDocument/didOpen", "params": params}

    def change(self, addition: str = "") -> Json:
        params = {"textDocument": self.document, "contentChanges": [{"text": self.text + addition}]}
        return {"method": "textDocument/didChange", "params": params}

    def request(self, method: str, pattern: str) -> Json:
        """The cursor is at the end of the pattern's first match."""
        found = re.search(pattern, self.text, re.MULTILINE)
        assert found, pattern
        *above, line = self.text[: found.end()].split("\n")
        params = {
            "textDocument": self.document,
            "position": {"line": len(above), "character": len(line)},
            "context": {"includeDeclaration": True},
            "newName": "renamed",
        }
        return {"id": 1, "method": f"textDocument/{method}", "params": params}

    def has_problems(self, are_errors: bool) -> Callable[[Json], bool]:
        def is_awaited(message: Json) -> bool:
            params = message.get("params", {})
            errors = any(it["severity"] == 1 for it in params.get("diagnostics", []))
            return params.get("uri") == self.document["uri"] and errors == are_errors

        return is_awaited


def is_answer(message: Json) -> bool:
    if "id" in message and not message.get("result"):
        raise SystemExit(f"there was no answer: {message}")
    return "id" in message


def measure(editor: Editor) -> dict[str, list[float]]:
    rule = r"^\t\w+\t\w+\tnone\tifprop\tnull\t\d+\t[1-9]"
    commonest = r"^\t\w+\t\w+\tnone(?=\tifprop)"
    requests = {
        "Hover on a rule's text": editor.request("hover", rule),
        "Definition of that text": editor.request("definition", rule),
        "Completion among all texts": editor.request("completion", rule),
        "References to `none`": editor.request("references", commonest),
        "Renaming a room": editor.request("rename", r"^wayout(?=\t)"),
        "Renaming `none`, in both worlds": editor.request("rename", commonest),
        "Outline": editor.request("documentSymbol", "^"),
        "Highlighting": editor.request("semanticTokens/full", "^"),
    }
    editor.exchange([{"id": 0, "method": "initialize", "params": {}}], is_answer)
    editor.exchange([editor.open()], editor.has_problems(False))
    times: dict[str, list[float]] = {}
    for _ in range(ROUNDS):
        for name, request in requests.items():
            elapsed = editor.exchange([editor.change(), request], is_answer)
            times.setdefault(name, []).append(elapsed)
        for name, addition in (
            ("An error is shown", "*wrong\r\n"),
            ("It is mended, and lints are shown", ""),
        ):
            elapsed = editor.exchange(
                [editor.change(addition)], editor.has_problems(bool(addition))
            )
            times.setdefault(name, []).append(elapsed)
    return times


def main() -> None:
    arguments = argument_parser(__doc__).parse_args()
    with tempfile.TemporaryDirectory() as data:
        command = [arguments.mudlark, "--data", data, "lsp"]
        pipe = subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe) as server:
            assert server.stdin and server.stdout
            file = arguments.shared / "worlds/mud1/MUD.TXT"
            times = measure(Editor(server.stdin, server.stdout, file))
            server.communicate()
    rows = [(name, f"{statistics.median(it):.1f}", f"{max(it):.1f}") for name, it in times.items()]
    print_table(("After an edit", "Median ms", "Slowest ms"), rows)
    if any(statistics.median(it) > LIMIT_MS for it in times.values()):
        raise SystemExit(f"a median is over {LIMIT_MS} ms")


if __name__ == "__main__":
    main()
