"""Each tree's redrawn rows, and the vote that builds up."""

import numpy as np

from chalkplot.core.arrays import Floats, Ints
from chalkplot.core.data.dataset import count
from chalkplot.core.data.plane import Measured
from chalkplot.core.models.forest import Forest, grow_forest
from chalkplot.core.models.voting import tallies, vote_error
from chalkplot.ui.controls import Scale
from chalkplot.ui.figures.axes import bare, chart, steps_axis
from chalkplot.ui.figures.classes import POINTS
from chalkplot.ui.figures.growing import HELD_OUT_MEANS, cut_plane, held_out_dots, lacking_a_class
from chalkplot.ui.figures.marks import dots, layer
from chalkplot.ui.figures.palette import CLASS_COLOURS, CLASS_SYMBOLS, GREY, HELD_OUT
from chalkplot.ui.figures.trend import Series, share_axis, trend
from chalkplot.ui.lesson import Equation, Experiment, Setup, View
from chalkplot.ui.numbers import Quantity
from chalkplot.ui.picker import Picker
from chalkplot.ui.scene import Bar, Grid, Moving, Panel, Scene
from chalkplot.ui.settings import Settings
from chalkplot.ui.snippet import Snippet

from .common import SHAPES, places, shading, split_recipe

DATA = Picker(
    "penguins",
    SHAPES,
    "two classes",
    "two",
    450,
    n=300,
    noise=1.2,
    prefer=("bill_length_mm", "body_mass_g"),
)
TREES = np.arange(1, 26)


def _tree_panel(train: Measured, draws: Floats, maps: Ints) -> Panel:
    drawn = [
        dots(
            train.X[own],
            CLASS_COLOURS[k],
            Moving(list((4 * np.sqrt(draws[:, own])).round().astype(int))),
            CLASS_SYMBOLS[k],
        )
        for k, own in enumerate(train.y == np.arange(2)[:, None])
    ]
    traces = [
        *shading("this tree", maps, train, 0.22),
        dots(Moving([train.X[own == 0] for own in draws]), GREY, 5, "x", "left out"),
        *layer("drawn", *drawn),
    ]
    alt = "The latest tree's regions. A row is larger the more often it was drawn."
    return Panel(
        "latest", "The latest tree", alt, chart(bare(*train.box[:2]), bare(*train.box[2:])), traces
    )


def draw_bagging(s: Settings) -> Scene:
    recipe = split_recipe(DATA, s)
    train, test = recipe.run()
    if scene := lacking_a_class(train):
        return scene
    forest = grow_forest(train.X, train.y, len(TREES), columns=None, depth=s.depth)
    votes, maps = np.hsplit(forest.votes(np.vstack([test.X, places(train)])), [len(test.y)])
    together, alone = vote_error(votes, test.y), (votes != test.y).mean(axis=1).cumsum() / TREES
    out, n = (forest.draws == 0).sum(axis=1), len(train.y)
    errors = [Series(alone, GREY, "one tree", "dot"), Series(together, HELD_OUT, "the vote")]
    under = [*shading("vote", maps.cumsum(axis=0) / TREES[:, None], train), *held_out_dots(test)]
    return Scene(
        caption=[
            f"Tree {t} drew {n} times from the {n} rows: it got some more than once, and left out "
            f"{own}. "
            + (
                "So far it votes alone."
                if t == 1
                else f"Where the colour fades, the {count(int(t), 'tree')} disagree."
            )
            for t, own in zip(TREES, out, strict=True)
        ],
        panels=[
            cut_plane(train, "The vote", under),
            _tree_panel(train, forest.draws, maps),
            trend(
                "errors",
                "Held-out error",
                TREES,
                steps_axis("Trees", TREES[-1]),
                share_axis("Share wrong", errors),
                errors,
            ),
        ],
        grid=Grid(("plane latest", "plane errors"), (1.5, 1), (1.2, 1)),
        bar=Bar("Trees", TREES, start=len(TREES) - 1),
        numbers={
            "alone": Quantity(
                alone,
                ".1%",
                "One tree's error",
                help="The mean held-out error of these trees, each on its own.",
            ),
            "error": Quantity(
                together, ".1%", "The vote's error", colour=HELD_OUT, help=HELD_OUT_MEANS
            ),
            "out": Quantity(
                out / n,
                ".0%",
                "Left out of this bag",
                help="The share of the training rows that the latest tree never drew.",
            ),
            "n": Quantity(n, ".0f"),
            "expected": Quantity((1 - 1 / n) ** n, ".1%"),
            "mean_out": Quantity(out.cumsum() / TREES / n, ".1%"),
        },
        notes=[*train.notes, "They are the hollow marks. A tied vote counts as half wrong."],
        snippet=Snippet(
            (
                recipe.code,
                f"""
                from chalkplot.core.models.forest import grow_forest
                from chalkplot.core.models.voting import vote_error
                train, test = data
                forest = grow_forest(train.X, train.y, trees, columns=None, depth={s.depth})
                """,
            ),
            "vote_error(forest.votes(test.X), test.y)[-1]",
            shows="error",
            bar="trees",
        ),
    )


RINGS = {"data": "circles"}

BAGGING = View(
    key="bagging",
    title="Bagging",
    hint="Each tree learns from its own random draw of the rows. Press play.",
    controls=(
        DATA.controls,
        Scale(
            "depth",
            "Depth of a tree",
            20,
            "How many questions a tree may ask.",
            (1, 2, 3, 5, 10, 20),
        ),
        POINTS,
    ),
    draw=draw_bagging,
    experiments=[
        Experiment(
            title="Who is left out?",
            question=(
                "Each tree draws as many rows as there are, putting each one back. About how "
                "many rows does it never see?"
            ),
            answers=("None", "About 10%", "About 37%", "About half"),
            right=2,
            before=Setup(at=1),
            after=Setup(),
            holds=lambda a, b: abs(b.mean_out - 0.37) < 0.015,
            because=(
                "Over {b.bar} trees, it is {b.mean_out}. A row has {b.n} chances, but each is "
                "only 1 in {b.n}."
            ),
        ),
        Experiment(
            title="Better than its members",
            question=(
                "We let 25 deep trees vote. How does the vote compare with a typical one of them?"
            ),
            answers=("It is just as good", "It is better", "It is worse"),
            right=1,
            before=Setup(at=1),
            after=Setup(),
            holds=lambda a, b: b.error < 0.85 * b.alone,
            because=(
                "One tree gets {b.alone} wrong, and the vote {b.error}. Each tree has its own "
                "quirks, and the others outvote them. That cuts variance."
            ),
        ),
        Experiment(
            title="A crowd of simpletons",
            question=(
                "Now each tree may ask only one question, which cannot fence in a ring. Do 25 of "
                "them do as well as 25 deep trees?"
            ),
            answers=("Yes, if there are enough", "No, nowhere near"),
            right=1,
            before=Setup(RINGS),
            after=Setup(RINGS | {"depth": "1"}),
            holds=lambda a, b: b.error > 0.2 > 3 * a.error,
            because=(
                "The vote gets {b.error} wrong, against {a.error} with deep trees. These trees "
                "are too simple in much the same way. That is bias, and averaging keeps it."
            ),
        ),
    ],
    maths=[
        Equation(
            r"\hat y(x) = \text{the commonest of } \text{tree}_1(x), \dots, \text{tree}_B(x)",
            "Each of $B$ trees learns from a **bootstrap** sample, or bag: $n$ draws from the "
            "$n$ rows, with each put back. Letting them vote is **bagging**.",
            "With B = {bar}, the vote's error is {error}",
        ),
        Equation(
            r"P(\text{left out}) = \Bigl(1 - \frac1n\Bigr)^n \approx 0.368",
            "One draw misses a given row with probability $1 - 1/n$, and all $n$ draws must miss "
            "it.",
            "(1 − 1/{n})^{n} = {expected}, and so far it has been {mean_out}",
        ),
    ],
    code=[grow_forest, Forest, tallies, vote_error],
)
