"""A loss as the negative logarithm of a likelihood."""

import numpy as np

from chalkplot.core.models.robust import cross_entropy, likelihood, log_odds
from chalkplot.ui.controls import Number
from chalkplot.ui.figures.axes import axis, bare, chart
from chalkplot.ui.figures.marks import area, boxes, guide, xy
from chalkplot.ui.figures.palette import BLUE, GREEN, MISTAKE, ORANGE
from chalkplot.ui.figures.trend import Series, trend
from chalkplot.ui.lesson import Equation, Experiment, Setup, View
from chalkplot.ui.numbers import Quantity
from chalkplot.ui.scene import Bar, Grid, Moving, Panel, Scene, nearest
from chalkplot.ui.settings import Settings
from chalkplot.ui.snippet import Snippet

from .common import CHANCES


def draw_likelihood(s: Settings) -> Scene:
    ps, outcomes = CHANCES[3:-3], np.arange(s.oranges + s.blues) < s.oranges
    chances = likelihood(ps, outcomes)
    each = np.where(outcomes, ps[:, None], 1 - ps[:, None])
    losses = cross_entropy(log_odds(each)).mean(axis=1)
    places, best, across = (
        np.arange(len(outcomes)),
        outcomes.mean(),
        axis("Probability of orange", 0, 1, ".0%"),
    )
    cases = [
        area(
            Moving([boxes(places[own] - 0.4, places[own] + 0.4, 0, row[own]) for row in each]),
            colour,
            0.8,
            name,
        )
        for own, colour, name in ((outcomes, ORANGE, "was orange"), (~outcomes, BLUE, "was blue"))
    ]
    return Scene(
        caption=[
            "The likelihood is at its peak, and the cross-entropy is at its lowest. They always "
            "agree."
            if t == chances.argmax()
            else "Multiply the bars to get the likelihood. Where it is higher, the cross-entropy "
            "is lower."
            for t in range(len(ps))
        ],
        panels=[
            Panel(
                "cases",
                "Chance given to each",
                "A bar for each example.",
                chart(
                    bare(-0.6, len(outcomes) - 0.4, "Examples"), axis("Probability", 0, 1, ".0%")
                ),
                cases,
            ),
            trend(
                "likelihood",
                "Likelihood: their product",
                ps,
                across,
                axis("Share of its peak", 0, 1.08, ".0%"),
                [Series(chances / chances.max(), GREEN)],
                [guide(xy(best, [0, 2]))],
            ),
            trend(
                "entropy",
                "Cross-entropy: the mean of −log",
                ps,
                across,
                axis("Loss", 0, 1.03 * losses.max()),
                [Series(losses, MISTAKE)],
                [guide(xy(best, [0, 9]))],
            ),
        ],
        grid=Grid(("cases likelihood", "cases entropy"), (1, 1), (1, 1)),
        bar=Bar(
            "Probability of orange", ps, ".0%", nearest(ps, 0.45), {"Best": int(chances.argmax())}
        ),
        numbers={
            "likelihood": Quantity(
                chances,
                ".3g",
                "Likelihood",
                colour=GREEN,
                help="The chance that the model gives to all that happened.",
            ),
            "entropy": Quantity(
                losses,
                ".3f",
                "Cross-entropy",
                colour=MISTAKE,
                help="The charge for giving the truth a low probability. 0 is perfect.",
            ),
            "best": Quantity(
                best,
                ".0%",
                "Share that was orange",
                colour=ORANGE,
                help="How often orange really came up.",
            ),
            "n": Quantity(len(outcomes), ".0f"),
        },
        snippet=Snippet(
            (
                f"""
                import numpy as np
                from chalkplot.core.models.robust import likelihood
                outcomes = np.array([1] * {s.oranges} + [0] * {s.blues})
                """,
            ),
            "-np.log(likelihood(np.array([p]), outcomes)[0]) / len(outcomes)",
            shows="entropy",
            bar="p",
        ),
    )


LIKELIHOOD = View(
    key="likelihood",
    title="Likelihood",
    hint=(
        "One probability must serve for all these examples. Find the one that makes them likeliest."
    ),
    controls=(
        Number("oranges", "Orange examples", 7, "How many came out orange.", 1, 20),
        Number("blues", "Blue examples", 3, "How many came out blue.", 0, 20),
    ),
    draw=draw_likelihood,
    experiments=[
        Experiment(
            title="Does boldness pay?",
            question=(
                "Seven of ten are orange. The model says 70%. It gets bolder, and says 95%. What "
                "happens to the cross-entropy?"
            ),
            answers=("It falls: orange is usually right", "It rises"),
            right=1,
            before=Setup(at=0.7),
            after=Setup(at=0.95),
            holds=lambda a, b: b.entropy > a.entropy and b.likelihood < a.likelihood,
            because=(
                "It rises from {a.entropy} to {b.entropy}, as the likelihood falls from "
                "{a.likelihood} to {b.likelihood}. Both are best at the honest share, {a.best}."
            ),
        )
    ],
    maths=[
        Equation(
            r"L = \prod_i p_i \qquad -\frac1n \log L = \frac1n \sum_i -\log p_i",
            "$p_i$ is the probability given to what happened in example $i$ of $n$. Their product "
            "is the **likelihood** $L$. A logarithm turns a product into a sum, so cross-entropy "
            "is the negative log-likelihood for each example.",
            "−log({likelihood}) / {n} = {entropy}",
        )
    ],
    code=[likelihood, cross_entropy],
)
