"""A column that says how much each row counts."""

from dataclasses import dataclass

COUNT, SAMPLING = "count", "sampling"


@dataclass(frozen=True)
class Weight:
    """A count says that a row happened so many times, so n is their sum.

    A sampling weight adds no rows, and needs robust errors.
    """

    column: str
    kind: str  # COUNT or SAMPLING
