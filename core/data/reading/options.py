"""What a caller can settle about a file, and the record of one reading."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ...errors import InputError
from ...notes import Note

MAX_BYTES = 200 * 2**20  # of a file, as for an upload
TABLE_MB = 400  # of a table in memory: its text, and 8 bytes a cell
CELL_BYTES = 8
LONGEST_LINE = 2**24
MAX_ROWS = 2_000_000
MAX_COLUMNS = 5_000
KINDS = ("number", "category", "date", "text")
SAVE_AS_CSV = "Save the table as CSV, with one row on each line, and try again."


@dataclass(frozen=True)
class Options:
    """None leaves the choice to the reader."""

    encoding: str | None = None
    separator: str | None = None  # such as a comma or ::; a space stands for any run of blanks
    sheet: str | int | None = None  # a name, or a position from 0; also a file in a zip
    skip_rows: int | None = None  # above the header, blank ones included
    header_rows: int | None = None  # 0, 1, 2 or 3
    footer_rows: int | None = None  # below the data, blank ones not included
    decimal: str | None = None  # "." or ","
    day_first: bool | None = None
    missing: Sequence[str] = ()  # more values that mean a missing cell
    not_missing: Sequence[str] = ()  # values that do not, such as "NA"
    kinds: Mapping[str, str] = field(default_factory=dict)  # by column: one of KINDS
    merge_labels: bool = True  # those that differ only by case or spacing
    keep_totals: bool = False  # rows above or among the data that sum up the others

    def __post_init__(self) -> None:
        if self.separator is not None and not re.fullmatch(
            r'[^"\r\n]|[^\w\s"]{2,3}', self.separator
        ):
            raise InputError(
                "The separator must be one character, such as a comma or a tab, or a sign like ::."
            )
        if self.decimal not in (None, ".", ","):
            raise InputError("The decimal mark must be a point or a comma.")
        if self.header_rows not in (None, 0, 1, 2, 3):
            raise InputError("A table has from 0 to 3 header rows. Skip any rows above them.")
        if min(self.skip_rows or 0, self.footer_rows or 0) < 0:
            raise InputError("A number of rows to skip cannot be negative.")
        if odd := set(self.kinds.values()) - set(KINDS):
            raise InputError(f"“{odd.pop()}” is no kind of column. Use {', '.join(KINDS)}.")
        for name in ("missing", "not_missing"):
            values = getattr(self, name)
            values = [values] if isinstance(values, str | int | float) else values
            object.__setattr__(self, name, tuple(str(value).strip() for value in values))


@dataclass(frozen=True)
class Rule:
    """How one column was read."""

    kind: str  # one of KINDS, "duration" or "options"
    decimal: str | None = None
    day_first: bool | None = None
    unit: str | None = None
    labels: tuple[str, ...] = ()  # their spellings, or the options of a tick-box question
    mark: str = ""  # between those options


@dataclass
class Rules:
    """What one reading found out, so that a second file can be read in the same way."""

    columns: dict[str, Rule] = field(default_factory=dict)  # by their names in the file
    header: set[str] = field(default_factory=set)  # the cells of the header rows
    used: Options = Options()


@dataclass
class Reading:
    options: Options
    notes: list[str] = field(default_factory=list)
    sheets: tuple[str, ...] = ()
    declared: dict[str, str] = field(default_factory=dict)  # kinds that the file itself states
    day_first_seen: bool | None = None  # the order of an earlier column that left no doubt
    rules: Rules = field(default_factory=Rules)
    like: Rules | None = None  # a first file's. With them, every row is kept.
    delimited: bool = False
    weight: str | None = None  # the column that the file declares to be its rows' weights
    max_mb: int = TABLE_MB

    @property
    def max_table_bytes(self) -> int:
        return self.max_mb * 2**20

    def too_large(self) -> str:
        return (
            f"The table would take over {self.max_mb} MB of memory, which is the limit here. "
            "Keep fewer rows or columns, or leave out long texts."
        )

    def check_size(self, rows: int, columns: int, text: int = 0) -> None:
        """Refuse a table that is too large. `text` is the length of all the cells together."""
        if rows > MAX_ROWS:
            raise InputError(f"The table has over {MAX_ROWS:,} rows. Keep a sample of them.")
        if columns > MAX_COLUMNS:
            raise InputError(f"The table has over {MAX_COLUMNS:,} columns. Keep the ones you need.")
        if rows * columns * CELL_BYTES + text > self.max_table_bytes:
            raise InputError(self.too_large())

    def note(self, sentence: str, kind: str = "", column: str | None = None) -> None:
        self.notes.append(Note(sentence, kind, column))

    def warn(
        self,
        sentence: str,
        kind: str,
        column: str | None = None,
        remedy: str | None = None,
        offers: Mapping[str, Any] | None = None,
    ) -> None:
        self.notes.append(Note(sentence, kind, column, "warning", remedy, offers))

    def settle(self, **guesses: Any) -> None:
        self.options = replace(self.options, **guesses)

    def choose_sheet(self, names: Sequence[str], usual: str, what: str) -> str:
        """The sheet or file that the caller asked for, or else the usual one."""
        wanted = self.options.sheet
        if wanted not in names and str(wanted).isdecimal() and int(str(wanted)) < len(names):
            wanted = names[int(str(wanted))]
        listed = ", ".join(f"“{name}”" for name in names[:12])
        if wanted is not None and wanted not in names:
            raise InputError(f"There is no {what} “{wanted}”. Choose from {listed}.")
        chosen = usual if wanted is None else str(wanted)
        self.sheets = tuple(names)
        self.settle(sheet=chosen)
        if len(names) > 1:
            self.note(f"Read the {what} “{chosen}”. There are {len(names)}: {listed}.", "sheet")
        return chosen


def quoted(text: str) -> str:
    """A cell or a name, short enough for a sentence."""
    return f"“{text if len(text) <= 60 else text[:57] + '…'}”"
