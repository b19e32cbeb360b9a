"""What is asked of a comparison, and what comes of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from ...arrays import Floats
from ...notes import Note
from ..weights import SAMPLING, Weight
from .samples import Sample

MAX_GROUPS = 60
TINY = 10  # a group with fewer rows is warned of


@dataclass(frozen=True)
class Contrast:
    """Compare `target` across `by`, or `against` a column, or with a `fixed` number.

    None leaves a choice to be guessed.
    """

    target: str
    by: str = ""
    paired: str | None = None  # the column that says who each row is about
    task: str | None = None  # "classification" compares rates, and "regression" means
    positive: str | None = None  # the class whose rate is shown
    by_kind: str | None = None  # "groups" or "number"
    against: str | None = None  # the same measure, taken another time
    fixed: str | None = None  # a number as it was typed, such as "37" or "50%"
    adjust: str | None = None  # a third column to allow for
    adjust_kind: str | None = None  # as `by_kind`

    @property
    def columns(self) -> list[str]:
        return [
            own for own in (self.target, self.by, self.against, self.paired, self.adjust) if own
        ]

    @property
    def title(self) -> str:
        if self.by:
            return f"“{self.target}” by “{self.by}”" + f", allowing for “{self.adjust}”" * bool(
                self.adjust
            )
        return f"“{self.target}” against " + (
            f"“{self.against}”" if self.against else str(self.fixed)
        )


@dataclass(frozen=True)
class Estimate:
    """A value and its 95% interval. NaN stands for what cannot be known."""

    name: str
    value: float
    low: float = np.nan
    high: float = np.nan
    more: Mapping[str, Any] = field(default_factory=dict)  # such as n, or a corrected p

    @property
    def clear(self) -> bool:
        """Whether the interval leaves out 0."""
        return bool(self.low > 0 or self.high < 0)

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
    code: str = ""  # the same test in a library, on the names that script.py sets
    symbol: str = ""  # for the statistic, if it is worth quoting

    def data(self) -> dict[str, Any]:
        numbers = {"statistic": float(self.statistic), "p": float(self.p)}
        return {"test": self.name, **numbers, "df": [float(each) for each in self.df]}


@dataclass
class Comparison:
    """`y` (n,) is each row's target or class, and `w` its weight or 1.

    `x` is its group's number, or its value of `by` or `against`. Every gap, t and d is the first
    group less the second. If a third column is allowed for, the results are the adjusted ones.
    """

    contrast: Contrast
    kind: str  # "means", "rates" or "slope"
    rows: pd.DataFrame  # those that are used
    x: Floats
    y: Floats
    w: Floats
    weight: Weight | None = None
    names: list[str] = field(default_factory=list)  # of the groups
    classes: list[str] = field(default_factory=list)
    positive: int = 0
    cuts: list[float] = field(default_factory=list)  # if `by` was cut into groups
    joined: dict[str, dict[str, str]] = field(default_factory=dict)  # labels, by column
    # Or "paired"; "averaged", with each subject in one group; "against" a column; or "fixed".
    design: str = "independent"
    averaged: bool = False  # whether a subject has several rows in one group
    wide: Sample | None = None  # unless rows are independent: (subjects, groups)
    subjects: pd.Index | None = None  # their names, unless each is one row
    fixed: float | None = None
    z: Floats = field(default_factory=lambda: np.empty(0))  # the third column, as `x`
    levels: list[str] = field(default_factory=list)  # its groups
    third_slope: float = np.nan  # of the target, if the third column is a number
    plain: "Comparison | None" = None  # the same rows, without allowing for it
    others: list[Test] = field(default_factory=list)  # the third column's own
    interaction: Test | None = None
    groups: list[Estimate] = field(default_factory=list)
    tests: list[Test] = field(default_factory=list)  # the main one, then any rank test
    pairs: list[Estimate] = field(default_factory=list)  # the first group less the second
    effects: list[Estimate] = field(default_factory=list)
    band: Floats = field(default_factory=lambda: np.empty((0, 4)))  # x, the line, low, high
    notes: list[Note] = field(default_factory=list)

    @property
    def sampled(self) -> bool:
        return self.weight is not None and self.weight.kind == SAMPLING

    @property
    def sample(self) -> Sample:
        return Sample(self.y, self.w, self.sampled)

    @property
    def every_test(self) -> list[Test]:
        return [*self.tests, *self.others, *filter(None, [self.interaction])]

    @property
    def gaps(self) -> list[Estimate]:
        """What has a direction: each pair's gap, or the slope."""
        return self.pairs or [effect for effect in self.effects if effect.name == "Slope"]

    @property
    def turned(self) -> list[int]:
        """The places of the gaps whose sign the adjustment changed, by more than rounding."""
        both = zip(self.plain.gaps, self.gaps, strict=True) if self.plain else ()
        values = [(before.value, after.value) for before, after in both]
        flipped = [k for k, (a, b) in enumerate(values) if a * b < -1e-6 * (a - b) ** 2]
        return [k for k in flipped if not self.vanished(k)]

    def vanished(self, k: int) -> bool:
        """Whether the adjustment leaves under a twentieth of a clear gap, which could be chance."""
        before, after = (self.plain or self).gaps[k], self.gaps[k]
        return before.clear and not after.clear and abs(after.value) < abs(before.value) / 20

    @property
    def reversal(self) -> int | None:
        """The one that moved most. If both its gaps could be chance, a turn is no paradox."""
        before, after = (self.plain or self).gaps, self.gaps
        clear = [k for k in self.turned if before[k].clear or after[k].clear]
        return max(clear, key=lambda k: abs(before[k].value - after[k].value), default=None)

    def keep(self, kept: np.ndarray) -> None:
        """Keep some rows, and the groups that they are in."""
        present, self.x = np.unique(self.x[kept], return_inverse=True)
        self.rows, self.y, self.w = self.rows[kept], self.y[kept], self.w[kept]
        self.names = [self.names[k] for k in present]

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
