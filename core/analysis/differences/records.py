"""What is asked of a comparison, and what comes of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from ...arrays import Floats
from ...notes import Note

TINY = 10  # a group with fewer rows is warned of


@dataclass(frozen=True)
class Contrast:
    """Compare `target` across `by`. None leaves a choice to be guessed."""

    target: str
    by: str
    paired: str | None = None  # the column that says who each row is about
    task: str | None = None  # "classification" compares rates, and "regression" means
    positive: str | None = None  # the class whose rate is shown
    by_kind: str | None = None  # "groups" or "number"


@dataclass(frozen=True)
class Estimate:
    """A value and its 95% interval. NaN stands for what cannot be known."""

    name: str
    value: float
    low: float = np.nan
    high: float = np.nan
    more: Mapping[str, Any] = field(default_factory=dict)  # such as n, or a corrected p

    def data(self, called: str = "value") -> dict[str, Any]:
        ends = {called: self.value, "low": self.low, "high": self.high}
        return {"name": self.name, **{k: float(v) for k, v in ends.items()}, **self.more}


@dataclass(frozen=True)
class Test:
    __test__ = False  # pytest would collect it
    name: str
    statistic: Any  # a number, in whichever type SciPy gives it
    p: Any
    df: Sequence[float] = ()
    code: str = ""  # the same test in SciPy, on the names that script.py sets
    symbol: str = ""  # for the statistic, if it is worth quoting

    def data(self) -> dict[str, Any]:
        numbers = {"statistic": float(self.statistic), "p": float(self.p)}
        return {"test": self.name, **numbers, "df": [float(each) for each in self.df]}


@dataclass
class Comparison:
    """`x` (n,) is each row's group number or its value of `by`. `y` (n,) is its target or class."""

    contrast: Contrast
    kind: str  # "means", "rates" or "slope"
    rows: pd.DataFrame  # those that are used
    x: Floats
    y: Floats
    names: list[str] = field(default_factory=list)  # of the groups
    classes: list[str] = field(default_factory=list)
    positive: int = 0
    cuts: list[float] = field(default_factory=list)  # if `by` was cut into groups
    joined: dict[str, dict[str, str]] = field(default_factory=dict)  # labels, by column
    design: str = "independent"  # or "paired", or "averaged" over the rows of each subject
    groups: list[Estimate] = field(default_factory=list)
    tests: list[Test] = field(default_factory=list)  # the main one, then any rank test
    pairs: list[Estimate] = field(default_factory=list)  # the first group less the second
    effects: list[Estimate] = field(default_factory=list)
    band: Floats = field(default_factory=lambda: np.empty((0, 4)))  # x, the line, low, high
    notes: list[Note] = field(default_factory=list)

    def note(self, sentence: str, kind: str = "") -> None:
        self.notes.append(Note(sentence, kind))

    def warn(
        self, sentence: str, kind: str, column: str | None = None, remedy: str | None = None
    ) -> None:
        self.notes.append(Note(sentence, kind, column, "warning", remedy))

    def add_pair(self, i: int, j: int, value: float, low: float, high: float, p: float) -> None:
        """Its p is corrected for the number of pairs, as Bonferroni did."""
        first, second = self.names[i], self.names[j]
        more = {"first": first, "second": second, "p": float(np.minimum(p * self.pair_count, 1))}
        self.pairs.append(Estimate(f"{first} − {second}", value, low, high, more))

    @property
    def pair_count(self) -> int:
        return len(self.names) * (len(self.names) - 1) // 2

    @property
    def pair_tail(self) -> float:
        """What each pair's interval leaves out at each end, so that all hold together at 95%."""
        return 0.025 / self.pair_count
