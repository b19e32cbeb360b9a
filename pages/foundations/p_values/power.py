"""How often a real effect is found."""

import numpy as np

from chalkplot.core.stats.tests import p_value, power, t_statistic
from chalkplot.ui.figures.axes import axis, chart
from chalkplot.ui.figures.marks import area, guide, xy
from chalkplot.ui.figures.palette import GREY, ORANGE
from chalkplot.ui.figures.piles import bars
from chalkplot.ui.figures.trend import Series, trend
from chalkplot.ui.lesson import Equation, Experiment, Setup, View
from chalkplot.ui.numbers import Quantity
from chalkplot.ui.picker import seed_control
from chalkplot.ui.scene import Bar, Grid, Moving, Panel, Scene
from chalkplot.ui.settings import Settings
from chalkplot.ui.snippet import Snippet

from .common import ALPHA, SIZE, STUDIES, null_studies


def draw_power(s: Settings) -> Scene:
    (samples, code), effects = null_studies(s, s.size), np.linspace(0, 1, 21).round(2)
    ps, edges = (
        [p_value(t_statistic(samples + effect), s.size) for effect in effects],
        np.linspace(0, 1, 21),
    )
    low, whole = (
        np.array([np.histogram(p[p < limit], edges)[0] / STUDIES for p in ps])
        for limit in (s.alpha, 2)
    )
    found, theory = low.sum(axis=1), power(effects, s.size, s.alpha)
    traces = [
        area(Moving([bars(edges, 0, own) for own in low]), ORANGE, 0.8, "significant"),
        area(
            Moving([bars(edges, own, top) for own, top in zip(low, whole, strict=True)]),
            GREY,
            0.6,
            "not",
        ),
        guide(xy([0, 1], 0.05), "even"),
    ]
    layout = chart(axis("p-value", 0, 1), axis("Share of studies", 0, 1, ".0%"))
    series = [Series(found, ORANGE, "simulated")]
    return Scene(
        caption=[
            f"The effect is real, and {share:.0%} of the studies find it. "
            f"The other {1 - share:.0%} miss it."
            if effect
            else "With no effect, every p is equally likely. "
            f"So {share:.1%} of the studies are false alarms."
            for effect, share in zip(effects, found, strict=True)
        ],
        panels=[
            Panel(
                "ps",
                f"The p-values of {STUDIES:,} studies",
                "A histogram of p-values.",
                layout,
                traces,
            ),
            trend(
                "power",
                "Power",
                effects,
                axis("True effect", 0, 1),
                axis("Share significant", 0, 1.02, ".0%"),
                series,
                [guide(xy(effects, theory), "theory")],
            ),
        ],
        grid=Grid(("ps power",), (3, 2)),
        bar=Bar("True effect", effects, ".2f", 8),
        numbers={
            "found": Quantity(
                found,
                ".1%",
                "Significant",
                colour=ORANGE,
                help="The share of studies whose p-value is below α.",
            ),
            "power": Quantity(
                theory, ".1%", "By theory", help="What that share would be with endless studies."
            ),
            "top": Quantity(
                whole[:, -1],
                ".1%",
                "With p above 0.95",
                help="The share of studies whose p-value is very large.",
            ),
            "alpha": Quantity(s.alpha, "g"),
            "n": Quantity(s.size, ".0f"),
        },
        notes=["The effect is the true mean, in standard deviations."],
        snippet=Snippet(
            (code, "from chalkplot.core.stats.tests import p_value, t_statistic"),
            f"(p_value(t_statistic(samples + effect), {s.size}) < {s.alpha}).mean()",
            "found",
            bar="effect",
        ),
    )


POWER = View(
    key="power",
    title="Power",
    hint="Slide the true effect down to 0, and see where p falls.",
    controls=(SIZE, ALPHA, seed_control()),
    draw=draw_power,
    experiments=[
        Experiment(
            title="No effect at all",
            question="The true effect drops to 0. Where do the p-values pile up?",
            answers=("Near 1", "Near 0.5", "Nowhere: they spread evenly"),
            right=2,
            before=Setup(at=0.5),
            after=Setup(at=0),
            holds=lambda a, b: a.found > 0.5 and np.allclose([b.found, b.top], 0.05, atol=0.012),
            because=(
                "{b.found} fall below 0.05, and {b.top} above 0.95. A large p does not prove the "
                "null: a small effect often gives one too. It can still count for the null, "
                "against an effect that the study would seldom miss."
            ),
        ),
        Experiment(
            title="A larger study",
            question=(
                "The effect is 0.3. Studies grow from 20 people to 160. How many will find it?"
            ),
            answers=("About as many", "Nearly all"),
            right=1,
            before=Setup(at=0.3),
            after=Setup({"size": 160}, at=0.3),
            holds=lambda a, b: a.found < 0.3 and b.found > 0.95,
            because=(
                "It goes from {a.found} to {b.found}. The effect is just the same size: p "
                "measures evidence, not importance."
            ),
        ),
    ],
    maths=[
        Equation(
            r"\text{power} = P(p < \alpha \mid \text{the effect is real})",
            "$\\alpha$ is the significance level. With no effect, p is uniform, so a share "
            "$\\alpha$ of studies are false alarms. "
            "Power grows with the effect, and with the number of people.",
            "With α = {alpha}, {n} people and an effect of {bar}, it is {power}",
        ),
    ],
    code=[power, p_value],
)
