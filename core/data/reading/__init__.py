"""Read a table from whatever a person saved, and say what was guessed on the way.

files.py unpacks. delimited.py, workbooks.py and typed_files.py give a grid of text. layout.py
finds the table in the grid, and columns.py reads each column as numbers, dates or labels.
"""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from .columns import read_columns
from .delimited import read_delimited
from .encoding import as_utf8
from .files import load, unpack
from .layout import find_table
from .options import Options, Reading
from .typed_files import is_arff, is_parquet, read_arff, read_parquet
from .workbooks import is_workbook, read_workbook

__all__ = ["Options", "Table", "doubts", "read_table"]

DOUBTFUL = re.compile(
    "ambiguous|may be a code|could not be read|kept as text because|too few cells"
)


@dataclass(frozen=True)
class Table:
    frame: pd.DataFrame
    notes: list[str]  # each guess and warning, as a sentence
    used: Options  # the options, with the guesses filled in
    sheets: tuple[str, ...] = ()  # of a workbook, or the files of a zip


def doubts(notes: Sequence[str]) -> list[str]:
    """The reader's notes that someone should check."""
    return [note for note in notes if DOUBTFUL.search(note)]


def read_table(path_or_bytes: str | os.PathLike[str] | bytes, **options: Any) -> Table:
    """Read delimited text, Excel, ODS, ARFF or Parquet, or a gzip or zip of one of those.

    Each field of `Options` can be given to overrule a guess. Raises `InputError` for anything
    that is not such a table.
    """
    reading = Reading(Options(**options))
    raw = unpack(load(path_or_bytes), reading)
    if is_parquet(raw):
        cells = read_parquet(raw, reading)
    elif is_workbook(raw):
        cells = find_table(read_workbook(raw, reading), reading)
    elif is_arff(raw := as_utf8(raw, reading)):
        cells = read_arff(raw, reading)
    else:
        cells = find_table(read_delimited(raw, reading), reading)
    del raw
    return Table(read_columns(cells, reading), reading.notes, reading.options, reading.sheets)
