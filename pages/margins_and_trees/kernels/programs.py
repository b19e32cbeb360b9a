"""The views of this lesson in standard libraries."""

import numpy as np

from chalkplot.core.data.plane import on_plane
from chalkplot.ui.programs import Program, pictures, rows_code
from chalkplot.ui.recipe import Recipe
from chalkplot.ui.scene import Scene
from chalkplot.ui.settings import Settings

from .common import MOONS, RINGS

FIELD = [
    pictures.GRID,
    """
    decision = model.decision_function(grid).reshape(across.shape)
    plt.pcolormesh(across, up, decision, cmap='coolwarm', vmin=-2, vmax=2, alpha=0.4)
    plt.contour(across, up, decision, [0], colors='black')
    plt.scatter(*model.support_vectors_.T, s=100, facecolors='none', edgecolors='black')
    """,
    pictures.CLASSES,
]


def _model(s: Settings, gamma: object) -> str:
    start = "from sklearn.svm import SVC\n"
    if s.kernel == "rbf":
        return f"{start}model = SVC(C={s.C}, gamma={gamma}).fit(X, y)"
    return (
        f"{start}# The page's kernel adds 1, and coef0 is 0 unless it is given.\n"
        f"model = SVC(C={s.C}, kernel='poly', degree={s.degree}, gamma={gamma}, coef0=1, "
        "max_iter=20_000)\nmodel.fit(X, y)"
    )


def _folds(recipe: Recipe) -> str:
    folds = min(5, np.bincount(recipe.run().y).min())
    return f"""
        from sklearn.model_selection import StratifiedKFold, cross_val_score
        cv = StratifiedKFold({folds}, shuffle=True, random_state=0)
        """


def lift(s: Settings, _: Scene) -> Program:
    height = "(X**2).sum(axis=1)" if s.lift == "bowl" else "X.prod(axis=1)"
    return Program(
        "scikit-learn",
        "h",
        rows_code(RINGS.recipe(s)),
        f"""
        from sklearn.svm import SVC
        lifted = np.column_stack([X, h * {height}])
        model = SVC(kernel='linear', C=1).fit(lifted, y)
        """,
        {"wrong": "(model.predict(lifted) != y).sum()"},
        """
        axes = plt.figure().add_subplot(projection='3d')
        for k, name in enumerate(classes):
            axes.scatter(*lifted[y == k].T, label=name)
        (w1, w2, w3), b = model.coef_[0], model.intercept_[0]
        if w3:
            across, deep = np.meshgrid(*np.linspace(X.min(axis=0), X.max(axis=0), 2).T)
            axes.plot_surface(across, deep, -(w1 * across + w2 * deep + b) / w3, alpha=0.3)
        axes.legend()
        """,
    )


def boundary(s: Settings, _: Scene) -> Program:
    recipe = MOONS.recipe(s).then(on_plane, s.points)
    prints = {
        "training": "1 - model.score(X, y)",
        "held_out": "1 - cross_val_score(model, X, y, cv=cv).mean()",
    }
    fit = [_model(s, "gamma"), _folds(recipe)]
    return Program("scikit-learn", "gamma", rows_code(recipe), fit, prints, FIELD)


def one_prediction(s: Settings, _: Scene) -> Program:
    more = f", degree={s.degree}, coef0=1" * (s.kernel == "poly")
    terms = f"""
        from sklearn.metrics import pairwise_kernels
        ring = {[[s.u, s.v]]}
        K = pairwise_kernels(ring, model.support_vectors_, {s.kernel!r}, gamma={s.gamma}{more})
        terms = sorted((model.dual_coef_ * K)[0], key=abs, reverse=True)
        print('With every term:', model.decision_function(ring)[0])
        """
    return Program(
        "scikit-learn",
        "count",
        rows_code(MOONS.recipe(s).then(on_plane, s.points)),
        [_model(s, s.gamma), terms],
        {"total": "model.intercept_[0] + sum(terms[:count])"},
        [*FIELD, "plt.plot(*ring[0], 'k*', markersize=15)"],
    )


def error_map(s: Settings, _: Scene) -> Program:
    recipe = MOONS.recipe(s)
    return Program(
        "scikit-learn",
        "folds",
        rows_code(recipe),
        [
            _folds(recipe),
            f"""
            from sklearn.model_selection import GridSearchCV
            from sklearn.svm import SVC
            cv = list(cv.split(X, y))[:folds]
            model = SVC(C=10**{s.log_c}, gamma=10**{s.log_gamma})
            # Whole powers of ten, to be quick. The page also tries the halves between.
            powers = {{'C': np.arange(-2, 4), 'gamma': np.arange(-3, 3)}}
            grid = {{name: 10.0**own for name, own in powers.items()}}
            search = GridSearchCV(SVC(), grid, cv=cv).fit(X, y)
            print('Best:', search.best_params_)
            """,
        ],
        {"error": "1 - cross_val_score(model, X, y, cv=cv).mean()"},
        f"""
        errors = 1 - search.cv_results_['mean_test_score'].reshape(6, 6)
        plt.colorbar(plt.pcolormesh(powers['gamma'], powers['C'], errors), label='Held-out error')
        plt.plot({s.log_gamma}, {s.log_c}, 'wo')
        plt.gca().set(xlabel='log10 of gamma', ylabel='log10 of C')
        """,
    )


PROGRAMS = {"lift": lift, "boundary": boundary, "sum": one_prediction, "map": error_map}
