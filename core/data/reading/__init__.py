"""Read a table from whatever a person saved, and say what was guessed on the way.

files.py unpacks. delimited.py and workbooks.py give a grid of text, in which layout.py finds the
table. typed_files.py and arff.py read the formats that name their own columns. columns.py reads
each column. Libraries that could abort or swell run in another process: see isolated.py.
"""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from ...errors import InputError
from ...notes import Note
from .arff import is_arff, read_arff
from .columns import read_columns
from .delimited import read_delimited
from .encoding import as_utf8
from .files import load, unpack, without_fence
from .layout import find_table
from .options import TABLE_MB, Options, Reading, Rules
from .typed_files import (
    is_json,
    is_parquet,
    read_json,
    read_parquet,
    read_statistics,
    statistics_format,
)
from .workbooks import is_workbook, read_workbook

__all__ = ["Options", "Table", "read_table", "warnings_in"]


@dataclass(frozen=True)
class Table:
    frame: pd.DataFrame
    notes: list[str]  # each guess and warning, as a `Note`
    used: Options  # the options, with the guesses filled in
    sheets: tuple[str, ...] = ()  # of a workbook, or the files of a zip
    rules: Rules = field(default_factory=Rules, repr=False)
    weight: str | None = None  # the column that the file declares to be its rows' weights


def warnings_in(notes: Sequence[str]) -> list[Note]:
    """The reader's notes that someone should check."""
    return [note for note in notes if isinstance(note, Note) and note.level == "warning"]


def read_table(path_or_bytes: str | os.PathLike[str] | bytes, **options: Any) -> Table:
    r"""Read delimited text, Excel, ODS, JSON, ARFF, Parquet, SPSS, Stata or SAS, packed or not.

    Raises `InputError` for anything that is not such a table.

    Parameters
    ----------
    path_or_bytes
        The file's path, or its contents.
    **options
        Any field of `Options`, to overrule a guess; and the two below.
    like
        An earlier `Table`. Columns are read as its columns were, and every row under the header is
        kept, in order: blank rows, notes and totals too.
    max_mb
        The most memory that the table may take, in MB: its text, and 8 bytes a cell. The default is
        400.

    Example
    -------
    >>> table = read_table(b"town;rain\nOslo;2,5\nBergen;7,25\n")
    >>> table.frame["rain"].tolist()
    [2.5, 7.25]
    >>> print(table.notes[0])
    Cells are separated by semicolons.
    """
    like: Table | None = options.pop("like", None)
    if (max_mb := options.pop("max_mb", None)) is None:
        max_mb = TABLE_MB
    if not isinstance(max_mb, int) or max_mb < 1:
        raise InputError(f"max_mb={max_mb!r} is no limit. Choose a whole number, 1 or more.")
    if like is not None:
        shared = ("missing", "not_missing", "merge_labels")
        options = {name: getattr(like.used, name) for name in shared} | options
    reading = Reading(Options(**options), like=like.rules if like else None, max_mb=max_mb)
    raw = unpack(load(path_or_bytes), reading)
    if is_parquet(raw):
        cells = read_parquet(raw, reading)
    elif form := statistics_format(raw):
        cells = read_statistics(raw, form, reading)
    elif is_workbook(raw):
        cells = find_table(read_workbook(raw, reading), reading)
    elif is_arff(raw := without_fence(as_utf8(raw, reading))):
        cells = read_arff(raw, reading)
    elif is_json(raw):
        cells = read_json(raw, reading)
    else:
        cells = find_table(read_delimited(raw, reading), reading)
    del raw
    frame = read_columns(cells, reading)
    reading.rules.used = reading.options
    weight = reading.weight if reading.weight in frame else None
    return Table(frame, reading.notes, reading.options, reading.sheets, reading.rules, weight)
