"""A file's cells as text, before anything is known about headers or types."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...arrays import Flags, Ints
from .options import Reading

Texts: TypeAlias = Any  # an Arrow array of strings, which has no types of its own
SPARE_ROWS = 100  # titles, headers and notes do not count towards the limit on rows


@dataclass
class Grid:
    """Every row of the file, blank ones too. Short rows are filled out with empty cells."""

    columns: list[Texts]
    lengths: Ints  # (rows,): how many cells each row came with

    def __post_init__(self) -> None:
        for j, column in enumerate(self.columns):
            chunks = [
                pc.utf8_trim_whitespace(c) if _may_have_spaces(c) else c for c in column.chunks
            ]
            self.columns[j] = pa.chunked_array(chunks, pa.string())

    def rows(self, numbers: Ints) -> list[list[str]]:
        """A few rows that lie close together."""
        if len(numbers) == 0:
            return []
        first, span = numbers[0], numbers[-1] - numbers[0] + 1
        cells = (column.slice(first, span).take(numbers - first) for column in self.columns)
        return [list(row) for row in zip(*(part.to_pylist() for part in cells), strict=True)]

    def filled(self) -> Flags:
        """Which rows hold anything."""
        found = np.zeros(len(self.lengths), bool)
        for column in self.columns:
            if not found.all():
                found |= flags(pc.not_equal(column, ""))
        return found


def _may_have_spaces(texts: Texts) -> bool:
    """As signed bytes, ASCII's blanks and everything past ASCII are at most 32."""
    return bool(np.frombuffer(texts.buffers()[2] or b"", np.int8).min(initial=127) <= 32)


def flags(mask: Any) -> Flags:
    return mask.fill_null(False).to_numpy(zero_copy_only=False)


def as_text(column: Any) -> Texts:
    """Any Arrow column as text, with empty cells for nulls."""
    return column.cast(pa.string()).fill_null("")


def columns_of(rows: Sequence[Sequence[str]], width: int) -> list[Texts]:
    padded = (row if len(row) == width else [*row, *[""] * (width - len(row))] for row in rows)
    return [pa.array(column, pa.string()) for column in zip(*padded, strict=True)]


def grid_of(rows: Iterable[Sequence[str]], reading: Reading) -> Grid:
    """Rows are taken in batches, so that only a few are ever held as Python strings."""
    rows, batches, lengths, width = iter(rows), [], list[int](), 0
    text = 0
    while batch := list(islice(rows, 5000)):
        lengths += map(len, batch)
        width = max(width, 1, *map(len, batch))
        text += sum(map(len, chain.from_iterable(batch)))
        reading.check_size(len(lengths) - SPARE_ROWS, width - 1, text)  # a separator may end a line
        batches.append(columns_of(batch, width))
    columns = [
        pa.chunked_array(
            [part[j] if j < len(part) else pa.repeat("", len(part[0])) for part in batches]
        )
        for j in range(width)
    ]
    return Grid(columns, np.array(lengths, int))
