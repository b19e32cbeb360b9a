"""What a confident mistake costs."""

import numpy as np

from chalkplot.core.models.robust import cross_entropy, hinge, log_odds, zero_one
from chalkplot.ui.controls import Choice, Number
from chalkplot.ui.figures.axes import axis, bare, chart
from chalkplot.ui.figures.marks import area, boxes
from chalkplot.ui.figures.palette import GREEN, GREY, MISTAKE
from chalkplot.ui.figures.trend import Series, trend
from chalkplot.ui.lesson import Equation, Experiment, Setup, View
from chalkplot.ui.numbers import Quantity
from chalkplot.ui.scene import Bar, Grid, Moving, Panel, Scene, nearest
from chalkplot.ui.settings import Settings
from chalkplot.ui.snippet import Snippet

from .common import CHANCES


def _verdict(p: float) -> str:
    if p == 0.5:
        return "The model cannot decide. The 0-1 loss counts that as a mistake."
    if p > 0.5:
        return (
            f"The model gave the truth {p:.1%}, and is right. Cross-entropy still asks for more "
            "certainty."
        )
    return (
        f"The model gave the truth {p:.1%}, and is wrong. The surer it was, the more "
        "cross-entropy charges."
    )


def draw_cross_entropy(s: Settings) -> Scene:
    given = CHANCES if s.truth == "orange" else 1 - CHANCES
    margins = log_odds(given)
    series = [
        Series(zero_one(margins), GREY, "0-1", "dot"),
        Series(hinge(margins), GREEN, "hinge", "dash"),
        Series(cross_entropy(margins), MISTAKE, "cross-entropy"),
    ]
    up, losses = axis("Loss", -0.2, 8), series[-1].values
    others = np.full(s.others, s.usual / 100)
    rest = cross_entropy(log_odds(others))
    edges = np.append(0, rest.cumsum())
    total = losses + rest.sum()
    stack = [
        area(
            boxes(edges[:-1] + 0.02 * rest, edges[1:] - 0.1 * rest, 0, 1),
            GREY,
            0.55,
            f"{s.others} others",
        ),
        area(Moving([boxes(edges[-1], end, 0, 1) for end in total]), MISTAKE, 0.85, "this one"),
    ]
    return Scene(
        caption=[_verdict(round(p, 6)) for p in given],
        panels=[
            trend(
                "chance",
                "By probability",
                CHANCES,
                axis("Probability that the model gives to orange", -0.01, 1.01, ".0%"),
                up,
                series,
            ),
            trend(
                "margin",
                "By margin",
                margins,
                axis("← surely wrong · margin m · surely right →", -7, 7),
                up,
                [one._replace(name="") for one in series],
            ),
            Panel(
                "total",
                "Cross-entropy of a whole batch",
                "This example's loss beside that of the others.",
                chart(axis("Summed loss", 0, 1.02 * total.max()), bare(0, 1)),
                stack,
            ),
        ],
        grid=Grid(("chance margin", "total total"), (3, 2), (3.4, 1)),
        bar=Bar("Probability of orange", CHANCES, ".1%", nearest(CHANCES, 0.1)),
        numbers={
            "entropy": Quantity(
                losses,
                ".2f",
                "Cross-entropy",
                colour=MISTAKE,
                help="The charge for giving the truth a low probability. 0 is perfect.",
            ),
            "hinge": Quantity(
                hinge(margins),
                ".2f",
                "Hinge",
                colour=GREEN,
                help="A charge that is 0 once the answer is right by enough.",
            ),
            "mistake": Quantity(
                zero_one(margins),
                ".0f",
                "0-1 loss",
                help="1 for a wrong answer, and 0 for a right one.",
            ),
            "share": Quantity(
                losses / total,
                ".0%",
                "Share of the batch",
                help="How much of the whole batch's loss this one example makes.",
            ),
            "given": Quantity(given, ".3f"),
            "margin": Quantity(margins, ".2f"),
        },
        notes=[f"The truth is {s.truth}. Logarithms are natural ones."],
        snippet=Snippet(
            (
                f"""
                import numpy as np
                from chalkplot.core.models.robust import cross_entropy
                margin = {"" if s.truth == "orange" else "-"}np.log(p / (1 - p))
                """,
            ),
            "cross_entropy(margin)",
            shows="entropy",
            bar="p",
        ),
    )


CROSS_ENTROPY = View(
    key="cross-entropy",
    title="Cross-entropy",
    hint="A classifier gives a probability. Drag it towards the wrong answer.",
    controls=(
        Choice(
            "truth",
            "The truth",
            "orange",
            "What this example really is.",
            {"blue": "Blue", "orange": "Orange"},
            buttons=True,
        ),
        Number("others", "Other examples", 20, "How many more are in the batch.", 1, 60),
        Number(
            "usual",
            "What they get, in per cent",
            90,
            "The probability given to their true class.",
            50,
            99,
        ),
    ),
    draw=draw_cross_entropy,
    experiments=[
        Experiment(
            title="Sure and wrong",
            question=(
                "The truth is orange. The model's probability falls from 40% to 0.1%. Both are "
                "mistakes. What happens to the cross-entropy?"
            ),
            answers=(
                "It stays the same",
                "It rises a little, towards 1",
                "It rises many times over",
            ),
            right=2,
            before=Setup(at=0.4),
            after=Setup(at=0.001),
            holds=lambda a, b: a.mistake == b.mistake and b.entropy > 7 * a.entropy,
            because=(
                "It rises from {a.entropy} to {b.entropy}, and has no ceiling. This one example "
                "is now {b.share} of the batch's loss. The 0-1 loss is {b.mistake} both times."
            ),
        ),
        Experiment(
            title="Right enough",
            question="The probability rises from 75% to 99%. Which loss still falls?",
            answers=("The 0-1 loss", "The hinge loss", "Cross-entropy"),
            right=2,
            before=Setup(at=0.75),
            after=Setup(at=0.99),
            holds=lambda a, b: a.hinge == b.hinge == a.mistake == 0 and b.entropy < a.entropy,
            because=(
                "Cross-entropy falls from {a.entropy} to {b.entropy}. The hinge is already "
                "{a.hinge} once the margin passes 1, which is why a support vector machine "
                "ignores easy points."
            ),
        ),
    ],
    maths=[
        Equation(
            r"\text{cross-entropy} = -\log p",
            "$p$ is the probability that the model gave to the true class. **Cross-entropy** is 0 "
            "for a certain, right answer, and grows without bound as $p$ nears 0.",
            "−log {given} = {entropy}",
        ),
        Equation(
            r"m = \log \frac{p}{1-p} \qquad \text{hinge} = \max(0,\, 1 - m)",
            "The margin $m$ is the model's score, signed so that more is better. The **0-1 loss** "
            "is 1 if $m \\le 0$. It is flat everywhere else, so it gives no slope to learn from. "
            "The **hinge loss** does.",
            "m = {margin}, so the hinge loss is {hinge}",
        ),
    ],
    code=[cross_entropy, hinge, zero_one],
)
