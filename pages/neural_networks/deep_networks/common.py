"""What the views of this lesson share."""

from dataclasses import replace

from chalkplot.core.arrays import Floats
from chalkplot.core.neural.activations import ACTIVATIONS
from chalkplot.ui.controls import Choice, Number
from chalkplot.ui.figures.axes import log_axis
from chalkplot.ui.figures.palette import GREEN, GREY, ORANGE
from chalkplot.ui.lesson import Equation
from chalkplot.ui.picker import seed_control
from chalkplot.ui.scene import Spec

COLOURS = {"plain": GREY, "normalised": GREEN, "residual": ORANGE}

BENDS = {name: ACTIVATIONS[name].title for name in ("sigmoid", "tanh", "relu")}
ACTIVATION = Choice("activation", "Activation", "relu", "Each unit's bend.", BENDS, buttons=True)
SCALE = Number(
    "scale",
    "Size of the starting weights",
    0.7,
    "Their spread, times the root of the number of inputs.",
    0.4,
    2.5,
    0.1,
)
SEED = replace(seed_control(), more=False)


def powers(title: str, values: Floats) -> Spec:
    return log_axis(title, max(values.min() / 3, 1e-30), max(values.max() * 3, 1e-28))


SKIP = Equation(
    r"y = x + F(x) \qquad \frac{\partial y}{\partial x} = I + \frac{\partial F}{\partial x}",
    "A **residual connection** adds a layer's input $x$ to its output $F(x)$. The identity $I$ "
    "carries the gradient round the layer, however small the layer's own slope is.",
)
NORM = Equation(
    r"y = \gamma \, \frac{x - \mu}{\sqrt{\sigma^2 + \varepsilon}} + \beta",
    r"**Batch normalisation** works on each unit's value $x$. In training, $\mu$ and $\sigma^2$ "
    r"are its mean and variance in the batch. In evaluation they are running averages from "
    r"training. $\gamma$ and $\beta$ are learned, and a tiny $\varepsilon$ guards the division.",
)
