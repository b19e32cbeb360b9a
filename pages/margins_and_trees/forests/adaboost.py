"""AdaBoost: the rows' weights, each new stump, and their weighted vote."""

import numpy as np

from chalkplot.core import InputError
from chalkplot.core.data.plane import FIRST_ADDED, Measured
from chalkplot.core.maths.geometry import segments
from chalkplot.core.models.adaboost import AdaBoost, Round
from chalkplot.core.models.trees import cells, vote_of
from chalkplot.ui.figures.axes import steps_axis
from chalkplot.ui.figures.classes import POINTS, editable
from chalkplot.ui.figures.growing import HELD_OUT_MEANS, TRAINING_MEANS, cut_plane, lacking_a_class
from chalkplot.ui.figures.marks import NOWHERE, dots, layer, line
from chalkplot.ui.figures.palette import (
    CLASS_COLOURS,
    CLASS_SYMBOLS,
    HELD_OUT,
    INK,
    MISTAKE,
    TRAINING,
)
from chalkplot.ui.figures.tree_diagram import question
from chalkplot.ui.figures.trend import Series, share_axis, trend
from chalkplot.ui.lesson import Equation, Experiment, Setup, View
from chalkplot.ui.numbers import Quantity
from chalkplot.ui.packing import pack_edits
from chalkplot.ui.picker import Picker
from chalkplot.ui.scene import Bar, Grid, Moving, Panel, Scene
from chalkplot.ui.settings import Settings
from chalkplot.ui.snippet import Snippet

from .common import SHAPES, places, shading, split_recipe

DATA = Picker("penguins", SHAPES, "two classes", "two", 450, n=200)
STUMPS = 30


def _weights_panel(train: Measured, rounds: list[Round]) -> Panel:
    sizes = (6 * np.sqrt(len(train.y) * np.array([own.weights for own in rounds]))).clip(2, 40)
    wrong = [vote_of(own.stump, train.X) != train.y for own in rounds]
    cuts = [cells(own.stump, train.box)[1][:1] for own in rounds]
    rows = [
        dots(
            train.X[own],
            CLASS_COLOURS[k],
            Moving(list(sizes[:, own])),
            CLASS_SYMBOLS[k],
            train.classes[k],
            0.8,
            train.ids[own],
        )
        for k, own in enumerate(train.y == np.arange(2)[:, None])
    ]
    traces = [
        *layer("points", *rows),
        dots(
            Moving([train.X[own] for own in wrong]),
            MISTAKE,
            Moving([size[own] + 6 for size, own in zip(sizes, wrong, strict=True)]),
            "circle-open",
            "wrong",
            0.7,
        ),
        *layer(
            "stump",
            line(
                Moving(
                    [
                        segments(cut[:, ::2], cut[:, 1::2]) if own.stump.node_count > 1 else NOWHERE
                        for cut, own in zip(cuts, rounds, strict=True)
                    ]
                ),
                INK,
                2.5,
            ),
        ),
    ]
    alt = "The latest stump's cut, and each row as large as the weight it was trained with."
    return Panel(
        "weights", "Size is weight", alt, cut_plane(train, "").layout, traces, [editable(train)]
    )


def _caption(t: int, own: Round, train: Measured) -> str:
    asks = (
        f"asks “{' '.join(question(own.stump, 0, train.columns, train.X))}”"
        if own.stump.node_count > 1
        else "asks nothing"
    )
    if own.error == 0:
        return f"Stump {t} {asks} and gets every row right, so there is nothing to boost."
    if len(np.unique(vote_of(own.stump, train.X))) == 1:
        asks += " but says the same on both sides"
    return (
        f"Stump {t} {asks}. Its mistakes have {own.error:.0%} of the weight. For the next stump, "
        "they will have half."
    )


def draw_adaboost(s: Settings) -> Scene:
    recipe = split_recipe(DATA, s)
    train, test = recipe.run()
    if scene := lacking_a_class(train):
        return scene
    try:
        model = AdaBoost(STUMPS).fit(train.X, train.y)
    except InputError as error:
        return Scene(caption=str(error), panels=[cut_plane(train, "No stump")], notes=train.notes)
    rounds, n = model.rounds_, len(train.y)
    shares = model.staged_shares(np.vstack([train.X, test.X, places(train)]))[..., 1]
    on_train, on_test, maps = np.hsplit(shares, [n, n + len(test.y)])
    training, held_out = (
        ((own > 0.5) != part.y).mean(axis=1) for own, part in ((on_train, train), (on_test, test))
    )
    counts, errors = (
        np.arange(1, len(rounds) + 1),
        [Series(training, TRAINING, "training", "dot"), Series(held_out, HELD_OUT, "held out")],
    )
    vote = cut_plane(
        train,
        "Their vote",
        shading("vote", 0.5 + np.tanh(8 * (maps - 0.5)) / 2, train, 0.3),
        size=4,
    )
    vote = Panel(
        "vote", vote.title, vote.alt, vote.layout, [mark | {"name": ""} for mark in vote.traces]
    )
    return Scene(
        caption=[_caption(t, own, train) for t, own in enumerate(rounds, 1)],
        panels=[
            _weights_panel(train, rounds),
            vote,
            trend(
                "errors",
                "Error",
                counts,
                steps_axis("Stumps", len(rounds)),
                share_axis("Share wrong", errors),
                errors,
            ),
        ],
        grid=Grid(("weights vote", "weights errors"), (1.5, 1), (1.35, 1)),
        bar=Bar("Stumps", counts, start=min(5, len(rounds) - 1), marks={"All": len(rounds) - 1}),
        numbers={
            "missed": Quantity(
                [own.error for own in rounds],
                ".2f",
                "Weight it gets wrong",
                colour=MISTAKE,
                help="The total weight of the rows that the latest stump gets wrong, out of 1.",
            ),
            "say": Quantity(
                [own.say for own in rounds],
                ".2f",
                "Its say",
                help="How much the latest stump's vote counts. Fewer mistakes earn more say.",
            ),
            "training": Quantity(
                training, ".1%", "Training error", colour=TRAINING, help=TRAINING_MEANS
            ),
            "held_out": Quantity(
                held_out, ".1%", "Held-out error", colour=HELD_OUT, help=HELD_OUT_MEANS
            ),
            "factor": Quantity(np.exp([own.say for own in rounds]), ".2f"),
            "heaviest": Quantity([n * own.weights.max() for own in rounds], ".0f"),
            "last_row": Quantity([n * own.weights[-1] for own in rounds], ".0f"),
        },
        notes=[*train.notes, "A stump is a tree with one question."],
        snippet=Snippet(
            (
                recipe.code,
                "from chalkplot.core.models import AdaBoost\ntrain, test = data\nmodel = "
                "AdaBoost(stumps).fit(train.X, train.y)",
            ),
            "1 - model.score(test.X, test.y)",
            shows="held_out",
            bar="stumps",
        ),
    )


def _mislabelled() -> dict[str, str]:
    train, _ = split_recipe(DATA, Settings(ADABOOST.controls, {})).run()
    return {"points": pack_edits({FIRST_ADDED: train.ruler.edit(37, 18, 1)})}


ADABOOST = View(
    key="adaboost",
    title="AdaBoost",
    hint="Here the trees take turns. Step on, and watch the hard rows grow.",
    controls=(DATA.controls, POINTS),
    draw=draw_adaboost,
    experiments=[
        Experiment(
            title="Simpletons that take turns",
            question=(
                "One stump cannot fence in a ring, and bagging stumps does not help much. What "
                "if each attends to the last one's mistakes?"
            ),
            answers=("It still fails", "They get nearly every row right"),
            right=1,
            before=Setup({"data": "circles"}, at=1),
            after=Setup({"data": "circles"}, at="All"),
            holds=lambda a, b: a.held_out > 0.25 and b.held_out < 0.06,
            because=(
                "The held-out error falls from {a.held_out} to {b.held_out}. Each stump mends "
                "another side of the ring, so boosting can cut bias."
            ),
        ),
        Experiment(
            title="A wrong label",
            question=(
                "We add an orange point deep among the blue ones, as if it were mislabelled. "
                "What happens to its weight?"
            ),
            answers=(
                "It fades, as a lost cause",
                "It stays about average",
                "It grows to many times the average",
            ),
            right=2,
            before=Setup(_mislabelled, at=1),
            after=Setup(_mislabelled, at=8),
            holds=lambda a, b: b.last_row > 8 * a.last_row,
            because=(
                "By stump {b.bar} it weighs {b.last_row} times the average. AdaBoost cannot tell "
                "a hard row from a wrong one, so it is easily led by bad labels."
            ),
        ),
    ],
    maths=[
        Equation(
            r"\alpha = \ln \frac{1 - \varepsilon}{\varepsilon}",
            "$\\varepsilon$ is the weight of the rows that a **stump** gets wrong. **AdaBoost** "
            "gives its vote the say $\\alpha$. A coin toss, with $\\varepsilon = \\frac12$, gets "
            "none. A perfect stump ends the run, with a say of 1.",
            "For ε = {missed}, α = {say}",
        ),
        Equation(
            r"w_i \leftarrow w_i\, e^{\alpha} \quad \text{for each row } i \text{ that it got "
            r"wrong}",
            "Then all the weights $w$ are rescaled to add up to 1. Some books halve $\\alpha$, "
            "and shrink the right rows too. That comes to the same.",
            "Each ringed row's weight is multiplied by {factor}",
        ),
    ],
    code=[AdaBoost, Round],
)
