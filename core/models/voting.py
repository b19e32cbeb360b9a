"""Trees that vote. `votes` (B, n) holds the class that each of B trees gives each row."""

from typing import NamedTuple

import numpy as np

from ..arrays import Flags, Floats, Ints


def tallies(votes: Ints, classes: int, counted: Flags | bool = True) -> Ints:
    """Each class's votes (B, n, K), from the first tree, the first two, and so on."""
    return (np.eye(classes, dtype=np.int16)[votes] * np.asarray(counted)[..., None]).cumsum(axis=0)


def vote_error(votes: Ints, y: Ints, counted: Flags | bool = True) -> Floats:
    """The share wrong (B,), among the rows that have had a vote. A tie is drawn by lot."""
    tally = tallies(votes, max(votes.max(), y.max()) + 1, counted)
    leads, voted = tally == tally.max(axis=2, keepdims=True), tally.sum(axis=2) > 0
    wrong = 1 - leads[:, np.arange(len(y)), y] / leads.sum(axis=2)
    return (wrong * voted).sum(axis=1) / np.where(voted.any(axis=1), voted.sum(axis=1), np.nan)


def out_of_bag_error(votes: Ints, y: Ints, draws: Floats) -> Floats:
    """Each training row is judged only by the trees that did not draw it. draws: (B, n)."""
    return vote_error(votes, y, counted=draws == 0)


class Likeness(NamedTuple):
    variance: float  # σ²: of one tree's mistakes over the rows, on average
    correlation: float  # ρ: the mean covariance of two trees' mistakes, over σ²


def likeness(votes: Ints, y: Ints) -> Likeness:
    covariances, B = np.cov(votes != y, ddof=0), len(votes)
    variance = np.trace(covariances) / B
    between = (covariances.sum() - np.trace(covariances)) / (B * (B - 1))
    return Likeness(variance, between / variance if variance else np.nan)
