"""The spread of the values in each layer, with and without normalisation."""

import numpy as np

from chalkplot.core.neural.depth import signals
from chalkplot.core.neural.layers import batch_norm
from chalkplot.ui.figures.axes import axis, chart, steps_axis
from chalkplot.ui.figures.marks import area, between
from chalkplot.ui.figures.trend import Series, trend
from chalkplot.ui.lesson import Equation, Experiment, Setup, View
from chalkplot.ui.numbers import Quantity
from chalkplot.ui.scene import Bar, Moving, Panel, Scene
from chalkplot.ui.settings import Settings
from chalkplot.ui.snippet import Snippet

from .common import ACTIVATION, COLOURS, NORM, SCALE, SEED, powers

LAYERS = np.arange(1, 21)


def draw_layers(s: Settings) -> Scene:
    seen = {
        name: signals(len(LAYERS), s.activation, s.scale, name != "plain", s.seed)
        for name in ("plain", "normalised")
    }
    spreads = {name: own.std(axis=(1, 2)) for name, own in seen.items()}
    edges = np.linspace(-4, 4, 42)
    piles = [
        area(
            Moving(
                [
                    between(
                        np.repeat(edges, 2)[1:-1],
                        0,
                        np.repeat(np.histogram(z, edges)[0] / z.size, 2),
                    )
                    for z in own
                ]
            ),
            COLOURS[name],
            0.5,
            name,
        )
        for name, own in seen.items()
    ]
    return Scene(
        caption=[
            "In the plain network every value has shrunk towards 0, so the rows all look alike."
            if own < 0.2
            else "In the plain network the values have grown far off the chart."
            if own > 5
            else "The plain network's spread depends on its weights. The normalised one's is held "
            "at 1."
            for own in spreads["plain"]
        ],
        panels=[
            Panel(
                "piles",
                "What goes into this layer's activation",
                "Histograms of one layer's values.",
                chart(axis("Value", -4, 4), axis("Share of the values", 0, 1.02, ".0%")),
                piles,
            ),
            trend(
                "spreads",
                "Spread, layer by layer",
                LAYERS,
                steps_axis("Layer", LAYERS[-1], 1),
                powers("Standard deviation", np.array(list(spreads.values()))),
                [Series(own, COLOURS[name]) for name, own in spreads.items()],
            ),
        ],
        bar=Bar("Layer", LAYERS, start=2),
        numbers={
            name: Quantity(
                own,
                ".2g",
                f"Spread, {name}",
                colour=COLOURS[name],
                help="The standard deviation of the values in this layer.",
            )
            for name, own in spreads.items()
        },
        snippet=Snippet(
            (
                "from chalkplot.core.neural.depth import signals",
                f"seen = signals(layer, {s.activation!r}, {s.scale}, normalise=False, "
                f"seed={s.seed})",
            ),
            "seen[-1].std()",
            "plain",
            "layer",
        ),
    )


SIGNALS = View(
    key="layers",
    title="Layer by layer",
    hint="Follow a batch up through twenty layers.",
    controls=(ACTIVATION, SCALE, SEED),
    draw=draw_layers,
    experiments=[
        Experiment(
            title="A poor start",
            question=(
                "The starting weights go from 0.7 to 2.5. What happens to the spread at layer 20 "
                "of the normalised network?"
            ),
            answers=("It explodes", "Nothing"),
            right=1,
            before=Setup(at=20),
            after=Setup({"scale": 2.5}, at=20),
            holds=lambda a, b: abs(b.normalised - a.normalised) < 0.01 and b.plain > 1e6 * a.plain,
            because=(
                "It stays at {b.normalised}, while the plain network's goes from {a.plain} to "
                "{b.plain}. Each layer divides out the size of its own weights."
            ),
        ),
    ],
    maths=[
        Equation(
            r"\operatorname{Var}(z_{k+1}) \approx \tfrac12 s^2 \operatorname{Var}(z_k)",
            "$z_k$ goes into layer $k$'s activation, and $s$ is the size of the starting weights. "
            "The half is for ReLU, which stops half the values. So the spread holds only if $s = "
            "\\sqrt2$.",
            "At layer {bar} the spread is {plain}, or {normalised} when normalised",
            {"activation": "relu"},
        ),
        Equation(
            r"\operatorname{Var}(z_{k+1}) \approx s^2 \, \mathbb E\bigl[\tanh^2 z_k\bigr]",
            "$z_k$ goes into layer $k$'s activation, $s$ is the size of the starting weights, and "
            "$\\mathbb E$ is the mean. Near 0, tanh changes little, so the spread dies out if $s$ "
            "is below 1. Above 1 it levels off, since tanh stays between −1 and 1.",
            "At layer {bar} the spread is {plain}, or {normalised} when normalised",
            {"activation": "tanh"},
        ),
        Equation(
            r"\operatorname{Var}(z_{k+1}) \approx s^2 \, \mathbb E\bigl[f(z_k)^2\bigr]",
            "$z_k$ goes into layer $k$'s sigmoid $f$, $s$ is the size of the starting weights, "
            "and $\\mathbb E$ is the mean. A sigmoid gives about a half, even for an input of 0. "
            "So the spread levels off near $s / 2$, though the rows grow ever more alike.",
            "At layer {bar} the spread is {plain}, or {normalised} when normalised",
            {"activation": "sigmoid"},
        ),
        NORM,
    ],
    code=[signals, batch_norm],
)
