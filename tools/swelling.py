"""Small files that would swell to gigabytes, and a reading of one under caps, for Linux and macOS.

`python -m tools.swelling FILE [MAX_MB]` prints the refusal, its seconds, and the peak memory.
"""

import gzip
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq

MAX_MEMORY, MAX_CPU_SECONDS = 3 * 2**29, 30
LONG = "x" * 32_000


def _parquet(columns: dict[str, pa.Array], **options: bool) -> bytes:
    pq.write_table(pa.table(columns), file := BytesIO(), compression="zstd", **options)
    return file.getvalue()


def _one_string(rows: int, text: str) -> pa.Array:
    return pa.DictionaryArray.from_arrays(np.zeros(rows, np.int8), [text])


def shared_string() -> bytes:
    book, plain, file = openpyxl.Workbook(), BytesIO(), BytesIO()
    book.save(plain)
    space = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
    rows = ("<row>" + '<c t="s"><v>0</v></c>' * 10 + "</row>") * 18_000
    parts = {
        "xl/worksheets/sheet1.xml": f"<worksheet {space}><sheetData>{rows}</sheetData></worksheet>",
        "xl/sharedStrings.xml": f"<sst {space}><si><t>{LONG}</t></si></sst>",
    }
    with ZipFile(plain) as old, ZipFile(file, "w", ZIP_DEFLATED) as new:
        for name in {*old.namelist(), *parts}:
            new.writestr(name, parts.get(name) or old.read(name))
    return file.getvalue()


FILES: dict[str, Callable[[], bytes]] = {
    "a workbook whose cells share one long string": shared_string,
    "Parquet with one long dictionary string": lambda: _parquet({"a": _one_string(99_000, LONG)}),
    "the same, with no word of a dictionary": lambda: _parquet(
        {"a": _one_string(9_000, LONG * 30)}, store_schema=False
    ),
    "Parquet of booleans": lambda: _parquet(
        dict.fromkeys(map(str, range(60)), pa.array(np.zeros(1_500_000, bool)))
    ),
    "JSON whose records each have a new name": lambda: json.dumps(
        [{f"k{i % 4000}": 1} for i in range(60_000)]
    ).encode(),
    "sparse ARFF": lambda: (
        "@relation r\n"
        + "".join(f"@attribute a{j} numeric\n" for j in range(4000))
        + "@data\n"
        + "{0 1}\n" * 100_000
    ).encode(),
    "a wide header over short rows": lambda: (
        ",".join(f"c{j}" for j in range(4000)) + "\n" + "1,2\n" * 200_000
    ).encode(),
    "a gzip of empty cells": lambda: gzip.compress((b"1" + b"," * 999 + b"\n") * 60_000, 1),
}


def read_under_caps(path: Path, max_mb: int) -> tuple[str, float, float]:
    """The refusal, the seconds, and the bytes that the reader and its child took at most."""
    out = subprocess.check_output(
        # On Linux a program starts with its parent's peak memory, so a small shell is the parent.
        ["sh", "-c", '"$@" || exit', "sh", sys.executable, "-m", __name__, str(path), str(max_mb)],
        cwd=Path(__file__).parents[1],
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
    )
    refusal, seconds, memory = json.loads(out)
    return refusal, seconds, memory


def main(path: str, max_mb: int | None) -> None:
    import resource

    from chalkplot.core import InputError
    from chalkplot.core.data import read_table

    resource.setrlimit(resource.RLIMIT_CPU, (MAX_CPU_SECONDS, MAX_CPU_SECONDS))
    if sys.platform == "linux":  # counts what is only reserved too, so it is twice the promise
        resource.setrlimit(resource.RLIMIT_DATA, (2 * MAX_MEMORY, 2 * MAX_MEMORY))
    began, refusal = time.perf_counter(), ""
    try:
        read_table(path, max_mb=max_mb)
    except InputError as error:
        refusal = str(error)
    unit = 1 if sys.platform == "darwin" else 1024
    both = (resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    print(json.dumps([refusal, time.perf_counter() - began, unit * sum(u.ru_maxrss for u in both)]))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]) if sys.argv[2:] else None)
