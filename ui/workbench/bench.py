"""One visitor's workbench: their table and their choices, and a way back from each change."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from chalkplot.core import InputError
from chalkplot.core.analysis.differences import Contrast
from chalkplot.core.analysis.project import Project, kinds_of
from chalkplot.core.analysis.shaping import Shaped, Stack, Step, Weigh
from chalkplot.core.analysis.study import ROW_ORDER, Question
from chalkplot.core.data import load_table
from chalkplot.core.data.tables import TABLES
from chalkplot.core.notes import Note
from chalkplot.ui.controls import Choice, Control
from chalkplot.ui.form import Form
from chalkplot.ui.hosts.streamlit.table_file import TableFile
from chalkplot.ui.settings import Declared, Settings
from chalkplot.ui.sources import UPLOAD, Source

from .choices import read_as, reverted, shown_by, texts_for
from .group_questions import (
    contrast_controls,
    contrast_of,
    grouping_controls,
    grouping_of,
    remedied,
)
from .questions import key_of, name_of, question_of, table_controls, unless_auto
from .report import Takeaway
from .shaper import Shaper
from .work import Work

# Each sample, a column of it that is worth predicting, and two that are worth comparing.
SAMPLES = {
    "penguins": ("sex", "body_mass_g", "species"),
    "cars": ("mpg", "mpg", "origin"),
    "default": ("default", "default", "student"),
    "cancer": ("diagnosis", "mean radius", "diagnosis"),
    "wine": ("cultivar", "alcohol", "cultivar"),
}
MAX_UNDOS = 20


@cache
def _sample_csv(key: str) -> bytes:
    return load_table(key).to_csv(index=False).encode()


@dataclass(frozen=True)
class Kept:
    """Choices that wait for their table, or for an undo."""

    project: Project
    name: str = ""  # of the file that they were made with
    label: str = ""  # on the button that brings them back
    why: str = ""  # they were replaced, if the visitor did not ask for that
    after: Project | None = None  # the choices that replaced them


class Bench(Form):
    def __init__(self, present: Callable[[], bool] = lambda: True) -> None:
        super().__init__()
        self.work = Work(present)
        self.step, self.goal = "look", "predict"
        self.earlier: list[Kept] = []
        self.waiting: Kept | None = None  # for the next upload
        self.recalled = False  # whether the browser has been asked what it kept
        self.what_if: dict[str, Any] = {}  # changed values of the row that is explained
        self.shaping, self.refusal, self.forms_sent = False, "", 0  # the form for a new step
        self.asking_rows = False  # whether the form for what a row stands for is open
        self.shapers: dict[str, Shaper] = {}
        self._aside: dict[str, dict[str, str]] = {}  # the settings of the tables not in use
        self.own: Kept | None = None  # the choices about the upload, by name, as last seen

    def declared(self) -> Declared:
        return [self._controls]

    def _controls(self, s: Settings) -> Iterator[Control]:
        tables = {UPLOAD: "Your own table"} | {k: f"Sample: {TABLES[k].title}" for k in SAMPLES}
        yield Choice("data", "Table", "penguins", "Your own, or a sample to try things on.", tables)
        if (shaper := self.shaper(s.data)) is None:
            return
        source = s.source = shaper.source
        s.upload = source if s.data == UPLOAD else s.upload
        target, *pair = SAMPLES.get(s.data) or [shaper.plain.target]
        yield from table_controls(s, source, shaper.shaped, target)
        columns = shaper.shaped.choosable
        pair = pair if set(pair) <= set(columns) else []
        yield from contrast_controls(s, source, shaper.shaped, tuple(pair))
        yield from grouping_controls(source, columns)

    def settings(self) -> Settings:
        return Settings(self.declared(), self.texts)

    @property
    def data(self) -> str:
        return self.texts.get("data", "penguins")

    def shaper(self, data: str | None = None) -> Shaper | None:
        """None until there is an upload. A sample is read like any other file."""
        data = data or self.data
        if data not in self.shapers and data in SAMPLES:
            file = TableFile(f"{data}.csv", _sample_csv(data), data)
            file.read()
            self.shapers[data] = Shaper(file)
        return self.shapers.get(data)

    @property
    def table(self) -> Shaper:
        """The table in use. The page asks only when there is one."""
        return self.shaper() or self.shapers[self.data]

    @property
    def shaped(self) -> Shaped:
        return self.table.shaped

    def project(self, s: Settings | None = None) -> Project:
        s, table = s or self.settings(), self.table
        return Project(
            columns=kinds_of(table.file.table.frame),
            reading=table.file.options,
            steps=table.steps,
            goal=self.goal,
            question=question_of(s, table.shaped),
            contrast=contrast_of(s),
            grouping=grouping_of(s),
            model=unless_auto(s, "model"),
            metric=s.link().get("metric"),
            shown=shown_by(s),
        )

    def remember(self, s: Settings) -> Kept | None:
        """Note the choices about the upload by name, so that they outlast its being replaced."""
        if self.earlier and self.earlier[-1].after is None:
            self.earlier[-1] = replace(self.earlier[-1], after=self.project(s))
        if s.private:
            self.own = Kept(self.project(s), self.table.file.name)
        return self.own

    def set_aside(self, label: str, why: str = "") -> None:
        self.earlier = [*self.earlier, Kept(self.project(), label=label, why=why)][-MAX_UNDOS:]

    def undo(self) -> None:
        """Only what that change did is undone. Later choices stay."""
        if self.earlier:
            kept, now = self.earlier.pop(), self.project()
            self.take_up(reverted(now, kept.after or now, kept.project))

    def take_up(self, project: Project) -> None:
        """Make a project's choices. Those that the table does not allow get a notice."""
        file = self.table.file
        if dict(project.reading) != file.options:
            read_as(file, project.reading)
        self.table.steps, self.notices, self.what_if = tuple(project.steps), [], {}
        self.texts, lost = texts_for(project, self._controls, self.data, None)
        if lost:
            self.notices = [
                f"These choices no longer fit, and are at their default: {', '.join(lost)}."
            ]

    def change(self, settings: Settings, name: str, value: Any) -> None:
        if name == "data":
            self.use(value)
            return
        control, before = settings.controls[name], self.project(settings)
        if (set(control.resets) - {"show", "about"}) & set(self.texts):
            self.set_aside(f"Undo the change of “{control.label}”")
        super().change(settings, name, value)
        if name == "target" and before.question and (now := self.project()).question:
            ignore = before.question.ignore  # a column that was left out stays out
            self.take_up(replace(now, question=replace(now.question, ignore=ignore)))
        if name in ("target", "row"):
            self.what_if = {}

    def use(self, data: str) -> None:
        """Turn to another table. Each keeps its own settings."""
        if data != self.data:
            self._aside[self.data] = self.texts
            self.texts = self._aside.pop(data, {"data": data})
            self.earlier, self.notices, self.what_if = [], [], {}

    def reset_some(self, names: Collection[str], reading: bool = False) -> None:
        self.set_aside("Undo the reset")
        self.texts = {name: text for name, text in self.texts.items() if name not in names}
        self.notices, self.what_if = [], {}
        if reading:
            self.take_up(replace(self.project(), reading={}))

    def add_step(self, step: Step) -> None:
        """Take a step. A choice of a column that it stacks or makes the weight goes to its default.

        Stacked columns are compared with each other, in pairs.
        """
        before, able = self.project(), set(self.shaped.choosable)
        self.table.add(step)
        gone, question, both = able - set(self.shaped.choosable), before.question, before.contrast
        if question and question.target in gone:
            before = replace(before, question=None)
        if both and {both.target, both.by, both.against} & gone:
            before = replace(before, contrast=None)
        if isinstance(step, Stack):
            before = replace(before, contrast=Contrast(step.values, step.names, step.rows))
        self.take_up(replace(before, steps=self.table.steps))

    def remove_step(self, i: int) -> None:
        self.set_aside("Bring the step back")
        before = self.earlier[-1].project
        self.take_up(replace(before, steps=(*before.steps[:i], *before.steps[i + 1 :])))

    def answer(self, remedy: str, column: str | None) -> None:
        """Take the remedy that a warning names."""
        if remedy in ("weight", "no_weight"):
            try:
                self.add_step(Weigh(column))
            except InputError as error:
                self.notices = [str(error)]
            return
        self.set_aside("Undo")
        project = self.earlier[-1].project
        if contrast := project.contrast and remedied(project.contrast, remedy, column):
            project = replace(project, contrast=contrast)
        elif question := project.question:
            changes: Mapping[str, Mapping[str, Any]] = {
                "by_group": {"by_group": column},
                "by_time": {"by_time": column or ROW_ORDER},
                "task": {"task": "regression"},
                "ignore": {
                    "ignore": (*question.ignore, column),
                    "include": tuple(name for name in question.include if name != column),
                },
            }
            project = replace(project, question=replace(question, **changes[remedy]))
        self.take_up(project)

    def forget_columns(self) -> None:
        """The file was read again, and its columns may have moved. The choices follow by name."""
        own = self.shapers.get(UPLOAD)
        if own and self.own and self.data == UPLOAD:
            self.texts, _ = texts_for(self.own.project, self._controls, UPLOAD, None)
        else:
            self._aside.pop(UPLOAD, None)

    def takeaway(self) -> Takeaway:
        """The table in use, with what this visit adds to the notes on any answer."""
        file, shaped = self.table.file, self.shaped
        context = [note for note in self.notices if isinstance(note, Note)]
        context += self.table.failures
        context += self.table.tries.notes() if self.goal == "compare" else []
        context += self.work.notes() if self.goal == "predict" else []
        made = Takeaway(file.name, file.raw, file.options, file.table, shaped, context)
        return self.work.latest("takeaway", (shaped, context), lambda: made)

    def lesson_choices(self, s: Settings, **roles: str) -> dict[str, str]:
        """For a lesson's link: the table, and for its controls the columns that ours name."""
        chosen = {theirs: s.values[ours] for theirs, ours in roles.items() if name_of(s, ours)}
        target, source = name_of(s, roles.get("target", "")), self.table.source
        if target and roles["target"] == "target":
            return {"data": self.data, **_for_a_lesson(self.table, question_of(s, self.shaped))}
        if target and roles["target"] == "value":
            chosen |= _positive_class(source, target, name_of(s, "rate_of"))
        return {"data": self.data, **chosen}

    def for_lessons(self, file: TableFile | None) -> dict[str, str]:
        """What was chosen about predicting from this upload, as a lesson's link gives it."""
        own, question = self.shapers.get(UPLOAD), self.own and self.own.project.question
        if own and own.file is file and question and question.target in own.source.frame:
            return _for_a_lesson(own, question)
        return {}


def _positive_class(source: Source, target: str, positive: str | None) -> dict[str, str]:
    classes = source.classes(target) if positive else ()
    keys = {name: key for key, name in source.keyed(classes, among=classes).items()}
    return {"pos": keys[positive]} if positive in keys else {}


def _for_a_lesson(table: Shaper, question: Question | None) -> dict[str, str]:
    """The target, its positive class and the columns left out, under a lesson's names for them."""
    if question is None:
        return {}
    source, weight = table.source, table.shaped.weight
    unused = (*question.ignore, question.by_group, weight.column if weight else None)
    ignored = [name for name in unused if name in source.frame]
    return {
        "target": key_of(source, question.target),
        **_positive_class(source, question.target, question.positive),
        "skip": ",".join(source.keyed(filter(None, ignored))),
    }
