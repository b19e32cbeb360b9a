"""The comparisons that one visitor has looked at. Among many, one is low by chance."""

from collections.abc import Hashable
from time import monotonic

from chalkplot.core.notes import Note

MANY = 5
GLANCE = 20  # seconds. One that was on show for longer was looked at, however it was left.
Comparison = tuple[Hashable, ...]  # what is compared, across what, and on which rows


class Tries:
    """Two columns take two changes to choose, and the comparison on the way is not counted."""

    def __init__(self) -> None:
        self._counted: set[Comparison] = set()
        self._present: Comparison | None = None
        self._since = 0.0
        self._changed: set[int] = set()  # the parts that changed on the way to the present one

    def show(self, comparison: Comparison) -> None:
        if comparison == (present := self._present):
            return
        changed = {i for i, part in enumerate(present or ()) if comparison[i] != part}
        passed = not changed & self._changed  # the first one too, which nobody chose
        if present and (monotonic() - self._since > GLANCE or not passed):
            self._counted.add(present)
        # After one that was passed through, the next was arrived at by both changes.
        self._changed = changed | self._changed if passed else changed
        self._present, self._since = comparison, monotonic()

    def notes(self) -> list[Note]:
        if (tried := len(self._counted | {self._present})) < MANY:
            return []
        words = f"You have made {tried} comparisons. One in 20 gives p < 0.05 by chance alone,"
        words += f" so ask for p < {0.05 / tried:.2g} if you pick the best."
        return [Note(words, "tries", level="warning")]
