"""How well a method does on ratings that it has not seen."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..arrays import Flags, Floats, Ints
from ..progress import Progress, unwatched
from .ratings import Method, Ratings, Sparse, best_first

TOP = 10


@dataclass(frozen=True)
class Score:
    rmse: float  # NaN for a method that predicts no ratings
    ndcg: float
    coverage: float  # the share of the items that are in somebody's top ten


def ndcg(hits: Flags, relevant: Ints) -> Floats:
    """`hits` (people, 10) marks the liked items in a list. `relevant` (people,) counts them all.

    A hit in place k earns 1 / log2(k + 1). The total is divided by the most that could be earned.
    """
    gains = 1 / np.log2(np.arange(2, hits.shape[1] + 2))
    return hits @ gains / gains.cumsum()[np.minimum(relevant, len(gains)) - 1]


def liked(ratings: Ratings, held_out: Ratings) -> Ratings:
    """The held-out ratings that are at least the median: on MovieLens, 4 stars or more."""
    return held_out.part(held_out.r >= np.quantile(ratings.r, 0.5, method="higher"))


def top_ten_score(
    scores_of: Callable[[Ints], Floats],
    seen: Sparse,
    wanted: Ratings,
    people: Ints,
    progress: Progress = unwatched,
) -> tuple[float, float]:
    """NDCG@10 and coverage, over those of the people who liked something that was held out."""
    likes, gains, listed = wanted.matrix(), list[float](), np.zeros(seen.shape[1], bool)
    likes.data[:] = 1
    people = people[np.diff(likes.indptr)[people] > 0]
    for batch in _batches(people, seen.shape[1]):
        progress(len(gains) / len(people))
        scores, own = scores_of(batch), seen[batch]
        scores[np.repeat(np.arange(len(batch)), np.diff(own.indptr)), own.indices] = -np.inf
        top, truth = best_first(scores, TOP), likes[batch].toarray() > 0
        gains += list(ndcg(np.take_along_axis(truth, top, 1), truth.sum(axis=1)))
        listed[top[np.take_along_axis(scores, top, 1) > -np.inf]] = True
    return float(np.mean(gains)) if gains else np.nan, float(listed.mean())


def _batches(people: Ints, items: int) -> list[Ints]:
    size = min(max(2_000_000 // items, 1), 200)
    return [people[start : start + size] for start in range(0, len(people), size)]


def some_people(ratings: Ratings, most: int) -> Ints:
    return np.sort(np.random.default_rng(0).permutation(len(ratings.users))[:most])


def evaluate(
    method: Method,
    train: Ratings,
    test: Ratings,
    most_people: int = 1000,
    progress: Progress = unwatched,
) -> Score:
    """The method was fitted to `train`. All the items that a person has not rated compete."""
    seen, truth, people = train.matrix(), test.matrix(), some_people(train, most_people)
    errors: list[float] = []
    for batch in _batches(people, seen.shape[1]) if hasattr(method, "stars") else []:
        progress(0)
        cells = truth[batch].tocoo()
        errors += list(method.stars(seen[batch])[cells.row, cells.col] - cells.data)  # type: ignore[attr-defined]
    rmse = float(np.sqrt(np.mean(np.square(errors)))) if errors else np.nan
    return Score(
        rmse,
        *top_ten_score(
            lambda batch: method.scores(seen[batch]), seen, liked(train, test), people, progress
        ),
    )
