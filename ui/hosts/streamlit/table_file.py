"""A file, the options that it is read with, and the table that came of them."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import nullcontext
from dataclasses import dataclass
from threading import Lock
from typing import Any

from chalkplot.core import InputError
from chalkplot.core.data import Table, read_table
from chalkplot.core.data.reading import Preview, preview_cells
from chalkplot.core.data.reading.delimited import LONG_SEPARATORS, SEPARATORS
from chalkplot.core.data.reading.encoding import CODE_PAGES
from chalkplot.core.notes import Note
from chalkplot.ui.controls import Choice, Control, Text, Toggle
from chalkplot.ui.form import Form
from chalkplot.ui.limits import max_table_mb
from chalkplot.ui.settings import Declared, Settings
from chalkplot.ui.sources import UPLOAD, Source, upload_source

GUESS = "(guess)"
ENCODINGS = {form: form.upper() for form in ("utf-8", "utf-16", "utf-16-le", "utf-16-be")} | {
    k: f"{v} ({k})" for k, v in CODE_PAGES.items()
}
LAYOUT = ("skip_rows", "header_rows", "footer_rows")
LARGE = 2**20  # bytes. Larger files are read one at a time, which bounds a room's memory.
_reading_a_large_one = Lock()


@dataclass(frozen=True)
class Accepted:
    """A remedy that was pressed, and the settings before it."""

    label: str
    texts: dict[str, str]
    kinds: dict[str, str]


class TableFile(Form):
    """Each change reads the file again. If that fails, the last good table stays."""

    table: Table  # once there is a source

    def __init__(
        self,
        name: str,
        raw: bytes,
        key: str = UPLOAD,
        on_read: Callable[["TableFile", Source | None], None] | None = None,
    ) -> None:
        super().__init__()
        self.name, self.raw, self.key, self.on_read = name, raw, key, on_read
        self.kinds: dict[str, str] = {}
        self.options: dict[str, Any] = {}  # those that gave `table`
        self.source: Source | None = None
        self.problem = ""
        self.accepted: list[Accepted] = []
        self._preview: tuple[dict[str, Any], Preview | None] | None = None  # with its options

    def declared(self) -> Declared:
        return [self._controls]

    def _controls(self, _: Settings) -> Iterator[Control]:
        used = self.table.used if self.source else None

        def guessed(
            name: str, label: str, about: str, options: dict[str, str], more: bool = False
        ) -> Choice:
            guess = (
                options.get(str(getattr(used, name, None))) if name not in self.options else None
            )
            first = {GUESS: f"Guessed: {guess}" if guess else "Guess"}
            return Choice(name, label, GUESS, about, first | options, more=more)

        def counts(name: str) -> dict[str, str]:
            own = [self.texts.get(name, ""), str(getattr(used, name, ""))]
            more = {int(n) for n in own if re.fullmatch("[0-9]{1,7}", n)}
            return {str(n): str(n) for n in sorted({*range(201), *more})}

        if self.source and len(self.table.sheets) > 1:
            yield guessed(
                "sheet", "Sheet or file", "Which one to read.", {s: s for s in self.table.sheets}
            )
        if used is None or used.encoding:
            marks = SEPARATORS | {":": "colons"} | {mark: mark for mark in LONG_SEPARATORS}
            yield guessed("separator", "Separator", "What stands between cells.", marks, True)
            own = self.texts.get("encoding") or (used and used.encoding) or GUESS
            pages = ENCODINGS if own == GUESS else ENCODINGS | {own: ENCODINGS.get(own, own)}
            yield guessed("encoding", "Encoding", "Change it if letters look wrong.", pages, True)
        yield guessed(
            "skip_rows",
            "Rows above the header",
            "Titles and blank rows.",
            counts("skip_rows"),
            True,
        )
        yield guessed(
            "header_rows",
            "Header rows",
            "With 0, columns are numbered.",
            {n: n for n in "0123"},
            True,
        )
        yield guessed(
            "footer_rows",
            "Rows of notes below",
            "Notes and totals under the data.",
            counts("footer_rows"),
            True,
        )
        yield guessed(
            "decimal", "Decimal mark", "Settles what 1,234 means.", {".": "point", ",": "comma"}
        )
        yield guessed(
            "day_first",
            "Dates",
            "Settles what 03/04/2024 means.",
            {"True": "day first", "False": "month first"},
        )
        yield Text(
            "missing",
            "Also missing",
            "",
            "Values that mean missing, such as -200; with semicolons between.",
            200,
        )
        yield Text(
            "not_missing",
            "Not missing",
            "",
            "Real values, such as NA; with semicolons between.",
            200,
            more=True,
        )
        yield Toggle(
            "merge_labels",
            "Merge Yes, yes and YES",
            True,
            "Labels that differ only by case or spacing.",
            more=True,
        )
        yield Toggle(
            "keep_totals",
            "Keep rows of totals",
            False,
            "Rows above or among the data that sum up the others.",
            more=True,
        )

    def change(self, settings: Settings, name: str, value: Any) -> None:
        super().change(settings, name, value)
        if name in ("sheet", "separator", "encoding", "skip_rows", "header_rows"):
            self.kinds = {}  # the columns may get other names
        if name == "sheet":  # its table lies elsewhere
            self.texts = {key: text for key, text in self.texts.items() if key not in LAYOUT}
        self.accepted = []
        self.read()

    def set_kinds(self, kinds: dict[str, str]) -> None:
        self.kinds |= kinds
        self.accepted = []
        self.read()

    def warnings(self) -> list[Note]:
        notes = self.table.notes if self.source else []
        return [note for note in notes if isinstance(note, Note) and note.level == "warning"]

    def accept(self, note: Note, label: str) -> None:
        """Read the file with one of a warning's offers."""
        earlier = [*self.accepted, Accepted(label, dict(self.texts), dict(self.kinds))]
        name, value = str(note.remedy), note.offers[label]
        if name == "kinds":
            self.set_kinds({str(note.column): value})
        else:
            if name == "missing":
                value = "; ".join(filter(None, [self.texts.get(name), value]))
            settings = Settings(self.declared(), self.texts)
            self.change(settings, name, value if name == "keep_totals" else str(value))
        self.accepted = earlier

    def point(self, layout: Mapping[str, int], label: str) -> None:
        """Read the file with the header or the last row that the visitor pointed at."""
        self.accepted.append(Accepted(label, dict(self.texts), dict(self.kinds)))
        self.texts |= {name: str(rows) for name, rows in layout.items()}
        if "skip_rows" in layout:
            self.kinds = {}  # the columns get other names
        self.read()

    def preview(self) -> Preview | None:
        """The raw cells. They are read only when asked for, and again only if they may differ."""
        cutting = ("sheet", "separator", "encoding", "skip_rows")
        options = {name: value for name, value in self._chosen().items() if name in cutting}
        if self._preview is None or self._preview[0] != options:
            with _reading_a_large_one if self._large() else nullcontext():
                self._preview = options, preview_cells(self.raw, max_table_mb(), **options)
        return self._preview[1]

    def undo(self) -> None:
        if self.accepted:
            before = self.accepted.pop()
            self.texts, self.kinds = before.texts, before.kinds
            self.read()

    def _large(self) -> bool:
        return len(self.raw) > LARGE or self.raw.startswith((b"\x1f\x8b", b"PK"))  # or packed

    def must_wait(self) -> bool:
        return self._large() and _reading_a_large_one.locked()

    def _chosen(self) -> dict[str, Any]:
        settings, options = Settings(self.declared(), self.texts), dict[str, Any]()
        for name in settings.link():
            value = settings.values[name]
            if name.endswith("missing"):
                value = [part for part in re.split(r"\s*;\s*|,\s+", value.strip()) if part]
            elif name.endswith("_rows"):
                value = int(value)
            elif name == "day_first":
                value = value == "True"
            options[name] = value
        if self.kinds:
            options["kinds"] = dict(self.kinds)
        return options

    def read(self) -> None:
        options = self._chosen()
        try:
            with _reading_a_large_one if self._large() else nullcontext():
                self.table = read_table(self.raw, max_mb=max_table_mb(), **options)
        except InputError as error:
            self.problem = str(error)
            return
        before, self.options, self.problem = self.source, options, ""
        self.source = upload_source(self.name, self.table, options, self.key, self.raw)
        if self.on_read:
            self.on_read(self, before)
