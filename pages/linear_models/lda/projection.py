"""The direction that parts the classes, against the one with the most spread."""

from dataclasses import replace

import numpy as np

from chalkplot.core.data import Dataset, standardise
from chalkplot.core.data.dataset import need_two_classes
from chalkplot.core.evaluation.axes import error_by_axes
from chalkplot.core.models import LDA, PCA
from chalkplot.ui.figures.axes import axis
from chalkplot.ui.figures.marks import key
from chalkplot.ui.figures.palette import CLASS_COLOURS, CLASS_SYMBOLS, GREY, INK
from chalkplot.ui.figures.regions import projection_panel
from chalkplot.ui.figures.trend import Series, share_axis, trend
from chalkplot.ui.lesson import Equation, Experiment, Setup, View
from chalkplot.ui.numbers import Quantity
from chalkplot.ui.scene import Bar, Grid, Scene
from chalkplot.ui.settings import Settings
from chalkplot.ui.snippet import Snippet

from .common import CLASSES, SINGULAR

WIDE = replace(CLASSES, default="crabs", shapes=("cigars",), columns="many", most_rows=600, n=200)


def draw_projection(s: Settings) -> Scene:
    recipe = WIDE.recipe(s, scale=False).then(need_two_classes)
    raw: Dataset = recipe.run()
    data = standardise(raw)
    p, K = len(data.columns), len(data.classes)
    ks = np.arange(1, min(p, 10) + 1)
    by_pca, by_lda = (error_by_axes(raw.X, raw.y, finder, len(ks)) for finder in (PCA(), LDA()))
    lda = LDA().fit(data.X, data.y)
    most = lda.scalings_.shape[1]
    errors = [Series(by_pca, GREY, "PCA", "dot", "square"), Series(by_lda, INK, "LDA")]
    keys = [key(name, CLASS_COLOURS[k], CLASS_SYMBOLS[k]) for k, name in enumerate(data.classes)]
    across = axis("Axes kept", 0.7, ks[-1] + 0.3, ticks={int(k): str(k) for k in ks})
    pca_panel = projection_panel("pca", "PCA", data, PCA().fit_transform(data.X), len(ks))
    code = """
        from chalkplot.core.evaluation.axes import error_by_axes
        from chalkplot.core.models import PCA
        errors = error_by_axes(data.X, data.y, PCA(), most=k)
        """
    return Scene(
        caption=[
            "PCA looks for spread, and never sees the classes. "
            "LDA looks for the axes that part them."
            if k <= most
            else f"LDA has no axis {k}. The {K} class means span at most {K - 1}."
            for k in ks
        ],
        panels=[
            replace(pca_panel, traces=[*pca_panel.traces, *keys]),
            projection_panel("lda", "LDA", data, lda.transform(data.X), len(ks)),
            trend(
                "errors",
                "Cross-validated error on those axes",
                ks,
                across,
                share_axis("Share wrong", errors),
                errors,
            ),
        ],
        grid=Grid(("pca lda", "errors errors"), (1, 1), (2, 1.15)),
        bar=Bar("Axes kept", ks, start=1),
        numbers={
            "pca": Quantity(
                by_pca,
                ".1%",
                "Error on PCA's axes",
                help="The share of hidden rows named wrongly from PCA's axes alone.",
            ),
            "lda": Quantity(
                by_lda,
                ".1%",
                "Error on LDA's axes",
                "no such axis",
                help="The share of hidden rows named wrongly from LDA's axes alone.",
            ),
            "most": Quantity(
                most,
                ".0f",
                "Axes that LDA has",
                help="At most one fewer than the number of classes.",
            ),
            "K": Quantity(K, ".0f", "Classes", help="How many kinds there are to tell apart."),
            "p": Quantity(p, ".0f", "Columns", help="How many measurements each row has."),
            "first": Quantity(lda.explained_variance_ratio_[0], ".0%"),
        },
        notes=[*data.notes, "Only two axes can be drawn.", SINGULAR if lda.singular_ else ""],
        snippet=Snippet((recipe.code, code), "errors[-1]", "pca", bar="k"),
    )


PROJECTION = View(
    key="projection",
    title="LDA or PCA?",
    hint="LDA also finds the axes that part the class means most. Compare them with PCA's.",
    controls=(WIDE.controls,),
    draw=draw_projection,
    experiments=[
        Experiment(
            title="Keep one axis",
            question=(
                "These two classes lie side by side. We keep just one axis. Whose axis tells them "
                "apart?"
            ),
            answers=("PCA's", "LDA's", "Both do"),
            right=1,
            before=Setup({"data": "cigars"}, at=2),
            after=Setup({"data": "cigars"}, at=1),
            holds=lambda a, b: b.pca > 0.3 and b.lda < 0.05,
            because=(
                "The widest spread runs along both classes, so PCA's axis gets {b.pca} wrong. "
                "LDA's axis runs across them, and gets {b.lda} wrong."
            ),
        ),
        Experiment(
            title="Count the axes",
            question=(
                "The crabs have 4 classes and 5 columns. Wine has 3 classes and 13 columns. How "
                "many axes will LDA find for wine?"
            ),
            answers=("2", "3", "13"),
            right=0,
            before=Setup(at=2),
            after=Setup({"data": "wine"}, at=3),
            holds=lambda a, b: (a.K, a.p, b.K, b.p, b.most) == (4, 5, 3, 13, 2),
            because=(
                "The {b.K} class means always lie in one flat plane. So there are only {b.most} "
                "axes along which they differ, however many columns there are."
            ),
        ),
    ],
    maths=[
        Equation(
            r"\max_v\; \frac{v^\top B\, v}{v^\top \Sigma\, v}"
            r"\qquad B = \sum_k \pi_k (\mu_k - \mu)(\mu_k - \mu)^\top",
            "LDA's first axis $v$ spreads the class means $\\mu_k$ most, compared with the spread "
            "$\\Sigma$ inside a class. Each mean is weighted by its prior $\\pi_k$, and $\\mu$ is "
            "their weighted mean. PCA looks only at the spread of all the rows.",
            "LDA's first axis holds {first} of the spread between the classes",
        ),
        Equation(
            r"\text{axes} \le \min(p,\; K - 1)",
            "$p$ is the number of columns, and $K$ is the number of classes.",
            "min({p}, {K} − 1) = {most}",
        ),
    ],
    code=[LDA, error_by_axes],
)
