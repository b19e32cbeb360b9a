"""A file's raw cells near its two ends, for someone to point at the table among them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from .grid import Grid
from .options import Options

ROWS, COLUMNS, LETTERS = 300, 30, 80  # at each end; from the left; of a cell


@dataclass(frozen=True)
class Preview:
    cells: pd.DataFrame  # of the rows that hold something, by their places in the file, from 0
    below: list[int]  # for each of them, how many such rows follow it in the file

    def roles(self, used: Options) -> list[str]:
        """What each row was read as."""
        skipped = int((self.cells.index < (used.skip_rows or 0)).sum())
        roles = ["left out"] * skipped + ["header"] * (used.header_rows or 0)
        rest = self.below[len(roles) :]
        return roles + ["data" if n >= (used.footer_rows or 0) else "left out" for n in rest]

    def as_header(self, rows: Sequence[int]) -> dict[str, int]:
        """The options that make a header of these rows of `cells`, and of any between them."""
        span = max(rows) - min(rows) + 1
        return {"skip_rows": int(self.cells.index[min(rows)]), "header_rows": span}

    def as_last(self, row: int) -> dict[str, int]:
        """The options that end the data with this row of `cells`."""
        return {"footer_rows": self.below[row]}


def preview_of(grid: Grid) -> Preview:
    numbers = np.flatnonzero(grid.filled())
    places = np.arange(len(numbers))
    places = places[(places < ROWS) | (places >= len(numbers) - ROWS)]
    columns = (column.take(numbers[places]).to_pylist() for column in grid.columns[:COLUMNS])
    cells = {j: [cell[:LETTERS] for cell in column] for j, column in enumerate(columns)}
    return Preview(pd.DataFrame(cells, numbers[places]), (len(numbers) - 1 - places).tolist())
