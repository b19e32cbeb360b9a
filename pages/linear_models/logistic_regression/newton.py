"""Newton's method, step by step on the loss."""

import numpy as np

from chalkplot.core import InputError
from chalkplot.core.data import standardise
from chalkplot.core.maths.geometry import Box
from chalkplot.core.maths.optimizers import Tuning, descend, gradient_descent
from chalkplot.core.models.least_squares import with_ones
from chalkplot.core.models.logistic import LogLoss, is_separated, newton, newton_step, probability
from chalkplot.ui.controls import Number, Scale, log_stops
from chalkplot.ui.figures.axes import axis, chart, log_axis, steps_axis
from chalkplot.ui.figures.classes import class_dots
from chalkplot.ui.figures.landscape import Trail, contour_panel
from chalkplot.ui.figures.marks import line, xy
from chalkplot.ui.figures.palette import GREEN, PURPLE
from chalkplot.ui.figures.trend import Series, trend
from chalkplot.ui.lesson import Equation, Experiment, Setup, View
from chalkplot.ui.numbers import Quantity
from chalkplot.ui.picker import Picker
from chalkplot.ui.scene import Bar, DragSpot, Grid, Moving, Panel, Scene
from chalkplot.ui.settings import Settings
from chalkplot.ui.snippet import Snippet

from .common import PENALISED, PENALTY, SEPARATED, STEPS, padded

NEWTON_DATA = Picker("overlap", ("overlap", "apart"), "two classes", "one", 200, n=60, seed=33)


def draw_newton(s: Settings) -> Scene:
    recipe = NEWTON_DATA.recipe(s, scale=False)
    if s.data not in NEWTON_DATA.shapes:
        recipe = recipe.then(standardise)
    data = recipe.run()
    x, n, penalty = data.X[:, 0], len(data.y), [0, s.penalty if s.penalise else 0]
    if np.ptp(x) == 0:
        raise InputError(
            f"“{data.columns[0]}” is constant, so it has no slope. Choose another column."
        )
    A = with_ones(x + s.shift)
    loss, start = LogLoss(A, data.y, np.array(penalty)), np.array([s.b0, s.w0])
    whole = newton(loss, start)
    fast, slow = (
        padded(whole),
        descend(loss.gradient, start, gradient_descent, Tuning(s.rate / n), STEPS[-1]).points,
    )
    separated = not s.penalise and is_separated(A, data.y)
    gaps = [
        np.maximum((loss.value(path) - loss.value(whole[-1])) / n, 1e-10) for path in (fast, slow)
    ]
    box = Box(-6, 6, -4, 6).including(1.15 * fast[: 6 if separated else None])

    trails = [Trail(slow, PURPLE, "gradient descent", "square"), Trail(fast, GREEN, "Newton")]
    over = [line(Moving([loss.bowl(w) for w in fast]), GREEN, 1.5, "dash", "Newton's bowl")]
    land = contour_panel(
        loss.value,
        box,
        trails,
        STEPS,
        [DragSpot((s.b0, s.w0), "b0", "w0", click=True)],
        ("Intercept b", "Weight w"),
        over,
        equal=False,
    )
    xs = np.linspace(A[:, 1].min(), A[:, 1].max(), 60)
    curves = [
        *class_dots(data, xy(A[:, 1], data.y), 7, 0.6, named=False),
        *(
            line(Moving([xy(xs, probability(b + w * xs)) for b, w in t.points]), t.colour, 2.5)
            for t in trails
        ),
    ]
    fits = Panel(
        "fits",
        "Their fits",
        "The points, and the curve that each method has reached.",
        chart(axis(data.columns[0], xs[0], xs[-1]), axis("Probability", -0.08, 1.08, ".0%")),
        curves,
    )
    series = [Series(gaps[1], PURPLE, symbol="square"), Series(gaps[0], GREEN)]
    return Scene(
        caption=[
            SEPARATED
            if separated
            else "Newton's method has arrived. Gradient descent is "
            f"{'there too' if gaps[1][t] < 1e-6 else 'still on its way'}."
            if gaps[0][t] < 1e-6
            else "Newton's method fits a bowl to the loss where it stands, and steps to that "
            "bowl's centre."
            for t in STEPS
        ],
        panels=[
            land,
            fits,
            trend(
                "gap",
                "Loss above the least",
                STEPS,
                steps_axis("Step", STEPS[-1]),
                log_axis("", 5e-11, 30),
                series,
            ),
        ],
        grid=Grid(("land fits", "land gap"), (3, 2), (1, 1)),
        bar=Bar("Step", STEPS, start=2),
        numbers={
            "newton": Quantity(
                loss.value(fast) / n,
                ".4f",
                "Newton's loss",
                colour=GREEN,
                help="The cross-entropy that Newton's method has reached.",
            ),
            "descent": Quantity(
                loss.value(slow) / n,
                ".4f",
                "Gradient descent's",
                "diverged",
                PURPLE,
                help="The cross-entropy that gradient descent has reached.",
            ),
            "needed": Quantity(
                np.nan if separated else (gaps[0] >= 1e-6).sum(),
                ".0f",
                "Steps Newton needs",
                "no end",
                help="How many steps it takes to settle.",
            ),
            "b": Quantity(fast[:, 0], ".3f"),
            "w": Quantity(fast[:, 1], ".3f"),
            "flattest": Quantity([loss.least_curvature(w) for w in fast], ".3g"),
        },
        notes=[
            *data.notes,
            "Newton halves a step that would raise the loss. Gradient descent steps on the mean "
            "loss.",
        ],
        snippet=Snippet(
            (
                recipe.code,
                f"""
                import numpy as np
                from chalkplot.core.models.least_squares import with_ones
                from chalkplot.core.models.logistic import LogLoss, newton
                A = with_ones(data.X[:, 0] + {s.shift})
                loss = LogLoss(A, data.y, penalty=np.array({penalty}))
                path = newton(loss, np.array({start.tolist()}), most_steps=step)
                """,
            ),
            "loss.value(path[-1]) / len(data.y)",
            shows="newton",
            bar="step",
        ),
    )


NEWTON = View(
    key="newton",
    title="Newton's method",
    hint=(
        "Two methods look for the best weights. Step through, or click the map to start elsewhere."
    ),
    controls=(
        NEWTON_DATA.controls,
        Scale(
            "rate",
            "Gradient descent's rate",
            1.0,
            "How far one of its steps goes.",
            log_stops(0.1, 10, "1 2 5"),
        ),
        Number(
            "shift",
            "Shift the column",
            1.0,
            "Add this to every value. It tilts the valley.",
            -3.0,
            3.0,
            0.25,
        ),
        *PENALTY,
        Number("b0", "Start: intercept", 1.5, "Where both begin.", -6.0, 6.0, 0.05, more=True),
        Number("w0", "Start: weight", -0.5, "Where both begin.", -4.0, 6.0, 0.05, more=True),
    ),
    draw=draw_newton,
    experiments=[
        Experiment(
            title="Another start",
            question="Newton's method starts from the far side of the map. Where does it end?",
            answers=("At the same place", "In another hollow", "It never ends"),
            right=0,
            before=Setup(at=20),
            after=Setup({"b0": -4, "w0": 5}, at=20),
            holds=lambda a, b: np.allclose([a.b, a.w], [b.b, b.w]),
            because=(
                "Both times the weight ends at {b.w}, with a loss of {b.newton}. The loss is "
                "convex: it has no second hollow to get stuck in."
            ),
        ),
        Experiment(
            title="A narrow valley",
            question=(
                "Shifting the column makes the valley long and thin. Which method does that slow "
                "down?"
            ),
            answers=("Newton's method", "Gradient descent", "Both alike"),
            right=1,
            before=Setup({"shift": 0, "b0": 0, "w0": 0}, at=20),
            after=Setup({"shift": 3, "b0": 0, "w0": 0}, at=20),
            holds=lambda a, b: (
                a.needed == b.needed < 8 and b.descent - b.newton > 5 * (a.descent - a.newton)
            ),
            because=(
                "Newton's method needs {b.needed} steps either way, since it measures the "
                "valley's shape. After 20 steps, gradient descent is at {b.descent}, in place of "
                "{a.descent}."
            ),
        ),
    ],
    maths=[
        Equation(
            r"g = X^\top (p - y) \qquad H = X^\top W X \qquad \beta \leftarrow \beta - H^{-1} g",
            "$\\beta$ holds the intercept and the weight, $X$ the rows, $y$ the labels and $p$ "
            "the probabilities. $g$ is the slope of the loss and $H$ is its curvature. $W$ has "
            "$p(1-p)$ on its diagonal. That update is **Newton's method**.",
            "After {bar} steps, b = {b} and w = {w}",
        ),
        Equation(
            r"v^\top H v = \sum_i p_i (1 - p_i)\,(x_i \cdot v)^2 \ge 0",
            "$x_i$ is row $i$, and $p_i$ is its probability. In any direction $v$, the loss curves "
            "upwards or is flat. So it is **convex**, and "
            "any bottom is the lowest one. If a line separates the classes, there is no bottom.",
            "Here the least curvature is {flattest}",
        ),
        PENALISED,
    ],
    code=[newton, newton_step, LogLoss],
)
