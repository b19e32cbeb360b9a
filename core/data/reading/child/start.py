"""Run one of the programs beside this one, on a line of JSON and a file from standard input.

A program's `convert(raw, request, say, check)` says facts, each a line of JSON on standard output,
and returns the pieces of bytes that follow them after an empty line.
"""

import json
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

TOO_LARGE = 3  # the exit code


def main() -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a crash must not put the file on disk
    request, out = json.loads(sys.stdin.buffer.readline()), sys.stdout.buffer
    raw = sys.stdin.buffer.read(request["length"])

    def say(**facts: Any) -> None:
        out.write(json.dumps(facts).encode() + b"\n")
        out.flush()

    def check(rows: int, columns: int, text: int = 0) -> None:
        size = rows * columns * request["cell"] + text
        if rows > request["rows"] or columns > request["columns"] or size > request["bytes"]:
            say(shape=[rows, columns])
            raise MemoryError

    sys.path.append(str(Path(__file__).parents[1]))  # last, so that it hides no library
    program = import_module(f"child.{Path(request['program']).stem}")
    try:
        pieces = program.convert(raw, request, say, check)
        out.write(b"\n")
        out.writelines(pieces)
    except MemoryError:
        sys.exit(TOO_LARGE)


if __name__ == "__main__":
    main()
