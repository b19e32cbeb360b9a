"""Notice two columns that hold one measure, taken twice, such as before and after."""

import re

from ...notes import Note, Unclear
from ..columns import Column
from .records import Comparison, Contrast

OCCASION = re.compile(
    r"\b(before|after|baseline|follow ?up|initial|final|start|end|pre|post|(19|20)\d\d"
    r"|(t|time|wave|week|wk|day|month|year|visit|round|trial|session) ?\d+)\b"
    r"|\b(pre|post)(?=[a-z])"
)


def _parts(name: str) -> tuple[list[str], list[str]]:
    """The words of a name that say what was measured, and those that say when."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[^\W\d])(?=\d)|[\W_]+", " ", name).lower()
    return OCCASION.sub(" ", words).split(), [own[0] for own in OCCASION.finditer(words)]


def named_as_twins(a: Column, b: Column) -> bool:
    """Whether two columns of numbers, or of two classes, differ in name only by an occasion."""
    if a.kind != b.kind or a.kind == "date":
        return False
    if a.kind == "category" and max(a.distinct, b.distinct) > 2:
        return False
    (what, when), (other, then) = _parts(a.name), _parts(b.name)
    return what == other and when != then


def ask_about_twins(contrast: Contrast, target: Column, by: Column, grouped: bool) -> None:
    """Raise `Unclear` if the visitor may want the change, and has asked for something else."""
    if contrast.by_kind or contrast.adjust:
        return
    twins = named_as_twins(target, by)
    if not (twins or (contrast.paired and not grouped and target.kind == by.kind == "number")):
        return
    lead = "" if twins else f"Pairing needs groups, and “{by.name}” is taken as a number. "
    labels = by.kind == "category" or by.distinct <= 2
    other = f"If not, see whether “{target.name}” goes with “{by.name}”."
    other += " That does not show a rise or a fall."
    raise Unclear(
        f"{lead}Are “{target.name}” and “{by.name}” one measure, taken twice?",
        _row_by_row("If so, compare them row by row, to see whether it rose or fell.", by.name),
        Note(other, "twins", by.name, "warning", "groups" if labels else "slope"),
    )


def warn_of_twins(found: Comparison) -> None:
    """Amounts that are on one scale and go closely together may be twins, whatever their names."""
    contrast, y = found.contrast, found.sample
    x, scale = y.of(found.x), y.sd
    if (
        not (contrast.by_kind or contrast.adjust)
        and found.effects[0].value > 0.8
        and 0.75 < x.sd / scale < 1 / 0.75
        and abs(x.mean - y.mean) < scale
        and min(found.x.min(), found.y.min()) >= 0
    ):
        words = (
            f"“{contrast.target}” and “{contrast.by}” are on one scale. If they are one measure, "
            "taken twice, the slope does not tell whether it rose or fell: compare them row by row."
        )
        found.notes.append(_row_by_row(words, contrast.by))


def _row_by_row(words: str, column: str) -> Note:
    return Note(words, "twins", column, "warning", "against")
