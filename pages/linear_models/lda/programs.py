"""The views of this lesson in standard libraries."""

import numpy as np

from chalkplot.core.data.dataset import class_shares
from chalkplot.ui.programs import Program, assigned, pictures, rows_code
from chalkplot.ui.programs.rows import split_by_class_code
from chalkplot.ui.scene import Scene
from chalkplot.ui.settings import Settings

from .common import CLASSES
from .projection import WIDE
from .sphering import ALIKE

LDA = "from sklearn.discriminant_analysis import LinearDiscriminantAnalysis"


def boundaries(s: Settings, _: Scene) -> Program:
    recipe = CLASSES.recipe(s)
    data = recipe.run()
    prior = None if s.prior == s.controls["prior"].default else s.prior
    moves = [
        f"X[y == {k}] += {list(edit[:2])} - X[train & (y == {k})].mean(axis=0)  # a moved mean"
        for k, edit in s.means.items()
        if edit and k < len(data.classes)
    ]
    return Program(
        "scikit-learn and SciPy",
        "blend",
        [rows_code(recipe), split_by_class_code(s.rows), *moves],
        [
            LDA,
            assigned("priors", class_shares(data, int(s.of) - 1, prior).tolist()),
            """
            from scipy.stats import multivariate_normal
            lda = LinearDiscriminantAnalysis(priors=priors).fit(X[train], y[train])
            print("LDA's held-out error:", 1 - lda.score(X[~train], y[~train]))

            # At 1 the blend is QuadraticDiscriminantAnalysis. scikit-learn has nothing in between,
            # so here are the bells themselves. They divide by n - 1, and scikit-learn by n.
            groups = [X[train & (y == k)] for k in range(len(classes))]
            shared = sum((len(g) - 1) * np.cov(g.T) for g in groups) / (train.sum() - len(groups))
            shapes = [blend * np.cov(g.T) + (1 - blend) * shared + 1e-8 * np.eye(2) for g in groups]
            bells = [multivariate_normal(g.mean(axis=0), shape) for g, shape in zip(groups, shapes)]

            def predict(rows):
                return np.argmax([b.logpdf(rows) + np.log(p) for b, p in zip(bells, priors)], 0)
            """,
        ],
        {"held_out": "(predict(X[~train]) != y[~train]).mean()"},
        pictures.regions("predict(grid)"),
    )


def sphering(s: Settings, _: Scene) -> Program:
    return Program(
        "scikit-learn",
        "done",
        [rows_code(ALIKE.recipe(s)), "plain = X"],
        [
            LDA,
            """
            from scipy.linalg import fractional_matrix_power
            from sklearn.neighbors import NearestCentroid
            lda = LinearDiscriminantAnalysis(priors=np.full(len(classes), 1 / len(classes)))
            by_lda = lda.fit(plain, y).predict(plain)
            shared = np.cov((plain - lda.means_[y]).T)
            # The page also keeps the cloud's area, which changes no choice.
            X = plain @ fractional_matrix_power(shared, -done / 2).real
            model = NearestCentroid().fit(X, y)
            """,
        ],
        {"differ": "(model.predict(X) != by_lda).sum()", "nearest": "1 - model.score(X, y)"},
        [*pictures.regions(), "plt.axis('scaled')"],
    )


def projection(s: Settings, _: Scene) -> Program:
    recipe = WIDE.recipe(s, scale=False)
    folds = min(5, np.bincount(recipe.run().y).min())
    return Program(
        "scikit-learn",
        "k",
        rows_code(recipe),
        [
            LDA,
            f"""
            from sklearn.decomposition import PCA
            from sklearn.model_selection import StratifiedKFold, cross_val_predict
            from sklearn.pipeline import make_pipeline
            from sklearn.preprocessing import StandardScaler
            folds = StratifiedKFold({folds}, shuffle=True, random_state=0)

            def error(finder):
                model = make_pipeline(StandardScaler(), finder, LinearDiscriminantAnalysis())
                return (cross_val_predict(model, X, y, cv=folds) != y).mean()

            # scikit-learn's LDA divides by n, and the page's by n - K, which can tip a close row.
            # LDA has one axis fewer than there are classes.
            lda = LinearDiscriminantAnalysis(n_components=k)
            """,
        ],
        {"pca": "error(PCA(k))", "lda": "error(lda) if k < len(classes) else np.nan"},
        """
        finders = {'PCA': PCA(), 'LDA': LinearDiscriminantAnalysis()}
        for axes, (title, finder) in zip(plt.subplots(1, 2, figsize=(10, 4))[1], finders.items()):
            places = make_pipeline(StandardScaler(), finder).fit_transform(X, y)
            places = np.column_stack([places, y])  # with one axis, each class gets a row
            for group, name in enumerate(classes):
                axes.scatter(*places[y == group, :2].T, s=15, label=name)
            axes.set_title(title)
        plt.legend()
        """,
    )


PROGRAMS = {"boundaries": boundaries, "sphering": sphering, "projection": projection}
