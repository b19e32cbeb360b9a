"""The random forest: columns per split against the trees' likeness, and out-of-bag error."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import numpy as np

from chalkplot.core import InputError
from chalkplot.core.arrays import Floats
from chalkplot.core.data import Dataset
from chalkplot.core.data.dataset import need_two_classes
from chalkplot.core.models.forest import grow_forest, train_on_few
from chalkplot.core.models.trees import fit_for_trees
from chalkplot.core.models.voting import Likeness, likeness, out_of_bag_error, vote_error
from chalkplot.ui.cache import kept
from chalkplot.ui.controls import Control, Scale
from chalkplot.ui.figures.axes import axis, chart, log_axis, steps_axis
from chalkplot.ui.figures.growing import HELD_OUT_MEANS
from chalkplot.ui.figures.marks import dots, layer, line, xy
from chalkplot.ui.figures.palette import GREEN, GREY, HELD_OUT, ORANGE
from chalkplot.ui.figures.trend import Series, share_axis, trend
from chalkplot.ui.lesson import Equation, Experiment, Setup, View
from chalkplot.ui.numbers import Quantity
from chalkplot.ui.picker import Picker
from chalkplot.ui.recipe import Recipe
from chalkplot.ui.scene import Bar, DragSpot, Grid, Panel, Scene
from chalkplot.ui.settings import Settings
from chalkplot.ui.snippet import Snippet
from chalkplot.ui.turns import progress

DATA = Picker("digits", (), "classes", "any", 2000, usual_columns=64)
TREES = np.arange(1, 81)


class Trial(NamedTuple):
    held_out: Floats  # (B,), as the trees are added
    out_of_bag: Floats
    alone: Floats  # each tree's own held-out error
    alike: Likeness


def _recipe(s: Settings) -> Recipe:
    return (
        DATA.recipe(s, scale=False)
        .then(need_two_classes)
        .then(fit_for_trees)
        .then(train_on_few, 300)
    )


def _stops(p: int) -> tuple[int, ...]:
    root = int(p**0.5)
    return tuple(sorted({1, max(root // 2, 1), root, round((root * p) ** 0.5), p}))


def _split_control(s: Settings) -> Iterator[Control]:
    p = 2
    with suppress(InputError):
        p = max(
            kept(s, ("columns", (recipe := _recipe(s)).code), lambda: recipe.run()[0].X.shape[1]), 2
        )
    about = (
        "Each split may choose only among this many columns, drawn at random. With all of them, "
        "this is bagging."
    )
    yield Scale("tried", "Columns per split", int(p**0.5), about, _stops(p))


def _trial(train: Dataset, test: Dataset, columns: int) -> Trial:
    forest = grow_forest(train.X, train.y, len(TREES), columns=columns)
    votes = forest.votes(test.X)
    return Trial(
        vote_error(votes, test.y),
        out_of_bag_error(forest.votes(train.X), train.y, forest.draws),
        (votes != test.y).mean(axis=1),
        likeness(votes, test.y),
    )


def _columns_panel(
    key: str,
    title: str,
    trials: dict[int, Trial],
    chosen: int,
    series: list[Series],
    up: dict[str, object],
) -> Panel:
    x, here = np.array(list(trials)), list(trials).index(chosen)
    traces = [
        mark
        for one in series
        for mark in layer(
            one.name or key,
            line(xy(x, one.values), one.colour, 2.2, one.dash, one.name),
            dots(xy(x, one.values), one.colour, 7),
        )
    ]
    across = log_axis("Columns per split", 0.8, 1.25 * x[-1]) | {
        "tickvals": x.tolist(),
        "ticktext": list(map(str, x)),
    }
    knob = DragSpot((chosen, float(np.nan_to_num(series[-1].values[here]))), "tried", click=True)
    return Panel(
        key, title, f"{title}, against the columns per split.", chart(across, up), traces, [knob]
    )


def draw_forest(s: Settings) -> Scene:
    recipe = _recipe(s)
    train, test = kept(s, ("forest rows", recipe.code), recipe.run)
    if (p := train.X.shape[1]) < 2:
        raise InputError("A random forest needs two columns or more to choose among. Choose more.")
    trials, wanted = dict[int, Trial](), sorted({*_stops(p), s.tried})
    for m in wanted:
        progress(len(trials) / len(wanted))
        trials[m] = kept(s, ("forest", recipe.code, m), partial(_trial, train, test, m))
    own, every = trials[s.tried], list(trials.values())
    variance, rho = own.alike
    curves = [
        Series(own.out_of_bag, GREEN, "out of bag", "dot"),
        Series(own.held_out, HELD_OUT, "held out"),
    ]
    final = [
        Series(np.array([t.alone.mean() for t in every]), GREY, "one tree", "dot"),
        Series(np.array([t.held_out[-1] for t in every]), HELD_OUT, "forest"),
    ]
    rhos = np.array([t.alike.correlation for t in every])
    kind = (
        "all the columns, so this is plain bagging"
        if s.tried == p
        else f"a random {s.tried} of the {p} columns"
    )
    return Scene(
        caption=[
            f"Each split sees {kind}. "
            + (
                "With so few trees, each row's out-of-bag vote rests on very few."
                if t < 12
                else f"A tree alone gets {own.alone[:t].mean():.0%} wrong, and their vote "
                f"{own.held_out[t - 1]:.0%}."
            )
            for t in TREES
        ],
        panels=[
            trend(
                "errors",
                "As trees are added",
                TREES,
                steps_axis("Trees", TREES[-1]),
                share_axis("Share wrong", curves),
                curves,
            ),
            _columns_panel(
                "alike",
                "How alike the trees are",
                trials,
                s.tried,
                [Series(rhos, ORANGE)],
                axis(
                    "Correlation ρ",
                    min(0, np.nan_to_num(rhos).min()),
                    max(0.1, 1.15 * np.nan_to_num(rhos).max()),
                ),
            ),
            _columns_panel(
                "final",
                f"With {TREES[-1]} trees",
                trials,
                s.tried,
                final,
                share_axis("Share wrong", final),
            ),
        ],
        grid=Grid(("errors alike", "errors final"), (1.3, 1), (1, 1)),
        bar=Bar("Trees", TREES, start=len(TREES) - 1),
        numbers={
            "alone": Quantity(
                own.alone.cumsum() / TREES,
                ".1%",
                "One tree's error",
                help="The mean held-out error of these trees, each on its own.",
            ),
            "error": Quantity(
                own.held_out, ".1%", "Held-out error", colour=HELD_OUT, help=HELD_OUT_MEANS
            ),
            "out_of_bag": Quantity(
                own.out_of_bag,
                ".1%",
                "Out-of-bag error",
                colour=GREEN,
                help=(
                    "The error on the training rows, when only the trees that never drew a row "
                    "may vote on it."
                ),
            ),
            "rho": Quantity(
                rho,
                ".2f",
                "Trees' correlation",
                colour=ORANGE,
                help=(
                    "How much the trees tend to get the same rows wrong, from 0 for not at all "
                    "to 1."
                ),
            ),
            "variance": Quantity(variance, ".3f"),
            "of_mean": Quantity(rho * variance + (1 - rho) * variance / TREES, ".3f"),
            "p": Quantity(p, ".0f"),
            "m": Quantity(s.tried, ".0f"),
        },
        notes=train.notes,
        snippet=Snippet(
            (
                recipe.code,
                f"""
                from chalkplot.core.models.forest import grow_forest
                from chalkplot.core.models.voting import vote_error
                train, test = data
                forest = grow_forest(train.X, train.y, trees, columns={s.tried})
                """,
            ),
            "vote_error(forest.votes(test.X), test.y)[-1]",
            shows="error",
            bar="trees",
        ),
    )


FOREST = View(
    key="forest",
    title="Random forest",
    hint=(
        "A forest also hides most columns from each split. Drag a knob to change how many it sees."
    ),
    controls=(DATA.controls, _split_control),
    draw=draw_forest,
    experiments=[
        Experiment(
            title="Worse trees, better forest",
            question=(
                "Each split may now see only 7 of the 61 pixels, so each tree gets worse. What "
                "happens to their vote?"
            ),
            answers=("It gets worse too", "It gets better"),
            right=1,
            before=Setup({"tried": 61}),
            after=Setup({"tried": 7}),
            holds=lambda a, b: b.alone > a.alone and b.rho < a.rho and b.error < a.error - 0.02,
            because=(
                "One tree's error rises from {a.alone} to {b.alone}, but the vote's falls from "
                "{a.error} to {b.error}. The trees are less alike: ρ goes from {a.rho} to {b.rho}."
            ),
        ),
        Experiment(
            title="Too many trees?",
            question="We go from 30 trees to 80. Does the forest start to overfit?",
            answers=("Yes, the held-out error climbs", "No, it levels off"),
            right=1,
            before=Setup(at=30),
            after=Setup(at=80),
            holds=lambda a, b: a.error - 0.06 < b.error <= a.error,
            because=(
                "It goes from {a.error} to {b.error}. More trees only steady the vote. They cost "
                "time, but add no flexibility."
            ),
        ),
        Experiment(
            title="A free test",
            question=(
                "We score the training rows, but let only the trees that never drew a row vote "
                "on it. With 80 trees, what is that error close to?"
            ),
            answers=("Zero", "The held-out error", "One tree's error"),
            right=1,
            before=Setup(at=1),
            after=Setup(at=80),
            holds=lambda a, b: (
                abs(b.out_of_bag - b.error) < min(b.out_of_bag, b.alone - b.out_of_bag)
            ),
            because=(
                "It is {b.out_of_bag}, and the held-out error is {b.error}. To those trees the "
                "row is new. It tends to run a little high, since only about a third of them vote."
            ),
        ),
    ],
    maths=[
        Equation(
            r"m \approx \sqrt p",
            "A **random forest** is bagging in which each split may choose among only $m$ of the "
            "$p$ columns. This is the usual $m$ for classes.",
            "Here m = {m}, and p = {p}",
        ),
        Equation(
            r"\operatorname{Var}(\text{mean of } B \text{ trees}) = \rho\, \sigma^2 + \frac{1 - "
            r"\rho}{B}\, \sigma^2",
            "Count 1 where a tree is wrong, and 0 where it is right. Over the held-out rows, "
            "that has "
            "the variance $\\sigma^2$, and the correlation $\\rho$ between two trees. More trees "
            "shrink the second term. Only less alike trees shrink the first.",
            "{rho} × {variance} + (1 − {rho}) / {bar} × {variance} = {of_mean}",
        ),
        Equation(
            r"\hat y_i = \text{the vote of the trees that never drew row } i",
            "The share of these votes that are wrong is the **out-of-bag error**. It needs no "
            "held-out rows.",
            "With {bar} trees, it is {out_of_bag}",
        ),
    ],
    code=[grow_forest, out_of_bag_error, likeness],
)
