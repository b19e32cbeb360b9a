"""The cross-validated error of every pair of C and gamma."""

from dataclasses import replace

import numpy as np

from chalkplot.core.data.plane import Plane, on_plane
from chalkplot.core.maths.geometry import Box
from chalkplot.core.models.kernels import (
    error_map,
    even_folds,
    fold_errors,
    kernel_svm,
    rbf,
)
from chalkplot.ui.cache import kept
from chalkplot.ui.controls import Number
from chalkplot.ui.figures.axes import chart, power_axis
from chalkplot.ui.figures.classes import points_panel
from chalkplot.ui.figures.learned import places
from chalkplot.ui.figures.marks import (
    field,
    label,
)
from chalkplot.ui.figures.palette import GREEN, HELD_OUT, PAPER
from chalkplot.ui.lesson import Equation, Experiment, Setup, View
from chalkplot.ui.numbers import Quantity
from chalkplot.ui.scene import Bar, DragSpot, Grid, Moving, Panel, Scene
from chalkplot.ui.settings import Settings
from chalkplot.ui.snippet import Snippet
from chalkplot.ui.turns import progress

from .common import MOONS, UNSETTLED, field_marks

LOG_COSTS, LOG_GAMMAS = np.arange(-4, 7) / 2, np.arange(-6, 5) / 2


def draw_map(s: Settings) -> Scene:
    recipe = MOONS.recipe(s).then(on_plane)
    data: Plane = recipe.run()
    X, C, gamma = data.X, 10**s.log_c, 10**s.log_gamma
    errors = kept(
        s,
        ("kernel map", recipe.code),
        lambda: error_map(X, data.y, 10**LOG_COSTS, 10**LOG_GAMMAS, progress),
    )
    folds = np.arange(1, len(errors) + 1)
    means = errors.cumsum(axis=0) / folds[:, None, None]
    K = rbf(X, X, gamma)
    fit, here = (
        kernel_svm(K, data.y, C),
        fold_errors(K, data.y, C, even_folds(data.y)).cumsum() / folds,
    )
    box = Box(
        LOG_GAMMAS[0] - 0.25, LOG_GAMMAS[-1] + 0.25, LOG_COSTS[0] - 0.25, LOG_COSTS[-1] + 0.25
    )
    cells = np.stack(np.meshgrid(LOG_GAMMAS, LOG_COSTS), axis=-1).reshape(-1, 2)
    traces = [
        field(
            Moving(means),
            box,
            (GREEN, PAPER),
            (means[-1].min(), means[-1].min() + 0.14),
        )
        | {"opacity": 0.65},
        label(cells, Moving([[f"{100 * e:.0f}" for e in own.ravel()] for own in means]), size=11),
    ]
    layout = chart(power_axis("Gamma", box.left, box.right), power_axis("C", box.bottom, box.top))
    knob = DragSpot((s.log_gamma, s.log_c), "log_gamma", "log_c", click=True)
    decision = fit.decision(rbf(places(data.box), X[fit.support], gamma))
    marks = field_marks(data.box, decision)
    return Scene(
        caption=[
            *(f"With {k} of {len(folds)} folds the map is still noisy." for k in folds[:-1]),
            "Greener pairs did better on held-out points. The ring marks the chosen pair."
            if fit.converged
            else UNSETTLED,
        ],
        panels=[
            Panel(
                "map",
                "Per cent wrong, held out",
                "The cross-validated error for each C and gamma.",
                layout,
                traces,
                [knob],
            ),
            replace(points_panel(data, "The chosen pair", marks), handles=()),
        ],
        grid=Grid(("map plane",), (1, 1)),
        bar=Bar("Folds", folds, start=len(folds) - 1),
        numbers={
            "C": Quantity(C, ".3g", "C", help="The price of letting a point into the margin."),
            "gamma": Quantity(
                gamma, ".3g", "Gamma", help="How fast a point's say fades with distance."
            ),
            "error": Quantity(
                here,
                ".1%",
                "Its held-out error",
                colour=HELD_OUT,
                help="The share of hidden points that this pair gets wrong.",
            ),
            "least": Quantity(
                means.min(axis=(1, 2)),
                ".1%",
                "Least on the map",
                colour=GREEN,
                help="The lowest such error of any pair.",
            ),
            "fits": Quantity(errors.size, ".0f"),
        },
        notes=[*data.notes, "The least of many errors is a little flattering."],
        snippet=Snippet(
            (
                recipe.code,
                f"""
                from chalkplot.core.models.kernels import even_folds, fold_errors, rbf
                K = rbf(data.X, data.X, gamma=10**{s.log_gamma})
                errors = fold_errors(K, data.y, 10**{s.log_c}, even_folds(data.y))
                """,
            ),
            "errors[:folds].mean()",
            shows="error",
            bar="folds",
        ),
    )


MAP = View(
    key="map",
    title="C and gamma",
    hint="The two settings must be chosen together. Click the map.",
    controls=(
        MOONS.controls,
        Number(
            "log_c",
            "C, as a power of ten",
            0.5,
            "The price of a point inside the margin.",
            -2.0,
            3.0,
            0.5,
        ),
        Number(
            "log_gamma",
            "Gamma, as a power of ten",
            0.0,
            "How fast a point's say fades.",
            -3.0,
            2.0,
            0.5,
        ),
    ),
    draw=draw_map,
    experiments=[
        Experiment(
            title="One makes up for the other",
            question=(
                "Gamma is 0.1, and with C = 0.1 the boundary is too stiff. We leave gamma, and "
                "raise C to 1,000. What happens to the held-out error?"
            ),
            answers=("It falls", "Nothing: only gamma bends the line", "It rises"),
            right=0,
            before=Setup({"log_gamma": -1, "log_c": -1}),
            after=Setup({"log_gamma": -1, "log_c": 3}),
            holds=lambda a, b: b.error < a.error - 0.04,
            because=(
                "It falls from {a.error} to {b.error}. Wide bumps with large weights can still "
                "make a sharp bend, so the two settings cannot be tuned one at a time."
            ),
        )
    ],
    maths=[
        Equation(
            r"0 \le \alpha_i \le C \qquad K(p, q) = e^{-\gamma \lVert p - q \rVert^2}",
            "$C$ caps each point's weight $\\alpha_i$, and so the height of its bump. Gamma, "
            "$\\gamma$, sets how narrow the bump is. Raising either lets the boundary bend more.",
            "The map is {fits} fits. At C = {C} and γ = {gamma}, the error is {error}",
        )
    ],
    code=[error_map, fold_errors],
)
