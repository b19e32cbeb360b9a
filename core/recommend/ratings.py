"""A table of ratings, checked and numbered, and what any way of recommending must offer."""

from dataclasses import dataclass, replace
from typing import Any, Protocol, Self, TypeAlias

import numpy as np
import pandas as pd
from scipy import sparse

from ..arrays import Flags, Floats, Ints
from ..data.dataset import count
from ..errors import InputError

Sparse: TypeAlias = Any  # a SciPy CSR array, with a row for each person and a column for each item
MAX_IDS = 400_000


@dataclass(frozen=True)
class Ratings:
    """Rating k is by `users[u[k]]`, of `items[i[k]]`, and is `r[k]`."""

    users: pd.Index
    items: pd.Index
    u: Ints
    i: Ints
    r: Floats
    notes: tuple[str, ...] = ()

    @classmethod
    def of(cls, table: "pd.DataFrame | Ratings") -> "Ratings":
        """Rows that cannot be used are left out, and counted in `notes`.

        Of repeated ratings the last counts: by the column `timestamp`, if there is one.
        """
        if isinstance(table, Ratings):
            return table
        need_columns(table, "user", "item", "rating")
        r = pd.to_numeric(table["rating"], errors="coerce").to_numpy(float, na_value=np.nan)
        numbers, named = np.abs(r) < 1e15, table[["user", "item"]].notna().all(axis=1).to_numpy()
        usable = numbers & named
        if not usable.any():
            raise InputError(
                "No row has a user, an item, and a rating that is a number. Check the columns."
            )
        (u, users), (i, items) = (table[name][usable].factorize() for name in ("user", "item"))
        if len(users) + len(items) > MAX_IDS:
            raise InputError(
                f"There are over {MAX_IDS:,} users and items, too many to fit. "
                "Keep the most active."
            )
        pairs = pd.Series(u * len(items) + i)
        if "timestamp" in table.columns and not pairs.is_unique:
            pairs = pairs.iloc[by_time(table["timestamp"][usable])]
        last = ~pairs.duplicated(keep="last").sort_index().to_numpy()
        left_out = {
            "whose rating is missing or not a number": ~numbers,
            "without a user or an item": numbers & ~named,
            "that a later rating of the same item by the same user replaces": ~last,
        }
        notes = [
            f"Left out {count(int(rows.sum()), 'row')} {why}."
            for why, rows in left_out.items()
            if rows.any()
        ]
        if len(users) == 1:
            notes.append("There is only one user, so there is nobody else's taste to learn from.")
        if np.ptp(r[usable]) == 0:
            notes.append("All the ratings are equal, so only who rated what can be learned.")
        return cls(
            pd.Index(users), pd.Index(items), u[last], i[last], r[usable][last], tuple(notes)
        )

    def part(self, keep: Flags | Ints) -> Self:
        """Some of the ratings. Every user and item keeps its number."""
        return replace(self, u=self.u[keep], i=self.i[keep], r=self.r[keep])

    def split(self, seed: int = 0) -> tuple[Self, Self]:
        """A random four fifths, and the rest."""
        order, cut = np.random.default_rng(seed).permutation(len(self.r)), len(self.r) * 4 // 5
        return self.part(order[:cut]), self.part(order[cut:])

    def matrix(self) -> Sparse:
        """A rating of zero is still stored, so `.indices` says what was rated."""
        return sparse.csr_array((self.r, (self.u, self.i)), (len(self.users), len(self.items)))

    def counts(self) -> Ints:
        """How many ratings each item has."""
        return np.bincount(self.i, minlength=len(self.items))

    def liking(self) -> "Liking":
        return Liking(float(self.r.mean()), float(self.r.std()) if np.ptp(self.r) else 0.0)


@dataclass(frozen=True)
class Liking:
    """Turns ratings on any scale into liking, from -1 to 1.

    People mostly rate what they chose to see, so the neutral rating lies below the mean.
    """

    mean: float
    spread: float

    def __call__(self, rows: Sparse) -> Sparse:
        if self.spread == 0:  # a log of what was chosen. Only a visitor can say less than that.
            return holding(rows, np.where(rows.data < self.mean - 0.5, -1.0, 1.0))
        return holding(rows, np.clip(((rows.data - self.mean) / self.spread + 1) / 1.5, -1, 1))

    def leanings(self, rows: Sparse) -> Ints:
        """For each rating, 1 if it is a liking, -1 if a disliking, and 0 if it is near neutral."""
        liking = self(rows).data
        return (np.sign(liking) * (np.abs(liking) >= 0.25)).astype(int)


def by_time(times: pd.Series) -> Ints:
    """The places of the rows, earliest first. Ties keep their order, and no time is earliest."""
    ordered = times.reset_index(drop=True).sort_values(kind="stable", na_position="first")
    return ordered.index.to_numpy()


def holding(rows: Sparse, values: Floats | float) -> Sparse:
    """The same cells, with other values in them."""
    columns = rows.indices.copy()  # SciPy may sort them in place, which would scramble `rows`
    return sparse.csr_array((np.zeros(rows.nnz) + values, columns, rows.indptr), rows.shape)


def one_person(items: Ints, ratings: Floats, width: int) -> Sparse:
    return sparse.csr_array(
        (np.asarray(ratings, float), np.asarray(items, int), [0, len(items)]), (1, width)
    )


def need_columns(table: pd.DataFrame, *names: str) -> None:
    if absent := [name for name in names if name not in getattr(table, "columns", ())]:
        raise InputError(f"The table has no column “{absent[0]}”. It needs: {', '.join(names)}.")


def best_first(scores: Floats, n: int) -> Ints:
    """The places (..., n) of the highest scores (..., items)."""
    n = min(n, scores.shape[-1])
    top = np.sort(np.argpartition(-scores, n - 1, axis=-1)[..., :n], axis=-1)
    order = np.argsort(-np.take_along_axis(scores, top, -1), axis=-1, kind="stable")
    return np.take_along_axis(top, order, -1)


class Method(Protocol):
    """A fitted way to recommend. It takes anyone's ratings, and is not fitted again for them."""

    def scores(self, rows: Sparse) -> Floats:
        """A score (people, items). Higher is better."""

    def reasons(self, row: Sparse, wanted: Ints) -> Floats:
        """About what each of one person's ratings adds (rated, wanted) to each wanted score."""
