"""A real table on its first components."""

import numpy as np

from chalkplot.core.data import Dataset
from chalkplot.core.models import PCA
from chalkplot.ui.controls import Toggle
from chalkplot.ui.figures.palette import GREEN
from chalkplot.ui.lesson import Equation, Experiment, Setup, View
from chalkplot.ui.numbers import Quantity
from chalkplot.ui.picker import Picker
from chalkplot.ui.scene import Bar, Grid, Scene
from chalkplot.ui.settings import Settings
from chalkplot.ui.snippet import Snippet

from .common import STANDARDISE, fitted
from .figures import loadings_panel, scores_panel, scree_panel

TABLE = Picker("wine", (), "optional", "many", most_rows=2000)


def draw_table(s: Settings) -> Scene:
    recipe = TABLE.recipe(s, s.scale)
    data: Dataset = recipe.run()
    pca = fitted(data.X)
    shares, loadings = pca.explained_variance_ratio_[:15], pca.components_[:15]
    ks, so_far = np.arange(1, len(shares) + 1), shares.cumsum()
    strongest = np.abs(loadings).argmax(axis=1)
    notes = [*data.notes, "PCA never sees the colours." if data.classes else ""]
    if not s.scale:
        notes.append("Columns keep their own units.")
    if s.solid and len(shares) < 3:
        notes.append("3-D needs three components, and there are two.")
    code = """
        from chalkplot.core.models import PCA
        pca = PCA(n_components=k).fit(data.X)
        """
    return Scene(
        caption=[
            f"PC {k} holds {share:.1%} of the variance. "
            f"Its largest loading is on {data.columns[j]}."
            for k, share, j in zip(ks, shares, strongest, strict=True)
        ],
        panels=[
            scores_panel(data, pca, 3 if s.solid and len(shares) > 2 else 2),
            scree_panel(shares),
            loadings_panel(loadings, data.columns),
        ],
        grid=Grid(("scores scree", "scores loadings"), (3, 2), (2, 3.4)),
        bar=Bar("Component", ks),
        numbers={
            "share": Quantity(
                shares,
                ".1%",
                "Its share of variance",
                help="How much of the table's variation this component holds.",
            ),
            "so_far": Quantity(
                so_far,
                ".1%",
                "With those before it",
                colour=GREEN,
                help="The share that the components up to this one hold.",
            ),
            "eigenvalue": Quantity(
                pca.explained_variance_[:15],
                ".3g",
                "Its eigenvalue",
                help="The variance along this component.",
            ),
            "columns": Quantity(
                len(data.columns), ".0f", "Columns", help="How many measurements each row has."
            ),
            "total": Quantity(pca.explained_variance_.sum()),
            "strongest": Quantity([data.columns[j] for j in strongest]),
            "loading": Quantity(np.abs(loadings).max(axis=1), ".2f"),
        },
        notes=notes,
        snippet=Snippet((recipe.code, code), "pca.explained_variance_[-1]", "eigenvalue", bar="k"),
    )


REAL_TABLE = View(
    key="table",
    title="A real table",
    hint="Step through the components, and see what each is made of.",
    controls=(
        TABLE.controls,
        STANDARDISE,
        Toggle("solid", "3-D", False, "Show three components, and turn them."),
    ),
    draw=draw_table,
    experiments=[
        Experiment(
            title="Leave the units in",
            question=(
                "We stop standardising the wines, and PC 1's share of the variance changes. What "
                "is PC 1 now?"
            ),
            answers=(
                "The same direction",
                "Nearly one single column",
                "A better summary of all columns",
            ),
            right=1,
            before=Setup(at=1),
            after=Setup({"scale": 0}, at=1),
            holds=lambda a, b: a.loading < 0.5 and b.loading > 0.99 and b.share > 0.99,
            because=(
                "Its share leaps from {a.share} to {b.share}, but it is just {b.strongest}, with "
                "a loading of {b.loading}. That column happens to be measured in large numbers."
            ),
        ),
    ],
    maths=[
        Equation(
            r"z_k = v_k \cdot (x - \bar{x})",
            "$x$ is a row, and $\\bar{x}$ is the mean row. The $k$-th component $v_k$ has one "
            "weight, or loading, for each column. $z_k$ is where the row lies along it.",
            "PC {bar} weighs {strongest} most, by {loading}",
        ),
        Equation(
            r"\text{share}_k = \frac{\lambda_k}{\lambda_1 + \dots + \lambda_p}",
            "$\\lambda_k$ is the variance of $z_k$: the $k$-th eigenvalue of the covariance of the "
            "$p$ columns. The scree plot draws these shares.",
            "{eigenvalue} / {total} = {share}",
        ),
    ],
    code=[PCA],
)
