"""More training pictures, made by changing those that there are."""

import numpy as np
from scipy.ndimage import map_coordinates
from sklearn.datasets import load_digits

from ..arrays import Floats
from ..data.dataset import Dataset, split_by_class

SIDE = 8


def few_digits(each: int, sloppy: bool, seed: int) -> tuple[Dataset, Dataset]:
    """A few pictures of each digit to train on, with pixels from 0 to 1, and all the others.

    They come neatly centred. With `sloppy`, each is moved off centre, once and for all.
    """
    X, y = load_digits(return_X_y=True)
    X = jostle(X, 10, 1.2, np.random.default_rng(0)) if sloppy else X
    return split_by_class(Dataset(X / 16, y, (), "digit", tuple("0123456789")), each, seed)


def jostle(X: Floats, degrees: float, pixels: float, rng: np.random.Generator) -> Floats:
    """Turn and shift each picture of X (n, 64) at random, by up to this much."""
    n, middle = len(X), (SIDE - 1) / 2
    angle = np.radians(degrees) * rng.uniform(-1, 1, (n, 1, 1))
    down, across = middle + pixels * rng.uniform(-1, 1, (2, n, 1, 1))
    row, column = np.indices((SIDE, SIDE)) - middle
    sources = np.broadcast_arrays(
        np.arange(n)[:, None, None],
        down + row * np.cos(angle) - column * np.sin(angle),
        across + row * np.sin(angle) + column * np.cos(angle),
    )
    moved = map_coordinates(X.reshape(n, SIDE, SIDE), sources, order=1, mode="grid-constant")
    return (moved).reshape(n, -1)
