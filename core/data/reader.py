"""Read a delimited text file into a table, and say what was guessed on the way."""

import codecs
import csv
import io
import os
import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice, pairwise
from pathlib import Path

import pandas as pd

from ..errors import InputError
from .cells import looks_like_number, read_column
from .dataset import count

MOST_BYTES = 200 * 2**20
MOST_ROWS = 2_000_000
MOST_COLUMNS = 5_000
SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "vertical bars"}
SAVE_AS_CSV = "Save the table as CSV, with one row on each line, and try again."


@dataclass(frozen=True)
class Table:
    """What was read, and each guess and warning as a sentence."""

    frame: pd.DataFrame
    notes: list[str]


def read_table(path_or_bytes: str | os.PathLike[str] | bytes) -> Table:
    """Read text whose cells are parted by commas, semicolons, tabs or vertical bars.

    Raises `InputError` for anything that is not such a table.
    """
    notes: list[str] = []
    text = _decode(_load(path_or_bytes), notes)
    try:
        if declared := re.match(r'"?sep=([,;\t|])"?[,;\t|]*\r*[\r\n]', text):
            separator, text = declared[1], text[declared.end() :]
        else:
            separator = _guess_separator(text)
        rows = _split(text, separator)
    except csv.Error as error:
        raise InputError(f"The text is not a table ({error}). {SAVE_AS_CSV}") from None
    notes.append(f"Cells are separated by {SEPARATORS[separator]}.")
    names, body = _header_and_body(rows, notes)
    padding = [""] * len(names)
    cells = pd.DataFrame([(row + padding)[: len(names)] for row in body], dtype="str")
    columns = {
        name: read_column(cells[j].astype("str").rename(name), separator, notes)
        for j, name in enumerate(names)
    }
    return Table(pd.DataFrame(columns), notes)


def _load(source: str | os.PathLike[str] | bytes) -> bytes:
    if not isinstance(source, bytes):
        try:
            with Path(source).open("rb") as file:
                source = file.read(MOST_BYTES + 1)
        except OSError as error:
            raise InputError(f"Cannot read {source!s}: {error.strerror}. Check the path.") from None
    if len(source) > MOST_BYTES:
        raise InputError(f"The file is over {MOST_BYTES >> 20} MB. Keep fewer rows or columns.")
    return source


def _decode(raw: bytes, notes: list[str]) -> str:
    wide = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = raw.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError:
        text = raw.decode("cp1252", errors="replace")
        notes.append("The file is not UTF-8, so it was read as Western European Windows text.")
    text = text.rstrip("\x1a")  # old programs end a file with Ctrl-Z
    if not text.strip():
        raise InputError("The file is empty. Choose a file with a header and some rows.")
    if re.search(r"[\x00-\x08\x0e-\x1f]", text):
        raise InputError(f"The file is not plain text, as a CSV file is. {SAVE_AS_CSV}")
    if re.match(r'\s*(<[!?]|<html|%PDF|\{\s*"|\[\s*[\[{])', text, re.IGNORECASE):
        raise InputError(f"The file is a web page, JSON or a PDF, not a table. {SAVE_AS_CSV}")
    return text


def _guess_separator(text: str) -> str:
    """The separator that cuts the most of the first lines into one number of cells."""

    def agreement(separator: str) -> int:
        rows = islice(csv.reader(io.StringIO(text[:100_000], newline=""), delimiter=separator), 200)
        return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)

    best = max(SEPARATORS, key=agreement)  # commas lose ties: they also occur inside cells
    if agreement(best) == 0:
        raise InputError(
            "No comma, semicolon or tab parts the text into columns. "
            f"A table needs at least two. {SAVE_AS_CSV}"
        )
    return best


def _split(text: str, separator: str) -> list[tuple[int, list[str]]]:
    """The rows that hold something, each with its line number."""
    lines = io.StringIO(re.sub(r'" +(?=[,;\t|\r\n])(?<![,;\t|\n]" )', '"', text), newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    filled = ((reader.line_num, row) for row in reader if "".join(row).strip())
    try:
        rows = list(islice(filled, MOST_ROWS + 2))
    except csv.Error:
        raise InputError(
            f"A quotation mark on or before line {reader.line_num} is not closed properly. "
            "Mend it, or save the table as CSV again."
        ) from None
    if len(rows) > MOST_ROWS + 1:
        raise InputError(f"The table has over {MOST_ROWS:,} rows. Keep a sample of them.")
    return rows


def _reach(row: list[str]) -> int:
    """The number of cells up to the last that holds something."""
    return next(j for j in range(len(row), 0, -1) if row[j - 1].strip())


def _header_and_body(
    rows: list[tuple[int, list[str]]], notes: list[str]
) -> tuple[list[str], list[list[str]]]:
    if len(rows) < 2:
        raise InputError("The file has no rows of data under a header. Choose a fuller file.")
    usual = Counter(_reach(row) for _, row in rows[:1000]).most_common(1)[0][0]
    titles = next(i for i, (_, row) in enumerate(rows) if _reach(row) > usual / 2)
    if titles:
        notes.append(f"Skipped {count(titles, 'line')} of titles above the table.")
    header, body = [cell.strip() for cell in rows[titles][1]], rows[titles + 1 :]
    if _is_data(header):
        notes.append("The first row holds data, not names, so the columns are numbered.")
        header, body = [""] * len(header), rows[titles:]
    if not body:
        raise InputError("The file has no rows of data under a header. Choose a fuller file.")
    width = max(_reach(row) for _, row in [rows[titles], *body])
    if width > MOST_COLUMNS:
        raise InputError(f"The table has over {MOST_COLUMNS:,} columns. Keep the ones you need.")
    if width > len(header):
        line, row = next((line, row) for line, row in body if _reach(row) > len(header))
        raise InputError(
            f"Line {line} has {_reach(row)} cells, but the header has {len(header)}. "
            "Put quotation marks around any cell that contains the separator."
        )
    if short := [line for line, row in body if len(row) < width]:
        notes.append(
            f"Found {count(len(short), 'row')} with too few cells, the first on line {short[0]}. "
            "The absent cells count as missing."
        )
    return _distinct(header[:width], notes), [row for _, row in body]


def _is_data(row: list[str]) -> bool:
    """Whether a first row is data. Rising whole numbers, such as years, are names."""
    numbers = [cell for cell in row if looks_like_number(cell)]
    if len(numbers) > 2 and all(cell.isdecimal() for cell in numbers):
        steps = {float(b) - float(a) for a, b in pairwise(numbers)}
        if len(steps) == 1 and min(steps) > 0:
            return False
    return len(numbers) >= len(row) / 2


def _distinct(header: list[str], notes: list[str]) -> list[str]:
    names: dict[str, None] = {}
    for j, written in enumerate(header):
        name = base = written or f"column {j + 1}"
        copies = 1
        while name in names:
            copies += 1
            name = f"{base} ({copies})"
        if name != base:
            notes.append(f"The name “{base}” is used twice, so one column is called “{name}”.")
        names[name] = None
    return list(names)
