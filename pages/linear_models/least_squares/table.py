"""The coefficient table, as its columns come in one by one."""

import numpy as np

from chalkplot.core import InputError
from chalkplot.core.data.categories import Encoded
from chalkplot.core.models.least_squares import (
    LeastSquares,
)
from chalkplot.core.stats.coefficients import coefficient_table
from chalkplot.ui.figures.coefficients import (
    coefficient_listing,
    coefficient_panels,
    column_counts,
    left_out_notes,
)
from chalkplot.ui.lesson import Equation, Experiment, Setup, View
from chalkplot.ui.numbers import Quantity
from chalkplot.ui.picker import Picker
from chalkplot.ui.scene import Bar, Grid, Scene
from chalkplot.ui.settings import Settings
from chalkplot.ui.snippet import Snippet
from chalkplot.ui.turns import progress

TABLE_DATA = Picker("cars", ("twins", "wide"), "number", "any", 200_000, n=30, seed=3)


def _table_caption(fit: LeastSquares, explained: float) -> str:
    if fit.df_residual_ == 0:
        return (
            "There are as many coefficients as rows. The fit is exact, and no error can be "
            "estimated."
        )
    if explained > 1 - 1e-12:
        return "These columns give the target exactly, so its errors and p-values mean nothing."
    return (
        "Each estimate is the change in the prediction for one more unit, with the other columns "
        "held still."
    )


def draw_table(s: Settings) -> Scene:
    recipe = TABLE_DATA.recipe(s, scale=False)
    data: Encoded = recipe.run()
    y = data.y.astype(float)
    if np.ptp(y) == 0:
        raise InputError(
            f"“{data.target}” is constant, so there is nothing to explain. Choose another."
        )
    counts, fits = column_counts(len(data.columns)), list[LeastSquares]()
    for k in counts:
        if data.X.size > 100_000:
            progress(len(fits) / len(counts))
        fits.append(LeastSquares().fit(data.X[:, :k], y))
    tables = [coefficient_table(fit) for fit in fits]
    explained = [fit.score(data.X[:, :k], y) for k, fit in zip(counts, fits, strict=True)]
    return Scene(
        caption=list(map(_table_caption, fits, explained)),
        panels=coefficient_panels(data.columns, data.X, tables, "Change"),
        grid=Grid(("table forest",), (2, 1)),
        bar=Bar("Columns", counts, start=len(counts) - 1),
        numbers={
            "n": Quantity(len(y), ",.0f", "Rows", help="How many rows of the table are used."),
            "r2": Quantity(
                explained,
                ".3f",
                "R²",
                help="The share of the target's variance that the model explains.",
            ),
            "sigma": Quantity(
                [fit.sigma_ for fit in fits],
                ".4g",
                "Typical error s",
                help="About how far off a prediction usually is.",
            ),
            "df": Quantity(
                [fit.df_residual_ for fit in fits],
                ",.0f",
                "Degrees of freedom",
                help="The rows, minus the numbers that were fitted.",
            ),
            "first": Quantity([t.estimate[1] for t in tables], ".3g"),
            "stderr": Quantity([t.stderr[1] for t in tables], ".3g"),
            "p": Quantity([t.p_value[1] for t in tables], ".2g"),
        },
        notes=[
            *data.notes,
            *left_out_notes(data.columns, fits[-1].aliased_, len(y)),
            "Intervals assume independent rows and errors of one spread. They do not show cause.",
        ],
        listing=coefficient_listing(data.columns, tables, odds=False),
        snippet=Snippet(
            (
                recipe.code,
                """
                from chalkplot.core.models import LeastSquares
                fit = LeastSquares().fit(data.X[:, :columns], data.y)
                """,
            ),
            "fit.sigma_",
            shows="sigma",
            bar="columns",
        ),
    )


TABLE = View(
    key="table",
    title="Coefficients",
    hint="Choose columns, and read off a result. The bar brings them in one at a time.",
    controls=(TABLE_DATA.controls,),
    draw=draw_table,
    experiments=[
        Experiment(
            title="It depends on the company",
            question=(
                "Alone, more cylinders clearly mean fewer miles to the gallon. Now weight, power "
                "and year join the model. What happens to that coefficient?"
            ),
            answers=("It stays the same", "It shrinks to a fraction", "It grows"),
            right=1,
            before=Setup(at=1),
            after=Setup(at=6),
            holds=lambda a, b: a.p < 0.001 and abs(b.first) < abs(a.first) / 4,
            because=(
                "It goes from {a.first} to {b.first}, and p is now {b.p}. Cylinders stood in for "
                "size. Among cars of one weight and power, they add little."
            ),
        ),
        Experiment(
            title="A twin arrives",
            question=(
                "x1 is in the model. Its near twin x2 joins it. What happens to x1's standard "
                "error?"
            ),
            answers=("It shrinks: there is more to go on", "It grows many times over"),
            right=1,
            before=Setup({"data": "twins"}, at=1),
            after=Setup({"data": "twins"}, at=2),
            holds=lambda a, b: b.stderr > 10 * a.stderr,
            because=(
                "It grows from {a.stderr} to {b.stderr}. The data say what the twins do together, "
                "and almost nothing about each alone."
            ),
        ),
    ],
    maths=[
        Equation(
            r"\mathrm{se}(\beta_j) = s \sqrt{\bigl[(X^\top X)^{-1}\bigr]_{jj}} \qquad s^2 = "
            r"\frac{\sum_i e_i^2}{n - p}",
            "The **standard error** says how much $\\beta_j$ would change with another sample. "
            "$e_i$ are the errors, $n$ is the number of rows, and $p$ is the number of "
            "coefficients with the intercept.",
            "s = {sigma}, with n − p = {df}",
        ),
        Equation(
            r"\beta_j \pm t^* \, \mathrm{se}(\beta_j) \qquad R^2 = 1 - \frac{\sum_i e_i^2}{\sum_i "
            r"(y_i - \bar y)^2}",
            "$t^*$ comes from the t distribution, and is about 2 unless the rows are few. The "
            "p-value is the chance of an estimate this far from 0 if the true one is 0. $R^2$ is "
            "the share of the variation around the mean $\\bar y$ that the fit explains.",
            "The first column has {first}, with a standard error of {stderr}",
        ),
    ],
    code=[LeastSquares, coefficient_table],
)
