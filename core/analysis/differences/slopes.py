"""Two numbers."""

import numpy as np
from scipy import stats

from .fits import least_squares, standardised
from .means import ROBUST, Z
from .records import Comparison, Estimate, Test
from .samples import correlation


def _p_of(r: float, n: int) -> float:
    return 2 * float(stats.t.sf(abs(r) * np.sqrt(np.divide(n - 2, 1 - r**2)), n - 2))


def slope(found: Comparison) -> None:
    y = found.sample
    x, n = y.of(found.x), y.n
    term, r, scale = standardised(x), correlation(x, y), np.sqrt(x.variance)
    fit, t = least_squares(y, [term]), stats.t.isf(0.025, n - 2)

    def estimate(name: str, *gradient: float) -> Estimate:
        value, reach = float(fit.coefficients @ gradient), t * fit.error(np.array(gradient))
        return Estimate(name, value, value - reach, value + reach)

    if y.sampled:
        a, b = term.values, standardised(y).values
        error = y.of(a * b - r * (a**2 + b**2) / 2).error / np.float64(1 - r**2)
        own = fit.coefficients[1] / fit.error(np.array([0, 1]))
        code = "sm.WLS(y, sm.add_constant(x), w).fit(cov_type='HC1', use_t=True).t_test([0, 1])"
        p = 2 * stats.t.sf(abs(own), n - 2)
        found.tests = [Test(f"Test of the slope{ROBUST}", own, p, [n - 2], code, "t")]
    else:
        error, rho = 1 / np.sqrt(n - 3), correlation(x.ranks(), y.ranks())
        name, code = "Spearman's rank correlation", "stats.spearmanr(x, y)"
        found.tests = [
            Test("Pearson's correlation", r, _p_of(r, n), [n - 2], "stats.pearsonr(x, y)", "r"),
            Test(name, rho, _p_of(rho, n), (), code, "ρ"),
        ]
        if abs(r - rho) > 0.15:
            found.warn(
                "The correlation and the rank correlation are far apart. A curve or a few outliers "
                "may be at work, so look at the points before you trust the line.",
                "disagree",
            )
    reach = Z * error if abs(r) < 1 else 0
    found.effects = [
        Estimate("Correlation", r, *np.tanh(np.arctanh(r) + np.array([-reach, reach]))),
        estimate("Slope", 0, 1 / scale),
        estimate("Intercept", 1, -x.mean / scale),
    ]
    along = np.linspace(found.x.min(), found.x.max(), 40)
    line = (estimate("", 1, (place - x.mean) / scale) for place in along)
    found.band = np.column_stack([along, [(own.value, own.low, own.high) for own in line]])
