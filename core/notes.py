"""What was guessed or noticed about a table: a sentence that code can also ask questions of."""

from collections.abc import Mapping
from typing import Any, Literal, Self


class Note(str):
    """It prints, compares and goes into JSON as its sentence.

    A "warning" could change the answer, so it is shown prominently, with its `remedy`: the name
    of the option that overrules the guess. `offers` are values for that option, each under the
    words for its button.
    """

    kind: str
    column: str | None
    level: Literal["routine", "warning"]
    remedy: str | None
    offers: Mapping[str, Any]

    def __new__(
        cls,
        sentence: str,
        kind: str = "",
        column: str | None = None,
        level: Literal["routine", "warning"] = "routine",
        remedy: str | None = None,
        offers: Mapping[str, Any] | None = None,
    ) -> Self:
        note = super().__new__(cls, sentence)
        note.kind, note.column, note.level, note.remedy = kind, column, level, remedy
        note.offers = dict(offers or {})
        return note
