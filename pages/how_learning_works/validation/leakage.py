"""Scores that a leak has flattered."""

from dataclasses import replace

import numpy as np

from chalkplot.core.arrays import Ints
from chalkplot.core.data import Dataset
from chalkplot.core.evaluation.validation import (
    best_columns,
    coin_flips,
    with_copies,
    with_selection,
)
from chalkplot.core.maths.geometry import Box
from chalkplot.ui.controls import Choice
from chalkplot.ui.figures.axes import axis, log_axis, plane
from chalkplot.ui.figures.classes import class_dots
from chalkplot.ui.figures.marks import dots, guide, xy
from chalkplot.ui.figures.palette import HELD_OUT, MISTAKE
from chalkplot.ui.figures.trend import Series, trend
from chalkplot.ui.lesson import Equation, Experiment, Setup, View
from chalkplot.ui.numbers import Quantity
from chalkplot.ui.picker import seed_control
from chalkplot.ui.scene import Bar, Grid, Moving, Panel, Scene, Spec
from chalkplot.ui.settings import Settings
from chalkplot.ui.snippet import Snippet

from .common import FOLDS

LEAK_ROWS = 60
COPIES = np.arange(0, LEAK_ROWS + 1, 2)
OFFERED = np.unique(np.geomspace(10, 3000, 28).round().astype(int))
KEEP = 10


def _copies_marks(data: Dataset, folds: Ints) -> list[Spec]:
    """The first fold is held out. A row has leaked if its copy is on the other side."""
    own, copy = folds[:LEAK_ROWS] == 0, folds[LEAK_ROWS:] == 0
    copied = np.arange(LEAK_ROWS) < COPIES[:, None]
    leaked = copied & (own != copy)
    return [
        *class_dots(data, size=9),
        dots(
            Moving([data.X[own & ~rows] for rows in leaked]),
            HELD_OUT,
            18,
            "circle-open",
            "held out",
        ),
        dots(
            Moving([data.X[rows] for rows in leaked]),
            MISTAKE,
            20,
            "square-open",
            "its copy is in training",
        ),
    ]


def draw_leakage(s: Settings) -> Scene:
    copying, rng = s.leak == "copies", np.random.default_rng(s.seed)
    X, y = coin_flips(LEAK_ROWS, 2 if copying else OFFERED[-1], rng)
    folds = rng.permutation(LEAK_ROWS * (1 + copying)) % s.folds
    data = Dataset(X[:, :2], y, ("Noise 1", "Noise 2"), classes=("heads", "tails"))
    shown = [data.X] if copying else [X[:, best_columns(X[:, :n], y, 2)] for n in OFFERED]
    if copying:
        bar, across = Bar("Rows copied", COPIES, start=20), axis("Rows copied", 0, LEAK_ROWS)
        leaky, honest = np.array([with_copies(X, y, n, folds) for n in COPIES.tolist()]).T
        title, marks, call = (
            "One fold",
            _copies_marks(data, folds),
            "with_copies(X, y, count, folds)",
        )
        caption = (
            "A held-out row finds its own copy among the training rows, and reads off the answer."
        )
    else:
        bar, across = (
            Bar("Columns on offer", OFFERED, ",.0f", len(OFFERED) - 4),
            log_axis("Columns on offer", *OFFERED[[0, -1]]),
        )
        leaky, honest = np.array([with_selection(X[:, :n], y, KEEP, folds) for n in OFFERED]).T
        title, marks, call = (
            "The two best-looking columns",
            class_dots(data, Moving(shown), 9),
            f"with_selection(X[:, :count], y, {KEEP}, folds)",
        )
        caption = (
            f"The best {KEEP} columns were chosen with the held-out labels in view, so they fit "
            "those too."
        )
    series = [Series(leaky, MISTAKE, "leaky"), Series(honest, HELD_OUT, "honest", symbol="square")]
    return Scene(
        caption=["Nothing has leaked yet, so both scores are the same."]
        + [caption] * (len(bar.values) - 1),
        panels=[
            Panel(
                "plane",
                title,
                "Points of pure noise, labelled by the toss of a coin.",
                plane(Box(-3.7, 3.7, -3.1, 3.1).including(np.vstack(shown)), data.columns),
                marks,
            ),
            trend(
                "scores",
                "Cross-validated score",
                bar.values,
                across,
                axis("Share right", 0.2, 1.02, ".0%"),
                series,
                [guide(xy(bar.values, 0.5), "the truth")],
            ),
        ],
        grid=Grid(("plane scores",), (4, 3)),
        bar=bar,
        numbers={
            "leaky": Quantity(
                leaky,
                ".0%",
                "Leaky score",
                colour=MISTAKE,
                help="The share right when the slip is made.",
            ),
            "honest": Quantity(
                honest,
                ".0%",
                "Honest score",
                colour=HELD_OUT,
                help="The share right when the slip is avoided.",
            ),
        },
        notes=[
            f"The labels are coin tosses, so no model can beat 50% on new rows. With {LEAK_ROWS} "
            "rows, an honest score still strays from that by 10 points or so.",
            "The honest way keeps each copy in its row's fold."
            if copying
            else "The honest way chooses the columns inside each fold.",
        ],
        snippet=Snippet(
            (
                f"""
                import numpy as np
                from chalkplot.core.evaluation.validation import coin_flips
                from chalkplot.core.evaluation.validation import {call.partition("(")[0]}
                rng = np.random.default_rng({s.seed})
                X, y = coin_flips({LEAK_ROWS}, {X.shape[1]}, rng)
                folds = rng.permutation({len(folds)}) % {s.folds}
                leaky, honest = {call}
                """,
            ),
            "leaky",
            shows="leaky",
            bar="count",
        ),
    )


LEAKAGE = View(
    key="leakage",
    title="Leakage",
    hint="These labels are coin tosses. See how a small slip finds skill in them.",
    controls=(
        Choice(
            "leak",
            "The slip",
            "copies",
            "How the held-out rows reach the model.",
            {
                "copies": "Rows are in the table twice",
                "selection": "Columns are chosen before the split",
            },
            listed=True,
        ),
        FOLDS,
        replace(seed_control(), more=False),
    ),
    draw=draw_leakage,
    experiments=[
        Experiment(
            title="Every row twice",
            question=(
                "The labels are coin tosses. By mistake, every row is in the table twice. What "
                "does cross-validation report?"
            ),
            answers=("About 50%", "About 90%", "Exactly 100%"),
            right=1,
            before=Setup(at=0),
            after=Setup(at=LEAK_ROWS),
            holds=lambda a, b: 0.83 < b.leaky < 0.97 and b.honest < 0.65,
            because=(
                "It reports {b.leaky}. Four times in five, a row's copy is in another fold. Kept "
                "together, they score {b.honest}."
            ),
        ),
        Experiment(
            title="Choose first, split later",
            question=(
                "From 3,000 columns of noise, we keep the 10 that best match the labels. Then we "
                "cross-validate. What do we get?"
            ),
            answers=("About 50%: cross-validation catches it", "Far more than 50%"),
            right=1,
            before=Setup({"leak": "selection"}, at=10),
            after=Setup({"leak": "selection"}, at=3000),
            holds=lambda a, b: b.leaky > 0.8 and b.honest < 0.65,
            because=(
                "We get {b.leaky}, from pure noise. Choosing columns is part of fitting. Done "
                "inside each fold, it scores {b.honest}."
            ),
        ),
    ],
    maths=[
        Equation(
            r"\text{split} \;\to\; \text{scale, choose, fit on training rows} \;\to\; \text{score}",
            "**Leakage** is any path by which held-out rows shape the model. Every step that "
            "learns from data belongs after the split. Rows that belong together, such as copies "
            "or one patient's visits, belong in one fold.",
            "With the leak the score is {leaky}, and without it {honest}",
        )
    ],
    code=[with_copies, with_selection],
)
