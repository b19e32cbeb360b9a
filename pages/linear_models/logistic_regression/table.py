"""The table of coefficients, on any columns."""

from chalkplot.core.data.categories import Encoded
from chalkplot.core.models.logistic import LogisticRegression
from chalkplot.core.models.robust import cross_entropy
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

TABLE_DATA = Picker("default", (), "two classes", "any", 200_000)


def draw_table(s: Settings) -> Scene:
    recipe = TABLE_DATA.recipe(s, scale=False)
    data: Encoded = recipe.run()
    counts, fits = column_counts(len(data.columns)), list[LogisticRegression]()
    for k in counts:
        if data.X.size > 50_000:
            progress(len(fits) / len(counts))
        fits.append(LogisticRegression().fit(data.X[:, :k], data.y))
    tables = [coefficient_table(fit) for fit in fits]
    margins = [
        fit.decision_function(data.X[:, :k]) * (2 * data.y - 1)
        for k, fit in zip(counts, fits, strict=True)
    ]
    return Scene(
        caption=[
            "These columns separate some rows perfectly, so the estimates are not finite. Remove "
            "a column."
            if fit.separated_
            else f"Each estimate is the change in the log-odds of {data.classes[1]} for one more "
            "unit, with the rest held still."
            for fit in fits
        ],
        panels=coefficient_panels(data.columns, data.X, tables, "Log-odds"),
        grid=Grid(("table forest",), (2, 1)),
        bar=Bar("Columns", counts, start=len(counts) - 1),
        numbers={
            "n": Quantity(len(data.y), ",.0f", "Rows", help="How many rows of the table are used."),
            "positives": Quantity(
                data.y.sum(),
                ",.0f",
                f"Of them {data.classes[1]}",
                help="How many rows are in the class that is looked for.",
            ),
            "loss": Quantity(
                [cross_entropy(m).mean() for m in margins],
                ".4f",
                "Cross-entropy",
                help="The charge for giving the truth a low probability. 0 is perfect.",
            ),
            "steps": Quantity(
                [fit.n_iter_[0] for fit in fits],
                ".0f",
                "Newton steps",
                help="How many steps the fit took to settle.",
            ),
            "first": Quantity([t.estimate[1] for t in tables], ".3g"),
            "stderr": Quantity([t.stderr[1] for t in tables], ".3g"),
            "last": Quantity([t.estimate[-1] for t in tables], ".2f"),
        },
        notes=[
            *data.notes,
            *left_out_notes(data.columns, fits[-1].aliased_, len(data.y)),
            "Intervals assume independent rows, and many of each class. They do not show cause.",
        ],
        listing=coefficient_listing(data.columns, tables, odds=True),
        snippet=Snippet(
            (
                recipe.code,
                """
                from chalkplot.core.models import LogisticRegression
                fit = LogisticRegression().fit(data.X[:, :columns], data.y)
                """,
            ),
            "fit.coef_stderr_[0, 0]",
            shows="stderr",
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
            title="Are students a worse risk?",
            question=(
                "Alone, being a student raises the odds of default. Now the card's balance joins "
                "the model. What happens to the students' coefficient?"
            ),
            answers=("It grows", "It goes to zero", "It changes sign"),
            right=2,
            before=Setup({"cols": "student"}),
            after=Setup({"cols": "balance,student"}),
            holds=lambda a, b: a.last > 0.3 and b.last < -0.3,
            because=(
                "It goes from {a.last} to {b.last}. Students owe more, and so default more often. "
                "But at the same balance, a student is the safer customer."
            ),
        ),
    ],
    maths=[
        Equation(
            r"\mathrm{se}(\beta_j) = \sqrt{\bigl[H^{-1}\bigr]_{jj}} \qquad \beta_j \pm 1.96\, "
            r"\mathrm{se}(\beta_j)",
            "$H$ is the curvature of the summed loss at its bottom. A sharp bottom pins the "
            "coefficient $\\beta_j$ down, and gives a small standard error. The p-value is the "
            "chance of an estimate this far from 0 if the true one is 0.",
            "The first column has {first}, with a standard error of {stderr}",
        ),
    ],
    code=[LogisticRegression, coefficient_table],
)
