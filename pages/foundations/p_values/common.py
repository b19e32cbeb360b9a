"""What the views of this lesson share."""

import numpy as np

from chalkplot.ui.controls import Scale
from chalkplot.ui.figures.palette import GREY, ORANGE
from chalkplot.ui.settings import Settings

STUDIES = 4000
SIZE = Scale(
    "size", "People in a study", 20, "Each gives one measurement.", (2, 3, 5, 10, 20, 40, 80, 160)
)
ALPHA = Scale(
    "alpha",
    "Significance level α",
    0.05,
    "A p below this is called significant.",
    (0.005, 0.01, 0.05, 0.1, 0.2),
)
TAIL = ((ORANGE, "at least as extreme"), (GREY, "less extreme"))


def null_studies(s: Settings, n: int) -> tuple[np.ndarray, str]:
    """Studies in which nothing is going on, and the line of code that makes them."""
    code = f"""
        import numpy as np
        samples = np.random.default_rng({s.seed}).standard_normal(({STUDIES}, {n}))
        """
    return np.random.default_rng(s.seed).standard_normal((STUDIES, n)), code
