"""False positives from testing again and again."""

import numpy as np

from chalkplot.core.stats.tests import (
    any_false_alarm,
    bonferroni,
    ever_below,
    p_value,
    peeking,
    t_statistic,
)
from chalkplot.ui.figures.axes import axis, chart, log_axis
from chalkplot.ui.figures.marks import dots, line, xy
from chalkplot.ui.figures.palette import BLUE, GREEN, GREY, INK, MISTAKE
from chalkplot.ui.figures.trend import Series, trend
from chalkplot.ui.lesson import Equation, Experiment, Setup, View
from chalkplot.ui.numbers import Quantity
from chalkplot.ui.picker import seed_control
from chalkplot.ui.scene import Bar, Grid, Growing, Panel, Scene
from chalkplot.ui.settings import Settings
from chalkplot.ui.snippet import Snippet

from .common import ALPHA, STUDIES, null_studies

LOOKS, PER_LOOK = 20, 10


def draw_peeking(s: Settings) -> Scene:
    (samples, code), looks = null_studies(s, LOOKS * PER_LOOK), np.arange(1, LOOKS + 1)
    paths, apart = (
        peeking(samples, PER_LOOK),
        p_value(t_statistic(samples.reshape(STUDIES, LOOKS, -1)), PER_LOOK),
    )
    peeked, many = ever_below(paths, s.alpha), ever_below(apart, s.alpha)
    strict = bonferroni(apart, s.alpha)
    traces = [line(xy([1, LOOKS], s.alpha), INK, 1.5, "dash", "α")]
    for path in paths[:20]:
        stop = int(np.append(path < s.alpha, True).argmax())
        fooled, points = stop < LOOKS, xy(looks, path.clip(1e-3))[: stop + 1]
        traces.append(
            line(
                Growing(points, looks.clip(max=len(points))),
                MISTAKE if fooled else GREY,
                2 if fooled else 1,
                opacity=0.8,
            )
        )
        traces.append(dots(Growing(points[-1:], (looks > stop).astype(int)), MISTAKE, 11, "x"))
    series = [
        Series(many, BLUE, "many tests", symbol="square"),
        Series(peeked, MISTAKE, "peeking"),
        Series(strict, GREEN, "corrected", "dot", "diamond"),
    ]
    layout = chart(axis("Looks", 1, LOOKS), log_axis("p-value", 1e-3, 1.1))
    return Scene(
        caption=[
            f"Nothing is going on. Yet with up to {k} {'looks' if k > 1 else 'look'}, {share:.0%} "
            "of studies can stop and claim an effect."
            for k, share in zip(looks, peeked, strict=True)
        ],
        panels=[
            Panel(
                "paths",
                "20 studies that stop once p < α",
                "The p-value of each study, look by look.",
                layout,
                traces,
            ),
            trend(
                "alarms",
                "False alarms",
                looks,
                axis("Looks, or tests", 1, LOOKS),
                axis("Share of studies", 0, 1.1 * many.max(), ".0%"),
                series,
            ),
        ],
        grid=Grid(("paths alarms",), (4, 3)),
        bar=Bar("Looks, or tests", looks, start=LOOKS - 1),
        numbers={
            "peeked": Quantity(
                peeked,
                ".1%",
                "Peeking at one test",
                colour=MISTAKE,
                help="The share of studies that find a false effect at some look.",
            ),
            "many": Quantity(
                many,
                ".1%",
                "Any of many tests",
                colour=BLUE,
                help="The share of studies in which some test gives a false alarm.",
            ),
            "strict": Quantity(
                strict,
                ".1%",
                "Many, corrected",
                colour=GREEN,
                help="The same, with α divided by the number of tests.",
            ),
            "theory": Quantity(any_false_alarm(s.alpha, looks), ".1%"),
            "alpha": Quantity(s.alpha, "g"),
        },
        notes=[
            f"Each look adds {PER_LOOK} people to one study. Each of the many tests has {PER_LOOK} "
            f"people of its own. Shares are over {STUDIES:,} studies."
        ],
        snippet=Snippet(
            (code, "from chalkplot.core.stats.tests import ever_below, peeking"),
            f"ever_below(peeking(samples, {PER_LOOK}), {s.alpha})[looks - 1]",
            "peeked",
            bar="looks",
        ),
    )


PEEKING = View(
    key="peeking",
    title="Peeking",
    hint="Its promise holds for one test, planned in advance. Slide to take more chances.",
    controls=(ALPHA, seed_control()),
    draw=draw_peeking,
    experiments=[
        Experiment(
            title="Stop when it works",
            question=(
                "There is no effect. We test after every 10 people, up to 20 times, and stop at p "
                "< 0.05. How often do we claim one?"
            ),
            answers=("5% of the time", "About a quarter of the time", "Almost always"),
            right=1,
            before=Setup(at=1),
            after=Setup(at=20),
            holds=lambda a, b: abs(a.peeked - 0.05) < 0.012 and 0.2 < b.peeked < 0.3,
            because=(
                "One look gives {a.peeked}, and twenty give {b.peeked}. p wanders, and we stop at "
                "just the moment when it dips."
            ),
        ),
    ],
    maths=[
        Equation(
            r"P(\text{any false alarm}) = 1 - (1 - \alpha)^k",
            "This is for $k$ independent tests at the level $\\alpha$. Looks at one growing study "
            "share their data, so they add less. "
            "Bonferroni's correction tests each at $\\alpha / k$.",
            "1 − (1 − {alpha})^{bar} = {theory}. The simulation has {many}",
        ),
    ],
    code=[peeking, ever_below, bonferroni],
)
