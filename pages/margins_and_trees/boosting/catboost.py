"""CatBoost's ordered target statistics and ordered gradients, beside the leaky ones."""

from collections.abc import Iterator

import numpy as np

from chalkplot.core.boosting.gradient import LOSSES, boost
from chalkplot.core.boosting.ordered import (
    category_tables,
    leaky_statistic,
    ordered_boosting,
    ordered_statistic,
    target_statistic,
)
from chalkplot.core.data import make_shape
from chalkplot.core.data.dataset import count
from chalkplot.core.evaluation.roc import auc
from chalkplot.ui.controls import Choice, Control, Number
from chalkplot.ui.figures.axes import axis, chart, steps_axis
from chalkplot.ui.figures.bars import name_axis
from chalkplot.ui.figures.marks import area, boxes, dots, each_point, guide, line, xy
from chalkplot.ui.figures.palette import (
    BLUE,
    GREEN,
    GREY,
    INK,
    MISTAKE,
    ORANGE,
    TRAINING,
)
from chalkplot.ui.figures.trend import Series, trend
from chalkplot.ui.lesson import Equation, Experiment, Setup, View
from chalkplot.ui.numbers import Quantity
from chalkplot.ui.picker import seed_control
from chalkplot.ui.scene import Bar, Grid, Growing, Moving, Panel, Scene
from chalkplot.ui.settings import Settings
from chalkplot.ui.snippet import Snippet

from .catboost_figures import statistics_panel

TABLE_ROWS, ORDERED_ROWS = 20, 30


def _draw_statistics(s: Settings) -> Scene:
    categories, y = category_tables(
        200, TABLE_ROWS, s.levels, s.signal / 100, np.random.default_rng(s.seed)
    )
    encoded = {"leaky": leaky_statistic(categories, y), "ordered": ordered_statistic(categories, y)}
    rows, own = (
        np.arange(1, TABLE_ROWS + 1),
        (categories[0] == categories[0][:, None]) * np.tri(TABLE_ROWS, k=-1),
    )
    scores = {
        way: np.array([auc(y[:, :k].ravel(), values[:, :k].ravel()) for k in rows])
        for way, values in encoded.items()
    }
    wobble = np.random.default_rng(0).uniform(-0.13, 0.13, TABLE_ROWS) + 0.36 * (y[0] - 0.5)
    marks = [
        dots(
            Growing(xy(values[0], wobble - j)[y[0] == k], (y[0] == k).cumsum()),
            colour,
            9,
            symbol,
            "" if j else f"label {k}",
            0.85,
        )
        for j, values in enumerate(encoded.values())
        for k, (colour, symbol) in enumerate(((BLUE, "circle"), (ORANGE, "diamond")))
    ]
    layout = chart(
        axis("The number that stands for the category", 0, 1),
        axis("", -1.5, 0.5, ticks={0: "leaky", -1: "ordered"}),
    )
    series = [
        Series(scores["leaky"], MISTAKE, "leaky"),
        Series(scores["ordered"], GREEN, "ordered"),
    ]
    return Scene(
        caption=[
            f"For row {k}, the leaky number includes its own label. The ordered one uses "
            f"{count(int(n), 'earlier row')}, and the prior."
            for k, n in zip(rows, own.sum(axis=1), strict=True)
        ],
        panels=[
            statistics_panel(categories[0], y[0], encoded["leaky"][0], encoded["ordered"][0]),
            Panel(
                "values",
                "Does it give the label away?",
                "Each row's number, by its label.",
                layout,
                marks,
            ),
            trend(
                "auc",
                "Over 200 such tables",
                rows,
                steps_axis("Rows", TABLE_ROWS, 1),
                axis("AUC", 0.4, 1.02),
                series,
                [guide(xy(rows, 0.5), "chance")],
            ),
        ],
        grid=Grid(("rows values", "rows auc"), (1, 1), (1, 1)),
        bar=Bar("Rows", rows, start=TABLE_ROWS - 1),
        numbers={
            "leaky": Quantity(
                scores["leaky"],
                ".2f",
                "AUC of leaky",
                colour=MISTAKE,
                help="How well the leaky number gives the label away. 0.5 is not at all.",
            ),
            "ordered": Quantity(
                scores["ordered"],
                ".2f",
                "AUC of ordered",
                colour=GREEN,
                help="How well the ordered number tells the label. 0.5 is not at all.",
            ),
            "sum": Quantity(own @ y[0], ".0f"),
            "count": Quantity(own.sum(axis=1), ".0f"),
            "value": Quantity(encoded["ordered"][0], ".2f"),
        },
        notes=["The labels are coin tosses, so an honest number has an AUC of 0.5."]
        if s.signal == 0
        else [],
        snippet=Snippet(
            (
                f"""
                import numpy as np
                from chalkplot.core.boosting.ordered import category_tables, ordered_statistic
                rng, signal = np.random.default_rng({s.seed}), {s.signal / 100}
                categories, y = category_tables(200, {TABLE_ROWS}, {s.levels}, signal, rng)
                """,
            ),
            "ordered_statistic(categories[0], y[0])[row - 1]",
            shows="value",
            bar="row",
        ),
    )


def _draw_gradients(s: Settings) -> Scene:
    (x, y), (x_new, y_new) = (
        own.T for own in np.split(make_shape("wave", 430, 0.4, s.seed).to_numpy(), [ORDERED_ROWS])
    )
    xs, rows = np.linspace(-1, 1, 200), np.arange(1, ORDERED_ROWS + 1)
    ordered, curves = ordered_boosting(x[:, None], y, xs[:, None], s.rounds, 0.3, 3)
    model = boost(x[:, None], y, LOSSES["squared"], s.rounds, 0.3, 3)
    plain, fresh = y - model.staged(x[:, None])[-1], y_new - model.staged(x_new[:, None])[-1]
    points, sizes = xy(x, y), [np.abs(own).cumsum() / rows for own in (plain, ordered)]

    traces = [
        dots(points, "silver", 7, "circle-open", "later rows"),
        line(xy(xs, model.staged(xs[:, None])[-1]), MISTAKE, 1.3, name="plain", opacity=0.5),
        line(Moving([xy(xs, own) for own in curves[:-1]]), GREEN, 1.8, name="from earlier rows"),
        dots(Growing(points, rows - 1), TRAINING, 8),
        line(Moving([xy(at, [-9, 9]) for at in x]), GREY, 16, opacity=0.15),
        dots(each_point(xy(x, y - plain)), MISTAKE, 11, "square"),
        dots(each_point(xy(x, y - ordered)), GREEN, 11, "square"),
        dots(each_point(points), INK, 15, "star", "this row"),
    ]
    misses = [
        area(Moving([boxes(0, abs(miss), -k - 0.3, -k + 0.3) for miss in own]), colour, 0.8)
        for k, (own, colour) in enumerate(((plain, MISTAKE), (ordered, GREEN)))
    ]
    widest = 1.05 * max(np.abs(plain).max(), np.abs(ordered).max())
    series = [Series(sizes[0], MISTAKE, "plain"), Series(sizes[1], GREEN, "ordered")]
    return Scene(
        caption=[
            f"The plain model has already fitted row {k}. The green one has never seen it, so it "
            "misses as it would on a new row."
            for k in rows
        ],
        panels=[
            Panel(
                "curves",
                "Two models",
                "One row's residual from the plain model, and from one fitted to earlier rows.",
                chart(axis("x", -1.03, 1.03), axis("y", -2.2, 2.2)),
                traces,
            ),
            Panel(
                "misses",
                "This row's two residuals",
                "The size of each residual.",
                chart(axis("Size", 0, widest), name_axis(["plain", "ordered"])),
                misses,
            ),
            trend(
                "sizes",
                "Mean residual",
                rows,
                steps_axis("Rows", ORDERED_ROWS, 1),
                axis("Size", 0, 1.3),
                series,
                [guide(xy(rows, np.abs(fresh).mean()), "new rows")],
            ),
        ],
        grid=Grid(("curves misses", "curves sizes"), (3, 2), (1, 2)),
        bar=Bar("Rows", rows, start=int((np.abs(ordered) - 2 * np.abs(plain))[14:].argmax()) + 14),
        numbers={
            "plain": Quantity(
                sizes[0],
                ".2f",
                "Plain residuals",
                colour=MISTAKE,
                help="The typical miss on rows that helped to fit the model.",
            ),
            "ordered": Quantity(
                sizes[1],
                ".2f",
                "Ordered residuals",
                colour=GREEN,
                help="The typical miss when each row is predicted from earlier ones.",
            ),
            "fresh": Quantity(
                np.abs(fresh).mean(),
                ".2f",
                "Plain, on new rows",
                help="The plain model's typical miss on rows that it has not seen.",
            ),
            "residual": Quantity(ordered, ".2f"),
        },
        notes=[
            "The first rows have few before them, so their residuals run high. When asked for "
            "ordered boosting, CatBoost chooses each split by the ordered residuals. It uses "
            "several orders, and keeps only about log n of the n models."
        ],
        snippet=Snippet(
            (
                f"""
                from chalkplot.core.boosting.ordered import ordered_boosting
                from chalkplot.core.data import make_shape
                rows = make_shape("wave", 430, 0.4, {s.seed}).to_numpy()
                X, y = rows[:row, :1], rows[:row, 1]  # later rows play no part
                residuals, _ = ordered_boosting(X, y, X, trees={s.rounds}, rate=0.3, depth=3)
                """,
            ),
            "residuals[-1]",
            shows="residual",
            bar="row",
        ),
    )


def _catboost_controls(s: Settings) -> Iterator[Control]:
    parts = {"statistics": "Ordered target statistics", "gradients": "Ordered gradients"}
    yield Choice("remedy", "Remedy", "statistics", "CatBoost stops two leaks.", parts, listed=True)
    if s.remedy == "statistics":
        yield Number("levels", "Categories", 8, "How many different values the column has.", 2, 26)
        yield Number(
            "signal", "True signal, %", 0, "How much the category really says.", 0, 100, 10
        )
    else:
        yield Number("rounds", "Trees", 10, "How long both models are boosted.", 1, 20)
    yield seed_control(2)


CATBOOST = View(
    key="catboost",
    title="CatBoost",
    hint="CatBoost can let each row learn only from the rows before it. Step through them.",
    controls=(_catboost_controls,),
    draw=lambda s: _draw_statistics(s) if s.remedy == "statistics" else _draw_gradients(s),
    experiments=[
        Experiment(
            title="Signal from nothing",
            question=(
                "The labels are coin tosses. Each category is replaced by its mean label. We go "
                "from 2 categories to 26. How well does that number tell the labels apart?"
            ),
            answers=("No better than chance", "Almost perfectly"),
            right=1,
            before=Setup({"levels": 2}),
            after=Setup({"levels": 26}),
            holds=lambda a, b: b.leaky > 0.9 > a.leaky and abs(b.ordered - 0.5) < 0.03,
            because=(
                "Its AUC goes from {a.leaky} to {b.leaky}. With few rows in a category, the mean "
                "is mostly the row's own label. The ordered number stays at {b.ordered}."
            ),
        ),
        Experiment(
            title="Flattering residuals",
            question=(
                "We boost for 20 trees in place of 3. Which residuals still look like the errors "
                "on new rows?"
            ),
            answers=("The plain ones", "The ordered ones", "Both"),
            right=1,
            before=Setup({"remedy": "gradients", "rounds": 3}, at=30),
            after=Setup({"remedy": "gradients", "rounds": 20}, at=30),
            holds=lambda a, b: b.plain < b.fresh / 4 and 0.5 < b.ordered / b.fresh < 2,
            because=(
                "Plain residuals shrink from {a.plain} to {b.plain}, though new rows are missed "
                "by {b.fresh}. The ordered ones stay at {b.ordered}, since no row helps to "
                "predict itself."
            ),
        ),
    ],
    maths=[
        Equation(
            r"\hat x_k = \frac{\sum_{j < k} [x_j = x_k]\, y_j + a\,p}{\sum_{j < k} [x_j = x_k] + "
            r"a}",
            "**Target encoding** replaces row $k$'s category $x_k$ by the mean label $y$ of that "
            "category. **CatBoost** counts only earlier rows $j$. The prior $p$ is 0.5 here, and "
            "counts as $a = 1$ row.",
            "For row {bar}: ({sum} + 0.5) / ({count} + 1) = {value}",
            {"remedy": "statistics"},
        ),
        Equation(
            r"r_k = y_k - M_{k-1}(x_k)",
            "In **ordered boosting**, model $M_{k-1}$ is boosted on the first $k - 1$ rows alone. "
            "Row $k$'s residual $r_k$ comes from it, and so owes nothing to its own label $y_k$ "
            "having been fitted.",
            "Row {bar} has the residual {residual}",
            {"remedy": "gradients"},
        ),
    ],
    code=[target_statistic, ordered_statistic, ordered_boosting],
)
