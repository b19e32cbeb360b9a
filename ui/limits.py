"""Limits that depend on whether the server expects a room of visitors."""

import os

CLASSROOM = "CHALKPLOT_CLASSROOM"  # `chalkplot serve --classroom` sets this variable
CLASSROOM_TABLE_MB = 50


def max_table_mb() -> int | None:
    """Give `read_table`'s `max_mb` for a visitor's table. None leaves it to the reader."""
    return CLASSROOM_TABLE_MB if os.environ.get(CLASSROOM) else None
