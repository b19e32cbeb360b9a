"""The p-values of studies in which nothing is going on."""

import numpy as np

from chalkplot.core.stats.tests import null_density, p_value, t_statistic
from chalkplot.ui.controls import Number
from chalkplot.ui.figures.axes import axis, bare, chart, log_axis
from chalkplot.ui.figures.marks import dots, each_point, guide, line, xy
from chalkplot.ui.figures.palette import BLUE, INK, ORANGE
from chalkplot.ui.figures.piles import arrivals, piles
from chalkplot.ui.figures.trend import Series, trend
from chalkplot.ui.lesson import Equation, Experiment, Setup, View
from chalkplot.ui.numbers import Quantity
from chalkplot.ui.picker import seed_control
from chalkplot.ui.scene import Bar, DragSpot, Grid, Moving, Panel, Scene
from chalkplot.ui.settings import Settings
from chalkplot.ui.snippet import Snippet

from .common import SIZE, STUDIES, TAIL, null_studies


def draw_null(s: Settings) -> Scene:
    (samples, code), counts = null_studies(s, s.size), arrivals(STUDIES)
    t, edges, exact = t_statistic(samples), np.linspace(-5, 5, 51), float(p_value(s.t, s.size))
    extreme = np.abs(t) >= abs(s.t)
    marks, tallest = piles(t, counts, edges, extreme, TAIL)
    top, fine, tally = (
        max(1.15 * tallest, 0.11),
        np.linspace(-5, 5, 201),
        extreme.cumsum()[counts - 1],
    )
    traces = [
        *marks,
        line(xy(fine, 0.2 * null_density(fine, s.size)), INK, 1.5, name="theory"),
        line(xy(s.t, [0, top]), ORANGE, 2.5),
        line(xy(-s.t, [0, top]), ORANGE, 1.3, "dash"),
        dots(
            each_point(xy(t[counts - 1].clip(-5, 5), 0.95 * top)),
            INK,
            12,
            "triangle-down",
            "latest",
        ),
    ]
    layout = chart(
        axis("t: the mean, in standard errors", -5, 5), axis("Share of studies", 0, top, ".0%")
    )
    alt = (
        "A histogram of t over studies with no effect. The tails beyond the observed t are orange."
    )
    shown = samples[counts - 1, :40]
    widest = max(3.5, np.abs(shown).max())
    one = [
        guide(xy(0, [-1, 1])),
        dots(Moving([xy(row, np.linspace(-0.6, 0.6, len(row))) for row in shown]), BLUE, 7),
        line(
            Moving([xy(samples[k - 1].mean(), [-0.8, 0.8]) for k in counts]), INK, 2.5, name="mean"
        ),
    ]
    across, up = (
        log_axis("Studies", 1, STUDIES),
        axis("Share", 0, min(max(0.2, 2.5 * exact), 1.02), ".0%"),
    )
    return Scene(
        caption=[
            f"Of {k:,} studies with no real effect, {m:,} came out at least as extreme as yours."
            for k, m in zip(counts, tally, strict=True)
        ],
        panels=[
            Panel(
                "null",
                "If the null is true",
                alt,
                layout,
                traces,
                [DragSpot((s.t, 0.7 * top), "t")],
            ),
            Panel(
                "one",
                "The latest study",
                "The measurements of one study.",
                chart(axis("Measurement", -widest, widest), bare(-1, 1)),
                one,
            ),
            trend(
                "share",
                "Share as extreme",
                counts,
                across,
                up,
                [Series(tally / counts, ORANGE)],
                [guide(xy([1, STUDIES], exact), "p")],
                runs_off=True,
            ),
        ],
        grid=Grid(("null one", "null share"), (2, 1), (2, 3)),
        bar=Bar("Studies", counts, ",.0f", len(counts) - 12, {"All": len(counts) - 1}),
        numbers={
            "t": Quantity(
                s.t,
                ".2f",
                "Your study's t",
                help="The study's mean, divided by how much such a mean wobbles.",
            ),
            "share": Quantity(
                tally / counts,
                ".3f",
                "Share as extreme",
                colour=ORANGE,
                help="The share of no-effect studies that are at least as far from 0.",
            ),
            "p": Quantity(
                exact,
                ".3g",
                "p-value, by theory",
                help="What that share would be with endless studies.",
            ),
            "tally": Quantity(tally, ",.0f"),
        },
        notes=[
            "Each study measures people whose true mean is 0. "
            "A t beyond ±5 is counted in the last bar."
        ],
        snippet=Snippet(
            (code, "from chalkplot.core.stats.tests import t_statistic"),
            f"(abs(t_statistic(samples[:studies])) >= {abs(s.t)}).mean()",
            "share",
            bar="studies",
        ),
    )


NULL = View(
    key="null",
    title="What p is",
    hint="Play from the start to run the studies, and drag the ring to change yours.",
    controls=(
        Number("t", "Your study's t", 2.1, "You can also drag the ring.", -4.8, 4.8, 0.05),
        SIZE,
        seed_control(),
    ),
    draw=draw_null,
    experiments=[
        Experiment(
            title="What does p measure?",
            question="Your study has p just under 0.05. What is that the chance of?",
            answers=(
                "That the null is true",
                "A result this extreme, if the null is true",
                "That your result is a fluke",
            ),
            right=1,
            before=Setup(at=1),
            after=Setup(at="All"),
            holds=lambda a, b: abs(b.share - b.p) < 0.01,
            because=(
                "The null is true in every one of these {b.bar} studies, and {b.tally} were as "
                "extreme as yours: a share of {b.share}. That is not the chance that the null is "
                "true. To find that, you would also need to know how common real effects are, and "
                "how large."
            ),
        ),
    ],
    maths=[
        Equation(
            r"t = \frac{\bar x}{s / \sqrt{n}} \qquad p = P\bigl(|T| \ge |t| \;\big|\; "
            r"\text{null}\bigr)",
            "A study has $n$ measurements, with mean $\\bar x$ and standard deviation $s$. The "
            "**null hypothesis** says that the true mean is 0. The **p-value** is the chance, if "
            "that is so, that a new study's $T$ is at least as far from 0 as yours.",
            "{tally} / {bar} = {share}. With endless studies it would be {p}",
        ),
    ],
    code=[t_statistic, p_value],
)
