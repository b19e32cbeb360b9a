"""A catalogue with its ratings, every method fitted to them, and what they say to one visitor."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from threading import RLock
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from ..arrays import Flags, Floats, Ints
from ..errors import InputError
from .als import MatrixFactorization
from .ease import Recommender
from .films import TitleSearch, catalogue, load_movielens
from .ratings import Method, Ratings, Sparse, best_first, one_person
from .scoring import Score, evaluate, liked, top_ten_score
from .simple import ContentBased, ItemToItem, Popularity

T = TypeVar("T")
METHODS: dict[str, Callable[[Ratings, pd.DataFrame], Method]] = {
    "best": lambda ratings, _: Recommender().fit(ratings),
    "popular": lambda ratings, _: Popularity(ratings),
    "items": lambda ratings, _: ItemToItem(ratings),
    "factors": lambda ratings, _: MatrixFactorization().fit(ratings),
    "content": ContentBased,
}
KNOWN = np.array([0, 1, 2, 5, 10, 20])  # how many of a newcomer's ratings are known


@dataclass(frozen=True)
class Pick:
    item: int  # a place in the catalogue
    because: tuple[int, ...]  # the rated items that add most to its score


class Library:
    """Each slow thing is worked out once, when it is first needed. Visitors can share one."""

    def __init__(self, ratings: Ratings, about: pd.DataFrame) -> None:
        unrated = pd.Index(about["item"].dropna().unique()).difference(ratings.items, sort=False)
        self.ratings = (
            replace(ratings, items=ratings.items.append(unrated)) if len(unrated) else ratings
        )
        self.films, self.counts = catalogue(about, self.ratings.items), self.ratings.counts()
        self.genres: list[str] = sorted(self.films["genres"].explode().value_counts().index[:40])
        self._kept: dict[str, Any] = {}
        self._locks: dict[str, RLock] = {}

    @classmethod
    def movielens(cls) -> "Library":
        return cls(Ratings.of(load_movielens()), load_movielens())

    def _once(self, key: str, make: Callable[[], T]) -> T:
        with self._locks.setdefault(key, RLock()):
            if key not in self._kept:
                self._kept[key] = make()
        kept: T = self._kept[key]
        return kept

    @property
    def methods(self) -> list[str]:
        has_content = self.genres or self.films["year"].notna().any()
        return [key for key in METHODS if key != "content" or has_content]

    def method(self, key: str) -> Any:
        return self._once(key, lambda: METHODS[key](self.ratings, self.films))

    def search(self, query: str, n: int) -> Ints:
        return self._once("search", lambda: TitleSearch(self.films, self.counts))(query, n)

    def row(self, stars: Mapping[int, float]) -> Sparse:
        """A visitor's stars, by place in the catalogue, on the table's own scale."""
        low, high = self.ratings.r.min(), self.ratings.r.max()
        given = np.array(list(stars.values()), float)
        on_scale = (
            given if 0 < low <= 1 and high == 5 else low + (high - low) * (given.clip(1) - 1) / 4
        )
        return one_person(np.array(list(stars), int), on_scale, len(self.films))

    def allowed(
        self, genres: Collection[str] = (), years: tuple[float, float] = (-np.inf, np.inf)
    ) -> Flags:
        """Films of any of the genres, within the years. A limit shuts out films with no year."""
        year, wanted = self.films["year"], set(genres)
        in_time = year.between(*years) | (year.isna() & bool(np.isinf(years).all()))
        return in_time.to_numpy() & np.array(
            [not wanted or not wanted.isdisjoint(g) for g in self.films["genres"]]
        )

    def top(
        self,
        key: str,
        stars: Mapping[int, float],
        allowed: Flags | None = None,
        fame: float = 0,
        n: int = 10,
    ) -> list[Pick]:
        """`fame`, from -1 to 1, leans towards obscure or popular films. Rated films never come."""
        row = self.row(stars)
        method = self.method(key if stars or key == "factors" else "popular")
        scores = np.where(True if allowed is None else allowed, method.scores(row)[0], -np.inf)
        scores[row.indices] = -np.inf
        places = best_first(scores, min(500, int(np.isfinite(scores).sum())))
        if fame and len(places):  # among the best few hundred, so that taste still counts
            merit = (scores[places] - scores[places[-1]]) / (np.ptp(scores[places]) or 1)
            renown = np.log1p(self.counts[places]) / np.log1p(self.counts.max())
            places = places[best_first(merit + 2 * fame * renown, n)]
        reasons = method.reasons(row, places[:n])
        return [
            Pick(
                int(place),
                tuple(
                    int(row.indices[j])
                    for j in np.argsort(-adds)[:2]
                    if adds[j] > max(0.25 * adds.max(), 1e-9)
                ),
            )
            for place, adds in zip(places[:n], reasons.T, strict=True)
        ]

    def starters(self) -> Ints:
        """Well-known films, ordered so that each differs in genre from those just before it."""

        def make() -> Ints:
            pool, order, recent = list(best_first(self.counts, 400)), [], dict[str, float]()
            genres = self.films["genres"].to_numpy()
            while pool:
                best = max(
                    pool[:120],
                    key=lambda i: (
                        np.log1p(self.counts[i])
                        - np.mean([recent.get(g, 0) for g in genres[i]] or [0])
                    ),
                )
                pool.remove(best)
                order.append(best)
                recent = {
                    g: 0.85 * recent.get(g, 0) + (g in genres[best])
                    for g in {*recent, *genres[best]}
                }
            return np.array(order)

        return self._once("starters", make)

    @property
    def latent_size(self) -> int:
        return MatrixFactorization().factors

    def latent(self) -> tuple[Floats, Floats]:
        """The factors (items, k), turned so that the first matters most; and the turn (k, k)."""

        def make() -> tuple[Floats, Floats]:
            factors = self.method("factors").items_[:, 1:]
            turn = np.linalg.eigh(factors.T @ factors).eigenvectors[:, ::-1]
            return factors @ turn, turn

        return self._once("latent", make)

    def trail(self, stars: Mapping[int, float]) -> Floats:
        """Where the visitor stands (ratings + 1, k) after none, one, two ... of their ratings."""
        row, n = self.row(stars), len(stars)
        taken = np.tril_indices(n)[1]
        rows = type(row)(
            (row.data[taken], row.indices[taken], np.cumsum([0, *range(n + 1)])),
            (n + 1, row.shape[1]),
        )
        return self.method("factors").fold_in(rows)[:, 1:] @ self.latent()[1]

    def neighbours(self, item: int, n: int = 8) -> Ints:
        """The well-rated films whose factors point most nearly the same way."""
        factors = self.latent()[0]
        if not factors[item].any():
            return np.arange(0)
        others = np.setdiff1d(best_first(self.counts, 1500), [item])
        lengths = np.linalg.norm(factors[others], axis=1).clip(1e-12)
        return others[best_first(factors[others] @ factors[item] / lengths, n)]

    def scoreboard(self) -> dict[str, Score]:
        """Each method, fitted to four fifths of the ratings and scored on the rest."""
        self._need_enough()
        train, test = self.ratings.split()
        return self._once(
            "scores",
            lambda: {
                key: evaluate(METHODS[key](train, self.films), train, test) for key in self.methods
            },
        )

    def cold_start(self) -> dict[str, Floats]:
        """Each method's NDCG@10 for people it was not fitted on, given `KNOWN` of their ratings."""
        self._need_enough()
        return self._once("cold", self._cold_start)

    def _cold_start(self) -> dict[str, Floats]:
        everyone = self.ratings
        people = np.random.default_rng(0).permutation(len(everyone.users))[
            : min(len(everyone.users) // 5, 300)
        ]
        is_new = np.isin(everyone.u, people)
        told, kept_back = everyone.part(is_new).split()
        turn = pd.Series(told.u).groupby(told.u).cumcount().to_numpy()
        seen, wanted = told.matrix(), liked(everyone, kept_back)

        def gain(method: Method, known: int) -> float:
            rows = told.part(turn < known).matrix()
            return top_ten_score(lambda batch: method.scores(rows[batch]), seen, wanted, people)[0]

        fitted = ((key, METHODS[key](everyone.part(~is_new), self.films)) for key in self.methods)
        return {key: np.array([gain(method, k) for k in KNOWN]) for key, method in fitted}

    def _need_enough(self) -> None:
        if len(self.ratings.users) < 10 or len(self.ratings.r) < 100:
            raise InputError(
                "Scoring the methods needs 10 users and 100 ratings. Bring a larger table."
            )

    def new_film(
        self, stars: Mapping[int, float], genres: Collection[str], year: float
    ) -> tuple[int, float]:
        """For a film with no ratings: its place by content, and the rating that biases predict."""
        row, content, factors = self.row(stars), self.method("content"), self.method("factors")
        traits = content.traits_of(pd.DataFrame({"genres": [tuple(genres)], "year": [year]}))
        score = (content.liking(row) @ content.traits @ traits.T).toarray().item()
        rivals = np.delete(content.scores(row)[0] - content.tie_break, row.indices)
        return 1 + int((rivals > score + 1e-6).sum()), float(
            factors.mean_ + factors.unit_ * factors.fold_in(row)[0, 0]
        )
