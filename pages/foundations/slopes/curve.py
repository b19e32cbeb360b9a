"""A chord that shrinks until its slope is the derivative."""

import numpy as np

from chalkplot.core.arrays import Floats
from chalkplot.core.maths.slopes import CURVES, Curve, chord_slope
from chalkplot.ui.controls import Choice, Number
from chalkplot.ui.figures.axes import axis, axis_around, bare, chart
from chalkplot.ui.figures.marks import dots, each_point, guide, label, layer, line, xy
from chalkplot.ui.figures.palette import BLUE, GREEN, GREY, INK, ORANGE
from chalkplot.ui.lesson import Equation, Experiment, Setup, View
from chalkplot.ui.numbers import Quantity, show
from chalkplot.ui.scene import Bar, DragSpot, Grid, Moving, Panel, Scene
from chalkplot.ui.settings import Settings
from chalkplot.ui.snippet import Snippet

RUNS = np.array([1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1, 0.05, 0.02, 0.01, 0.001])
FINE, ENDS = np.linspace(0, 4, 161), np.array([-1.0, 5])
# The title, the names of the axes and of the slope, and the formula.
WORDS = {
    "ball": ("A thrown ball", "Time, s", "Height, m", "Slope, m per s", "20x − 5x²"),
    "valley": ("A valley", "x", "y", "Slope", "(x − 2)²"),
    "hills": ("Hills", "Distance, km", "Height, km", "Slope", "2 + sin 2x"),
    "corner": ("A corner", "x", "y", "Slope", "|x − 2|"),
}


def _curve_panel(name: str, x: Floats, runs: Floats, chords: Floats) -> Panel:
    curve, (title, across, up, _, _) = CURVES[name], WORDS[name]
    y, far = curve.height(x), xy(x + runs, curve.height(x + runs))
    heights = curve.height(FINE)
    corners = [xy([x, a, a], [y, y, b]) for a, b in far]
    wide = np.abs(runs) >= 0.3
    traces = [
        *layer("curve", line(xy(FINE, heights), BLUE, 3)),
        line(xy(ENDS, y + curve.derivative(x) * (ENDS - x)), GREEN, 2, "dash", "tangent"),
        line(Moving([xy(ENDS, y + own * (ENDS - x)) for own in chords]), ORANGE, 2, name="chord"),
        *layer("chord", dots(each_point(far), ORANGE, 10)),
        *layer(
            "rise and run",
            line(Moving(corners), INK, 1.5),
            label(
                each_point(xy(x + runs / 2, y)),
                Moving([["run" * int(w)] for w in wide]),
                position="bottom center" if far[0, 1] > y else "top center",
            ),
            label(
                each_point(xy(far[:, 0], (y + far[:, 1]) / 2)),
                Moving([["rise" * int(w)] for w in wide]),
                position="middle right" if runs[0] > 0 else "middle left",
            ),
        ),
    ]
    layout = chart(axis(across, -0.3, 4.3), axis_around(up, np.append(heights, 0), 0.12))
    alt = f"{title}: a curve, a chord between two of its points, and the tangent at the first."
    return Panel("curve", title, alt, layout, traces, [DragSpot((float(x), float(y)), "x")])


def _close_panel(curve: Curve, x: Floats, runs: Floats, chords: Floats) -> Panel:
    """Both axes are magnified alike, so that a slope keeps its look."""
    near = np.linspace(-1.3, 1.3, 53)
    top = 1.3 * np.nanmax(np.abs(curve.derivative(FINE)))
    seen = [xy(near, (curve.height(x + near * h) - curve.height(x)) / h) for h in np.abs(runs)]
    side = np.sign(runs[0])
    traces = [
        *layer("curve", line(Moving(seen), BLUE, 3)),
        *layer("tangent", line(xy(near, curve.derivative(x) * near), GREEN, 2, "dash")),
        *layer(
            "chord",
            line(Moving([xy(near, own * near) for own in chords]), ORANGE, 2),
            dots(each_point(xy(side, side * chords)), ORANGE, 10),
        ),
        *layer("point", dots(xy(0, 0), INK, 10)),
        *layer(
            "zoom",
            label(
                xy(-1.3, top),
                Moving([[f"× {1 / abs(h):,.4g}"] for h in runs]),
                GREY,
                "bottom right",
            ),
        ),
    ]
    alt = "The curve near the point, magnified as the chord shrinks."
    return Panel("close", "Close up", alt, chart(bare(-1.3, 1.3), bare(-top, top)), traces)


def _slopes_panel(name: str, x: Floats, chords: Floats) -> Panel:
    slopes, (_, across, _, up, _) = CURVES[name].derivative, WORDS[name]
    traces = [
        *layer("level", guide(xy(ENDS, 0))),
        *layer("derivative", line(xy(FINE, slopes(FINE)), GREEN, 2.2)),
        *layer("tangent", dots(xy(x, slopes(x)), GREEN, 11)),
        *layer("chord", dots(each_point(xy(x, chords)), ORANGE, 9, "diamond")),
    ]
    layout = chart(axis(across, -0.3, 4.3), axis_around(up, slopes(FINE), 0.12))
    return Panel(
        "slopes",
        "The slope at each place",
        "The derivative, as a curve of its own.",
        layout,
        traces,
    )


def _caption(chord: float, slope: float, run: float) -> str:
    if np.isnan(slope):
        return (
            "At a corner, chords from the left and from the right disagree, so there is no "
            "derivative."
        )
    if abs(run) > 0.02:
        return (
            f"Over a run of {show(run, 'g')}, the chord's slope is {show(chord, '.2f')}. Press "
            "play to shrink the run."
        )
    way = "level" if abs(slope) < 0.005 else "rising" if slope > 0 else "falling"
    return (
        f"The chord's slope is closing in on {show(slope, '.2f')}. That is the derivative: here "
        f"the curve is {way}."
    )


def draw_curve(s: Settings) -> Scene:
    curve, x, sign = CURVES[s.curve], np.array(float(s.x)), 1 if s.side == "right" else -1
    turned = not 0 <= s.x + sign <= 4
    sign *= -1 if turned else 1
    runs, slope = sign * RUNS, float(curve.derivative(x))
    chords = chord_slope(curve.height, x, runs)
    return Scene(
        caption=[_caption(chord, slope, run) for chord, run in zip(chords, runs, strict=True)],
        panels=[
            _curve_panel(s.curve, x, runs, chords),
            _close_panel(curve, x, runs, chords),
            _slopes_panel(s.curve, x, chords),
        ],
        grid=Grid(("curve close", "curve slopes"), (2, 1.1), (1, 1.2)),
        bar=Bar("Run", RUNS, marks={"Tiny": len(RUNS) - 1}),
        numbers={
            "rise": Quantity(
                chords * runs,
                ".4g",
                "Rise",
                help="How far the curve goes up from your point to the orange one.",
            ),
            "run": Quantity(
                runs, "g", "Run", help="How far the orange point lies to the right of yours."
            ),
            "chord": Quantity(
                chords,
                ".2f",
                "Rise / run",
                colour=ORANGE,
                help="The slope of the straight line through both points.",
            ),
            "slope": Quantity(
                slope,
                ".2f",
                "Derivative",
                colour=GREEN,
                help="The slope at your point: what rise / run closes in on as the run shrinks.",
            ),
            "x": Quantity(s.x, ".2f"),
            "y": Quantity(float(curve.height(x)), ".2f"),
            "formula": Quantity(WORDS[s.curve][4]),
        },
        notes=["Near the end of the curve, the chord goes the other way."] * turned,
        snippet=Snippet(
            ("from chalkplot.core.maths.slopes import CURVES, chord_slope",),
            f"chord_slope(CURVES[{s.curve!r}].height, {s.x}, {'-' * (sign < 0)}run)",
            shows="chord",
            bar="run",
        ),
    )


CURVE = View(
    key="curve",
    title="A slope",
    hint="Drag the knob along the curve. Then shrink the run.",
    controls=(
        Choice(
            "curve",
            "Curve",
            "ball",
            "The curve whose slope is measured.",
            {key: words[0] for key, words in WORDS.items()},
        ),
        Number("x", "Your point", 0.5, "Where the slope is measured.", 0.0, 4.0, 0.02),
        Choice(
            "side",
            "The chord goes",
            "right",
            "Which side the second point is on.",
            {"left": "Left", "right": "Right"},
            buttons=True,
        ),
    ),
    draw=draw_curve,
    experiments=[
        Experiment(
            title="Almost nothing over almost nothing",
            question="The run shrinks towards 0, and so does the rise. What does rise / run do?",
            answers=("It shrinks to 0", "It settles on one number", "It grows without end"),
            right=1,
            before=Setup(at=1),
            after=Setup(at="Tiny"),
            holds=lambda a, b: abs(b.chord - b.slope) < 0.01 and b.slope > 1,
            because=(
                "It goes from {a.chord} to {b.chord}. Close up, the curve looks straight, and a "
                "straight line has one slope. The ball is rising at {b.slope} m per second."
            ),
        ),
        Experiment(
            title="At the top",
            question="We move to the ball's highest point. What is the slope there?",
            answers=("At its largest", "Zero", "Negative"),
            right=1,
            before=Setup(at="Tiny"),
            after=Setup({"x": 2}, at="Tiny"),
            holds=lambda a, b: b.slope == 0 < a.slope and b.y > a.y,
            because=(
                "At a height of {b.y} m, the slope is {b.slope}. For an instant the ball neither "
                "rises nor falls. A slope measures change, not height."
            ),
        ),
        Experiment(
            title="A corner",
            question=(
                "At this corner, a tiny chord to the right has a slope of 1. What about one to "
                "the left?"
            ),
            answers=("1 as well", "0", "−1"),
            right=2,
            before=Setup({"curve": "corner", "x": 2}, at="Tiny"),
            after=Setup({"curve": "corner", "x": 2, "side": "left"}, at="Tiny"),
            holds=lambda a, b: np.allclose([a.chord, b.chord], [1, -1]) and np.isnan(b.slope),
            because=(
                "They are {a.chord} and {b.chord}. A corner never looks straight, however close "
                "you go, so it has no derivative."
            ),
        ),
    ],
    maths=[
        Equation(
            r"\frac{\text{rise}}{\text{run}} = \frac{f(x + h) - f(x)}{h}",
            "$f(x)$ is the curve's height at $x$, and $h$ is the run. A chord is a straight line "
            "through two points of the curve. Its **slope** is its rise over its run.",
            "With f(x) = {formula} and x = {x}: {rise} / {run} = {chord}",
        ),
        Equation(
            r"f'(x) = \lim_{h \to 0} \frac{f(x + h) - f(x)}{h}",
            "“lim” means the number that this closes in on as $h$ shrinks, from either side. It is "
            "the **derivative** $f'(x)$. The line with that slope through the point is the "
            "tangent.",
            "f′({x}) = {slope}",
        ),
    ],
    code=[chord_slope],
)
