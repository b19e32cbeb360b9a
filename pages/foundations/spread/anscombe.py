"""Anscombe's four sets: the same numbers, and four different pictures."""

import numpy as np

from chalkplot.core.arrays import Floats, Ints
from chalkplot.core.data.plane import edit_points
from chalkplot.core.data.tables import anscombe
from chalkplot.core.maths.geometry import Box
from chalkplot.core.stats.spread import best_line, correlation, mean, standard_deviation
from chalkplot.ui.figures.axes import plane
from chalkplot.ui.figures.classes import POINTS
from chalkplot.ui.figures.marks import NOWHERE, area, boxes, dots, layer, line, xy
from chalkplot.ui.figures.palette import BLUE, GREY, INK
from chalkplot.ui.lesson import Equation, Experiment, Setup, View
from chalkplot.ui.numbers import Quantity, show
from chalkplot.ui.packing import pack_edits
from chalkplot.ui.scene import Bar, DragPoints, Grid, Listing, Moving, Panel, Scene
from chalkplot.ui.settings import Settings
from chalkplot.ui.snippet import Snippet

from .common import R_MEANS

BOX, EACH = Box(2, 20, 2, 14), 11
KEYS = ("first", "second", "third", "fourth")
STORIES = (
    "Set 1 is a loose, straight band. The numbers sum it up well.",
    "Set 2 has the same numbers, but it is a smooth curve. A line is the wrong summary.",
    "Set 3 is a straight line, and one outlier that tilts the fit.",
    "In set 4, all but one of the points share an x. That one makes the whole slope.",
)


def _panel(k: int, points: Floats, ids: Ints) -> Panel:
    (a, b), box = best_line(*points.T), BOX.including(points)
    ends = np.array(box[:2])
    traces = [
        *layer(
            "chosen",
            area(Moving([boxes(*box) if t == k else NOWHERE for t in range(4)]), GREY, 0.1),
        ),
        *layer("line", line(xy(ends, a + b * ends), INK, 1.8)),
        *layer("points", dots(points, BLUE, 9, ids=ids)),
    ]
    alt = f"Set {k + 1}: {len(points)} points, and the straight line that fits them best."
    return Panel(
        KEYS[k],
        f"Set {k + 1}",
        alt,
        plane(box, ("x", "y"), False),
        traces,
        [DragPoints(POINTS.name)],
    )


def draw_anscombe(s: Settings) -> Scene:
    moves = {i: edit for i, edit in s.points.items() if edit and i < 4 * EACH}
    points, _, ids = edit_points(anscombe().reshape(-1, 2), np.zeros(4 * EACH, int), moves)
    sets, changed = points.reshape(4, EACH, 2), {i // EACH for i in moves}
    r = np.array([correlation(*own.T) for own in sets])
    means, sds = (
        np.array([[f(x), f(y)] for x, y in sets.swapaxes(1, 2)]) for f in (mean, standard_deviation)
    )
    a, b = np.transpose([best_line(*own.T) for own in sets])
    numbers = {
        "mean_x": Quantity(
            means[:, 0], ".2f", "Mean x", help="The balance point of this set, across."
        ),
        "mean_y": Quantity(means[:, 1], ".2f", "Mean y", help="The balance point of this set, up."),
        "sd_x": Quantity(
            sds[:, 0], ".2f", "SD of x", help="A typical distance of x from its mean."
        ),
        "sd_y": Quantity(
            sds[:, 1], ".2f", "SD of y", help="A typical distance of y from its mean."
        ),
        "r": Quantity(r, ".2f", "Correlation", help=R_MEANS),
    }
    return Scene(
        caption=[
            STORIES[k]
            if k not in changed
            else f"In set {k + 1}, one column no longer varies, so there is no correlation."
            if np.isnan(r[k])
            else f"With your changes, set {k + 1} has a correlation of {show(r[k], '.2f')}."
            for k in range(4)
        ],
        panels=[_panel(k, sets[k], ids.reshape(4, EACH)[k]) for k in range(4)],
        grid=Grid(("first second", "third fourth"), (1, 1), (1, 1)),
        bar=Bar("Set", np.arange(1, 5)),
        numbers=numbers | {"a": Quantity(a, ".2f"), "b": Quantity(b, ".2f")},
        notes=["Francis Anscombe made these four sets in 1973."],
        listing=Listing(
            "Table: the four sets side by side",
            {"Set": (np.arange(1, 5), 0)}
            | {own.label: (np.array(own.values), 2) for own in numbers.values()},
        ),
        snippet=Snippet(
            (
                f"""
                import numpy as np
                from chalkplot.core.data.plane import edit_points
                from chalkplot.core.data.tables import anscombe
                from chalkplot.core.stats.spread import correlation
                points, _, _ = edit_points(anscombe().reshape(44, 2), np.zeros(44, int), {moves})
                x, y = points.reshape(4, 11, 2)[number - 1].T
                """,
            ),
            "correlation(x, y)",
            shows="r",
            bar="number",
        ),
    )


ANSCOMBE = View(
    key="anscombe",
    title="Look first",
    hint="These four sets have the same numbers. Step through them, then drag a lone point.",
    controls=(POINTS,),
    draw=draw_anscombe,
    experiments=[
        Experiment(
            title="A band and a curve",
            question=(
                "Set 1 is a loose band. Set 2 is a perfect curve. Which has the higher correlation?"
            ),
            answers=("Set 1", "Set 2", "They are the same"),
            right=2,
            before=Setup(at=1),
            after=Setup(at=2),
            holds=lambda a, b: abs(a.r - b.r) < 0.001,
            because=(
                "They are {a.r} and {b.r}. One number cannot tell you the shape, so always draw "
                "the points."
            ),
        ),
        Experiment(
            title="One point decides",
            question=(
                "In set 4, we move the lone point on the right down to y = 2.5. What does the "
                "correlation do?"
            ),
            answers=("It falls a little", "It falls to about 0", "It turns strongly negative"),
            right=2,
            before=Setup(at=4),
            after=Setup({"points": pack_edits({3 * EACH + 7: (19, 2.5, 0)})}, at=4),
            holds=lambda a, b: a.r > 0.7 and b.r < -0.7,
            because=(
                "It goes from {a.r} to {b.r}. The other ten points share one x, so they say "
                "nothing about a slope."
            ),
        ),
    ],
    maths=[
        Equation(
            r"b = r\, \frac{s_y}{s_x} \qquad a = \bar y - b\, \bar x",
            "The best straight line is $y = a + b x$. It needs only the means $\\bar x$ and $\\bar "
            "y$, the standard deviations $s_x$ and $s_y$, and the correlation $r$. So sets that "
            "share those five numbers share the line.",
            "b = {r} × {sd_y} / {sd_x} = {b}, and a = {a}",
        )
    ],
    code=[correlation, best_line],
)
