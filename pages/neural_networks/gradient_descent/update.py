"""One update, taken apart into a direction and a scale."""

from collections.abc import Iterator

import numpy as np

from chalkplot.core.arrays import Floats
from chalkplot.core.maths import optimizers
from chalkplot.ui.controls import Choice, Control, Toggle
from chalkplot.ui.figures.landscape import contour_panel
from chalkplot.ui.lesson import Equation, Experiment, Setup, View
from chalkplot.ui.numbers import Quantity, show
from chalkplot.ui.scene import Bar, Grid, Scene
from chalkplot.ui.settings import Settings

from .common import (
    TITLES,
    mishap,
    momentum_control,
    rate_control,
    run_of,
    snippet_of,
    start_knob,
    surface_controls,
    surface_of,
)
from .figures import (
    direction_panel,
    scale_panel,
    update_marks,
)

PARTS = {
    "Gradient": "How steeply the ground rises along each axis.",
    "Velocity": "A fading sum of the gradients so far.",
    "Direction": "The way that the step follows, before it is scaled.",
    "Scale": "What each axis's step is multiplied by.",
    "Step": "How far it moves along each axis.",
}


def _update_controls(s: Settings) -> Iterator[Control]:
    yield Choice("optimizer", "Optimizer", "adam", "Whose update to take apart.", TITLES)
    yield rate_control(s, s.optimizer)
    if s.optimizer in ("momentum", "nesterov"):
        yield momentum_control(s)
    if s.optimizer == "adam":
        about = "Make up for both averages having begun at zero."
        yield Toggle("correct", "Bias correction", True, about)


def draw_update(s: Settings) -> Scene:
    surface, steps = surface_of(s), np.arange(25)
    path, trail, losses = run_of(s, surface, s.optimizer, steps[-1])
    remembers = s.optimizer in ("momentum", "nesterov", "adam")
    direction = "its velocity, a fading sum of gradients" if remembers else "the gradient"
    if s.optimizer in ("adagrad", "rmsprop", "adam"):
        story = (
            f"{trail.name} follows {direction}. It slows each axis whose gradients have been large."
        )
    else:
        story = f"{trail.name} follows {direction}. It treats both axes alike."

    def pair(values: Floats, label: str, colour: str = "") -> Quantity:
        texts = [f"{show(x, '.2g', '?')}, {show(y, '.2g', '?')}" for x, y in values]
        return Quantity(texts, label=f"{label} (x, y)", colour=colour, help=PARTS[label])

    numbers = {
        "gradient": pair(path.gradients, "Gradient"),
        "direction": pair(path.directions, "Velocity" if remembers else "Direction"),
        "scale": pair(path.scales, "Scale"),
        "step": pair(path.steps, "Step"),
        "rate": Quantity(s.values[f"rate_{s.optimizer}"]),
    }
    for name, values in (
        ("g", path.gradients),
        ("d", path.directions),
        ("s", path.scales),
        ("step", path.steps),
    ):
        numbers |= {
            f"{name}_x": Quantity(values[:, 0], absent="?"),
            f"{name}_y": Quantity(values[:, 1], absent="?"),
        }
    marks = update_marks(path, remembers, surface.box)
    return Scene(
        caption=[mishap(trail.name, path, losses, t) or story for t in range(len(steps))],
        panels=[
            contour_panel(
                surface.formula.value, surface.box, [trail], steps, [start_knob(s)], over=marks
            ),
            direction_panel(path, remembers),
            scale_panel(path),
        ],
        grid=Grid(("land direction", "land scale"), (2, 1), (2, 1.1)),
        bar=Bar("Step", steps, start=7),
        numbers=numbers,
        notes=[
            "On each axis, step = −rate × scale × direction. "
            "Only the step on the map is at its true length. Unequal scales turn it."
        ],
        snippet=snippet_of(s, surface, s.optimizer, "path.steps[-1, 0]", "step_x"),
    )


UPDATE = View(
    key="update",
    title="One step",
    hint="Step along, and see how each update is put together.",
    controls=(surface_controls, _update_controls),
    draw=draw_update,
    experiments=[
        Experiment(
            title="Steep across, gentle along",
            question=(
                "At the start, the slope in y is much steeper than in x. How will RMSProp's first "
                "step split?"
            ),
            answers=("Mostly y", "Mostly x", "Equally"),
            right=2,
            before=Setup({"optimizer": "gd"}, at=0),
            after=Setup({"optimizer": "rmsprop"}, at=0),
            holds=lambda a, b: (
                abs(a.step_y) > 5 * abs(a.step_x) and np.isclose(b.step_x, -b.step_y)
            ),
            because=(
                "Plain descent steps ({a.step}). RMSProp divides each axis by the size of its own "
                "gradients, and steps ({b.step})."
            ),
        ),
        Experiment(
            title="No bias correction",
            question=(
                "Adam's two averages begin at zero. Without the correction, what is its first "
                "step like?"
            ),
            answers=("Too small", "Too large", "The same"),
            right=1,
            before=Setup(at=0),
            after=Setup({"correct": 0}, at=0),
            holds=lambda a, b: np.isclose(a.step_x, a.rate) and b.step_x > 3 * a.step_x,
            because=(
                "The velocity is too small, but the root that divides it is smaller still. The "
                "step in x is {b.step_x}. Corrected, it is {a.step_x}: just the learning rate."
            ),
        ),
    ],
    maths=[
        Equation(
            r"\text{step} = -\eta \times \text{scale} \times \text{direction}",
            "All six optimizers have this form, one axis at a time. $\\eta$ is the learning rate. "
            "For plain descent the scale is 1 and the direction is the gradient $g$.",
            "In x: −{rate} × {s_x} × {d_x} = {step_x}. In y: −{rate} × {s_y} × {d_y} = {step_y}",
        ),
        Equation(
            r"v \leftarrow \beta v + g",
            "**Momentum** follows a velocity $v$, of which the share $\\beta$ is kept at each "
            "step. Nesterov looks ahead, and follows $\\beta v + g$.",
            "The gradient is ({gradient}), and the direction is ({direction})",
        ),
        Equation(
            r"s \leftarrow 0.9\, s + 0.1\, g^2 \qquad \text{scale} = \frac{1}{\sqrt{s} + \epsilon}",
            "**RMSProp** keeps an average $s$ of each axis's squared gradients. AdaGrad keeps "
            "their sum, so its scale only shrinks. Its step can still grow, if the gradient does. "
            "A tiny $\\epsilon$ avoids dividing by zero. As in torch, it stands outside the root.",
            "The scale is ({scale})",
        ),
        Equation(
            r"\begin{aligned} v &\leftarrow \beta_1 v + (1 - \beta_1)\, g"
            r" & \text{direction} &= \frac{v}{1 - \beta_1^t} \\"
            r" s &\leftarrow \beta_2 s + (1 - \beta_2)\, g^2"
            r" & \text{scale} &= \frac{1}{\sqrt{s / (1 - \beta_2^t)} + \epsilon} \end{aligned}",
            "**Adam** does both, with $\\beta_1 = 0.9$ and $\\beta_2 = 0.999$. Both averages begin "
            "at zero, so both are corrected. $t$ counts the updates from 1.",
        ),
    ],
    code=[optimizers.momentum, optimizers.adagrad, optimizers.rmsprop, optimizers.adam],
)
