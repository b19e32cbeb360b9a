"""A file's steps, kept true as the file is read again."""

from collections.abc import Sequence
from dataclasses import replace

from chalkplot.core import InputError
from chalkplot.core.analysis.shaping import Shaped, Step, shape
from chalkplot.core.data import Table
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
    def failures(self) -> list[Note]:
        """Say which steps could not be taken, and why."""
        self._refresh()
        return [
            Note(f"Not done: {self.steps[i]}. {why}", "step", level="warning")
            for i, why in self.broken.items()
        ]

    def add(self, step: Step) -> None:
        """Raises `InputError`, and changes nothing, if the step cannot be taken."""
        shaped = self.shaped.then(step)
        self.steps = (*self.steps, step)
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
        self.broken = {}
        for i, step in enumerate(self.steps):
            try:
                shaped = shaped.then(step)
            except InputError as error:
                self.broken[i] = str(error)
        self._publish(shaped)

    def _publish(self, shaped: Shaped) -> None:
        self._shaped, self._made = shaped, (self.file.table, self.steps)
        self.file.source = self._source = _source_of(self._plain, shaped, shaped.steps)


def _source_of(plain: Source, shaped: Shaped, steps: Sequence[Step]) -> Source:
    if not steps:
        return plain
    names = ", ".join([*sorted({type(step).__name__ for step in steps}), "shape"])
    code = f"from chalkplot.core.analysis.shaping import {names}\n"
    code += f"data = shape(data, {list(steps)!r}).frame"
    rows, columns = shaped.frame.shape
    return replace(
        plain,
        about=f"{plain.title}, as you shaped it: {rows:,} rows and {columns:,} columns.",
        frame=shaped.frame,
        code=f"{plain.code}\n{code}",
        notes=[*plain.notes, *shaped.notes],
        _classes={},
    )
