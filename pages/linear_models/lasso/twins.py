"""Of two twin columns the lasso tends to keep one, and which one is luck."""

import numpy as np

from chalkplot.core.arrays import Floats
from chalkplot.core.maths.geometry import Box
from chalkplot.core.models.budgets import twin_fits
from chalkplot.ui.controls import Scale
from chalkplot.ui.figures.axes import axis, chart, plane
from chalkplot.ui.figures.marks import area, boxes, dots, each_point, guide, layer, xy
from chalkplot.ui.figures.palette import GREEN, INK
from chalkplot.ui.lesson import Equation, Experiment, Setup, View
from chalkplot.ui.numbers import Quantity
from chalkplot.ui.picker import seed_control
from chalkplot.ui.scene import Bar, Grid, Growing, Moving, Panel, Scene
from chalkplot.ui.settings import Settings
from chalkplot.ui.snippet import Snippet

from .common import LASSO, RIDGE

SAMPLES = np.arange(1, 61)


def _fits_panel(lasso: Floats, ridge: Floats, box: Box) -> Panel:
    traces = [
        *layer("zero", guide(xy(box[:2], 0)), guide(xy(0, box[2:]))),
        dots(Growing(ridge, SAMPLES), RIDGE, 8, name="ridge", opacity=0.7),
        dots(Growing(lasso, SAMPLES), LASSO, 8, "diamond", "lasso", 0.7),
        dots(xy(0.5, 0.5), GREEN, 14, "star", "truth"),
        *layer("ridge", dots(each_point(ridge), INK, 16, "circle-open")),
        *layer("lasso", dots(each_point(lasso), INK, 16, "diamond-open")),
    ]
    alt = "The two coefficients in each sample so far. The lasso's often lie on an axis."
    return Panel(
        "fits",
        "Each sample's fit",
        alt,
        plane(box, ("Coefficient of twin 1", "Coefficient of twin 2")),
        traces,
    )


def _bars_panel(lasso: Floats, ridge: Floats, box: Box) -> Panel:
    traces = [
        mark
        for name, colour, fits, at in (
            ("lasso", LASSO, lasso, np.array([0, 1])),
            ("ridge", RIDGE, ridge, np.array([2.5, 3.5])),
        )
        for mark in layer(
            name, area(Moving([boxes(at - 0.4, at + 0.4, 0, own) for own in fits]), colour, 0.7)
        )
    ]
    ticks = {0: "1", 1: "2", 2.5: "1", 3.5: "2"}
    layout = chart(
        axis("Twin: lasso, then ridge", -0.6, 4.1, ticks=ticks), axis("Coefficient", *box[2:])
    )
    return Panel(
        "latest", "This sample", "Bars for the coefficients of this sample.", layout, traces
    )


def draw_twins(s: Settings) -> Scene:
    lasso, ridge = twin_fits(s.likeness, s.penalty, len(SAMPLES), s.seed)
    kinds = (lasso != 0) @ [1, 2]
    first, second, both = ((kinds == kind).cumsum() for kind in (1, 2, 3))
    box, kept = (
        Box(-0.2, 1.5, -0.2, 1.5).including(np.vstack([lasso, ridge])),
        ("neither twin", "only twin 1", "only twin 2", "both twins"),
    )
    return Scene(
        caption=[
            f"In sample {t}, the lasso keeps {kept[kind]}. In truth, each matters just as much."
            for t, kind in zip(SAMPLES, kinds, strict=True)
        ],
        panels=[_fits_panel(lasso, ridge, box), _bars_panel(lasso, ridge, box)],
        grid=Grid(("fits latest",), (2, 1)),
        bar=Bar("Samples", SAMPLES, start=len(SAMPLES) - 1),
        numbers={
            "first": Quantity(
                first,
                ".0f",
                "Only twin 1",
                colour=LASSO,
                help="In how many samples the lasso has kept the first column alone.",
            ),
            "second": Quantity(
                second,
                ".0f",
                "Only twin 2",
                colour=LASSO,
                help="In how many samples the lasso has kept the second column alone.",
            ),
            "both": Quantity(
                both,
                ".0f",
                "Both",
                colour=LASSO,
                help="In how many samples the lasso has kept both columns.",
            ),
            **{
                f"{name}{j + 1}": Quantity(own[:, j], ".2f")
                for name, own in (("lasso", lasso), ("ridge", ridge))
                for j in range(2)
            },
            "total": Quantity(lasso.sum(axis=1), ".2f"),
        },
        notes=["Each sample is 30 made-up rows. The target is half of each twin, plus noise."],
        snippet=Snippet(
            (
                "from chalkplot.core.models.budgets import twin_fits\nlasso, ridge = "
                f"twin_fits({s.likeness}, {s.penalty}, {len(SAMPLES)}, {s.seed})",
            ),
            "(lasso[:samples] != 0).all(axis=1).sum()",
            shows="both",
            bar="samples",
        ),
    )


TWINS = View(
    key="twins",
    title="Twins",
    hint="Two columns say nearly the same thing. Press play, and see which one the lasso keeps.",
    controls=(
        Scale(
            "likeness",
            "The twins' correlation",
            0.99,
            "At 1 they would be copies.",
            (0.1, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.99, 0.999),
        ),
        Scale(
            "penalty",
            "Penalty λ",
            0.2,
            "The same for both methods.",
            (0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1),
        ),
        seed_control(),
    ),
    draw=draw_twins,
    experiments=[
        Experiment(
            title="Is it always the same twin?",
            question=(
                "In the first sample, the lasso keeps just one twin. Will it keep the same one "
                "in 59 more?"
            ),
            answers=("Yes: it has found the better one", "No: it is close to a coin toss"),
            right=1,
            before=Setup(at=1),
            after=Setup(at=60),
            holds=lambda a, b: a.first + a.second == 1 and min(b.first, b.second) > 17,
            because=(
                "It keeps only twin 1 in {b.first} samples, and only twin 2 in {b.second}. So a "
                "dropped column may matter as much as a kept one."
            ),
        ),
        Experiment(
            title="No longer twins",
            question=(
                "The columns' correlation falls from 0.99 to 0.3. How often does the lasso keep "
                "both?"
            ),
            answers=("As seldom as before", "Nearly always"),
            right=1,
            before=Setup(),
            after=Setup({"likeness": 0.3}),
            holds=lambda a, b: a.both < 20 and b.both > 48,
            because=(
                "It keeps both in {b.both} of the {b.bar} samples, up from {a.both}. Now neither "
                "can stand in for the other."
            ),
        ),
    ],
    maths=[
        Equation(
            r"\lvert 1 \rvert + \lvert 0 \rvert = \lvert \tfrac12 \rvert + \lvert \tfrac12 \rvert "
            r"\qquad 1^2 + 0^2 > (\tfrac12)^2 + (\tfrac12)^2",
            "Sharing a coefficient between twins costs the lasso the same as giving it all to "
            "one, so noise decides. Ridge pays less if they share.",
            "The lasso has {lasso1} and {lasso2}. Ridge has {ridge1} and {ridge2}",
        )
    ],
    code=[twin_fits],
)
