"""Which film to ask about next: the one whose answer is hardest to foresee."""

from collections.abc import Collection, Sequence

import numpy as np
from scipy.special import entr

from ..arrays import Floats, Ints
from .people import PeopleLikeYou
from .ratings import Sparse

LOVES = 0.75  # of liking. On MovieLens, that is 4 stars or more.
UNSEEN = 0.1  # what remains of a person's weight for each film that they saw and you did not


class Questions:
    """Each known person would answer in one of three ways: loved it, did not, has not seen it.

    So the entropy of your answer is what it tells about which of them you are like.
    """

    def __init__(self, people: PeopleLikeYou, pool: Ints) -> None:
        self.people, self.pool = people, pool
        seen, loved = people.rated[pool].toarray() > 0, people.likes[pool].toarray() >= LOVES
        self.answers = np.array([loved, seen & ~loved], np.float32)  # (2, pool, people)

    def _chances(self, weights: Floats) -> Floats:
        """Of each answer (3, pool, ...), for weights (people, ...)."""
        seen = self.answers @ weights.astype(np.float32)
        return np.concatenate([seen, [weights.sum(axis=0) - seen.sum(axis=0)]]).clip(0)

    def next(
        self, row: Sparse, unseen: Collection[int], beside: Sequence[int], n: int
    ) -> list[int]:
        """Up to n films. Each tells the most, given any one of those that are asked `beside` it."""
        also_seen = self.people.rated[np.array(list(unseen), int)].sum(axis=0)
        weights = self.people.weights(row)[0] * UNSEEN ** (also_seen / np.sqrt(len(unseen) or 1))
        weights /= weights.sum()
        told = entr(self._chances(weights)).sum(axis=0)
        told[np.isin(self.pool, [*row.indices, *unseen])] = -np.inf
        asked = [int(j) for j in np.flatnonzero(np.isin(self.pool, beside))]
        new = list[int]()
        while len(new) < n:
            for j in asked:
                own = self.answers[:, j]
                groups = weights[:, None] * np.column_stack([*own, 1 - own.sum(axis=0)])
                together = entr(self._chances(groups)).sum(axis=(0, 2))
                told = np.minimum(told, together - entr(groups.sum(axis=0)).sum())
                told[j] = -np.inf
            if not np.isfinite(told.max()):
                break
            asked = [int(told.argmax())]
            new.append(int(self.pool[asked[0]]))
        return new
