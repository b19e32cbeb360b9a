"""Searching for hyperparameters, on a model that has two: a sum of bumps, with a ridge penalty."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from ..data.shapes import make_shape
from ..progress import Progress, unwatched

WIDTHS, PENALTIES = np.logspace(-3, 1, 65), np.logspace(-5, 2, 57)


def bump_curves(x: Floats, y: Floats, at: Floats, width: float, penalties: Floats) -> Floats:
    """Kernel ridge regression: a bump on each point (n,). Predictions (L, m) for L penalties."""
    among, towards = (np.exp(-(((u[:, None] - x) / width) ** 2) / 2) for u in (x, at))
    values, vectors = np.linalg.eigh(among)
    heights = (vectors.T @ y / (values + penalties[:, None])) @ vectors.T
    return heights @ towards.T


def ripple_rows(seed: int = 0) -> tuple[Floats, Floats]:
    """Training rows (50, 2) and validation rows (600, 2) of the curve that is to be learned."""
    rows = make_shape("ripples", 650, 0.15, seed).to_numpy()
    return rows[:50], rows[50:]


def validation_surface(seed: int = 0, progress: Progress = unwatched) -> Floats:
    """The validation error (penalties, widths) of a real fit at every pair of settings."""
    (training, validation), columns = ripple_rows(seed), list[Floats]()
    for width in WIDTHS:
        progress(len(columns) / len(WIDTHS))
        curves = bump_curves(training[:, 0], training[:, 1], validation[:, 0], width, PENALTIES)
        columns.append(((curves - validation[:, 1]) ** 2).mean(axis=1))
    return np.column_stack(columns)


def grid_trials(side: int, shift: Floats | float = 0.5) -> Floats:
    """side² places (..., side², 2) in the unit square. `shift` (..., 1, 2) is within one cell."""
    return (np.indices((side, side)).reshape(2, -1).T[:, ::-1] + shift) / side


def random_trials(count: int, rng: np.random.Generator, searches: int = 1) -> Floats:
    """Places (searches, count, 2) anywhere in the unit square."""
    return rng.random((searches, count, 2))


@dataclass(frozen=True)
class Ranges:
    """Where to search: the lowest and highest (width, penalty), and on which scale."""

    low: tuple[float, float]
    high: tuple[float, float]
    log: bool = True

    def settings(self, places: Floats) -> Floats:
        """From the unit square (..., 2) to a width and a penalty."""
        low, high = np.array(self.low), np.array(self.high)
        return low * (high / low) ** places if self.log else low + (high - low) * places

    def cells(self, places: Floats) -> tuple[Ints, Ints]:
        """The row and column of the surface's nearest fit."""
        logs = np.log(self.settings(places))
        column, row = (
            np.interp(logs[..., j], np.log(stops), np.arange(len(stops))).round().astype(int)
            for j, stops in enumerate((WIDTHS, PENALTIES))
        )
        return row, column


def best_so_far(surface: Floats, ranges: Ranges, places: Floats) -> Floats:
    """The least validation error (..., trials) after each trial."""
    return np.minimum.accumulate(surface[ranges.cells(places)], axis=-1)


def search_pairs(side: int, seed: int, searches: int = 400) -> Floats:
    """The trials (2, searches, side², 2) of many grids and of as many random searches.

    Each grid is shifted at random, so that we do not choose where its lines fall.
    """
    rng = np.random.default_rng(seed)
    grids = grid_trials(side, rng.random((searches, 1, 2)))
    return np.array([grids, random_trials(side**2, rng, searches)])


def many_searches(surface: Floats, ranges: Ranges, side: int, seed: int) -> Floats:
    """The least error (2, searches) that each of those searches finds."""
    return best_so_far(surface, ranges, search_pairs(side, seed))[..., -1]
