"""Two weights: the loss as a surface, as a contour map, and its gradient as two slopes."""

import numpy as np

from chalkplot.core.arrays import Floats
from chalkplot.core.maths.geometry import Box, angle_between, join, length, segments
from chalkplot.core.maths.slopes import contours, gradient, loss, penguins
from chalkplot.ui.controls import Number
from chalkplot.ui.figures.axes import axis, blank, chart, plane
from chalkplot.ui.figures.marks import arrow, dots, label, layer, line, xy
from chalkplot.ui.figures.palette import BLUE, GREEN, GREY, INK, MISTAKE, ORANGE, PURPLE
from chalkplot.ui.lesson import Equation, Experiment, Setup, View
from chalkplot.ui.numbers import Quantity
from chalkplot.ui.scene import Bar, DragSpot, Grid, Moving, Panel, Scene
from chalkplot.ui.settings import Settings
from chalkplot.ui.snippet import Snippet

from .common import CREDIT, LOSS_MEANS, line_panel

PIN = 19  # the flipper length at which b is the line's height
BOX, WAY = Box(-0.7, 1.7, 2.5, 4.7), np.linspace(0, 1, 13)
ABOVE = np.array([0.1, 0.5, 1, 2, 3, 4, 5, 6, 7])
ARROW = 0.13  # an arrow's length for a slope of 1


def _inside(points: Floats) -> Floats:
    seen = (points >= BOX[::2]) & (points <= BOX[1::2])
    return np.where(seen.all(axis=-1, keepdims=True), points, np.nan)


def _surface_panel(x: Floats, y: Floats, rings: Floats, own: Floats, here: Floats) -> Panel:
    """Drawn flat, from an eye that rises until it looks straight down."""
    grid, middle = BOX.grid(9), np.array([BOX.left + BOX.right, BOX.bottom + BOX.top]) / 2
    top, turns, tilts = loss(grid, x, y).max(), -0.5 * (1 - WAY), 0.35 + (np.pi / 2 - 0.35) * WAY

    def seen(points: Floats, lift: float = 2.2) -> Moving:
        (u, v), z = (points - middle).T, lift * loss(points, x, y) / top - 0.95
        cos, sin, tilt = np.cos(turns)[:, None], np.sin(turns)[:, None], tilts[:, None]
        return Moving(
            np.dstack([cos * u - sin * v, (sin * u + cos * v) * np.sin(tilt) + z * np.cos(tilt)])
        )

    traces = [
        *layer("surface", line(seen(join([*grid, *grid.swapaxes(0, 1)])), "silver", 1)),
        *layer("contours", line(seen(_inside(join(rings))), GREY, 1.2)),
        *layer("your contour", line(seen(_inside(own)), MISTAKE, 2)),
        *layer("here", dots(seen(here[None]), INK, 11)),
        *layer(
            "surface",
            label(
                seen(np.array([[middle[0], BOX.bottom - 0.2], [BOX.right + 0.2, middle[1]]]), 0),
                ["w", "b"],
                GREY,
            ),
        ),
    ]
    alt = "The loss as a bowl over the two weights. Seen from above, its level rings are the map."
    return Panel(
        "surface", "Height is loss", alt, blank(Box(-1.7, 1.7, -1.5, 1.9), width=300), traces
    )


def _map_panel(rings: Floats, own: Floats, here: Floats, slopes: Floats, best: Floats) -> Panel:
    tip = here + ARROW * slopes * min(1, 5 / (length(slopes) or 1))
    corner = np.array([tip[0], here[1]])
    traces = [
        *layer("contours", line(join(rings), "silver", 1.2)),
        *layer("your contour", line(own, MISTAKE, 2)),
        *layer("best", dots(best[None], INK, 11, "star")),
        *layer("along w", arrow(segments(here[None], corner[None]), BLUE, 2)),
        *layer("along b", arrow(segments(corner[None], tip[None]), PURPLE, 2)),
        arrow(segments(here[None], tip[None]), GREEN, 3, "gradient"),
        arrow(segments(here[None], (2 * here - tip)[None]), ORANGE, 2, "downhill"),
    ]
    alt = (
        "A contour map of the loss. At your weights, the gradient is an arrow square to the "
        "contour."
    )
    layout = plane(BOX, ("w: the line's slope", f"b: its height at {PIN} cm"))
    return Panel(
        "map",
        "From above",
        alt,
        layout,
        traces,
        [DragSpot((here[0], here[1]), "w", "b", click=True)],
    )


def _slices_panel(x: Floats, y: Floats, here: Floats, slopes: Floats) -> Panel:
    nudges, now = np.linspace(-0.6, 0.6, 25), loss(here, x, y)
    cuts = [loss(here + np.outer(nudges, way), x, y) for way in np.eye(2)]
    traces = []
    for name, colour, cut, slope in zip(
        ("along w", "along b"), (BLUE, PURPLE), cuts, slopes, strict=True
    ):
        traces += layer(
            name,
            line(xy(nudges, cut), colour, 2.2, name=name),
            line(xy(nudges[5:-5], now + slope * nudges[5:-5]), colour, 1.2, "dash"),
        )
    traces += layer("here", dots(xy(0, now), INK, 10))
    layout = chart(axis("Nudge to one weight", -0.6, 0.6), axis("Loss", 0, 1.05 * np.max(cuts)))
    return Panel(
        "slices",
        "Two slopes",
        "The loss as each weight is nudged, with the other held still.",
        layout,
        traces,
    )


def draw_gradient(s: Settings) -> Scene:
    flipper, y = penguins()
    x, here = flipper - PIN, np.array([s.w, s.b], float)
    best, rings = contours(ABOVE, x, y)
    now, slopes = float(loss(here, x, y)), gradient(here, x, y)
    own = contours(np.array([max(now - loss(best, x, y), 0)]), x, y, 4801)[1][0]
    nearest = int(length(own[:-1] - here).argmin())
    along = own[nearest + 1] - own[nearest - 1 if nearest else -2]
    crossing, astray = angle_between(np.array([along, best - here]), -slopes)
    flat = length(slopes) < 0.1
    last = (
        "Both slopes are about 0, so there is no downhill left. These are about the best weights."
        if flat
        else "The two slopes make one arrow, the gradient. It points the steepest way up, square "
        "to the contour."
    )
    first = (
        "Each pair of weights is a line, and has a loss. Press play to look at this bowl from "
        "above."
    )
    return Scene(
        caption=[
            first,
            *["Each ring joins the weights that have the same loss. It is called a contour."]
            * (len(WAY) - 2),
            last,
        ],
        panels=[
            _map_panel(rings, own[::50], here, slopes, best),
            _surface_panel(x, y, rings, own[::50], here),
            _slices_panel(x, y, here, slopes),
            line_panel(here[:1], (PIN, s.b)),
        ],
        grid=Grid(("map surface", "slices fit"), (1, 1), (1.9, 1)),
        bar=Bar("Turning to a map", WAY, ".0%", marks={"Bowl": 0, "Map": len(WAY) - 1}),
        numbers={
            "loss": Quantity(now, ".3f", "Loss", colour=MISTAKE, help=LOSS_MEANS),
            "slope_w": Quantity(
                slopes[0],
                ".2f",
                "Slope along w",
                colour=BLUE,
                help="How fast the loss grows with w, if b is held still.",
            ),
            "slope_b": Quantity(
                slopes[1],
                ".2f",
                "Slope along b",
                colour=PURPLE,
                help="How fast the loss grows with b, if w is held still.",
            ),
            "steepness": Quantity(
                float(length(slopes)),
                ".2f",
                "Gradient's length",
                colour=GREEN,
                help="The slope in the steepest direction.",
            ),
            "crossing": Quantity(crossing, ".0f°"),
            "astray": Quantity(astray, ".0f°"),
        },
        notes=[CREDIT, "The star is the best line. Arrows are not to the map's scale."],
        snippet=Snippet(
            (
                f"""
                import numpy as np
                from chalkplot.core.maths.slopes import gradient, penguins
                x, y = penguins()
                slopes = gradient(np.array([{s.w}, {s.b}]), x - {PIN}, y)
                """,
            ),
            "slopes[0]",
            shows="slope_w",
            bar="way",
        ),
    )


def _best() -> dict[str, float]:
    flipper, y = penguins()
    return dict(zip("wb", contours(ABOVE, flipper - PIN, y)[0].round(2).tolist(), strict=True))


GRADIENT = View(
    key="gradient",
    title="Two weights",
    hint="Now the line can rise as well as turn. Drag the knob over the map.",
    controls=(
        Number("w", "w: the line's slope", 0.8, "In kg for each cm of flipper.", *BOX[:2], 0.01),
        Number(
            "b", "b: the line's height", 4.2, f"In kg, at a flipper of {PIN} cm.", *BOX[2:], 0.01
        ),
    ),
    draw=draw_gradient,
    experiments=[
        Experiment(
            title="Across the contour",
            question=(
                "We move to another place on the map. At what angle does the gradient meet the "
                "red contour there?"
            ),
            answers=("It runs along it", "At a right angle", "It depends on the place"),
            right=1,
            before=Setup(at="Map"),
            after=Setup({"w": 0, "b": 3.5}, at="Map"),
            holds=lambda a, b: np.allclose([a.crossing, b.crossing], 90, atol=0.5),
            because=(
                "It was {a.crossing}, and is {b.crossing} again. Along a contour the loss does not "
                "change, so all of the slope lies across it."
            ),
        ),
        Experiment(
            title="Straight to the bottom?",
            question=(
                "We move to the side of the long valley. Does the downhill arrow point at the star?"
            ),
            answers=("Yes, it always does", "No, it points well to one side"),
            right=1,
            before=Setup(at="Map"),
            after=Setup({"w": 0.5, "b": 4.5}, at="Map"),
            holds=lambda a, b: b.astray > 30,
            because=(
                "It is {b.astray} off. A slope only knows the ground under its feet, so it takes "
                "many steps to reach the bottom."
            ),
        ),
        Experiment(
            title="At the bottom",
            question="We move to the star. What happens to the gradient?",
            answers=("It all but vanishes", "It points straight up", "It is at its longest"),
            right=0,
            before=Setup(at="Map"),
            after=Setup(_best, at="Map"),
            holds=lambda a, b: b.steepness < a.steepness / 50 and b.loss > 0.05,
            because=(
                "Its length goes from {a.steepness} to {b.steepness}. The loss is still "
                "{b.loss}: no line hits every penguin."
            ),
        ),
    ],
    maths=[
        Equation(
            r"\nabla L = \Bigl(\frac{\partial L}{\partial w},\; \frac{\partial L}{\partial "
            r"b}\Bigr)",
            "$\\partial L / \\partial w$ is the slope of the loss $L$ along $w$, with $b$ held "
            "still. "
            "It is a **partial derivative**. The two together are the **gradient** $\\nabla L$. It "
            "is square to the **contour**, the ring on which the loss stays the same.",
            "∇L = ({slope_w}, {slope_b}), whose length is {steepness}",
        ),
        Equation(
            r"\frac{\partial L}{\partial w} = \frac2n \sum_i e_i\, x_i \qquad \frac{\partial "
            r"L}{\partial b} = \frac2n \sum_i e_i",
            f"Penguin $i$ of $n$ has a flipper $x_i$ longer than {PIN} cm. The line passes $e_i$ "
            "above it. So a line that is too high on average has a positive slope along $b$.",
            "The slope along b is {slope_b}",
        ),
    ],
    code=[loss, gradient],
)
