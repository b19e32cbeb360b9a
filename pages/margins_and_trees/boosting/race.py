"""Our boosting loop beside the real libraries, on a table of wages."""

import numpy as np

from chalkplot.core.boosting.gradient import boost
from chalkplot.core.boosting.race import TREES, absent_libraries, race, run_one
from chalkplot.core.data import load_table
from chalkplot.core.data.dataset import count
from chalkplot.ui.controls import Number
from chalkplot.ui.figures.axes import axis_around, steps_axis
from chalkplot.ui.figures.bars import bar_panel
from chalkplot.ui.figures.palette import (
    BLUE,
    GREEN,
    INK,
    ORANGE,
)
from chalkplot.ui.figures.trend import Series, trend
from chalkplot.ui.lesson import Equation, Experiment, Setup, View
from chalkplot.ui.numbers import Quantity
from chalkplot.ui.scene import Bar, Grid, Scene
from chalkplot.ui.settings import Settings
from chalkplot.ui.snippet import Snippet
from chalkplot.ui.turns import progress

from .common import RATE

ENTRANTS = {"Ours": INK, "scikit-learn": BLUE, "LightGBM": GREEN, "CatBoost": ORANGE}


def draw_race(s: Settings) -> Scene:
    frame = load_table("wages")
    results, trees = race(frame, "wage", s.rate, s.levels_deep, progress), np.arange(1, TREES + 1)
    series = [Series(own.errors, ENTRANTS[name], name) for name, own in results.items()]
    errors = np.array([one.values for one in series])
    notes = [
        f"Wages of {len(frame):,} workers, in thousands of dollars, from ISLR. A third are held "
        "out. Ours gets the categories one-hot; the libraries handle them their own way."
    ]
    if absent := absent_libraries():
        notes.append(
            f"Not installed: {' and '.join(absent)}. In Chalkplot's folder, run pip install "
            f'".[boosting]", and start it again.'
        )
    names = [f"{name}: {own.seconds:.2f} s" for name, own in results.items()]
    return Scene(
        caption=[
            f"With {count(int(t), 'tree')}, the best and worst errors are "
            f"{np.ptp(own) / own.min():.1%} apart."
            for t, own in zip(trees, errors.T, strict=True)
        ],
        panels=[
            trend(
                "errors",
                "Held-out error",
                trees,
                steps_axis("Trees", TREES),
                axis_around("Root mean squared error", errors.clip(max=1.12 * errors[:, 29].max())),
                series,
                runs_off=True,
            ),
            bar_panel(
                "times",
                f"Time to fit {TREES} trees",
                names,
                np.array([own.seconds for own in results.values()]),
                "Seconds",
                colours=[ENTRANTS[name] for name in results],
            ),
        ],
        grid=Grid(("errors times",), (3, 2)),
        bar=Bar("Trees", trees, start=29),
        numbers={
            **{
                name.lower().replace("-", "_"): Quantity(
                    own.errors,
                    ".2f",
                    name,
                    colour=ENTRANTS[name],
                    help="Its typical miss on held-out rows.",
                )
                for name, own in results.items()
            },
            "apart": Quantity(np.ptp(errors.min(axis=1)) / errors.min(), ".1%"),
        },
        notes=[
            *notes,
            "Times are for one thread, on this server. The libraries' shortcuts are meant for far "
            "larger tables.",
        ],
        snippet=Snippet(
            (
                f"""
                from chalkplot.core.boosting.race import run_one
                from chalkplot.core.data import load_table
                ours = run_one("Ours", load_table("wages"), "wage", {s.rate}, {s.levels_deep})
                """,
            ),
            "ours.errors[trees - 1]",
            shows="ours",
            bar="trees",
        ),
    )


RACE = View(
    key="race",
    title="The libraries",
    hint="Here is our short loop beside the real libraries, on a real table with categories.",
    controls=(
        RATE,
        Number("levels_deep", "Depth of a tree", 3, "How many questions a tree may ask.", 1, 6),
    ),
    draw=draw_race,
    waits=True,
    experiments=[
        Experiment(
            title="Which matters more?",
            question=(
                "At their best, the libraries are within a few per cent of each other. Now we "
                "keep our loop, but use a rate of 1 and depth 6. What happens to its error?"
            ),
            answers=("It moves by a few per cent too", "It gets far worse"),
            right=1,
            before=Setup(at=30),
            after=Setup({"rate": 1, "levels_deep": 6}, at=30),
            holds=lambda a, b: a.apart < 0.05 and b.ours > 1.2 * a.ours,
            because=(
                "It goes from {a.ours} to {b.ours}, where the libraries were {a.apart} apart. On "
                "this table, the settings matter more than the library."
            ),
        )
    ],
    maths=[
        Equation(
            r"\text{RMSE} = \sqrt{\tfrac1m \textstyle\sum_i (y_i - F(x_i))^2}",
            "$F(x_i)$ is the prediction for held-out row $i$ of $m$, and $y_i$ is the truth. "
            "Every entrant has the same rate, depth and rows. Their other settings are their "
            "defaults, but CatBoost is asked for ordered boosting.",
            "With {bar} trees, ours has {ours}",
        )
    ],
    code=[run_one, boost],
)
