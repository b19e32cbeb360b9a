"""Bayes' theorem, for a test that says yes or no."""

import numpy as np

from ..arrays import Floats, Ints


def posterior(prior: Floats, caught: float, alarm: float) -> Floats:
    """The chance of being sick after a positive test.

    The test is positive for the share `caught` of the sick, and the share `alarm` of the healthy.
    """
    true, false = prior * caught, (1 - prior) * alarm
    return true / (true + false)


def crowd(prior: Floats, caught: float, alarm: float, people: int = 1000) -> Ints:
    """Whole people (4, ...): the missed, the caught, the false alarms and the cleared."""
    sick = np.round(people * prior)
    true, false = np.round(sick * caught), np.round((people - sick) * alarm)
    return np.array([sick - true, true, false, people - sick - false], int)
