"""The cold start, measured: people who were left out of the fitting tell a few of their ratings."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..progress import Progress, part, unwatched
from .ratings import Ratings, Sparse
from .scoring import liked, top_ten_score


def without_people(ratings: Ratings, people: Ints) -> Ratings:
    return ratings.part(~np.isin(ratings.u, people))


def newcomer_scores(
    scores: Callable[[Sparse], Floats],
    ratings: Ratings,
    people: Ints,
    known: Sequence[int],
    seed: int = 0,
    progress: Progress = unwatched,
) -> Floats:
    """The NDCG@10 on the rest of the people's ratings, given each of the `known` numbers of them.

    Which ratings are told is drawn at random. `scores` must not have been fitted to these people.
    """
    own = np.random.default_rng(seed).permutation(np.flatnonzero(np.isin(ratings.u, people)))
    theirs = ratings.part(own)
    turn = pd.Series(theirs.u).groupby(theirs.u).cumcount().to_numpy()

    def gain(k: int, progress: Progress) -> float:
        told, wanted = theirs.part(turn < k).matrix(), liked(ratings, theirs.part(turn >= k))
        return top_ten_score(lambda batch: scores(told[batch]), told, wanted, people, progress)[0]

    return np.array([gain(k, part(progress, t, len(known))) for t, k in enumerate(known)])
