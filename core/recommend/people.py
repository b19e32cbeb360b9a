"""People like you: weigh each known person by how likely they were to give your ratings."""

import numpy as np
from scipy import sparse
from scipy.special import softmax

from ..arrays import Floats, Ints
from .ratings import Ratings, Sparse, best_first, holding

MAX_PEOPLE = 20_000  # the most active


class PeopleLikeYou:
    """An item's score is the weighted mean of the known people's liking for it.

    Say that you are person u, who has rated n items, and that you name item i with probability

        (1 if u rated i, else 0) + m × (i's share of all ratings)
        ---------------------------------------------------------
                                 n + m

    Bayes' rule then gives each u a weight. Sharing a rare item counts for much, and sharing one
    with a person who has rated everything counts for little. Agreeing on it counts as well.
    """

    SMOOTHING = 0.8  # m, as a share of the mean n
    LENGTH = 0.8  # how much of the denominator is applied
    AGREEMENT = 1.0

    def __init__(self, ratings: Ratings) -> None:
        rated = ratings.matrix()
        lengths = np.diff(rated.indptr)
        kept = np.sort(best_first(lengths, min(MAX_PEOPLE, int(np.count_nonzero(lengths)))))
        self.liking, self.lengths = ratings.liking(), lengths[kept]
        self.likes = self.liking(rated[kept]).T.tocsr()  # (items, people)
        self.rated = holding(self.likes, 1.0)
        m = self.SMOOTHING * self.lengths.mean()
        self.rarity = np.log1p(len(ratings.r) / (m * (ratings.counts() + 1)))
        self.spread_thin = self.LENGTH * np.log(self.lengths + m)

    def _evidence(self, liking: Sparse) -> Floats:
        """The log likelihood (rows, people), less what is the same for everybody."""
        chosen = np.minimum(1 + 2 * liking.data, 1)  # a hated item counts against those who saw it
        shared = holding(liking, chosen * self.rarity[liking.indices]) @ self.rated
        agreed = self.AGREEMENT * liking @ self.likes
        named = holding(liking, chosen).sum(axis=1)
        return (shared + agreed).toarray() - np.outer(named, self.spread_thin)

    def weights(self, rows: Sparse) -> Floats:
        """(rows, people), and each row adds up to 1.

        One person's ratings are far from independent, so k of them count as √k. Somebody who has
        rated nothing that you have not, such as you yourself, has nothing to offer.
        """
        k = np.diff(rows.indptr).clip(1)[:, None]
        to_offer = self.lengths - (holding(rows, 1.0) @ self.rated).toarray()
        prior = np.where(to_offer > 0, 0.1 * np.log(to_offer.clip(1)), -1e4)
        return softmax(self._evidence(self.liking(rows)) / np.sqrt(k) + prior, axis=1)

    def scores(self, rows: Sparse) -> Floats:
        return (self.likes @ self.weights(rows).T).T

    def reasons(self, row: Sparse, wanted: Ints) -> Floats:
        """To first order: the covariance, over people, of a rating's evidence and their liking."""
        liking, weights = self.liking(row), self.weights(row)[0]
        theirs = self.likes[wanted].toarray()
        pull = (weights * (theirs - theirs @ weights[:, None])).T  # (people, wanted)
        chosen = np.minimum(1 + 2 * liking.data, 1)[:, None]
        shared = self.rarity[row.indices, None] * (self.rated[row.indices] @ pull)
        agreed = self.AGREEMENT * sparse.diags_array(liking.data) @ self.likes[row.indices] @ pull
        return (chosen * (shared - self.spread_thin @ pull) + agreed) / np.sqrt(max(row.nnz, 1))
