"""Batch normalisation on one batch, in four moves."""

from dataclasses import replace

import numpy as np

from chalkplot.core.neural.depth import normalising_moves, unit_batches
from chalkplot.core.neural.layers import batch_norm, running_statistics
from chalkplot.ui.controls import Choice, Number, Scale
from chalkplot.ui.figures.axes import axis, chart
from chalkplot.ui.figures.marks import area, boxes, dots, guide, xy
from chalkplot.ui.figures.palette import BLUE, CLASS_COLOURS, GREY, INK
from chalkplot.ui.lesson import Experiment, Setup, View
from chalkplot.ui.numbers import Quantity
from chalkplot.ui.scene import Bar, Grid, Moving, Panel, Scene
from chalkplot.ui.settings import Settings
from chalkplot.ui.snippet import Snippet

from .common import NORM, SEED

MOVES = np.arange(33) / 8


def draw_batch(s: Settings) -> Scene:
    training, batches = s.mode == "training", unit_batches(s.batch, s.seed)
    stages, others = normalising_moves(batches, s.gamma, s.beta, training)
    done = MOVES.astype(int).clip(max=3)
    frames = stages[done] + (MOVES - done)[:, None, None] * (stages[done + 1] - stages[done])
    heights = np.linspace(-0.3, 0.3, s.batch)[:, None] - np.arange(3)
    heights[0] = -0.38 - np.arange(3)
    across, units = (
        axis("The unit's value", -6, 9),
        axis("", -2.6, 0.5, ticks={-j: f"unit {j + 1}" for j in range(3)}),
    )
    rows = -np.arange(3)
    traces = [
        guide(xy(0, [1, -3])),
        area(
            Moving(
                [
                    boxes(x.mean(0) - x.std(0), x.mean(0) + x.std(0), rows - 0.42, rows + 0.42)
                    for x in frames
                ]
            ),
            GREY,
            0.16,
            "mean ± deviation",
        ),
        *(
            dots(
                Moving([xy(x[1:, j], heights[1:, j]) for x in frames]),
                CLASS_COLOURS[j],
                8,
                opacity=0.8,
            )
            for j in range(3)
        ),
        dots(Moving([xy(x[0], heights[0]) for x in frames]), INK, 13, "star", "row 1"),
    ]
    wobble = [
        dots(xy(others[:, j], np.linspace(-0.35, 0.35, len(others)) - j), CLASS_COLOURS[j], 4)
        for j in range(3)
    ]
    whose = "this batch's" if training else "the running"
    stories = [
        f"Centre: take off {whose} mean.",
        f"Scale: divide by {whose} standard deviation.",
        "Stretch by gamma, which the network learns.",
        "Shift by beta, which it also learns.",
    ]
    return Scene(
        caption=[
            "Each unit has its own centre and spread. Press play.",
            *(stories[int(np.ceil(t)) - 1] for t in MOVES[1:]),
        ],
        panels=[
            Panel(
                "batch",
                "One batch",
                "Three units' values for each row of a batch.",
                chart(across, units),
                traces,
            ),
            Panel(
                "others",
                f"Row 1, in {len(others)} other batches",
                "What the same row comes out as, in other batches.",
                chart(axis("Its final value", s.beta - 4, s.beta + 4), units),
                wobble,
            ),
        ],
        grid=Grid(("batch others",), (2, 1)),
        bar=Bar("Moves", MOVES, ".1f", marks={"Centred": 8, "Scaled": 16, "Done": 32}),
        numbers={
            "mean": Quantity(
                frames[..., 0].mean(axis=1),
                ".2f",
                "Unit 1: mean",
                colour=BLUE,
                help="The mean of the first unit's values in this batch.",
            ),
            "deviation": Quantity(
                frames[..., 0].std(axis=1),
                ".2f",
                "Unit 1: deviation",
                colour=BLUE,
                help="How spread out the first unit's values are.",
            ),
            "wobble": Quantity(
                others.std(axis=0).mean(),
                ".2f",
                "Row 1's wobble",
                help="How much row 1's result depends on the rest of its batch.",
            ),
            "raw": Quantity(stages[0, 0, 0], ".2f"),
            "out": Quantity(stages[-1, 0, 0], ".2f"),
        },
        snippet=Snippet(
            (
                "from chalkplot.core.neural.depth import unit_batches",
                "from chalkplot.core.neural.layers import batch_norm"
                + ", running_statistics" * (not training),
                f"batches = unit_batches({s.batch}, {s.seed})",
                f"out, _ = batch_norm(batches[0], {s.gamma}, "
                f"{s.beta}{', running_statistics(batches)' * (not training)})",
            ),
            "out[0, 0]",
            "out",
            "moves",
        ),
    )


BATCH = View(
    key="batch",
    title="One batch",
    hint="Batch normalisation takes four moves. Press play.",
    controls=(
        Choice(
            "mode",
            "Mode",
            "training",
            "Which mean and variance are used.",
            {"training": "Training", "evaluation": "Evaluation"},
            buttons=True,
        ),
        Scale("batch", "Batch size", 30, "Rows in a batch.", (2, 4, 8, 15, 30, 60)),
        Number("gamma", "Gamma", 1.5, "The spread that comes out.", 0.2, 2.0, 0.1),
        Number("beta", "Beta", 1.0, "The mean that comes out.", -2.0, 2.0, 0.1),
        SEED,
    ),
    draw=draw_batch,
    experiments=[
        Experiment(
            title="Does the company matter?",
            question=(
                "In training, row 1's output depends on which rows share its batch. What about in "
                "evaluation?"
            ),
            answers=("It still does", "It does not"),
            right=1,
            before=Setup({"batch": 4}, at=4),
            after=Setup({"batch": 4, "mode": "evaluation"}, at=4),
            holds=lambda a, b: a.wobble > 0.3 and b.wobble < 1e-9,
            because=(
                "Its wobble goes from {a.wobble} to {b.wobble}. Evaluation uses fixed running "
                "averages, so a row always gets the same answer."
            ),
        ),
    ],
    maths=[replace(NORM, worked="For row 1 and unit 1, x = {raw} becomes y = {out}")],
    code=[batch_norm, running_statistics],
)
