"""Two-sided tests of a null hypothesis."""

from dataclasses import dataclass

import numpy as np
from scipy import special, stats

from ..arrays import Floats, Ints
from ..errors import InputError


def t_statistic(samples: Floats) -> Floats:
    """How many standard errors the mean of each sample (..., n) lies from zero."""
    n = samples.shape[-1]
    return samples.mean(axis=-1) / (samples.std(axis=-1, ddof=1) / np.sqrt(n))


def p_value(t: Floats | float, n: Ints | int) -> Floats:
    """The chance, if the true mean is zero, of a t at least this far from zero."""
    return 2 * special.stdtr(n - 1, -np.abs(t))


def null_density(t: Floats, n: int) -> Floats:
    """How thickly the t of studies of n values falls at each place, if the true mean is zero."""
    return stats.t.pdf(t, n - 1)


def power(effect: Floats | float, n: int, alpha: float) -> Floats:
    """The chance that p < alpha, if the true mean is `effect` standard deviations."""
    limit = stats.t.isf(alpha / 2, n - 1)
    return stats.ncf.sf(limit**2, 1, n - 1, np.maximum(n * np.square(effect), 1e-12))


def peeking(samples: Floats, per_look: int) -> Floats:
    """p-values (studies, looks) of samples (studies, n), tested after every `per_look` values."""
    n = np.arange(per_look, samples.shape[1] + 1, per_look)
    sums, squares = (np.cumsum(values, axis=1)[:, n - 1] for values in (samples, samples**2))
    variances = (squares - sums**2 / n) / (n - 1)
    return p_value(sums / np.sqrt(n * variances), n)


def ever_below(p: Floats, alpha: float) -> Floats:
    """The share (k,) of studies (studies, k) with a p below alpha among their first 1, 2, ... k."""
    return (np.minimum.accumulate(p, axis=1) < alpha).mean(axis=0)


def any_false_alarm(alpha: float, tests: Ints) -> Floats:
    """The chance that any of so many independent tests has p < alpha, with no effect in any."""
    return 1 - (1 - alpha) ** tests


def bonferroni(p: Floats, alpha: float) -> Floats:
    """Like `ever_below`, but each of the first k tests must pass alpha / k."""
    tests = np.arange(1, p.shape[1] + 1)
    return (np.minimum.accumulate(p, axis=1) < alpha / tests).mean(axis=0)


@dataclass(frozen=True)
class PermutationTest:
    observed: float  # the mean of group 1 less that of group 0
    shuffled: Floats  # (shuffles,): the same, with the labels shuffled
    labels: Ints  # (kept, n): the shuffles that were asked for

    @property
    def extreme(self) -> Floats:
        """Which shuffles are at least as far from zero. A tie must not be lost to rounding."""
        return np.abs(self.shuffled) >= abs(self.observed) * (1 - 1e-9)

    def p_after(self, shuffles: Ints | int) -> Floats:
        """The real labels count as one more shuffle, so p is never zero."""
        return (1 + self.extreme.cumsum()[shuffles - 1]) / (1 + shuffles)


def permutation_test(
    x: Floats, groups: Ints, shuffles: int, rng: np.random.Generator, keep: Ints | None = None
) -> PermutationTest:
    """x and groups (0 or 1): (n,). `keep` lists shuffles, from 0, whose labels are wanted."""
    sizes = np.bincount(groups, minlength=2)
    if sizes.min() == 0:
        raise InputError("A difference needs two groups. Choose a target with two classes.")
    x, weights = x - np.median(x), np.where(groups == 1, 1 / sizes[1], -1 / sizes[0])
    differences, labels, wanted = np.empty(shuffles), [], set([] if keep is None else keep)
    for i in range(shuffles):
        mixed = rng.permutation(weights)
        differences[i] = mixed @ x
        if i in wanted:
            labels.append(mixed > 0)
    rounding = 1e-12 * np.abs(x).max()
    observed = float(weights @ x)
    return PermutationTest(
        observed * (abs(observed) > rounding), differences, np.array(labels, int)
    )
