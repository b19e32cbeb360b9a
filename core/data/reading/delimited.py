"""Cut text into cells, at whichever separator fits it best."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from ...errors import InputError
from .grid import SPARE_ROWS, Grid, columns_of, grid_of
from .numbers import is_number
from .options import CELL_BYTES, LONGEST_LINE, MAX_ROWS, SAVE_AS_CSV, Reading, Rules

SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "vertical bars", ",": "commas", " ": "spaces"}
LONG_SEPARATORS = ("::", "||", "~|~")
STAND_IN = "\x1e"  # for one of those, since the libraries cut at single characters
ONE_COLUMN = "\x1f"  # a separator that no text holds
HEAD_ROWS = 50
SAMPLE_BYTES = 2**19

csv.field_size_limit(max(csv.field_size_limit(), LONGEST_LINE))


def read_delimited(raw: bytes, reading: Reading) -> Grid:
    reading.delimited = True
    _check_line_lengths(raw)
    if b"\r" in raw and b"\r\r\n" in raw:  # Windows line endings, converted twice
        raw = raw.replace(b"\r\r\n", b"\n")
    if reading.like:  # every row is kept, but the ends of lines that close the file are none
        raw = raw.rstrip(b"\r\n")
    separator = reading.options.separator
    if declared := re.match(rb'"?sep=([!#-~\t ])"?[,;\t|]*(?:\r\n?|\n)', raw, re.IGNORECASE):
        separator, raw = separator or declared[1].decode(), raw[declared.end() :]
    if separator is None:
        text = raw[:SAMPLE_BYTES].decode(errors="ignore")
        lines = list(
            islice(io.StringIO(text, newline=None), 400 + (reading.options.skip_rows or 0))
        )
        whole = lines if len(raw) <= SAMPLE_BYTES or len(lines) < 2 else lines[:-1]
        whole = whole[reading.options.skip_rows or 0 :]
        separator = _known_separator(whole, reading.like) or _guess_separator(whole)
    if separator == ONE_COLUMN:
        reading.note("No separator parts the lines, so the table has one column.", "separator")
    else:
        reading.note(
            f"Cells are separated by {SEPARATORS.get(separator, f'“{separator}”')}.", "separator"
        )
        reading.settle(separator=separator)
    _check_cells(raw, separator, reading)
    if len(separator) > 1:
        rows = _split(raw.replace(separator.encode(), STAND_IN.encode()), STAND_IN)
        return grid_of(([c.replace(STAND_IN, separator) for c in row] for row in rows), reading)
    return _split_quickly(raw, separator, reading) or grid_of(_split(raw, separator), reading)


def _known_separator(lines: list[str], like: Rules | None) -> str | None:
    """The separator that lays bare the most names of a first file. A few rows tell too little."""
    if like is None or not lines:
        return None
    first = like.used.separator or ONE_COLUMN
    if not like.header and any(first in line for line in lines):
        return first

    def names(mark: str) -> int:
        cells = (cell.strip().strip('"') for line in lines[:30] for cell in line.split(mark))
        return len(set(cells) & (like.header | set(like.columns)))

    best = max([first, *SEPARATORS], key=names)
    if names(best) > 1 or (names(best) and best in lines[0]):
        return best
    return ONE_COLUMN if lines[0].strip().strip('"') in like.columns else None


def _check_line_lengths(raw: bytes) -> None:
    start = 0
    while len(raw) - start > LONGEST_LINE:
        end = max(raw.rfind(mark, start, start + LONGEST_LINE) for mark in (b"\n", b"\r"))
        if end < 0:
            line = raw.count(b"\n", 0, start) + 1
            raise InputError(
                f"Line {line:,} is over {LONGEST_LINE >> 20} MB long, so one of its cells is "
                "probably huge. Shorten that cell, or leave its column out."
            )
        start = end + 1


def _check_cells(raw: bytes, separator: str, reading: Reading) -> None:
    """Refuse a table that is too large before it is cut up, which would take time and memory."""
    if len(raw) * CELL_BYTES <= reading.max_table_bytes and len(raw) < 2 * MAX_ROWS:
        return
    quoted, rows, cells, data = 0, 0, 0, np.frombuffer(raw, np.uint8)
    for piece in np.array_split(data, len(raw) // 2**18 + 1):
        ends, cuts = (piece == ord("\n")) | (piece == ord("\r")), piece == separator.encode()[0]
        if separator == " ":
            cuts[1:] &= ~cuts[:-1]
        if quoted or (piece == ord('"')).any():
            inside = np.bitwise_xor.accumulate(piece == ord('"')) ^ bool(quoted)
            quoted, ends, cuts = int(inside[-1]), ends & ~inside, cuts & ~inside
        rows += int(np.count_nonzero(ends[1:] & ~ends[:-1]))
        cells += int(np.count_nonzero(cuts))
    reading.check_size(rows - SPARE_ROWS, 1, len(raw) + cells * (CELL_BYTES - 1))


def _cells(lines: Iterable[str], separator: str, strict: bool = False) -> Iterator[list[str]]:
    if separator == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _guess_separator(lines: list[str]) -> str:
    """The separator that cuts the most lines into one number of cells, and the cleanest cells."""
    lines = [line for line in lines if line.strip()]
    lines = [line for line in lines if not line.startswith("#")] or lines
    if not lines:
        raise InputError("The file has no rows of data. Choose a fuller file, or skip fewer rows.")
    for mark in LONG_SEPARATORS:  # it is on every line, the first too, equally often
        times, agreeing = Counter(line.count(mark) for line in lines).most_common(1)[0]
        apart = not any(mark + mark[0] in line for line in lines[:1])
        if times and agreeing > 0.9 * len(lines) and mark in lines[0] and apart:
            rivals = [{line.replace(mark, "").count(c) for line in lines} for c in ",;\t|"]
            rivalled = any(len(counts) == 1 and min(counts) >= times for counts in rivals)
            if not rivalled or lines[-1].split(mark)[0].isdecimal():
                return mark
    cut = {mark: [row for row in _cells(lines, mark) if row] for mark in SEPARATORS}

    def agreement(mark: str) -> float:
        widths = Counter(len(row) for row in cut[mark] if len(row) > 1)
        return max(widths.values(), default=0) / max(len(cut[mark]), 1)

    def quality(mark: str) -> float:
        cells = [cell.strip() for row in cut[mark][-40:] for cell in row[:60]]
        stuck = sum(bool(re.search(r'[\t;|"]|,\S', cell)) and not is_number(cell) for cell in cells)
        parted = sum(len(row) > 1 for row in cut[mark]) / max(len(cut[mark]), 1)
        return (agreement(mark) + parted) * (1 - 0.5 * stuck / max(len(cells), 1))

    best = max(list(SEPARATORS)[:-1], key=quality)  # commas lose ties: they also occur in cells
    values = [line.strip().strip('"') for line in lines]
    if len(values) > 1 and not re.search("[,;\t|]", values[0]) and " " not in values[1]:
        filled = [value for value in values[1:] if value not in ("", "?", "NA")]
        if not is_number(values[0]) and all(map(is_number, filled)):
            return ONE_COLUMN  # one name over numbers, whose commas are their own
    last = cut[best][-1] if agreement(best) > 0.5 else [values[-1]]
    has_runs = any(sum(map(is_number, cell.split())) > 1 and not is_number(cell) for cell in last)
    numeric = any(map(is_number, cut[" "][len(cut[" "]) // 2]))
    if agreement(" ") > 0.7 and (
        (agreement(" ") >= agreement(best) and has_runs) or (agreement(best) < 0.3 and numeric)
    ):
        return " "
    if agreement(best) <= 0.6 and (found := _under_a_preamble(cut)):
        return found
    wordy = np.median([len(value.split()) for value in values]) > 3
    if agreement(best) > 0.6 or (quality(best) > 0.6 and not _is_prose(cut[best])):
        return best
    if len(values) > 2 and not wordy and len(set(values)) < len(values) * 0.8:
        return ONE_COLUMN
    if len(values) > 2 and all(map(is_number, values)):
        return ONE_COLUMN
    raise InputError(
        f"No comma, semicolon, tab or run of spaces parts the text into columns. {SAVE_AS_CSV}"
    )


def _under_a_preamble(cut: dict[str, list[list[str]]]) -> str | None:
    """Where the lines disagree, the separator that lays bare the most rows of numbers."""

    def numbers(mark: str) -> int:
        rows = [[is_number(cell.strip()) for cell in row[:30]] for row in cut[mark]]
        table = [sum(row) for row in rows if len(row) > 1 and sum(row) >= len(row) / 2]
        return sum(table) if len(table) > 4 else 0

    return best if numbers(best := max(SEPARATORS, key=numbers)) else None


def _is_prose(rows: list[list[str]]) -> bool:
    return bool(np.median([len(cell.split()) for row in rows for cell in row]) > 3)


def _split(raw: bytes, separator: str) -> Iterator[list[str]]:
    """Rows of any length. A quotation mark that never closes would swallow rows, so it stops us."""
    lines = io.TextIOWrapper(io.BytesIO(raw), "utf-8", newline=None)
    taken: list[str] = []

    def watched() -> Iterator[str]:
        for line in lines:
            taken.append(line)
            yield line

    number = 1
    try:
        for row in _cells(watched(), separator):
            if len(taken) > 1 or (row and row[-1].endswith("\n") and taken[0].count('"') % 2):
                tidy = (re.sub(r'" +(?=[,;\t|\n])', '"', line) for line in taken)
                next(_cells(tidy, separator, strict=True))
            number += len(taken)
            taken.clear()
            yield row
    except csv.Error:
        huge = f", or its cell is over {LONGEST_LINE >> 20} MB long"
        cause = huge if sum(map(len, taken)) > LONGEST_LINE else ""
        raise InputError(
            f"A quotation mark on line {number} is not closed properly{cause}. "
            "Mend it, or save the table as CSV again."
        ) from None


def _split_quickly(raw: bytes, separator: str, reading: Reading) -> Grid | None:
    """Let Arrow split all but the first lines. None if the file is too irregular for that."""
    ends = [match.end() for match in islice(re.finditer(rb"\n", raw), HEAD_ROWS)]
    if len(ends) < HEAD_ROWS or separator == " " or not separator.isascii():
        return None
    quotes = b'"' in raw
    if quotes and (raw.count(b'"', 0, ends[-1]) % 2 or f'{separator} "'.encode() in raw):
        return None
    head = list(_split(raw[: ends[-1]], separator))
    names = [str(j) for j in range(len(head[-1]))]
    width = max(map(len, head))
    reading.check_size(1, width - 1)
    try:
        body = pyarrow.csv.read_csv(
            pa.BufferReader(pa.py_buffer(raw).slice(ends[-1])),
            pyarrow.csv.ReadOptions(column_names=names, block_size=2**21),
            pyarrow.csv.ParseOptions(
                delimiter=separator, newlines_in_values=quotes, ignore_empty_lines=False
            ),
            pyarrow.csv.ConvertOptions(
                column_types=dict.fromkeys(names, pa.string()), check_utf8=False
            ),
        ).columns
    except pa.ArrowException:
        return None
    if not names or (quotes and any(pc.any(pc.match_substring(c, "\n")).as_py() for c in body)):
        return None
    rows = len(body[0])
    reading.check_size(rows - SPARE_ROWS, width - 1)
    body += [pa.chunked_array([pa.repeat("", rows)])] * (width - len(names))
    body = [
        pa.chunked_array([top, *rest.chunks])
        for top, rest in zip(columns_of(head, width), body, strict=True)
    ]
    return Grid(body, np.concatenate([[len(row) for row in head], np.full(rows, len(names))]))
