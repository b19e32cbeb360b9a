"""What the views of this lesson share."""

import numpy as np

from chalkplot.core.arrays import Floats
from chalkplot.ui.controls import Scale, Toggle, log_stops
from chalkplot.ui.lesson import Equation
from chalkplot.ui.settings import Settings

STEPS = np.arange(21)
SEPARATED = (
    "A line separates the classes, so every step makes the weights larger. There is no best fit."
)


def penalty_control(s: Settings) -> list[Scale]:
    about = "The price of large weights."
    return [
        Scale(
            "penalty", "Penalty λ", 1.0, about, log_stops(0.01, 100, "1 3"), hidden=not s.penalise
        )
    ]


PENALTY = (
    Toggle("penalise", "Penalise large weights", False, "Add a price for the squared weights."),
    penalty_control,
)


PENALISED = Equation(
    r"L + \tfrac{\lambda}{2} \lVert w \rVert^2",
    "The penalty is added to the summed cross-entropy $L$. It adds $\\lambda w$ to the slope and "
    "$\\lambda$ to the curvature for each weight $w$. The intercept is free.",
    when={"penalise": "1"},
)


def padded(path: Floats) -> Floats:
    """A row for each of STEPS. A run that has arrived stays where it is."""
    return np.asarray(path[np.minimum(STEPS, len(path) - 1)])
