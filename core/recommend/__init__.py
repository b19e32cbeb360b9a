"""Recommending items from ratings. Frames have the columns `user`, `item` and `rating`."""

from .als import MatrixFactorization
from .ease import Recommender

__all__ = ["MatrixFactorization", "Recommender"]
