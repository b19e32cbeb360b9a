"""Signed rectangles that add up to the covariance, and then to the correlation."""

from dataclasses import replace

import numpy as np

from chalkplot.core.arrays import Floats
from chalkplot.core.data.plane import FIRST_ADDED, Measured, Ruler, in_own_units
from chalkplot.core.maths.geometry import Box, join
from chalkplot.core.stats.spread import (
    correlation,
    covariance,
    deviations,
    mean,
    standard_deviation,
)
from chalkplot.ui.controls import Scale
from chalkplot.ui.figures.axes import bare, blank, chart
from chalkplot.ui.figures.classes import POINTS, points_panel
from chalkplot.ui.figures.marks import area, boxes, dots, guide, label, layer, line, xy
from chalkplot.ui.figures.palette import BLUE, GREEN, GREY, PURPLE, RED
from chalkplot.ui.lesson import Equation, Experiment, Setup, View
from chalkplot.ui.numbers import Quantity, digits_for, show
from chalkplot.ui.packing import pack_edits
from chalkplot.ui.picker import Picker
from chalkplot.ui.scene import Bar, Grid, Moving, Panel, Scene
from chalkplot.ui.settings import Settings
from chalkplot.ui.snippet import Snippet

from .common import MAX_ROWS, R_MEANS, amount, chosen_rows, rows_control

PAIR = ("flipper_length_mm", "body_mass_g")
DATA = Picker("penguins", ("cloud", "arch"), "none", "two", MAX_ROWS, n=30, prefer=PAIR)
WAY = np.linspace(0, 1, 13)
MAX_DRAWN = 100
UNITS = Scale(
    "times",
    "Multiply the upright column by",
    1.0,
    "This changes its units. Times 0.001, grams become kilograms.",
    (0.001, 0.01, 0.1, 1, 10, 100, 1000),
)


def _rescaled(data: Measured, times: float) -> Measured:
    if times == 1:
        return data
    origin, unit = ((across, up * times) for across, up in data.ruler)
    return replace(
        data,
        X=data.X * [1, times],
        columns=(data.columns[0], f"{data.columns[1]} × {times:g}"),
        box=Box(*data.box[:2], data.box.bottom * times, data.box.top * times),
        ruler=Ruler(origin, unit),
    )


def _rectangles_panel(data: Measured, products: Floats) -> Panel:
    centre, box, (x, y) = data.X.mean(axis=0), data.box, data.X[:MAX_DRAWN].T
    cross = join([xy(box[:2], centre[1]), xy(centre[0], box[2:])])
    under = layer("means", guide(cross))
    for name, colour, sign in (("together", GREEN, 1), ("opposed", RED, -1)):
        own = np.sign(products[:MAX_DRAWN]) == sign
        outline = boxes(centre[0], x[own], centre[1], y[own])
        shade = float(np.clip(2 / len(x), 0.03, 0.14))
        under += layer(
            name,
            area(outline, colour, shade, name, overlap=True),
            line(outline, colour, 0.8, opacity=0.6),
        )
    panel = points_panel(data, "A rectangle for each row", under)
    return replace(panel, traces=[*under, *layer("points", *panel.traces[len(under) :])])


def _totals_panel(together: float, opposed: float) -> Panel:
    shares = np.array([together, opposed]) / (max(together, opposed) or 1)
    texts = [show(value, digits_for(max(together, opposed))) for value in (together, -opposed)]
    traces = [
        mark
        for k, (name, colour) in enumerate((("together", GREEN), ("opposed", RED)))
        for mark in layer(
            name,
            area(boxes(0, shares[k], -k - 0.33, -k + 0.33), colour, 0.4),
            label(xy(0, -k), f"{name}: {texts[k]}", position="middle right"),
        )
    ]
    alt = "The total area of the green rectangles, and of the red ones."
    return Panel(
        "totals", "Their areas, added up", alt, chart(bare(0, 1.02), bare(-1.5, 0.5)), traces
    )


def _standard_panel(scores: Floats, sds: Floats, r: float) -> Panel:
    """One unit is as long across as it is up. The picture is scaled so that the cloud fits."""
    stretches = sds ** (1 - WAY[:, None])
    stretches /= stretches.max(axis=1, keepdims=True)
    reach = max(2.2, 1.05 * np.abs(scores).max())
    traces = [
        *layer("points", dots(Moving([scores[:300] * own for own in stretches]), BLUE, 5)),
        area(
            Moving([boxes(0, a * np.nan_to_num(r), 0, b) for a, b in stretches]),
            PURPLE,
            0.45,
            "covariance",
        ),
        line(Moving([boxes(-a, a, -b, b) for a, b in stretches]), GREY, 1.3, name="±1 SD"),
        *layer("means", guide(join([xy([-reach, reach], 0), xy(0, [-reach, reach])]))),
    ]
    alt = "The cloud, with one scale for both columns. Standardising gives both the same spread."
    return Panel(
        "standard", "One scale", alt, blank(Box(-reach, reach, -reach, reach), True), traces
    )


def _captions(data: Measured, sds: Floats, r: float) -> str | list[str]:
    if np.isnan(r):
        return (
            f"“{data.columns[sds.argmin()]}” does not vary, so the covariance is 0, and there is "
            "no correlation."
        )
    first = (
        "Green and red nearly cancel, so the covariance is near 0. There may still be a curve."
        if abs(r) < 0.1
        else "Green outweighs red: where one column is above its mean, the other tends to be too."
        if r > 0
        else "Red outweighs green: where one column is above its mean, the other tends to be below."
    )
    middle = (
        "Each column is being divided by its own standard deviation, so that its units drop out."
    )
    last = (
        f"Measured in standard deviations, the covariance is {show(r, '.2f')}. That is the "
        "correlation."
    )
    return [first, *[middle] * (len(WAY) - 2), last]


def draw_cloud(s: Settings) -> Scene:
    recipe = chosen_rows(DATA, s).then(in_own_units, s.points)
    data = _rescaled(recipe.run(), s.times)
    if (n := len(data.y)) < 2:
        return Scene(
            caption="A covariance needs 2 points or more. Add some.",
            panels=[points_panel(data, "Too few points")],
        )
    x, y = data.X.T
    sds, r, cov = (
        np.array([standard_deviation(x), standard_deviation(y)]),
        correlation(x, y),
        covariance(x, y),
    )
    products, safe = deviations(x) * deviations(y), np.where(sds > 0, sds, 1)
    together, opposed, size = (
        products[products > 0].sum(),
        -products[products < 0].sum(),
        safe.prod(),
    )
    on_the_way = [show(cov / size**t, digits_for(size ** (1 - t)) if t < 1 else ".2f") for t in WAY]
    return Scene(
        caption=_captions(data, sds, r),
        panels=[
            _rectangles_panel(data, products),
            _totals_panel(together, opposed),
            _standard_panel(xy(deviations(x), deviations(y)) / safe, safe, r),
        ],
        grid=Grid(("plane totals", "plane standard"), (2, 1.1), (1, 2.4)),
        bar=Bar("Standardising", WAY, ".0%", marks={"Own units": 0, "Standard": len(WAY) - 1}),
        numbers={
            "covariance": amount(
                cov,
                size,
                "Covariance",
                PURPLE,
                "Green area less red area, divided by one less than the number of points.",
            ),
            "rescaled": Quantity(
                on_the_way,
                label="Covariance, standardising",
                help="The covariance at this point of the bar. At the end it is the correlation.",
            ),
            "r": Quantity(r, ".2f", "Correlation", help=R_MEANS),
            "n": Quantity(n, ",.0f"),
            "together": amount(together, size),
            "opposed": amount(opposed, size),
            "mean_x": amount(mean(x), sds[0]),
            "mean_y": amount(mean(y), sds[1]),
            "sd_x": amount(sds[0], sds[0]),
            "sd_y": amount(sds[1], sds[1]),
        },
        notes=[*data.notes, *[f"The first {MAX_DRAWN} rectangles are drawn."] * (n > MAX_DRAWN)],
        snippet=Snippet(
            (
                recipe.code,
                "from chalkplot.core.stats.spread import correlation",
                f"x, y = (data.X * [1, {s.times}]).T",
            ),
            "correlation(x, y)",
            shows="r",
            bar="way",
        ),
    )


def _misfit() -> dict[str, str]:
    data = chosen_rows(DATA, Settings(CLOUD.controls, {})).then(in_own_units).run()
    return {"points": pack_edits({FIRST_ADDED: data.ruler.edit(170, 6500)})}


CLOUD = View(
    key="cloud",
    title="Two columns",
    hint="Drag a point across a dashed line, and watch its rectangle change colour.",
    controls=(DATA.controls, lambda s: rows_control(s, 15), UNITS, POINTS),
    draw=draw_cloud,
    experiments=[
        Experiment(
            title="Grams to kilograms",
            question="We weigh the same penguins in kilograms, not grams. Which number changes?",
            answers=("The covariance", "The correlation", "Both", "Neither"),
            right=0,
            before=Setup(),
            after=Setup({"times": 0.001}),
            holds=lambda a, b: (
                np.isclose(a.covariance, 1000 * b.covariance) and np.isclose(a.r, b.r)
            ),
            because=(
                "The covariance goes from {a.covariance} to {b.covariance}. The standard "
                "deviation of the weights shrinks just as much, so the correlation stays at {b.r}."
            ),
        ),
        Experiment(
            title="An arch",
            question=(
                "The cloud becomes a thin arch, in which x1 tells you x2 almost exactly. What is "
                "the correlation?"
            ),
            answers=("Near 1", "Near 0", "Near −1"),
            right=1,
            before=Setup({"data": "cloud"}),
            after=Setup({"data": "arch"}),
            holds=lambda a, b: a.r > 0.5 and abs(b.r) < 0.05,
            because=(
                "It is {b.r}: green has {b.together}, and red has {b.opposed}. Correlation only "
                "looks for a straight line. Zero does not mean that the columns are unrelated."
            ),
        ),
        Experiment(
            title="One misfit",
            question=(
                "We add one very heavy penguin with tiny flippers. What does the correlation do?"
            ),
            answers=("It hardly moves", "It loses over a third", "It rises"),
            right=1,
            before=Setup(),
            after=Setup(_misfit),
            holds=lambda a, b: b.r < 2 / 3 * a.r,
            because=(
                "It falls from {a.r} to {b.r}. A point that is far from both means has a huge "
                "rectangle, so one row in {b.n} can outweigh many."
            ),
        ),
    ],
    maths=[
        Equation(
            r"\operatorname{cov}(x, y) = \frac{\sum_i (x_i - \bar x)(y_i - \bar y)}{n - 1}",
            "Point $i$ of $n$ is at $x_i$ across and $y_i$ up. The means are $\\bar x$ and "
            "$\\bar y$. "
            "Each product is a rectangle's area: positive if green, and negative if red. Together "
            "they make the **covariance**.",
            "({together} − {opposed}) / ({n} − 1) = {covariance}",
        ),
        Equation(
            r"r = \frac{\operatorname{cov}(x, y)}{s_x\, s_y}",
            "$s_x$ and $s_y$ are the two standard deviations. The **correlation** $r$ has no "
            "units, and lies from −1 to 1. It does not say that one column causes the other.",
            "{covariance} / ({sd_x} × {sd_y}) = {r}",
        ),
    ],
    code=[deviations, covariance, correlation],
)
