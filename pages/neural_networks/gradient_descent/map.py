"""A map of the final loss, over learning rate and momentum."""

from collections.abc import Iterator

import numpy as np

from chalkplot.core.maths import optimizers
from chalkplot.core.maths.geometry import Box
from chalkplot.core.maths.surfaces import (
    largest_stable_rate,
    tuning_map,
)
from chalkplot.ui.controls import Control, Number
from chalkplot.ui.figures.landscape import contour_panel
from chalkplot.ui.figures.marks import xy
from chalkplot.ui.lesson import Equation, Experiment, Setup, View
from chalkplot.ui.numbers import Quantity
from chalkplot.ui.scene import Bar, DragSpot, Scene
from chalkplot.ui.settings import Settings

from .common import (
    COURSES,
    SHADING,
    mishap,
    momentum_control,
    rate_control,
    run_of,
    snippet_of,
    start_knob,
    steps_control,
    surface_controls,
    surface_of,
)
from .figures import (
    map_panel,
)


def _map_controls(s: Settings) -> Iterator[Control]:
    top, usual = COURSES[s.surface].map_rate, rate_control(s, "momentum")
    yield Number(usual.name, "Learning rate", usual.default, usual.help, top / 500, top, top / 500)
    yield momentum_control(s)
    yield steps_control(s)


def draw_map(s: Settings) -> Scene:
    surface, steps = surface_of(s), np.arange(s.steps + 1)
    path, trail, losses = run_of(s, surface, "momentum", s.steps)
    box = Box(0, COURSES[s.surface].map_rate, 0, 1)
    middles = (np.arange(50) + 0.5) / 50
    ends = tuning_map(surface, [s.x0, s.y0], box.right * middles, middles, s.steps)
    numbers = {
        "loss": Quantity(
            losses, ".3g", "Loss now", "lost", help="The height of the ground at this step."
        ),
        "end": Quantity(
            losses[-1],
            ".3g",
            f"Loss after {s.steps} steps",
            "lost",
            help="The height of the ground at the end of the run.",
        ),
        "start": Quantity(losses[0]),
        "beta": Quantity(s.momentum),
    }
    edge = None
    if surface.quadratic:
        L, betas = surface.curvature(), np.array([0.0, 1.0])
        edge = xy(largest_stable_rate(L, betas), betas)
        limit = float(largest_stable_rate(L, s.momentum))
        numbers |= {
            "L": Quantity(L),
            "limit": Quantity(
                limit,
                ".3g",
                "Largest stable rate",
                help="Above this learning rate, the run flies off.",
            ),
        }
    spot = DragSpot((s.rate_momentum, s.momentum), "rate_momentum", "momentum", click=True)
    story = f"Each cell is a whole run of {s.steps} steps. The ring marks the one that is drawn."
    return Scene(
        caption=[mishap("This run", path, losses, t) or story for t in steps],
        panels=[
            map_panel(ends, losses[0], box, edge, spot),
            contour_panel(surface.formula.value, surface.box, [trail], steps, [start_knob(s)]),
        ],
        bar=Bar("Step", steps, start=s.steps),
        numbers=numbers,
        notes=["Purple is on a log scale.", SHADING],
        snippet=snippet_of(s, surface, "momentum", "f.value(path.points[-1])", "loss"),
    )


MAP = View(
    key="map",
    title="Tuning map",
    hint="Click the purple map to try a learning rate and a momentum.",
    controls=(surface_controls, _map_controls),
    draw=draw_map,
    experiments=[
        Experiment(
            title="Rescue a run",
            question=(
                "At a rate of 0.25 with no momentum, the run diverges. What if we add momentum of "
                "0.6?"
            ),
            answers=("It diverges faster", "It converges"),
            right=1,
            before=Setup({"rate_momentum": 0.25, "momentum": 0}, at=20),
            after=Setup({"rate_momentum": 0.25}, at=20),
            holds=lambda a, b: a.loss > a.start and b.loss < b.start / 1000,
            because=(
                "Momentum cancels part of each overshoot. The largest stable rate rises from "
                "{a.limit} to {b.limit}, and the loss is down to {b.loss}."
            ),
        ),
    ],
    maths=[
        Equation(
            r"\eta < \frac{2\,(1 + \beta)}{L}",
            "On the bowl and the ravine, a run converges just when its learning rate $\\eta$ is "
            "below this. $\\beta$ is the momentum, and $L$ is the sharpest curve of the surface. "
            "With $\\beta$ near 1 it converges slowly, swinging like a pendulum.",
            "2 × (1 + {beta}) / {L} = {limit}",
        ),
        Equation(
            r"v \leftarrow \beta v + \nabla f(p) \qquad p \leftarrow p - \eta\, v",
            "Each cell runs this from the same start. $p$ is the place, $v$ is the velocity, and "
            "$\\nabla f$ is the gradient of the loss.",
            "The loss began at {start}, and at step {bar} it is {loss}",
        ),
    ],
    code=[optimizers.momentum, tuning_map, largest_stable_rate],
)
