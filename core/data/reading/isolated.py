"""Open a file in another process, where a library that aborts or swells harms nobody.

The file and the answer go through pipes, and never touch the disk. Memory is watched from outside,
since Windows and macOS have no limit that a process can simply set for itself.
"""

import json
import os
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from threading import BoundedSemaphore, Event, Thread
from typing import Any

import psutil

from ...errors import InputError
from .child import start
from .grid import SPARE_ROWS
from .options import CELL_BYTES, MAX_COLUMNS, MAX_ROWS, SAVE_AS_CSV, Reading

LIBRARIES = 200 * 2**20  # what a child takes before it has read anything
MAX_SECONDS = 120
_children = BoundedSemaphore(2)


@dataclass(frozen=True)
class Answer:
    reading: Reading
    facts: dict[str, Any]  # all that the child said, even if it died afterwards
    body: BytesIO
    failure: str | None  # "size", "time" or "damage"

    def or_refuse(self, damaged: str, too_large_advice: str = "") -> BytesIO:
        if self.failure == "size":
            rows, columns = self.facts.get("shape", (0, 0))
            self.reading.check_size(rows - SPARE_ROWS, columns)
            raise InputError(f"{self.reading.too_large()} {too_large_advice}".strip())
        if self.failure == "time":
            raise InputError(f"The file was not read within {MAX_SECONDS} seconds. {SAVE_AS_CSV}")
        if self.failure:
            raise InputError(self.facts.get("problem", f"{damaged} {SAVE_AS_CSV}"))
        return self.body


def ask(program: str, raw: bytes, reading: Reading, **request: Any) -> Answer:
    """Run one of the programs in child/ on a file."""
    limits = {"rows": MAX_ROWS + SPARE_ROWS, "columns": MAX_COLUMNS, "cell": CELL_BYTES}
    request |= limits | {"bytes": reading.max_table_bytes, "program": program, "length": len(raw)}
    pipe, done, stopped = subprocess.PIPE, Event(), list[str]()
    with (
        _children,
        subprocess.Popen(
            [sys.executable, "-P", start.__file__],
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,  # it may quote the file, so it must not reach the log
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"},
        ) as child,
    ):
        Thread(target=_watch, args=(child.pid, reading, done, stopped), daemon=True).start()
        try:
            out, errors = child.communicate(json.dumps(request).encode() + b"\n" + raw)
        finally:
            done.set()
            child.kill()
    facts, body = dict[str, Any](), BytesIO(out)
    while (line := body.readline()).endswith(b"}\n"):
        facts |= json.loads(line)
    if child.returncode == 0:
        return Answer(reading, facts, body, None)
    # Rust aborts when it is refused memory, and says so.
    swollen = child.returncode == start.TOO_LARGE or b"memory allocation of" in errors
    return Answer(reading, facts, body, stopped[0] if stopped else "size" if swollen else "damage")


def _watch(pid: int, reading: Reading, done: Event, stopped: list[str]) -> None:
    most, deadline = 2 * reading.max_table_bytes + LIBRARIES, time.monotonic() + MAX_SECONDS
    with suppress(psutil.NoSuchProcess):
        child = psutil.Process(pid)
        while not done.wait(0.01):
            # On Windows, a virtual environment's Python only starts the real one.
            family = [child, *(child.children(True) if sys.platform == "win32" else ())]
            swollen = sum(each.memory_info().rss for each in family) > most
            if swollen or time.monotonic() > deadline:
                stopped.append("size" if swollen else "time")
                for each in reversed(family):
                    each.kill()
                return
