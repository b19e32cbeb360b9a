"""LightGBM's shortcuts: GOSS looks at fewer rows, and EFB at fewer columns."""

from collections.abc import Iterator

import numpy as np

from chalkplot.core.boosting.bundles import merge, plan_bundles, sparse_table, unmerge
from chalkplot.core.boosting.goss import (
    gain_errors,
    goss_weights,
    largest,
    split_gains,
    uniform_weights,
)
from chalkplot.core.boosting.gradient import LOSSES, boost
from chalkplot.core.data import make_shape
from chalkplot.ui.cache import kept
from chalkplot.ui.controls import Choice, Control, Number
from chalkplot.ui.figures.axes import axis, chart, log_axis, steps_axis
from chalkplot.ui.figures.marks import guide, line, xy
from chalkplot.ui.figures.palette import (
    GREEN,
    INK,
    MISTAKE,
    PURPLE,
)
from chalkplot.ui.figures.trend import Series, trend
from chalkplot.ui.lesson import Equation, Experiment, Setup, View
from chalkplot.ui.numbers import Quantity
from chalkplot.ui.picker import seed_control
from chalkplot.ui.scene import Bar, Grid, Moving, Panel, Scene
from chalkplot.ui.settings import Settings
from chalkplot.ui.snippet import Snippet

from .lightgbm_figures import FLIGHT, bundle_panel, sample_panel

ROUNDS = np.r_[0:10, 10:31:2]


def _draw_goss(s: Settings) -> Scene:
    rows = make_shape("moons", 1000, 1.0, s.seed)
    X, y = rows[["x1", "x2"]].to_numpy(), (rows["class"] == "B").to_numpy(int)
    rounds = s.frames(ROUNDS)
    model = kept(
        s, ("goss's model", s.seed), lambda: boost(X, y, LOSSES["log"], ROUNDS[-1] + 1, 0.3, 3)
    )
    a, b, x, cuts = s.top / 100, s.other / 100, X[:, 0], np.linspace(-2.2, 2.2, 45)
    gradients, rng = [model.stages[t].residuals for t in rounds], np.random.default_rng(s.seed)
    weights = np.vstack([goss_weights(g, a, b, np.random.default_rng(s.seed)) for g in gradients])
    uniform = uniform_weights(len(y), round((a + b) * len(y)), rng)[0]
    gains = np.array(
        [
            split_gains(x, g, np.array([np.ones(len(y)), w, uniform]), cuts)
            for g, w in zip(gradients, weights, strict=True)
        ]
    )
    gains /= gains.max(axis=(1, 2), keepdims=True)
    errors = np.array([gain_errors(x, g, a, b, cuts, s.seed) for g in gradients]).T
    styles = (
        (INK, 3, "solid", "all rows"),
        (GREEN, 2, "solid", "GOSS"),
        (PURPLE, 2, "dash", "uniform"),
    )
    curves = [
        line(Moving([xy(cuts, own[k]) for own in gains]), *style) for k, style in enumerate(styles)
    ]
    ratio = errors[0] / errors[1]
    return Scene(
        caption=[
            "Here GOSS does no better than a uniform sample. It gains when a few gradients are "
            "far larger than the rest."
            if own >= 1
            else "Large gradients weigh most in a split. GOSS keeps the largest, and here it "
            "beats a uniform sample."
            for own in ratio
        ],
        panels=[
            sample_panel(X, weights, np.array([largest(g, a) for g in gradients])),
            Panel(
                "gains",
                "Gain of a split",
                "The gain at each threshold, exact and from two samples.",
                chart(axis("Threshold on x1", cuts[0], cuts[-1]), axis("Relative gain", 0, 1.05)),
                curves,
            ),
            trend(
                "errors",
                "Error in gain: GOSS ÷ uniform",
                rounds,
                steps_axis("Trees", ROUNDS[-1]),
                log_axis("Ratio", min(ratio.min() / 2, 0.1), max(2 * ratio.max(), 3)),
                [Series(ratio, GREEN)],
                [guide(xy(ROUNDS, 1))],
            ),
        ],
        grid=Grid(("plane gains", "plane errors"), (4, 3), (1, 1)),
        bar=Bar("Trees", rounds, start=12),
        numbers={
            "used": Quantity(
                (weights[0] > 0).sum(),
                ".0f",
                "Rows used, of 1,000",
                help="How many rows the tree looks at.",
            ),
            "weight": Quantity(
                (1 - a) / b,
                ".3g",
                "Weight of a drawn row",
                help="Each drawn row stands in for this many.",
            ),
            "ratio": Quantity(
                ratio,
                ".2f",
                "Error: GOSS ÷ uniform",
                colour=GREEN,
                help="Below 1, GOSS judges splits better than a plain sample.",
            ),
            "a": Quantity(a, "g"),
            "b": Quantity(b, "g"),
        },
        notes=[
            "The curves are one draw, and the error is the mean of 60. Both samples have the same "
            "number of rows.",
            "LightGBM uses every row unless you ask for GOSS, with data_sample_strategy='goss'.",
        ],
        snippet=Snippet(
            (
                f"""
                import numpy as np
                from chalkplot.core.boosting.goss import gain_errors
                from chalkplot.core.boosting.gradient import LOSSES, boost
                from chalkplot.core.data import make_shape
                rows = make_shape("moons", 1000, 1.0, {s.seed})
                X, y = rows[["x1", "x2"]].to_numpy(), (rows["class"] == "B").to_numpy(int)
                gradients = boost(X, y, LOSSES["log"], trees + 1, 0.3, 3).stages[-1].residuals
                cuts = np.linspace(-2.2, 2.2, 45)
                goss, uniform = gain_errors(X[:, 0], gradients, {a}, {b}, cuts, {s.seed})
                """,
            ),
            "goss / uniform",
            shows="ratio",
            bar="trees",
        ),
    )


def _draw_bundles(s: Settings) -> Scene:
    X, names = sparse_table(14, s.filled / 100, np.random.default_rng(s.seed))
    plan, p = plan_bundles(X, s.conflicts), X.shape[1]
    moved = np.arange(p * FLIGHT + 1) / FLIGHT
    done = moved.astype(int)
    merged = [merge(X, plan[:k]) for k in range(p + 1)]
    lost = np.array(
        [
            (unmerge(own, plan[:k], p) != X)[:, [q.column for q in plan[:k]]].sum()
            for k, own in enumerate(merged)
        ]
    )
    stories = [
        f"“{names[q.column]}” can join bundle {q.bundle + 1}. Its values are raised by "
        f"{q.offset}, so that they can be told apart."
        if any(earlier.bundle == q.bundle for earlier in plan[:k])
        else f"“{names[q.column]}” fits in no bundle so far, so it starts bundle {q.bundle + 1}."
        for k, q in enumerate(plan)
    ]
    first = "Most cells are 0. Columns that are never filled in the same row can share one column."
    last = f"{p} columns have become {merged[-1].shape[1]}. " + (
        "Some cells were overwritten." if lost[-1] else "Every cell can be read back."
    )
    return Scene(
        caption=[first, *(stories[int(np.ceil(t)) - 1] for t in moved[1:-1]), last],
        panels=[bundle_panel(X, names, plan, merged[-1].shape[1])],
        bar=Bar("Columns moved", moved, start=len(moved) - 1),
        numbers={
            "columns": Quantity(
                np.array([p - k + own.shape[1] for k, own in enumerate(merged)])[done],
                ".0f",
                "Columns to scan",
                help="How many columns are left after bundling.",
            ),
            "lost": Quantity(
                lost[done],
                ".0f",
                "Cells lost",
                colour=MISTAKE,
                help="Values that were overwritten when columns were merged.",
            ),
            "p": Quantity(p, ".0f"),
        },
        snippet=Snippet(
            (
                f"""
                import numpy as np
                from chalkplot.core.boosting.bundles import merge, plan_bundles, sparse_table
                X, names = sparse_table(14, {s.filled / 100}, np.random.default_rng({s.seed}))
                plan = plan_bundles(X, most_conflicts={s.conflicts})[: int(moved)]
                """,
            ),
            "len(names) - len(plan) + merge(X, plan).shape[1]",
            shows="columns",
            bar="moved",
        ),
    )


def _lightgbm_controls(s: Settings) -> Iterator[Control]:
    parts = {"goss": "GOSS: fewer rows", "efb": "EFB: fewer columns"}
    yield Choice("part", "Shortcut", "goss", "LightGBM has two.", parts, listed=True)
    if s.part == "goss":
        yield Number("top", "Largest gradients kept, %", 10, "These rows are always used.", 1, 40)
        yield Number(
            "other", "Others drawn, % of all rows", 10, "These stand in for the rest.", 2, 40
        )
    else:
        yield Number(
            "filled",
            "Counts that are filled, %",
            15,
            "How dense the last three columns are.",
            0,
            100,
            5,
        )
        yield Number(
            "conflicts", "Conflicts allowed", 0, "Rows in which a bundle may lose a cell.", 0, 8
        )
    yield seed_control(2)


LIGHTGBM = View(
    key="lightgbm",
    title="LightGBM",
    hint="LightGBM can save time by looking at fewer columns and, if you ask, fewer rows.",
    controls=(_lightgbm_controls,),
    draw=lambda s: _draw_goss(s) if s.part == "goss" else _draw_bundles(s),
    drafts=True,
    experiments=[
        Experiment(
            title="When does GOSS help?",
            question=(
                "After 20 trees, GOSS judges splits far better than a uniform sample of the same "
                "size. What about for the very first tree?"
            ),
            answers=("Even better", "The same", "Worse than uniform"),
            right=2,
            before=Setup(at=20),
            after=Setup(at=0),
            holds=lambda a, b: a.ratio < 0.3 and b.ratio > 1,
            because=(
                "Its error was {a.ratio} of uniform's, and is now {b.ratio} times it. At the "
                "start every gradient has one size, so the rows that it always keeps are wasted. "
                "With GOSS turned on, LightGBM waits some trees before it samples."
            ),
        ),
        Experiment(
            title="Allow a few conflicts",
            question=(
                "A bundle may now have 3 rows in which two of its columns are filled. What happens?"
            ),
            answers=(
                "Fewer columns, at no cost",
                "Fewer columns, and some cells are lost",
                "Nothing",
            ),
            right=1,
            before=Setup({"part": "efb", "filled": 25}),
            after=Setup({"part": "efb", "filled": 25, "conflicts": 3}),
            holds=lambda a, b: b.columns < a.columns and a.lost == 0 < b.lost,
            because=(
                "The columns go from {a.columns} to {b.columns}, and the lost cells from {a.lost} "
                "to {b.lost}. In a large table, a few lost cells seldom change a split."
            ),
        ),
    ],
    maths=[
        Equation(
            r"G \approx \sum_{i \in A} g_i + \frac{1 - a}{b} \sum_{i \in B} g_i",
            "**LightGBM** offers gradient-based one-side sampling, **GOSS**, which is off by "
            "default. It keeps $A$, the share $a$ of rows with the largest gradients $g$. From "
            "the rest it draws $B$, a share $b$ of all rows. The weight makes the sum $G$ right "
            "on average.",
            "(1 − {a}) / {b} = {weight}",
            {"part": "goss"},
        ),
        Equation(
            r"\text{gain} = \frac1n \left( \frac{G_\text{left}^2}{n_\text{left}} + "
            r"\frac{G_\text{right}^2}{n_\text{right}} \right)",
            "A tree chooses the split with the largest gain. $G$ is a side's sum of gradients, "
            "and $n$ is its number of rows. The error of a sample is how far its gains are from "
            "the exact ones.",
            "",
            {"part": "goss"},
        ),
        Equation(
            r"\text{bundle} = x_j + \text{offset}_j \quad \text{for the } j \text{ with } x_j \ne "
            r"0",
            "Exclusive feature bundling, **EFB**, joins columns $x_j$ that are seldom filled in "
            "the same row. Each gets its own range of values, so a split on the bundle can still "
            "single it out.",
            "{p} columns are now {columns}",
            {"part": "efb"},
        ),
    ],
    code=[largest, goss_weights, split_gains, plan_bundles, merge, unmerge],
)
