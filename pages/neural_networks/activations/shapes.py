"""Each activation and its slope."""

import numpy as np

from chalkplot.core.neural.activations import ACTIVATIONS, activations
from chalkplot.ui.controls import Choice, Number, Several
from chalkplot.ui.figures.axes import axis
from chalkplot.ui.figures.marks import line, xy
from chalkplot.ui.figures.palette import BLUE, GREEN, INK, ORANGE, PURPLE, TEAL
from chalkplot.ui.figures.trend import Series, trend
from chalkplot.ui.lesson import Equation, Experiment, Setup, View
from chalkplot.ui.numbers import Quantity, show
from chalkplot.ui.scene import Bar, Moving, Scene, nearest
from chalkplot.ui.settings import Settings
from chalkplot.ui.snippet import Snippet

from .common import TITLES

COLOURS = {"sigmoid": BLUE, "tanh": GREEN, "relu": ORANGE, "leaky": PURPLE, "gelu": TEAL}
INPUTS = np.arange(-120, 121) / 20


def draw_shapes(s: Settings) -> Scene:
    f, z = ACTIVATIONS[s.focus], INPUTS
    shown = [name for name in COLOURS if name in s.others and name != s.focus] + [s.focus]
    values = [Series(ACTIVATIONS[k].value(z), COLOURS[k], TITLES[k]) for k in shown]
    slopes = [Series(ACTIVATIONS[k].slope(z), COLOURS[k]) for k in shown]
    tangents = Moving(
        [
            xy(at + np.array([-1.2, 1.2]), y + m * np.array([-1.2, 1.2]))
            for at, y, m in zip(z, f.value(z), f.slope(z), strict=True)
        ]
    )
    across, slope = axis("Input z", -6, 6), f.slope(z)
    return Scene(
        caption=[
            f"{f.title} is flat here, so no gradient passes back."
            if m == 0
            else f"{f.title} is almost flat here. It is saturated, and passes back "
            f"{show(m, '.1%')} of a gradient."
            if abs(m) < 0.05
            else f"{f.title} has a slope of {show(m, '.2f')} here. A gradient on its way back is "
            f"multiplied by that."
            for m in slope
        ],
        panels=[
            trend(
                "values",
                "Output",
                z,
                across,
                axis("f(z)", -1.5, 3),
                values,
                over=[line(tangents, INK, 2, "dash", "tangent")],
                runs_off=True,
            ),
            trend("slopes", "Slope", z, across, axis("f′(z)", -0.2, 1.2), slopes),
        ],
        bar=Bar("Input z", z, ".2f", nearest(z, -1)),
        numbers={
            "value": Quantity(
                f.value(z),
                ".3f",
                f"Output of {f.title}",
                colour=COLOURS[s.focus],
                help="What the activation makes of this input.",
            ),
            "slope": Quantity(
                slope,
                ".3f",
                "Its slope",
                colour=COLOURS[s.focus],
                help="How fast the output changes when the input does.",
            ),
            "deep": Quantity(
                slope**s.depth,
                ".2g",
                f"After {s.depth} such slopes",
                help="What is left of a gradient after that many layers.",
            ),
        },
        snippet=Snippet(
            ("import numpy as np\nfrom chalkplot.core.neural.activations import ACTIVATIONS",),
            f"ACTIVATIONS[{s.focus!r}].slope(np.array(z))",
            "slope",
            "z",
        ),
    )


FORMULAS = {
    "sigmoid": (
        r"f(z) = \frac{1}{1 + e^{-z}} \qquad f'(z) = f(z)\,(1 - f(z))",
        "The **sigmoid** squeezes its input $z$ into the range from 0 to 1. Its slope $f'$ is "
        "never above one quarter.",
    ),
    "tanh": (
        r"f(z) = \tanh z \qquad f'(z) = 1 - f(z)^2",
        "**tanh** squeezes its input $z$ into the range from −1 to 1. Its slope $f'$ is 1 in the "
        "middle.",
    ),
    "relu": (
        r"f(z) = \max(0, z) \qquad f'(z) = [z > 0]",
        "**ReLU**, the rectified linear unit, passes a positive input $z$ and stops a negative "
        "one. Its slope $f'$ is 1 or 0.",
    ),
    "leaky": (
        r"f(z) = \max(0.1\,z,\; z)",
        "**Leaky ReLU** keeps a small slope where its input $z$ is negative, so a unit cannot die.",
    ),
    "gelu": (
        r"f(z) = z \, \Phi(z)",
        r"**GELU** is a smooth ReLU. $\Phi(z)$ is the share of a standard bell curve that lies "
        r"below the input $z$.",
    ),
}
NAMED = {name: TITLES[name] for name in COLOURS}
SHAPES = View(
    key="shapes",
    title="Shapes and slopes",
    hint="Slide the input outwards, and watch the slope.",
    controls=(
        Choice(
            "focus", "Activation", "sigmoid", "The one whose numbers are shown.", NAMED, listed=True
        ),
        Several(
            "others",
            "Beside it",
            ("tanh", "relu"),
            "Others to compare it with.",
            NAMED,
            buttons=True,
        ),
        Number("depth", "Layers", 10, "How many times the slope is multiplied in.", 2, 30),
    ),
    draw=draw_shapes,
    experiments=[
        Experiment(
            title="A strong signal",
            question=(
                "A sigmoid's input goes from 0 to 6. What happens to the gradient that it passes "
                "back?"
            ),
            answers=("It grows", "It stays the same", "It almost vanishes"),
            right=2,
            before=Setup(at=0),
            after=Setup(at=6),
            holds=lambda a, b: b.slope < a.slope / 50,
            because=(
                "The slope falls from {a.slope} to {b.slope}. The unit is saturated, so its "
                "weights hardly learn, even when it is wrong."
            ),
        ),
        Experiment(
            title="Ten layers back",
            question=(
                "A gradient crosses ten sigmoids, each at an input of 1. Then it crosses ten "
                "ReLUs. Which leaves more of it?"
            ),
            answers=("The sigmoids", "The ReLUs", "Much the same"),
            right=1,
            before=Setup(at=1),
            after=Setup({"focus": "relu"}, at=1),
            holds=lambda a, b: a.deep < 1e-6 and b.deep == 1,
            because=(
                "The sigmoids' slopes multiply to {a.deep}, and the ReLUs' to {b.deep}. That is "
                "one reason why deep networks use ReLU."
            ),
        ),
    ],
    maths=[
        *(
            Equation(*parts, "f({bar}) = {value}, and the slope is {slope}", {"focus": name})
            for name, parts in FORMULAS.items()
        ),
        Equation(
            r"\frac{\partial L}{\partial z} = \frac{\partial L}{\partial f} \cdot f'(z)",
            "An **activation function** also scales the gradient of the loss $L$ on its way back. "
            "Where it is flat, little gets through. That is **saturation**.",
        ),
    ],
    code=[activations],
)
