"""The steps, and the table that comes of them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from inspect import getsource
from typing import TypeAlias

import numpy as np
import pandas as pd

from ...data.dataset import count
from ...errors import InputError, no_such
from ...notes import Note
from ..columns import ROW_NUMBERS, Column, describe, describe_all, listed
from . import helpers, terms
from .syntax import parse
from .terms import DATE, NUMBER, TEXT, TRUTH, Term

MAX_STEPS = 50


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


Step: TypeAlias = Keep | Derive | Relabel


@dataclass(frozen=True)
class Done:
    step: Step
    term: Term
    column: str | None  # the one that it writes
    note: Note  # what it did, and to how many rows


@dataclass(frozen=True, eq=False)
class Shaped:
    """Rows keep their place in `base` as their index."""

    base: pd.DataFrame
    frame: pd.DataFrame
    done: tuple[Done, ...] = ()
    _described: dict[str, Column] = field(default_factory=dict)  # of `base`; all steps share it

    @property
    def steps(self) -> tuple[Step, ...]:
        return tuple(done.step for done in self.done)

    @property
    def notes(self) -> list[Note]:
        return [done.note for done in self.done]

    def then(self, step: Step) -> "Shaped":
        if len(self.done) >= MAX_STEPS:
            raise InputError(f"A table can have {MAX_STEPS} steps. Take one out first.")
        with np.errstate(all="ignore"):
            frame, done = _take(step, self.frame)
        return replace(self, frame=frame, done=(*self.done, done))

    def start(self) -> "Shaped":
        """The table before any step."""
        return replace(self, frame=self.base, done=())

    @cached_property
    def columns(self) -> dict[str, Column]:
        """A column that only numbered the rows still does when some have gone."""
        if not self._described:
            self._described.update(describe_all(self.base))
        written, found = {done.column for done in self.done}, {}
        for name in map(str, self.frame):
            before = None if name in written else self._described[name]
            same = before is not None and len(self.frame) == len(self.base)
            found[name] = before if before and same else describe(self.frame[name])
            if before and before.unfit == ROW_NUMBERS:
                found[name] = replace(found[name], unfit=ROW_NUMBERS)
        return found

    def columns_for(self, target: str) -> dict[str, Column]:
        """`columns`, with those marked that share a formula with the target."""
        roots: dict[str, set[str]] = {name: {name} for name in self.columns}
        for done in self.done:
            if done.column:
                roots[done.column] |= set().union(*(roots[name] for name in done.term.columns))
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
            wanted |= done.term.columns if done.column in wanted else set()
        return [name for name in self.base if name in wanted]

    def repeat(self, other: pd.DataFrame) -> tuple[pd.DataFrame, dict[Step, pd.Series]]:
        """The steps on another table. No row goes, but those that fail each condition are given.

        A column that it lacks counts as missing.
        """
        frame, failing = other.copy(deep=False), {}
        for name in (name for name in self.base if name not in other):
            frame[name] = self.base[name].iloc[:0].reindex(frame.index)
        for done in self.done:
            with np.errstate(all="ignore"):
                values = done.term.value(frame)
            if done.column is None:
                failing[done.step] = (~values).fillna(False).astype(bool)
            else:
                frame[done.column] = values
        return frame, failing

    def code(self) -> Iterator[str]:
        """The steps in pandas, on a frame called `table`, after the functions that they need."""
        for name in sorted(frozenset[str]().union(*(done.term.helpers for done in self.done))):
            yield f"\n{getsource(getattr(helpers, name))}\n"
        for done in self.done:
            if done.column is None:
                yield f"table = table[{done.term.code}.fillna(False)]"
            else:
                yield f"table[{done.column!r}] = {done.term.code}"


def shape(frame: pd.DataFrame, steps: Sequence[Step] = ()) -> Shaped:
    shaped = Shaped(frame, frame)
    for step in steps:
        shaped = shaped.then(step)
    return shaped


def _take(step: Step, frame: pd.DataFrame) -> tuple[pd.DataFrame, Done]:
    if isinstance(step, Keep):
        return _keep(step, frame)
    name = step.name if isinstance(step, Derive) else step.column
    term = _formula(step, frame) if isinstance(step, Derive) else _renaming(step, frame)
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
    return after, Done(
        step, term, name, Note(words, "step", name, "warning" if lost else "routine")
    )


def _keep(step: Keep, frame: pd.DataFrame) -> tuple[pd.DataFrame, Done]:
    term = parse(step.condition, frame)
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
    return kept, Done(step, term, None, Note(words, "step"))


def _formula(step: Derive, frame: pd.DataFrame) -> Term:
    if not step.name.strip():
        raise InputError("The new column has no name. Give it one.")
    if step.name in frame:
        raise InputError(f"There is already a column “{step.name}”. Choose another name.")
    term = parse(step.formula, frame)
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
    if step.column not in frame:
        raise no_such("column", step.column, map(str, frame))
    if not step.labels or not step.to.strip():
        raise InputError("Choose one or more labels, and say what to call them.")
    renamed: Mapping[str, str] = dict.fromkeys(step.labels, step.to)
    labels = _labels_of(frame[step.column])
    return replace(
        labels,
        value=lambda table: labels.value(table).replace(renamed),
        code=f"{labels.code}.replace({renamed!r})",
    )
