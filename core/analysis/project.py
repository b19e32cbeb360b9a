"""A project file: every choice that was made about a table, and none of its rows."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, is_dataclass
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints

import pandas as pd

from ..data.reading import Options
from ..errors import InputError, no_such
from ..notes import Note
from .clusters import Grouping, usual_columns
from .columns import kind_of, listed
from .differences import Contrast
from .row_meaning import RowMeaning, could_count
from .shaping import Derive, Keep, Relabel, Shaped, Stack, Step, Subject, Weigh
from .study import Question
from .weights import COUNT

FORMAT = 1
LARGEST = 2**20  # bytes
GOALS = ("predict", "compare", "cluster")
STEPS: dict[str, type] = {
    "keep": Keep,
    "derive": Derive,
    "relabel": Relabel,
    "stack": Stack,
    "weigh": Weigh,
    "subject": Subject,
}
KIND_WORDS = {"number": "numbers", "category": "labels", "date": "dates"}


@dataclass(frozen=True)
class Project:
    columns: Mapping[str, str] = field(default_factory=dict)  # each one's kind, as it was read
    reading: Mapping[str, Any] = field(default_factory=dict)  # for `read_table`
    steps: Sequence[Step] = ()
    goal: str = "predict"  # which of the next three is answered
    question: Question | None = None
    contrast: Contrast | None = None
    grouping: Grouping = field(default_factory=Grouping)
    model: str | None = None  # None is the best
    alone: bool = False  # whether it is the only model that is tried
    settings: Mapping[str, Any] = field(default_factory=dict)  # that are fixed for it
    metric: str | None = None
    shown: Mapping[str, str] = field(default_factory=dict)  # what the page has on show

    @property
    def asked(self) -> Question | Contrast | Grouping | None:
        """The one of the three that `goal` names."""
        own = (self.question, self.contrast, self.grouping)
        return own[GOALS.index(self.goal)]

    def text(self) -> str:
        data = {"format": FORMAT, **asdict(self), "steps": self._steps()}
        return json.dumps(data, indent=2, ensure_ascii=False) + "\n"

    def steps_text(self) -> str:
        """A project of the steps alone, short enough for a link."""
        return json.dumps({"format": FORMAT, "steps": self._steps()}, separators=(",", ":"))

    def _steps(self) -> list[dict[str, Any]]:
        words = {kind: word for word, kind in STEPS.items()}
        return [{"do": words[type(step)], **asdict(step)} for step in self.steps]

    def changes(self, frame: pd.DataFrame) -> list[Note]:
        """How this table's columns differ from those that the project was made with."""
        now, then = kinds_of(frame), self.columns
        found = [
            f"{lead}: {listed(names)}."
            for lead, names in (
                (
                    "Columns that the project had and this table lacks",
                    [n for n in then if n not in now],
                ),
                (
                    "Columns that are new since the project was saved",
                    [n for n in now if n not in then],
                ),
            )
            if names and then
        ]
        found += [
            f"“{name}” held {KIND_WORDS.get(then[name], 'something else')} when the project was "
            f"saved, and now holds {KIND_WORDS[kind]}."
            for name, kind in now.items()
            if then.get(name, kind) != kind
        ]
        return [Note(sentence, "changed", level="warning") for sentence in found]


def ask_first(shaped: Shaped, asked: Question | Contrast | Grouping | None) -> None:
    """Raise `Unclear` if the answer depends on a likely count or weight that nobody has named."""
    meaning = shaped.row_meaning
    if isinstance(asked, Grouping):
        usual = [name for name in usual_columns(shaped.columns) if name not in meaning.columns]
        meaning.ask_first(asked.columns or usual)
    elif isinstance(asked, Contrast):
        meaning.ask_first([asked.target, asked.by, asked.against])
        _ask_about_stacked_counts(shaped, asked)
    elif asked is not None:
        meaning.ask_first([asked.target])


def _ask_about_stacked_counts(shaped: Shaped, asked: Contrast) -> None:
    """Stacked columns are all equally common, so comparing their rates needs their counts."""
    last = next((step for step in reversed(shaped.steps) if isinstance(step, Stack)), None)
    if last is None or any(isinstance(step, Weigh) for step in shaped.steps):
        return
    values = shaped.frame[last.values]
    if asked.by != last.values and kind_of(values) == "number" and could_count(values):
        RowMeaning(COUNT, "", (last.values,), (last.names,)).ask_first([asked.target])


def kinds_of(frame: pd.DataFrame) -> dict[str, str]:
    return {str(name): kind_of(values) for name, values in frame.items()}


def read_project(raw: bytes | str) -> Project:
    """The file is a stranger's input, so the type of every value is checked."""
    try:
        data = json.loads(raw) if len(raw) <= LARGEST else None
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict) or type(version := data.pop("format", None)) is not int:
        raise InputError("This is not a Chalkplot project file. Choose one such as project.json.")
    if version != FORMAT:
        raise InputError(
            f"The project file has format {version}, and this Chalkplot reads format {FORMAT}. "
            "Update Chalkplot."
        )
    try:
        project: Project = _checked(Project, data, "project")
        _checked(Options, dict(project.reading), "reading")
        chosen: list[tuple[str | None, Sequence[str]]] = [(project.goal, GOALS)]
        for own in filter(None, (project.question, project.contrast)):
            chosen += [(getattr(own, name, None), CHOICES[name]) for name in CHOICES]
        for value, allowed in chosen:
            if value is not None and value not in allowed:
                raise no_such("choice", value, allowed)
    except InputError as error:
        raise InputError(f"The project file is damaged. {error}") from None
    return project


CHOICES = {
    "task": ("classification", "regression"),
    "duplicates": ("keep", "drop"),
    "spellings": ("join", "keep"),
    "by_kind": ("groups", "number"),
    "adjust_kind": ("groups", "number"),
}


def _checked(kind: Any, value: Any, name: str) -> Any:
    """JSON's value as the annotation `kind` describes it."""
    origin, inner = get_origin(kind), get_args(kind)
    if kind == Step and isinstance(value, dict) and str(value.get("do")) in STEPS:
        return _checked(STEPS[value.pop("do")], value, name)
    if origin is UnionType and kind != Step:
        if type(value) in inner:
            return value
        return _checked(next(each for each in inner if each is not NoneType), value, name)
    if isinstance(kind, type) and is_dataclass(kind) and isinstance(value, dict):
        hints = get_type_hints(kind)
        for key in value.keys() - hints.keys():
            raise no_such(f"key in “{name}” called", key, hints)
        try:
            return kind(**{key: _checked(hints[key], own, key) for key, own in value.items()})
        except TypeError:
            raise InputError(f"A key is missing in “{name}”.") from None
    if origin is Mapping and isinstance(value, dict):
        return {key: _checked(inner[1], own, key) for key, own in value.items()}
    if origin in (Sequence, tuple) and isinstance(value, list):
        return tuple(_checked(inner[0], own, name) for own in value)
    if kind is Any or type(value) is kind or (kind is float and type(value) is int):
        return value
    raise InputError(f"“{name}” has the wrong kind of value.")
