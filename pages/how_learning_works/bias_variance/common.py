"""What the views of this lesson share."""

from typing import NamedTuple

import numpy as np

from chalkplot.core.arrays import Floats
from chalkplot.core.data.shapes import TRUE_CURVES
from chalkplot.core.models import curves
from chalkplot.ui.controls import Choice, Number, Scale, log_stops
from chalkplot.ui.figures.axes import axis, chart, log_axis
from chalkplot.ui.figures.palette import BLUE, ORANGE
from chalkplot.ui.picker import seed_control
from chalkplot.ui.scene import Bar, Spec, nearest


class Model(NamedTuple):
    title: str
    fit: curves.CurveFitter
    knob: str
    levels: Floats  # from the stiffest to the most flexible
    usual: float

    def axis(self) -> Spec:
        title, (first, last) = f"{self.knob} (more flexible →)", self.levels[[0, -1]]
        return log_axis(title, first, last) if first > last else axis(title, first, last)

    def bar(self) -> Bar:
        return Bar(self.knob, self.levels, start=nearest(self.levels, self.usual))

    def limit(self, n: int) -> str:
        """A note, if the bar asks for more than n points can give."""
        if self.fit is curves.polynomial and n <= self.levels.max():
            return f"Only {n} points cannot settle a degree above {n - 1}, so it stops there."
        if self.fit is curves.nearest_neighbours and n < self.levels.max():
            return f"There are at most {n} neighbours to average."
        return ""


MODELS = {
    "polynomial": Model("Polynomial", curves.polynomial, "Degree", np.arange(13), 3),
    "knn": Model(
        "Nearest neighbours",
        curves.nearest_neighbours,
        "Neighbours",
        np.array([30, 25, 20, 16, 13, 10, 8, 6, 5, 4, 3, 2, 1]),
        8,
    ),
    "tree": Model("Tree", curves.tree, "Depth", np.arange(9), 2),
    "ridge": Model(
        "Ridge", curves.ridge, "Penalty", np.array(log_stops(0.001, 100, "1 2 5"))[::-1], 2
    ),
}
MODEL = Choice(
    "model",
    "Model",
    "polynomial",
    "The kind of curve that is fitted.",
    {key: m.title for key, m in MODELS.items()},
    resets=("level",),
)
WORLD = (
    MODEL,
    Choice(
        "truth",
        "True curve",
        "wave",
        "What the points are drawn around.",
        {key: key.title() for key in TRUE_CURVES},
        buttons=True,
    ),
    Scale(
        "size",
        "Training points",
        25,
        "How many points each fit sees.",
        (10, 15, 20, 25, 40, 60, 100, 200),
    ),
    Number("noise", "Noise", 0.35, "The standard deviation of the noise in y.", 0.0, 1.0, 0.05),
    seed_control(),
)
BIAS, VARIANCE = ORANGE, BLUE


def curve_axes(noise: float, heights: Floats | float = 0) -> Spec:
    reach = max(1.5 + 1.5 * noise, float(np.abs(heights).max()))
    return chart(axis("x", -1, 1), axis("y", -reach, reach))


def import_lines(model: Model, *names: str) -> str:
    return f"""
        import numpy as np
        from chalkplot.core.evaluation.bias_variance import {", ".join(names)}
        from chalkplot.core.models.curves import {model.fit.__name__}
        """


def verdict(errors: Floats, t: int, stiff: str, loose: str) -> str:
    """Words for frame t, by where it stands to the lowest of the errors."""
    if errors[t] <= 1.1 * errors.min() + 1e-9:
        return "About right: no setting on the bar does much better."
    return stiff if t < errors.argmin() else loose
