"""Read a table from whatever a person saved, and say what was guessed on the way.

files.py unpacks. delimited.py, workbooks.py and typed_files.py give a grid of text. layout.py
finds the table in the grid, and columns.py reads each column as numbers, dates or labels.
"""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from ...notes import Note
from .columns import read_columns
from .delimited import read_delimited
from .encoding import as_utf8
from .files import load, unpack
from .layout import find_table
from .options import Options, Reading, Rules
from .typed_files import is_arff, is_parquet, read_arff, read_parquet
from .workbooks import is_workbook, read_workbook

__all__ = ["Options", "Table", "doubts", "read_table"]


@dataclass(frozen=True)
class Table:
    frame: pd.DataFrame
    notes: list[str]  # each guess and warning, as a `Note`
    used: Options  # the options, with the guesses filled in
    sheets: tuple[str, ...] = ()  # of a workbook, or the files of a zip
    rules: Rules = field(default_factory=Rules, repr=False)


def doubts(notes: Sequence[str]) -> list[str]:
    """The reader's notes that someone should check."""
    return [note for note in notes if isinstance(note, Note) and note.level == "warning"]


def read_table(path_or_bytes: str | os.PathLike[str] | bytes, **options: Any) -> Table:
    """Read delimited text, Excel, ODS, ARFF or Parquet, or a gzip or zip of one of those.

    Each field of `Options` can be given to overrule a guess. Raises `InputError` for anything
    that is not such a table.

    With `like=first`, columns are read as that `Table`'s were, and every row under the header is
    kept, in order: blank rows, notes and totals too.
    """
    like: Table | None = options.pop("like", None)
    if like is not None:
        shared = ("missing", "not_missing", "merge_labels")
        options = {name: getattr(like.used, name) for name in shared} | options
    reading = Reading(Options(**options), like=like.rules if like else None)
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
    frame = read_columns(cells, reading)
    reading.rules.used = reading.options
    return Table(frame, reading.notes, reading.options, reading.sheets, reading.rules)
