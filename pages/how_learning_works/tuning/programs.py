"""The views of this lesson in standard libraries."""

import numpy as np

from chalkplot.core.evaluation.search import PENALTIES, WIDTHS
from chalkplot.ui.programs import Program
from chalkplot.ui.programs.tables import shape_code
from chalkplot.ui.scene import Scene
from chalkplot.ui.settings import Settings
from chalkplot.ui.sources import shape_source

from . import _search

STEPS = [round(1 / np.log10(stops[1] / stops[0])) for stops in (WIDTHS, PENALTIES)]


def search(s: Settings, _: Scene) -> Program:
    ranges = _search(s)[1]
    between = "low * (high / low) ** places" if s.log else "low + (high - low) * places"
    return Program(
        "scikit-learn",
        "trials",
        [
            *shape_code(shape_source("ripples", 650, 0.15, 0)),
            "split = [(np.arange(50), np.arange(50, n))]  # training rows, and validation rows",
        ],
        f"""
        from sklearn.kernel_ridge import KernelRidge
        from sklearn.model_selection import GridSearchCV
        low, high = np.array({[list(ranges.low), list(ranges.high)]})  # a width, and a penalty

        def search(places):
            # The page looks its errors up on a map, so it rounds each setting to the map's steps.
            steps = np.array({STEPS})  # in each power of ten
            tried = 10 ** (np.round(np.log10({between}) * steps) / steps)
            settings = [{{'gamma': [0.5 / w**2], 'alpha': [p]}} for w, p in tried[:trials]]
            found = GridSearchCV(
                KernelRidge(kernel='rbf'), settings, cv=split, scoring='neg_mean_squared_error'
            ).fit(X, y)
            return tried[:trials], -found.best_score_

        # RandomizedSearchCV would draw its own places. These are the page's.
        grid = search((np.indices(({s.side}, {s.side})).reshape(2, -1).T[:, ::-1] + 0.5) / {s.side})
        random = search(np.random.default_rng({s.seed}).random(({s.side**2}, 2)))
        """,
        {"grid": "grid[1]", "random": "random[1]"},
        """
        plt.loglog(*grid[0].T, 's', label='grid')
        plt.loglog(*random[0].T, 'D', label='random')
        plt.gca().set(xlabel='Width', ylabel='Penalty')
        plt.legend()
        """,
    )


PROGRAMS = {"search": search}
