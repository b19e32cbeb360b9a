"""What was guessed or noticed about a table: a sentence that code can also ask questions of."""

from collections.abc import Mapping
from typing import Any, Literal, Self

from .errors import InputError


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


class Unclear(InputError):
    """The answer depends on something that only the table's owner knows, so it is asked first.

    Each of `notes` is one way to settle it, with its `remedy` and its `column`.
    """

    def __init__(self, question: str, *notes: Note) -> None:
        super().__init__(question)
        self.notes = notes
