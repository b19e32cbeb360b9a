"""A file's steps, kept true as the file is read again."""

from dataclasses import replace

from chalkplot.core import InputError
from chalkplot.core.analysis.shaping import (
    Shaped,
    Step,
    Subject,
    Weigh,
    shape,
    with_declared_weight,
)
from chalkplot.core.data import Table
from chalkplot.core.data.dataset import count
from chalkplot.core.notes import Note
from chalkplot.ui.hosts.streamlit.table_file import TableFile
from chalkplot.ui.sources import Source, upload_source

from .tries import Tries


class Shaper:
    """It makes the shaped table the file's `source`, so that lessons see that one too."""

    def __init__(self, file: TableFile) -> None:
        self.file = file
        self.steps: tuple[Step, ...] = ()
        self.broken: dict[int, str] = {}  # steps that cannot be taken on this reading, and why
        self.tries = Tries()
        self.second: tuple[str, bytes, str] | None = None  # a file of new rows: name, bytes, id
        self._made: tuple[Table, tuple[Step, ...]] | None = None

    @property
    def shaped(self) -> Shaped:
        self._refresh()
        return self._shaped

    @property
    def source(self) -> Source:
        self._refresh()
        return self._source

    @property
    def plain(self) -> Source:
        """The table before any step."""
        self._refresh()
        return self._plain

    @property
    def all_steps(self) -> tuple[Step, ...]:
        """The visitor's steps, and then any weight that the file declares."""
        return with_declared_weight(self.steps, self.file.table.weight)

    @property
    def failures(self) -> list[Note]:
        """Say which steps could not be taken, and why."""
        self._refresh()
        return self._failures()

    def _failures(self) -> list[Note]:
        return [
            Note(f"Not done: {self.all_steps[i]}. {why}", "step", level="warning")
            for i, why in self.broken.items()
        ]

    def add(self, step: Step) -> None:
        """Raises `InputError`, and changes nothing, if the step cannot be taken.

        A step that says what a row stands for replaces an earlier one of its kind.
        """
        if isinstance(step, Weigh | Subject):
            kinds = (Weigh, Subject) if step == Weigh() else (type(step),)
            kept = tuple(own for own in self.steps if not isinstance(own, kinds))
            self._taken(kept, self.shaped.start())[0].then(step)
            self.steps = (*kept, step)
            return
        shaped = self.shaped.then(step)
        self.steps = (*self.steps, step)
        if self.all_steps == self.steps:  # or else the declared weight must come last again
            self._publish(shaped)

    def _refresh(self) -> None:
        file = self.file
        if self._made and self._made[0] is file.table:
            if self._made[1] == self.steps:
                return
            shaped = self._shaped.start()
        else:
            self._plain = upload_source(file.name, file.table, file.options, file.key, file.raw)
            shaped = shape(file.table.frame)
        shaped, self.broken = self._taken(self.all_steps, shaped)
        self._publish(shaped)

    @staticmethod
    def _taken(steps: tuple[Step, ...], shaped: Shaped) -> tuple[Shaped, dict[int, str]]:
        broken = {}
        for i, step in enumerate(steps):
            try:
                shaped = shaped.then(step, saved=True)
            except InputError as error:
                broken[i] = str(error)
        return shaped, broken

    def _publish(self, shaped: Shaped) -> None:
        self._shaped, self._made = shaped, (self.file.table, self.steps)
        self.file.source = self._source = _source_of(self._plain, shaped, self._failures())


def _source_of(plain: Source, shaped: Shaped, failures: list[Note]) -> Source:
    """Its `about` is in sight in every lesson, so it tells what the lesson does not get."""
    if not (steps := shaped.steps) and not failures:
        return plain
    names = ", ".join([*sorted({type(step).__name__ for step in steps}), "shape"])
    code = f"from chalkplot.core.analysis.shaping import {names}\nsteps = {list(steps)!r}\n"
    code += "data = shape(data, steps, saved=steps).frame"
    rows, columns = shaped.frame.shape
    about = f"{plain.title}, as you shaped it: {rows:,} rows and {columns:,} columns."
    if failures:
        about += f" Warning: {count(len(failures), 'step')} could not be taken."
    if shaped.weight:
        about += f" Lessons count each row once, and do not weigh by “{shaped.weight.column}”."
    return replace(
        plain,
        about=about,
        frame=shaped.frame,
        code=f"{plain.code}\n{code}",
        shaping=[*shaped.imports, *shaped.code()],
        notes=[*plain.notes, *failures, *shaped.notes],
        _classes={},
    )
