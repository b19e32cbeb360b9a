"""Bias and variance: many refits, one fit by hand, and learning curves."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from core.arrays import Floats
from core.data import Dataset
from core.data.plane import edit_points
from core.data.shapes import TRUE_CURVES
from core.evaluation.bias_variance import (
    GRID,
    decompose,
    learning_curve,
    noisy_sample,
    squared_error,
)
from core.maths.geometry import join
from core.models import curves
from ui.controls import Choice, Control, Number, Scale, log_stops
from ui.figures.axes import axis, axis_around, chart, log_axis
from ui.figures.classes import POINTS
from ui.figures.marks import area, between, dots, guide, line, xy
from ui.figures.palette import BLUE, GREEN, GREY, HELD_OUT, INK, ORANGE, TRAINING
from ui.figures.trend import Series, trend
from ui.lesson import Equation, Experiment, Lesson, Setup, View
from ui.numbers import Quantity
from ui.picker import Picker, seed_control
from ui.scene import Bar, DragPoints, Grid, Growing, Moving, Panel, Scene, Spec, nearest
from ui.settings import Settings
from ui.snippet import Snippet


class Model(NamedTuple):
    title: str
    fit: curves.CurveFitter
    knob: str
    levels: Floats  # from the stiffest to the most flexible
    usual: float

    def axis(self) -> Spec:
        title, (first, last) = f"{self.knob} (more flexible →)", self.levels[[0, -1]]
        return log_axis(title, first, last) if first > last else axis(title, first, last)

    def bar(self) -> Bar:
        return Bar(self.knob, self.levels, start=nearest(self.levels, self.usual))

    def limit(self, n: int) -> str:
        """A note, if the bar asks for more than n points can give."""
        if self.fit is curves.polynomial and n <= self.levels.max():
            return f"Only {n} points cannot settle a degree above {n - 1}, so it stops there."
        if self.fit is curves.nearest_neighbours and n < self.levels.max():
            return f"There are at most {n} neighbours to average."
        return ""


MODELS = {
    "polynomial": Model("Polynomial", curves.polynomial, "Degree", np.arange(13), 3),
    "knn": Model(
        "Nearest neighbours",
        curves.nearest_neighbours,
        "Neighbours",
        np.array([30, 25, 20, 16, 13, 10, 8, 6, 5, 4, 3, 2, 1]),
        8,
    ),
    "tree": Model("Tree", curves.tree, "Depth", np.arange(9), 2),
    "ridge": Model(
        "Ridge", curves.ridge, "Penalty", np.array(log_stops(0.001, 100, "1 2 5"))[::-1], 2
    ),
}
MODEL = Choice(
    "model",
    "Model",
    "polynomial",
    "The kind of curve that is fitted.",
    {key: m.title for key, m in MODELS.items()},
    resets=("level",),
)
WORLD = (
    MODEL,
    Choice(
        "truth",
        "True curve",
        "wave",
        "What the points are drawn around.",
        {key: key.title() for key in TRUE_CURVES},
        buttons=True,
    ),
    Scale(
        "size",
        "Training points",
        25,
        "How many points each fit sees.",
        (10, 15, 20, 25, 40, 60, 100, 200),
    ),
    Number("noise", "Noise", 0.35, "The standard deviation of the noise in y.", 0.0, 1.0, 0.05),
    seed_control(),
)
DATA = Picker("wave", tuple(TRUE_CURVES), "number", "one", most_rows=1000, n=300, noise=0.35)
BIAS, VARIANCE = ORANGE, BLUE
DRAWN_REFITS = 20


def _curve_axes(noise: float) -> Spec:
    reach = 1.5 + 1.5 * noise
    return chart(axis("x", -1, 1), axis("y", -reach, reach))


def _imports(model: Model, *names: str) -> str:
    return f"""
        import numpy as np
        from core.evaluation.bias_variance import {", ".join(names)}
        from core.models.curves import {model.fit.__name__}
        """


def _verdict(errors: Floats, t: int, stiff: str, loose: str) -> str:
    """Words for frame t, by where it stands to the lowest of the errors."""
    if errors[t] <= 1.1 * errors.min() + 1e-9:
        return "About right: no setting on the bar does much better."
    return stiff if t < errors.argmin() else loose


def draw_refits(s: Settings) -> Scene:
    model, truth = MODELS[s.model], TRUE_CURVES[s.truth]
    parts = decompose(
        model.fit, model.levels, truth, s.size, s.noise, np.random.default_rng(s.seed)
    )
    levels, frames = model.levels, range(len(model.levels))
    refits = Moving(
        [join([xy(GRID, curve) for curve in parts.curves[:DRAWN_REFITS, t]]) for t in frames]
    )
    traces = [
        line(refits, VARIANCE, 1, name="one fit", opacity=0.4),
        area(
            Moving([between(GRID, truth(GRID), mean) for mean in parts.mean_curve]),
            BIAS,
            0.45,
            "bias",
        ),
        line(xy(GRID, truth(GRID)), GREEN, 2.5, "dash", "truth"),
        line(Moving([xy(GRID, mean) for mean in parts.mean_curve]), INK, 2.5, name="mean fit"),
    ]
    alt = "Many fitted curves, their mean, and the true curve."
    floor, middle = parts.noise, parts.noise + parts.bias_squared
    stack = [
        area(between(levels, 0, floor), GREY, 0.3, "noise"),
        area(between(levels, floor, middle), BIAS, 0.5, "bias²"),
        area(between(levels, middle, parts.total), VARIANCE, 0.45, "variance"),
    ]
    up = axis("Squared error", 0, 1.2 * max(parts.total[0], 2 * parts.total.min(), 0.01))
    measured = [Series(parts.test_error, HELD_OUT, "test error", "dot")]
    code = f"""
        from core.data.shapes import TRUE_CURVES
        truth, rng = TRUE_CURVES[{s.truth!r}], np.random.default_rng({s.seed})
        levels = np.array([level])
        parts = decompose({model.fit.__name__}, levels, truth, {s.size}, {s.noise}, rng)
        """
    stiff = "Too stiff: the fits agree with each other, but they all miss the truth. That is bias."
    loose = "Too flexible: each fit chases its own noise, so the fits scatter. That is variance."
    return Scene(
        [_verdict(parts.total, t, stiff, loose) for t in frames],
        [
            Panel("fits", "Fits to new samples", alt, _curve_axes(s.noise), traces),
            trend("errors", "Error", levels, model.axis(), up, measured, stack),
        ],
        Grid(("fits errors",), (4, 3)),
        model.bar(),
        {
            "bias": Quantity(parts.bias_squared, ".3f", "Bias²", colour=BIAS),
            "variance": Quantity(parts.variance, ".3f", "+ Variance", colour=VARIANCE),
            "noise": Quantity(parts.noise, ".3f", "+ Noise"),
            "total": Quantity(parts.total, ".3f", "= Their sum"),
            "test": Quantity(parts.test_error, ".3f", "Measured test error", colour=HELD_OUT),
            "refits": Quantity(len(parts.curves), ".0f"),
        },
        [
            f"{DRAWN_REFITS} of {len(parts.curves)} fits are drawn. "
            f"Each has its own {s.size} points, "
            "spread evenly along x. The test error is measured apart, on new points with new "
            "noise.",
            model.limit(s.size),
        ],
        snippet=Snippet(
            (_imports(model, "decompose"), code), "parts.variance[0]", "variance", bar="level"
        ),
    )


def draw_one_fit(s: Settings) -> Scene:
    model, truth, rng = MODELS[s.model], TRUE_CURVES[s.truth], np.random.default_rng(s.seed)
    x_new, y_new = noisy_sample(truth, 200, s.noise, rng)
    drawn = xy(*noisy_sample(truth, s.size, s.noise, rng))
    points, _, ids = edit_points(drawn, np.zeros(s.size, int), s.dots)
    handle = DragPoints("dots", (("", {"color": TRAINING, "symbol": "circle"}),))
    marks = [
        line(xy(GRID, truth(GRID)), GREEN, 2, "dash", "truth"),
        dots(xy(x_new, y_new), HELD_OUT, 4, "diamond", "validation", 0.4),
        dots(points, TRAINING, 10, name="training", ids=ids),
    ]
    alt = "Training points that can be dragged, and the curve that is fitted to them."
    if len(points) == 0:
        panel = Panel("fit", "No fit", alt, _curve_axes(s.noise), marks, [handle])
        return Scene("There are no training points left. Add one.", [panel])
    (x, y), levels, fine = points.T, model.levels, np.linspace(-1, 1, 301)
    training = squared_error(model.fit(x, y, x, levels), y)
    validation = squared_error(model.fit(x, y, x_new, levels), y_new)
    marks.insert(
        2,
        line(
            Moving([xy(fine, curve) for curve in model.fit(x, y, fine, levels)]),
            INK,
            2.5,
            name="fit",
        ),
    )
    errors = [
        Series(training, TRAINING, "training", "dot"),
        Series(validation, HELD_OUT, "validation"),
    ]
    up = axis("Squared error", 0, 1.2 * max(training[0], validation[0], 2 * validation.min(), 0.01))
    code = f"""
        from core.data.plane import edit_points
        from core.data.shapes import TRUE_CURVES
        truth, rng = TRUE_CURVES[{s.truth!r}], np.random.default_rng({s.seed})
        x_new, y_new = noisy_sample(truth, 200, {s.noise}, rng)
        points = np.column_stack(noisy_sample(truth, {s.size}, {s.noise}, rng))
        x, y = edit_points(points, np.zeros({s.size}, int), {s.dots})[0].T
        predicted = {model.fit.__name__}(x, y, x_new, np.array([level]))[0]
        """
    stiff = "Underfitting: the curve is too stiff to follow the pattern."
    loose = "Overfitting: the curve follows the training noise, and does worse on new points."
    return Scene(
        [_verdict(validation, t, stiff, loose) for t in range(len(levels))],
        [
            Panel("fit", "One fit", alt, _curve_axes(s.noise), marks, [handle]),
            trend(
                "errors",
                "Error",
                levels,
                model.axis(),
                up,
                errors,
                [guide(xy(levels, s.noise**2), "noise")],
            ),
        ],
        Grid(("fit errors",), (3, 2)),
        replace(model.bar(), start=len(levels) - 2),
        {
            "training": Quantity(training, ".3f", "Training error", colour=TRAINING),
            "validation": Quantity(validation, ".3f", "Validation error", colour=HELD_OUT),
            "noise": Quantity(s.noise**2, ".3f", "Noise"),
            "n": Quantity(len(x), ".0f"),
        },
        ["The fit never sees the validation points.", model.limit(len(x))],
        snippet=Snippet(
            (_imports(model, "noisy_sample", "squared_error"), code),
            "squared_error(predicted, y_new)",
            "validation",
            bar="level",
        ),
    )


def _level_control(s: Settings) -> Iterator[Control]:
    model, about = MODELS[s.model], "How flexible the model is."
    if model.levels[0] == 0:
        yield Number("level", model.knob, int(model.usual) + 2, about, 0, int(model.levels[-1]))
    else:
        default = model.levels[nearest(model.levels, model.usual)].item()
        yield Scale("level", model.knob, default, about, tuple(model.levels[::-1].tolist()))


def draw_learning(s: Settings) -> Scene:
    model, recipe = MODELS[s.model], DATA.recipe(s, scale=False)
    data: Dataset = recipe.run()
    x, y = data.X[:, 0], data.y.astype(float)
    run = learning_curve(model.fit, s.level, x, y, np.random.default_rng(0))
    sizes, rows = run.sizes, xy(x, y)[run.order]
    others = Moving(
        [join([xy(run.at, curve) for curve in run.curves[1:, t]]) for t in range(len(sizes))]
    )
    traces = [
        line(others, VARIANCE, 1, name="other splits", opacity=0.3),
        dots(rows[sizes[-1] :], HELD_OUT, 4, "diamond", "validation", 0.4),
        dots(Growing(rows, sizes), TRAINING, 7, name="training"),
        line(Moving([xy(run.at, curve) for curve in run.curves[0]]), INK, 2.5, name="fit"),
    ]
    layout = chart(axis_around(data.columns[0], x, 0.02), axis_around(data.target, y, 0.12))
    errors = [
        Series(run.training_error, TRAINING, "training", "dot"),
        Series(run.validation_error, HELD_OUT, "validation"),
    ]
    top = max(min(1.1 * run.validation_error.max(), 4 * run.validation_error[-1]), 1e-3 * y.var())
    floor = [guide(xy(sizes, s.noise**2), "noise")] if "noise" in s.values else []
    across = log_axis("Training rows", sizes[0], sizes[-1])
    code = f"""
        rng = np.random.default_rng(0)
        run = learning_curve({model.fit.__name__}, {s.level}, data.X[:, 0], data.y, rng)
        errors = dict(zip(run.sizes, run.validation_error))
        """
    return Scene(
        [
            "The model does much better on its own rows than on new ones. More rows should help."
            if validation > 1.25 * training + 1e-9 * y.var()
            else "The two errors are close. What is left is mostly bias and noise."
            for training, validation in zip(run.training_error, run.validation_error, strict=True)
        ],
        [
            Panel(
                "fit",
                "The fit",
                "The rows used so far, and the curve fitted to them.",
                layout,
                traces,
            ),
            trend(
                "errors",
                "Learning curves",
                sizes,
                across,
                axis("Squared error", 0, top),
                errors,
                floor,
            ),
        ],
        Grid(("fit errors",), (4, 3)),
        Bar("Training rows", sizes, start=len(sizes) // 5, marks={"All": len(sizes) - 1}),
        {
            "training": Quantity(run.training_error, ".3g", "Training error", colour=TRAINING),
            "validation": Quantity(
                run.validation_error, ".3g", "Validation error", colour=HELD_OUT
            ),
            "gap": Quantity(run.validation_error - run.training_error, ".2g", "The gap"),
            **({"noise": Quantity(s.noise**2, ".3g", "Noise")} if floor else {}),
        },
        [
            *data.notes,
            "A third of the rows are held out. "
            f"Errors are medians over {len(run.curves)} random splits.",
        ],
        snippet=Snippet(
            (recipe.code, _imports(model, "learning_curve"), code),
            "errors[rows]",
            "validation",
            bar="rows",
        ),
    )


REFITS = View(
    "refits",
    "Many fits",
    "Slide the bar to find the balance.",
    WORLD,
    draw_refits,
    [
        Experiment(
            "More flexible",
            "The degree goes from 1 to 10. What happens?",
            (
                "Bias and variance both fall",
                "Bias falls, variance rises",
                "Variance falls, bias rises",
            ),
            1,
            Setup(at=1),
            Setup(at=10),
            lambda a, b: b.bias < a.bias / 10 and b.variance > 3 * a.variance,
            "Bias² falls from {a.bias} to {b.bias}. Variance rises from {a.variance} to "
            "{b.variance}. The three terms sum to {b.total}, and the measured error is {b.test}.",
        ),
        Experiment(
            "More data",
            "Each cubic gets 200 points in place of 15. What shrinks?",
            ("Its bias", "Its variance", "Both"),
            1,
            Setup({"size": 15}, at=3),
            Setup({"size": 200}, at=3),
            lambda a, b: b.variance < a.variance / 5 and np.isclose(a.bias, b.bias, rtol=0.1),
            "Variance falls from {a.variance} to {b.variance}. Bias² was {a.bias} and is {b.bias}: "
            "no amount of data makes a cubic into this wave.",
        ),
        Experiment(
            "More data, again",
            "Now the model averages the 10 nearest neighbours. It gets 200 points in place of 25. "
            "What shrinks most?",
            ("Its bias", "Its variance", "The noise"),
            0,
            Setup({"model": "knn"}, at=10),
            Setup({"model": "knn", "size": 200}, at=10),
            lambda a, b: (
                b.bias < a.bias / 10 and b.variance > a.variance / 2 and a.noise == b.noise
            ),
            "The 10 neighbours are now close by, so bias² falls from {a.bias} to {b.bias}. It is "
            "still a mean of 10 noisy points: variance was {a.variance} and is {b.variance}.",
        ),
    ],
    [
        Equation(
            r"\mathbb{E}\bigl[(y - \hat f(x))^2\bigr] = \bigl(\bar f(x) - f(x)\bigr)^2"
            r" + \mathbb{E}\bigl[(\hat f(x) - \bar f(x))^2\bigr] + \sigma^2",
            "$f$ is the truth, $\\hat f$ is one fit, and $\\bar f$ is the mean fit. $\\mathbb{E}$ "
            "averages over training sets and over fresh noise in $y$. The terms are **bias** "
            "squared, **variance**, and the **irreducible error**: the noise's variance "
            "$\\sigma^2$. This holds at each $x$. The readouts average it along $x$.",
            "{bias} + {variance} + {noise} = {total}. "
            "Measured on {refits} fits, the test error is {test}",
        ),
    ],
    [decompose, *(model.fit for model in MODELS.values())],
)

ONE_FIT = View(
    "one",
    "One fit",
    "Drag one point, and see how far the curve follows it.",
    (*WORLD, replace(POINTS, name="dots")),
    draw_one_fit,
    [
        Experiment(
            "Hit every point",
            "With 10 points, the degree goes from 4 to 9. The training error falls. "
            "And the validation error?",
            ("It falls too", "It stays the same", "It rises"),
            2,
            Setup({"size": 10}, at=4),
            Setup({"size": 10}, at=9),
            lambda a, b: b.training < 1e-9 and b.validation > 2 * a.validation,
            "The training error is {b.training}: the curve hits every point, noise and all. The "
            "validation error goes from {a.validation} to {b.validation}. This is overfitting.",
        ),
    ],
    [
        Equation(
            r"\text{error} = \frac{1}{n} \sum_{i=1}^{n} \bigl(y_i - \hat f(x_i)\bigr)^2",
            "$\\hat f$ is the fit, and $(x_i, y_i)$ are $n$ points. In **underfitting**, the error "
            "is high on training and validation points alike. In **overfitting**, more flexibility "
            "lowers the first and raises the second.",
            "On the {n} training points it is {training}. "
            "On the validation points it is {validation}",
        ),
    ],
    [squared_error, *(model.fit for model in MODELS.values())],
)

LEARNING = View(
    "learning",
    "Learning curves",
    "Slide the bar to give the model more rows.",
    (DATA.controls, MODEL, _level_control),
    draw_learning,
    [
        Experiment(
            "Ever more rows",
            "We give a good model more and more rows. Where does its validation error go?",
            ("To zero", "To the noise", "Up"),
            1,
            Setup({"level": 7, "n": 1000}, at=15),
            Setup({"level": 7, "n": 1000}, at="All"),
            lambda a, b: (
                a.validation > 2 * b.validation and np.isclose(b.validation, b.noise, rtol=0.15)
            ),
            "It falls from {a.validation} to {b.validation}, and stops near the noise, {b.noise}. "
            "No model can predict the noise in a new point.",
        ),
    ],
    [
        Equation(
            r"\text{gap} = \text{validation error} - \text{training error}",
            "Both are mean squared errors. A wide gap is a sign of variance, which more rows will "
            "cure. If both are high with no gap, the cause is bias or noise.",
            "With {bar} rows, {validation} − {training} = {gap}",
        ),
    ],
    [learning_curve],
)

LESSON = Lesson(
    "A model's error has three parts. Bias is being wrong in the same way every time. Variance is "
    "changing with every new sample. Noise is what no model can predict. "
    "A more flexible model trades bias for variance.",
    [REFITS, ONE_FIT, LEARNING],
)
