"""Confidence intervals: a stream of them with a tally, and the bootstrap on a real column."""

from collections.abc import Callable
from typing import Any

import numpy as np

from chalkplot.core.data import Dataset
from chalkplot.core.maths.geometry import segments
from chalkplot.core.stats.intervals import (
    POPULATIONS,
    bootstrap,
    bootstrap_interval,
    covers,
    middle,
    t_interval,
    z_interval,
)
from chalkplot.ui.controls import Choice, Scale
from chalkplot.ui.figures.axes import axis, axis_around, bare, chart, log_axis
from chalkplot.ui.figures.marks import area, between, dots, each_point, guide, line, xy
from chalkplot.ui.figures.palette import BLUE, GREEN, GREY, INK, MISTAKE, ORANGE, PURPLE
from chalkplot.ui.figures.piles import arrivals, bars, piles
from chalkplot.ui.figures.trend import Series, trend
from chalkplot.ui.lesson import Equation, Experiment, Lesson, Setup, View
from chalkplot.ui.numbers import Quantity, show
from chalkplot.ui.picker import Picker, seed_control
from chalkplot.ui.scene import Bar, Grid, Moving, Panel, Scene
from chalkplot.ui.settings import Settings
from chalkplot.ui.snippet import Snippet

SAMPLES, IN_VIEW = 2000, 30
METHODS = {"z": ORANGE, "t": BLUE, "bootstrap": PURPLE}
STATISTICS: dict[str, Callable[[Any], Any]] = {"mean": np.mean, "median": np.median}
LEVEL = Scale(
    "level",
    "Confidence, in per cent",
    95,
    "How often the interval should hold the truth.",
    (50, 80, 90, 95, 99),
)
COLUMN = Picker("cars", (), "none", "one", most_rows=5000)


def _stream_panel(intervals: np.ndarray, counts: np.ndarray, colour: str, reach: float) -> Panel:
    """The latest intervals, with the newest at the top."""
    latest = [intervals[max(k - IN_VIEW, 0) : k][::-1] for k in counts]

    def drawn(hit: bool) -> Moving:
        rows = [np.flatnonzero(covers(own) == hit) for own in latest]
        return Moving(
            [
                segments(xy(own[r, 0], -r), xy(own[r, 1], -r))
                for own, r in zip(latest, rows, strict=True)
            ]
        )

    traces = [
        line(xy(0, [1, -IN_VIEW]), GREEN, 2),
        line(drawn(True), colour, 2.2, name="holds the truth"),
        line(drawn(False), MISTAKE, 4.5, name="misses"),
    ]
    layout = chart(axis("Value", -reach, reach), bare(-IN_VIEW, 1, "← older samples"))
    return Panel(
        "stream",
        "Intervals",
        "The latest intervals, and the true mean that most of them hold.",
        layout,
        traces,
    )


def draw_coverage(s: Settings) -> Scene:
    rng, level, population = np.random.default_rng(s.seed), s.level / 100, POPULATIONS[s.population]
    samples = population.draw(rng, (SAMPLES, s.size))
    intervals = {
        "z": z_interval(samples, level),
        "t": t_interval(samples, level),
        "bootstrap": bootstrap_interval(samples, level, rng),
    }
    counts = np.union1d(np.arange(1, 41), arrivals(SAMPLES, 60))
    held = {key: covers(own).cumsum()[counts - 1] for key, own in intervals.items()}
    own, reach, latest = intervals[s.method], 3.0, samples[counts - 1]
    xs = np.linspace(-reach, reach, 241)
    top = population.density(xs).max()
    source = [
        area(between(xs, 0, population.density(xs)), GREY, 0.25),
        line(xy(0, [0, 1.1 * top]), GREEN, 2, name="true mean"),
        dots(
            Moving([xy(row.clip(-reach, reach), 0.12 * top) for row in latest]),
            INK,
            7,
            name="latest sample",
            opacity=0.7,
        ),
    ]
    series = [
        Series(held[key] / counts, colour, key, "solid" if key == s.method else "dot")
        for key, colour in METHODS.items()
    ]
    up = axis(
        "Share that held the truth",
        max(min(level - 0.25, *(one.values[-1] - 0.05 for one in series)), 0),
        min(level + 0.25, 1.005),
        ".0%",
    )
    call = f"{s.method}_interval(samples, {level}{', rng' if s.method == 'bootstrap' else ''})"
    code = f"""
        import numpy as np
        from chalkplot.core.stats.intervals import POPULATIONS, covers, {s.method}_interval
        rng = np.random.default_rng({s.seed})
        samples = POPULATIONS[{s.population!r}].draw(rng, ({SAMPLES}, {s.size}))
        intervals = {call}
        """
    return Scene(
        caption=[
            f"The truth stays put, and the interval moves. So far, {m:,} of {k:,} have held it."
            for k, m in zip(counts, held[s.method], strict=True)
        ],
        panels=[
            _stream_panel(own, counts, METHODS[s.method], reach),
            Panel(
                "source",
                "Population",
                "The population, and the latest sample from it.",
                chart(axis("", -reach, reach), bare(0, 1.1 * top, " ")),
                source,
            ),
            trend(
                "tally",
                "Coverage",
                counts,
                log_axis("Samples", 1, SAMPLES),
                up,
                series,
                [guide(xy([1, SAMPLES], level), "promised")],
                runs_off=True,
            ),
        ],
        grid=Grid(("source tally", "stream tally"), (4, 3), (1, 2.8)),
        bar=Bar("Samples", counts, ",.0f", 39, {"All": len(counts) - 1}),
        numbers={
            **{
                key: Quantity(
                    held[key] / counts,
                    ".1%",
                    f"{key} held it",
                    colour=colour,
                    help="The share of this method's intervals that contain the true mean.",
                )
                for key, colour in METHODS.items()
            },
            "width": Quantity(
                np.diff(own).ravel().cumsum()[counts - 1] / counts,
                ".2f",
                "Mean width",
                help="How long the intervals are, on average.",
            ),
            "mean": Quantity(latest.mean(axis=1), ".2f"),
            "s": Quantity(latest.std(axis=1, ddof=1), ".2f"),
            "n": Quantity(s.size, ".0f"),
            "low": Quantity(own[counts - 1, 0], ".2f"),
            "high": Quantity(own[counts - 1, 1], ".2f"),
        },
        notes=[
            "All three methods get the same samples. The population has mean 0 and standard "
            "deviation 1. Values beyond ±3 are drawn at the edge."
        ],
        snippet=Snippet((code,), "covers(intervals[:count]).mean()", s.method, bar="count"),
    )


def draw_bootstrap(s: Settings) -> Scene:
    recipe, level, statistic = COLUMN.recipe(s, scale=False), s.level / 100, STATISTICS[s.statistic]
    data: Dataset = recipe.run()
    x, counts = data.X[:, 0], arrivals(2000, 50)
    by_formula, estimate = t_interval(x, level), float(statistic(x))
    draws = bootstrap(x, statistic, counts[-1], np.random.default_rng(0))
    ends = np.array([middle(draws[:k], level) for k in counts])
    across, values = (
        axis_around(f"{s.statistic.title()} of a resample", draws),
        axis_around(data.columns[0], x),
    )
    outside = (draws < ends[-1, 0]) | (draws > ends[-1, 1])
    marks, tallest = piles(
        draws,
        counts,
        np.linspace(across["range"][0], across["range"][1], 36),
        outside,
        ((GREY, "tails"), (PURPLE, "middle")),
    )
    top, edges = 1.25 * tallest, np.linspace(values["range"][0], values["range"][1], 26)
    marks += [
        line(Moving([xy(own, 0.85 * top) for own in ends]), PURPLE, 5, name="interval"),
        dots(each_point(xy(draws[counts - 1], 0.95 * top)), INK, 12, "triangle-down"),
    ]
    heights = np.histogram(x, edges)[0]
    column = [
        area(bars(edges, 0, heights), BLUE, 0.7),
        line(xy(estimate, [0, 1.1 * heights.max()]), INK, name=s.statistic),
    ]
    code = f"""
        import numpy as np
        from chalkplot.core.stats.intervals import bootstrap, middle
        draws = bootstrap(data.X[:, 0], np.{s.statistic}, resamples, np.random.default_rng(0))
        """
    doubt = (
        "The column has no spread, so every resample is the same."
        if np.ptp(x) == 0
        else "With so few rows, this interval is likely too narrow."
        if len(x) < 30
        else ""
    )
    return Scene(
        caption=[
            f"The {s.statistic} is {show(estimate, '.4g')}, with a {s.level}% interval from "
            f"{show(low, '.4g')} to {show(high, '.4g')}."
            if k >= 1000
            else "Each resample draws as many rows as there are, with repeats. "
            "Go on to 1,000 or more."
            for k, (low, high) in zip(counts, ends, strict=True)
        ],
        panels=[
            Panel(
                "column",
                "The column",
                "A histogram of the column.",
                chart(values, axis("Rows", 0, 1.1 * heights.max())),
                column,
            ),
            Panel(
                "draws",
                "Resamples",
                "A histogram of the statistic over resamples.",
                chart(across, axis("Share", 0, top, ".0%")),
                marks,
            ),
        ],
        grid=Grid(("column draws",), (2, 3)),
        bar=Bar("Resamples", counts, ",.0f", len(counts) - 1),
        numbers={
            "estimate": Quantity(
                estimate,
                ".4g",
                s.statistic.title(),
                help="The estimate from the one sample that we have.",
            ),
            "low": Quantity(
                ends[:, 0],
                ".4g",
                "Interval from",
                colour=PURPLE,
                help="The low end of the interval.",
            ),
            "high": Quantity(
                ends[:, 1], ".4g", "To", colour=PURPLE, help="The high end of the interval."
            ),
            "inside": Quantity(
                [((x >= low) & (x <= high)).mean() for low, high in ends],
                ".0%",
                "Rows inside it",
                help="The share of single rows that lie within the interval.",
            ),
            "n": Quantity(len(x), ",.0f", "Rows", help="How many rows of the table are used."),
            "formula": Quantity(" to ".join(show(end, ".4g") for end in by_formula)),
        },
        notes=[
            *data.notes,
            doubt,
            "The rows are taken to be independent draws from one population.",
        ],
        snippet=Snippet((recipe.code, code), f"middle(draws, {level})[0]", "low", bar="resamples"),
    )


COVERAGE = View(
    key="coverage",
    title="Coverage",
    hint="Press play to draw more samples.",
    controls=(
        Choice(
            "method",
            "Draw intervals by",
            "t",
            "The tally counts all three.",
            {key: key for key in METHODS},
            buttons=True,
        ),
        Choice(
            "population",
            "Population",
            "normal",
            "The shape that samples come from.",
            {key: p.title for key, p in POPULATIONS.items()},
            buttons=True,
        ),
        Scale(
            "size",
            "Sample size",
            10,
            "How many values each sample has.",
            (2, 3, 4, 5, 10, 20, 40, 80, 160),
        ),
        LEVEL,
        seed_control(),
    ),
    draw=draw_coverage,
    experiments=[
        Experiment(
            title="Four times the data",
            question="Samples grow from 40 values to 160. What happens to the intervals' width?",
            answers=("It halves", "It falls to a quarter", "It stays"),
            right=0,
            before=Setup({"size": 40}, at="All"),
            after=Setup({"size": 160}, at="All"),
            holds=lambda a, b: (
                np.isclose(b.width / a.width, 0.5, atol=0.02) and abs(b.t - 0.95) < 0.015
            ),
            because=(
                "It goes from {a.width} to {b.width}, as 1/√n. They miss as often as before: "
                "{b.t} hold the truth."
            ),
        ),
        Experiment(
            title="Tiny samples",
            question=(
                "Samples from this bell curve shrink to 3 values. Which method still keeps its "
                "promise of 95%?"
            ),
            answers=("z", "t", "The bootstrap"),
            right=1,
            before=Setup({"size": 80}, at="All"),
            after=Setup({"size": 3}, at="All"),
            holds=lambda a, b: abs(b.t - 0.95) < 0.015 and max(b.z, b.bootstrap) < 0.85,
            because=(
                "t holds the truth {b.t} of the time, z {b.z}, and the bootstrap {b.bootstrap}. "
                "Three values often understate the spread, and only t allows for that."
            ),
        ),
        Experiment(
            title="A long tail",
            question=(
                "The population becomes skewed, like incomes. With 10 values, does t still reach "
                "95%?"
            ),
            answers=("Yes", "No"),
            right=1,
            before=Setup(at="All"),
            after=Setup({"population": "skewed"}, at="All"),
            holds=lambda a, b: abs(a.t - 0.95) < 0.015 and b.t < 0.88,
            because=(
                "It falls from {a.t} to {b.t}. A sample that misses the long tail has a low mean "
                "and a small spread, both at once."
            ),
        ),
    ],
    maths=[
        Equation(
            r"\bar x \pm k\, \frac{s}{\sqrt n}",
            "A sample of $n$ values has mean $\\bar x$ and standard deviation $s$. For a 95% z "
            "interval, $k$ is 1.96. For t it is larger, the more so when $n$ is small. "
            "The bootstrap uses resamples in place of this formula.",
            "The latest sample has n = {n}, mean {mean} and s = {s}. "
            "Its interval runs from {low} to {high}",
        ),
        Equation(
            r"P(\text{low} \le \mu \le \text{high}) = \text{confidence}",
            "In a **confidence interval**, the ends are what is random. "
            "The true mean $\\mu$ is fixed, and any one interval either holds it or does not.",
            "After {bar} samples, {t} of the t intervals have held it",
        ),
    ],
    code=[z_interval, t_interval, bootstrap_interval],
)

BOOTSTRAP = View(
    key="bootstrap",
    title="Bootstrap",
    hint="With only one sample, the bootstrap stands in for the others by resampling it.",
    controls=(
        COLUMN.controls,
        Choice(
            "statistic",
            "Estimate the",
            "mean",
            "The bootstrap needs no formula for either.",
            {key: key for key in STATISTICS},
            buttons=True,
        ),
        LEVEL,
    ),
    draw=draw_bootstrap,
    experiments=[
        Experiment(
            title="What is inside?",
            question=(
                "We find a 95% interval for the cars' mean horsepower. What share of the cars lie "
                "inside it?"
            ),
            answers=("95%", "About half", "Only a few"),
            right=2,
            before=Setup(at=1),
            after=Setup(),
            holds=lambda a, b: b.inside < 0.15,
            because=(
                "Only {b.inside} of them lie from {b.low} to {b.high}. The interval is about the "
                "mean, not about single cars."
            ),
        ),
    ],
    maths=[
        Equation(
            r"\bigl[\,\theta^*_{(1 - c)/2},\; \theta^*_{(1 + c)/2}\,\bigr]",
            "Each resample draws $n$ of the $n$ rows, with replacement, and gives one estimate "
            "$\\theta^*$. The interval is the middle share $c$ of those, where $c$ is the "
            "confidence.",
            "{bar} resamples give {low} to {high}. The t formula gives {formula} for the mean",
        ),
    ],
    code=[bootstrap, middle],
)

LESSON = Lesson(
    "A sample gives only an estimate. A confidence interval is a range around it, made by a method "
    "that aims to hold the truth in, say, 95% of samples.",
    [COVERAGE, BOOTSTRAP],
)
