"""The steps, and the table that comes of them."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from inspect import getsource
from typing import TypeAlias

import numpy as np
import pandas as pd

from ...data.dataset import count
from ...data.reading.labels import declare_orders
from ...errors import InputError, no_such
from ...notes import Note
from ..columns import ROW_NUMBERS, Column, describe, describe_all, kind_of, listed
from ..row_meaning import RowMeaning, guess_rows, repeated_rows, single_rows, weighted_rows
from ..weights import COUNT, Weight, checked_weight
from . import helpers, terms
from .syntax import Labels, parse
from .terms import DATE, NUMBER, TEXT, TRUTH, Term

MAX_STEPS = 50
MAX_STACKED = 50_000_000  # cells


@dataclass(frozen=True)
class Keep:
    condition: str

    def __str__(self) -> str:
        return f"Keep rows where {self.condition}"


@dataclass(frozen=True)
class Derive:
    name: str
    formula: str

    def __str__(self) -> str:
        return f"Derive “{self.name}” = {self.formula}"


@dataclass(frozen=True)
class Relabel:
    column: str
    labels: tuple[str, ...]
    to: str

    def __str__(self) -> str:
        return f"In “{self.column}”, rename {listed(self.labels)} to “{self.to}”"


@dataclass(frozen=True)
class Stack:
    """Turn columns into rows. The other fields name the three new columns."""

    columns: tuple[str, ...]
    names: str = "column"
    values: str = "value"
    rows: str = "from_row"

    def __str__(self) -> str:
        return f"Stack {listed(self.columns, 4)} into “{self.names}” and “{self.values}”"


@dataclass(frozen=True)
class Weigh:
    """Say which column counts or weighs the rows. With none, each row counts once."""

    column: str | None = None
    kind: str | None = None  # COUNT or SAMPLING. None leaves it to be guessed.

    def __str__(self) -> str:
        return "Count each row once" if self.column is None else f"Weigh rows by “{self.column}”"


@dataclass(frozen=True)
class Subject:
    """Say which column names who or what a row is about."""

    column: str

    def __str__(self) -> str:
        return f"Take rows with the same “{self.column}” to be about one thing"


Step: TypeAlias = Keep | Derive | Relabel | Stack | Weigh | Subject


@dataclass(frozen=True)
class Done:
    step: Step
    term: Term | None  # None if it changes nothing in the table
    column: str | None  # the one that it writes
    note: Note  # what it did, and to how many rows


@dataclass(frozen=True, eq=False)
class Shaped:
    """Rows keep their place in `base` as their index, until a `Stack` numbers them anew.

    With a `weight`, every row's is above 0.
    """

    base: pd.DataFrame
    frame: pd.DataFrame
    done: tuple[Done, ...] = ()
    weight: Weight | None = None
    _described: dict[str, Column] = field(default_factory=dict)  # of `base`; all steps share it
    _stacked: "Shaped | None" = None  # just after the last `Stack`

    @property
    def steps(self) -> tuple[Step, ...]:
        return tuple(done.step for done in self.done)

    @property
    def notes(self) -> list[Note]:
        return [done.note for done in self.done]

    def then(self, step: Step, saved: bool = False) -> "Shaped":
        """Take a step. A `saved` one was made for another table, which may have had more labels."""
        if len(self.done) >= MAX_STEPS:
            raise InputError(f"A table can have {MAX_STEPS} steps. Take one out first.")
        weight, frame = self.weight, self.frame
        if isinstance(step, Weigh):
            frame, done, weight = _weigh(step, frame)
        elif isinstance(step, Subject):
            done = Done(step, None, None, Note(f"{step}.", "step"))
            if not _column(frame, step.column).dropna().duplicated().any():
                raise InputError(f"No two rows have the same “{step.column}”. Choose another.")
        elif isinstance(step, Stack):
            frame, done = _stack(step, frame)
        else:
            with np.errstate(all="ignore"):
                frame, done = _take(step, frame, Labels(self.base, saved))
        if weight and (weight.column == done.column or weight.column not in frame):
            raise InputError(f"“{weight.column}” weighs the rows, so it must stay as it is.")
        after = replace(self, frame=frame, done=(*self.done, done), weight=weight)
        return replace(after, _stacked=after) if isinstance(step, Stack) else after

    def start(self) -> "Shaped":
        """The table before any step."""
        return Shaped(self.base, self.base, _described=self._described)

    def since_stacking(self) -> "Shaped":
        """The same table, with a `base` in which each of its rows has its place."""
        if (stacked := self._stacked) is None:
            return self
        return Shaped(stacked.frame, self.frame, self.done[len(stacked.done) :], self.weight)

    @cached_property
    def subject(self) -> str | None:
        """The column that a step says the rows are about."""
        said = [
            s.rows if isinstance(s, Stack) else s.column
            for s in self.steps
            if isinstance(s, Stack | Subject)
        ]
        return next((name for name in reversed(said) if name in self.frame), None)

    @cached_property
    def row_meaning(self) -> RowMeaning:
        if self.weight:
            return weighted_rows(self.frame, self.weight, self.subject)
        if self.subject:
            return repeated_rows(self.frame, self.subject)
        if Weigh() in self.steps:
            return single_rows(self.frame)
        # Joining labels or deriving new ones hides the grid, but the rows are counts all the same.
        if self.done and (first := self.start().row_meaning).doubted:
            made = (name for name in self.columns if set(self.sources([name])) <= {*first.doubted})
            return replace(first, doubted=tuple(made))
        return guess_rows(self.frame, self.columns)

    @cached_property
    def columns(self) -> dict[str, Column]:
        """A column that only numbered or named the rows still does when rows go or are stacked."""
        if not self._described:
            self._described.update(describe_all(self.base))
        written, found = {done.column for done in self.done}, {}
        same = len(self.frame) == len(self.base) and not self._stacked
        for name in map(str, self.frame):
            before = None if name in written else self._described.get(name)
            found[name] = before if before and same else describe(self.frame[name])
            if before and before.unfit and (before.unfit == ROW_NUMBERS or self._stacked):
                found[name] = replace(found[name], unfit=before.unfit)
            if self.subject:
                found[name] = replace(found[name], subject=name == self.subject)
        for name in (s.rows for s in self.steps if isinstance(s, Stack) and s.rows in found):
            found[name] = replace(found[name], unfit="it says which row was stacked")
        if self.weight:
            name = self.weight.column
            found[name] = replace(found[name], unfit="it weighs the rows", subject=False)
        return found

    @property
    def choosable(self) -> dict[str, Column]:
        """The columns that a question can be about: all but the weight."""
        weight = self.weight and self.weight.column
        return {name: column for name, column in self.columns.items() if name != weight}

    def columns_for(self, target: str) -> dict[str, Column]:
        """`columns`, with those marked that share a formula with the target."""
        roots: dict[str, set[str]] = {name: {name} for name in self.columns}
        for done in self.done:
            if done.column and done.term:
                used = (roots.get(name, {name}) for name in done.term.columns)
                roots[done.column] = roots.get(done.column, {done.column}).union(*used)
        own, found = roots.get(target, set()), dict(self.columns)
        for name in (name for name in found if name != target and roots[name] & own):
            why = (
                "it was worked out from the target"
                if target in roots[name]
                else "the target was worked out from it"
                if name in own
                else "it was worked out from the same columns as the target"
            )
            found[name] = replace(found[name], unfit=f"{why}, and may give it away", leak=True)
        return found

    def sources(self, names: Sequence[str]) -> list[str]:
        """The columns of `base` that these are made from."""
        wanted = set(names)
        for done in reversed(self.done):
            wanted |= done.term.columns if done.term and done.column in wanted else set()
        return [name for name in self.base if name in wanted]

    def repeat(self, other: pd.DataFrame) -> tuple[pd.DataFrame, dict[Step, pd.Series]]:
        """The steps on another table. No row goes, but those that fail each condition are given.

        A column that it lacks counts as missing.
        """
        frame, failing = other.copy(deep=False), dict[Step, pd.Series]()
        for name in (name for name in self.base if name not in other):
            frame[name] = self.base[name].iloc[:0].reindex(frame.index)
        for done in self.done:
            if done.term is None or isinstance(done.step, Weigh):
                continue
            with np.errstate(all="ignore"):
                values = done.term.value(frame)
            if isinstance(done.step, Stack):
                frame, each = values, len(done.step.columns)
                failing = {s: own.repeat(each).set_axis(frame.index) for s, own in failing.items()}
            elif done.column is None:
                failing[done.step] = (~values).fillna(False).astype(bool)
            else:
                frame[done.column] = values
        return frame, failing

    @property
    def helpers(self) -> set[str]:
        """The functions of helpers.py that `code` needs."""
        return {name for done in self.done if done.term for name in done.term.helpers}

    @property
    def imports(self) -> list[str]:
        """What those functions need, besides numpy and pandas."""
        bins = ["from itertools import pairwise"] * ("bins" in self.helpers)
        return bins + ["from typing import Any"] * bool(self.helpers)

    def code(self) -> Iterator[str]:
        """The steps in pandas, on a frame called `table`, after the functions that they need."""
        for name in sorted(self.helpers):
            yield f"\n{getsource(getattr(helpers, name))}\n"
        for done in self.done:
            if done.term is None:
                continue
            if isinstance(done.step, Stack):
                yield f"table = {done.term.code}"
            elif done.column is None:
                yield f"table = table[{done.term.code}.fillna(False)]"
            else:
                yield f"table[{done.column!r}] = {done.term.code}"


def shape(frame: pd.DataFrame, steps: Sequence[Step] = (), saved: Collection[Step] = ()) -> Shaped:
    """Take the steps in order. Those that are `saved` may name labels that this table lacks."""
    shaped = Shaped(frame, frame)
    for step in steps:
        shaped = shaped.then(step, step in saved)
    return shaped


def with_declared_weight(steps: Sequence[Step], declared: str | None) -> tuple[Step, ...]:
    """The steps, and last the weight that the file declares, unless one of them overrules it."""
    overruled = declared is None or any(isinstance(step, Weigh) for step in steps)
    return (*steps,) if overruled else (*steps, Weigh(declared))


def _column(frame: pd.DataFrame, name: str) -> pd.Series:
    if name not in frame:
        raise no_such("column", name, map(str, frame))
    return frame[name]


def _weigh(step: Weigh, frame: pd.DataFrame) -> tuple[pd.DataFrame, Done, Weight | None]:
    """Rows that count for nothing go."""
    if step.column is None:
        return frame, Done(step, None, None, Note(f"{step}.", "step")), None
    if list(frame) == [step.column]:
        raise InputError(f"“{step.column}” is the only column, so there is nothing to weigh.")
    weight = checked_weight(values := _column(frame, step.column), step.kind)
    words = f"{step}, taken as {'counts' if weight.kind == COUNT else 'sampling weights'}."
    if zeros := int((values == 0).sum()):
        words += f" Left out {count(zeros, 'row')} where it is 0."
    if gaps := int(values.isna().sum()):
        words += f" Left out {count(gaps, 'row')} where it is missing."
    term = terms.applied(TRUTH, lambda own: own > 0, "({} > 0)", terms.column(values))
    note = Note(words, "step", step.column, "warning" if gaps else "routine")
    return frame[term.value(frame)], Done(step, term, None, note), weight


def _stack(step: Stack, frame: pd.DataFrame) -> tuple[pd.DataFrame, Done]:
    columns, new = list(step.columns), (step.names, step.values, step.rows)
    kinds = {kind_of(_column(frame, name)): name for name in columns}
    if len(set(columns)) < max(len(columns), 2):
        raise InputError("Stacking needs two or more different columns.")
    if len(kinds) > 1:
        raise InputError(f"{listed([*kinds.values()])} differ in type, so cannot share a column.")
    if len({name for name in new if name.strip()} - set(frame)) < len(new):
        raise InputError(f"Stacking makes {listed(new)}. Each needs a name that no column has.")
    if len(frame) * len(columns) * (frame.shape[1] - len(columns) + 3) > MAX_STACKED:
        raise InputError(f"That would make over {MAX_STACKED:,} cells. Keep fewer rows first.")
    term = Term(
        "a table",
        lambda table: helpers.stack(table, columns, *new),
        f"stack(table, {columns!r}, {', '.join(map(repr, new))})",
        frozenset(columns),
        frozenset(["stack"]),
    )
    long = term.value(frame)
    declare_orders(long, {step.names: columns})  # "before" stays ahead of "after"
    words = f"{step}: {count(len(frame), 'row')} became {len(long):,}, numbered anew. "
    words += f"“{step.rows}” says which row each came from."
    return long, Done(step, term, step.values, Note(words, "step"))


def stack_of(columns: Sequence[str], taken: Collection[str]) -> Stack:
    """A `Stack` whose new columns have the usual names, or where one is taken a longer one."""
    usual = (Stack.names, Stack.values, Stack.rows)
    return Stack(tuple(columns), *(f"stacked_{name}" if name in taken else name for name in usual))


def _take(
    step: Keep | Derive | Relabel, frame: pd.DataFrame, labels: Labels
) -> tuple[pd.DataFrame, Done]:
    if isinstance(step, Keep):
        return _keep(step, frame, labels)
    name = step.name if isinstance(step, Derive) else step.column
    term = _formula(step, frame, labels) if isinstance(step, Derive) else _renaming(step, frame)
    after = frame.copy(deep=False)
    after[name] = values = term.value(frame)
    if isinstance(step, Relabel):
        changed = int(_labels_of(frame[name]).value(frame).isin(step.labels).sum())
        return after, Done(
            step, term, name, Note(f"{step}: {count(changed, 'row')}.", "step", name)
        )
    if (filled := int(values.count())) == 0:
        raise InputError(f"“{step.formula}” has no value in any row. Check the formula.")
    gaps = frame[list(term.columns)].isna().any(axis=1)
    words = f"{step}: filled in for {filled:,} of {count(len(frame), 'row')}."
    if lost := int((values.isna() & ~gaps).sum()):
        words += f" It has no finite answer for {count(lost, 'row')}, as with log(0) or 1/0."
    return after, Done(step, term, name, _note(words, labels, name, bool(lost)))


def _note(words: str, labels: Labels, column: str | None = None, warning: bool = False) -> Note:
    warning = warning or any(remark.level == "warning" for remark in labels.remarks)
    words = " ".join([words, *dict.fromkeys(labels.remarks)])
    return Note(words, "step", column, "warning" if warning else "routine")


def _keep(step: Keep, frame: pd.DataFrame, labels: Labels) -> tuple[pd.DataFrame, Done]:
    term = parse(step.condition, frame, labels)
    if term.kind != TRUTH:
        raise InputError(
            f"“{step.condition}” is {term.kind}, not a condition. Compare it, as in age >= 18."
        )
    truth = term.value(frame)
    kept, unknown = frame[truth.fillna(False).astype(bool)], int(truth.isna().sum())
    if kept.empty:
        raise InputError(f"No row meets the condition “{step.condition}”. Loosen it.")
    words = f"{step}: kept {len(kept):,} of {count(len(frame), 'row')}."
    if unknown:
        words += f" Of those that went, {unknown:,} had a missing cell there."
    return kept, Done(step, term, None, _note(words, labels))


def _formula(step: Derive, frame: pd.DataFrame, labels: Labels) -> Term:
    if not step.name.strip():
        raise InputError("The new column has no name. Give it one.")
    if step.name in frame:
        raise InputError(f"There is already a column “{step.name}”. Choose another name.")
    term = parse(step.formula, frame, labels)
    if term.kind == TRUTH:
        return terms.choose(term, terms.constant("yes"), terms.constant("no"))
    return (
        terms.finite(term) if term.kind == NUMBER and not term.code.startswith("finite") else term
    )


def _labels_of(values: pd.Series) -> Term:
    term = terms.column(values)
    if term.kind == DATE:
        raise InputError(f"“{values.name}” holds dates, which have no labels. Derive a column.")
    return term if term.kind == TEXT else terms.helped(TEXT, helpers.as_labels, term)


def _renaming(step: Relabel, frame: pd.DataFrame) -> Term:
    values = _column(frame, step.column)
    if not step.labels or not step.to.strip():
        raise InputError("Choose one or more labels, and say what to call them.")
    renamed: Mapping[str, str] = dict.fromkeys(step.labels, step.to)
    labels = _labels_of(values)
    return replace(
        labels,
        value=lambda table: labels.value(table).replace(renamed),
        code=f"{labels.code}.replace({renamed!r})",
    )
