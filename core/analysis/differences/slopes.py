"""Two numbers."""

import numpy as np
from scipy import stats

from .records import Comparison, Estimate, Test


def slope(found: Comparison) -> None:
    x, y, n = found.x, found.y, len(found.x)
    r, rho, line = stats.pearsonr(x, y), stats.spearmanr(x, y), stats.linregress(x, y)
    found.tests = [
        Test(
            "Pearson's correlation",
            r.statistic,
            r.pvalue,
            [n - 2],
            "stats.pearsonr(x, y)",
            symbol="r",
        ),
        Test(
            "Spearman's rank correlation",
            rho.statistic,
            rho.pvalue,
            (),
            "stats.spearmanr(x, y)",
            symbol="ρ",
        ),
    ]
    t = stats.t.isf(0.025, n - 2)
    found.effects = [
        Estimate("Correlation", r.statistic, *r.confidence_interval()),
        *(
            Estimate(name, value, value - t * error, value + t * error)
            for name, value, error in (
                ("Slope", line.slope, line.stderr),
                ("Intercept", line.intercept, line.intercept_stderr),
            )
        ),
    ]
    along = np.linspace(x.min(), x.max(), 40)
    fitted = line.intercept + line.slope * along
    reach = t * line.stderr * np.sqrt(x.var() + (along - x.mean()) ** 2)
    found.band = np.column_stack([along, fitted, fitted - reach, fitted + reach])
    if abs(r.statistic - found.tests[1].statistic) > 0.15:
        found.warn(
            "The correlation and the rank correlation are far apart. A curve or a few outliers may "
            "be at work, so look at the points before you trust the line.",
            "disagree",
        )
