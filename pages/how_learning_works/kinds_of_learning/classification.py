"""Supervised classification: labelled neighbours vote on a new point."""

import numpy as np

from chalkplot.core.data import make_shape
from chalkplot.core.maths.geometry import Box, segments
from chalkplot.core.models.neighbours import nearest_rows, vote
from chalkplot.ui.controls import Number
from chalkplot.ui.figures.axes import axis, plane, steps_axis
from chalkplot.ui.figures.marks import dots, guide, line, wash, xy
from chalkplot.ui.figures.palette import (
    BLUE,
    CLASS_COLOURS,
    CLASS_SYMBOLS,
    HELD_OUT,
    INK,
    ORANGE,
    PAPER,
)
from chalkplot.ui.figures.trend import Series, trend
from chalkplot.ui.lesson import Equation, Experiment, Setup, View
from chalkplot.ui.numbers import Quantity
from chalkplot.ui.picker import seed_control
from chalkplot.ui.scene import Bar, DragSpot, Grid, Growing, Moving, Panel, Scene
from chalkplot.ui.settings import Settings
from chalkplot.ui.snippet import Snippet

from .common import SEEN


def draw_classification(s: Settings) -> Scene:
    seen = s.frames(SEEN)
    rows = make_shape("moons", 400, 1.0, s.seed)
    X, truth = rows[["x1", "x2"]].to_numpy(), (rows["class"] == "B").to_numpy(int)
    y = truth ^ (np.random.default_rng(s.seed).random(len(X)) < s.wrong / 100)
    box, query, new = Box(-3, 3, -2.2, 2.2), np.array([[s.u, s.v]]), slice(SEEN[-1], None)
    places = np.vstack([query, X[new], box.grid(71).reshape(-1, 2)])
    shares = np.array([vote(X[:n], y[:n], places, s.voters)[:, 1] for n in seen])
    asked, on_new, field = np.split(shares, [1, 1 + len(X[new])], axis=1)
    right = ((on_new > 0.5) == truth[new]).mean(axis=1)
    near = [X[nearest_rows(X[:n], query, s.voters)[0]] for n in seen]
    traces = [
        wash(field.reshape(-1, 71, 71), box, (BLUE, PAPER, ORANGE), 0.3),
        line(Moving([segments(own, np.repeat(query, len(own), 0)) for own in near]), INK, 1.5),
        *(
            dots(
                Growing(X[y == k], (y == k).cumsum()[seen - 1]),
                CLASS_COLOURS[k],
                10,
                CLASS_SYMBOLS[k],
                f"labelled {name}",
            )
            for k, name in enumerate(("blue", "orange"))
        ),
    ]
    answers = np.select(
        [asked[:, 0] > 0.5, asked[:, 0] < 0.5], ["orange", "blue"], "a tie"
    ).tolist()
    alt = "Labelled points, and a new point joined to its nearest neighbours."
    return Scene(
        caption=[
            f"Someone has labelled {n} points. The ring has no label, so its nearest neighbours "
            f"vote: {answer}."
            for n, answer in zip(seen, answers, strict=True)
        ],
        panels=[
            Panel(
                "plane",
                "The label is a class",
                alt,
                plane(box, ("Input 1", "Input 2")),
                traces,
                [DragSpot((s.u, s.v), "u", "v", click=True)],
            ),
            trend(
                "right",
                "Right on new points",
                seen,
                steps_axis("Labels", SEEN[-1]),
                axis("Share", 0, 1.02, ".0%"),
                [Series(right, HELD_OUT)],
                [guide(xy([0, SEEN[-1]], 0.5), "a coin")],
            ),
        ],
        grid=Grid(("plane right",), (2, 1)),
        bar=Bar("Labels", seen, start=28),
        numbers={
            "answer": Quantity(
                answers,
                label="The ring's class",
                help="The colour that most of the ring's neighbours have.",
            ),
            "share": Quantity(
                asked[:, 0],
                ".0%",
                "Votes for orange",
                colour=ORANGE,
                help="The share of the ring's neighbours that are orange.",
            ),
            "right": Quantity(
                right,
                ".0%",
                "Right on new points",
                colour=HELD_OUT,
                help="The share of fresh points that get their true colour.",
            ),
        },
        snippet=Snippet(
            (
                f"""
                import numpy as np
                from chalkplot.core.data import make_shape
                from chalkplot.core.models.neighbours import vote
                rows = make_shape("moons", 400, 1.0, {s.seed})
                X, y = rows[["x1", "x2"]].to_numpy(), (rows["class"] == "B").to_numpy(int)
                y = y ^ (np.random.default_rng({s.seed}).random(400) < {s.wrong / 100})
                """,
            ),
            f"vote(X[:labels], y[:labels], {query.tolist()}, k={s.voters})[0, 1]",
            shows="share",
            bar="labels",
        ),
    )


CLASSIFICATION = View(
    key="classification",
    title="Classification",
    hint="Here someone has sorted points into classes. Drag the ring to ask about a new point.",
    controls=(
        Number(
            "voters", "Neighbours that vote", 3, "How many of the nearest points are asked.", 1, 15
        ),
        Number(
            "wrong",
            "Wrong labels, in per cent",
            0,
            "How often the labeller makes a mistake.",
            0,
            100,
            5,
        ),
        Number("u", "The ring: across", 0.1, "The new point.", -3.0, 3.0, 0.02, more=True),
        Number("v", "The ring: up", 0.1, "The new point.", -2.2, 2.2, 0.02, more=True),
        seed_control(),
    ),
    draw=draw_classification,
    drafts=True,
    experiments=[
        Experiment(
            title="A bad teacher",
            question=(
                "The labeller gets every label wrong. The points are the same. What does the "
                "model learn?"
            ),
            answers=(
                "The true classes, from the shapes",
                "Nothing",
                "The wrong classes, very well",
            ),
            right=2,
            before=Setup(at=80),
            after=Setup({"wrong": 100}, at=80),
            holds=lambda a, b: a.right > 0.9 and b.right < 0.1,
            because=(
                "It was right {a.right} of the time, and now {b.right}. A supervised model copies "
                "its labels. It has no other source of truth."
            ),
        )
    ],
    maths=[
        Equation(
            r"\hat y = \text{the commonest } y_i \text{ among the } k \text{ nearest } x_i",
            "When the label $y_i$ is one of a few classes, the task is **classification**. This "
            "model, **k-nearest neighbours**, keeps the inputs $x_i$ and lets $k$ of them vote.",
            "{share} of the votes are for orange, so the answer is {answer}",
        )
    ],
    code=[vote, nearest_rows],
)
