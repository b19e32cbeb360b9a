"""The views of this lesson in standard libraries."""

import numpy as np

from chalkplot.core.evaluation.validation import COLUMNS, TELLING
from chalkplot.ui.programs import Program, pictures, rows_code
from chalkplot.ui.scene import Scene
from chalkplot.ui.settings import Settings

from .folds import FOLD_DATA
from .leakage import KEEP, LEAK_ROWS, OFFERED
from .split import TEST_ROWS, TRAINING_ROWS

NEIGHBOURS = """
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler
    # Among equally near points, it may choose others than the page does.
    model = make_pipeline(StandardScaler(), KNeighborsClassifier({}))
    """


def three_sets(s: Settings, _: Scene) -> Program:
    return Program(
        "scikit-learn",
        "tried",
        f"""
        rng = np.random.default_rng({s.seed})
        sizes = {TRAINING_ROWS, s.rows, TEST_ROWS}
        y_train, y_valid, y_test = ys = [np.arange(n) % 2 for n in sizes]
        X_train, X_valid, X_test = (
            rng.standard_normal((len(y), {COLUMNS})) + {TELLING} * y[:, None] for y in ys
        )
        candidates = rng.random(({s.tries}, {COLUMNS})) < 0.5  # each uses about half the columns
        """,
        """
        from sklearn.neighbors import NearestCentroid

        def score(used, X, y):
            return NearestCentroid().fit(X_train[:, used], y_train).score(X[:, used], y)

        scores = [score(used, X_valid, y_valid) for used in candidates[:tried]]
        print("The winner's test score:", score(candidates[np.argmax(scores)], X_test, y_test))
        """,
        {"best": "max(scores)"},
        """
        plt.plot(range(1, tried + 1), scores, '.', label='each model')
        plt.plot(range(1, tried + 1), np.maximum.accumulate(scores), label='best so far')
        plt.gca().set(xlabel='Models tried', ylabel='Validation score')
        plt.legend()
        """,
    )


def k_fold(s: Settings, _: Scene) -> Program:
    recipe = FOLD_DATA.recipe(s)
    dealer = "StratifiedKFold" if np.bincount(recipe.run().y).min() >= s.folds else "KFold"
    return Program(
        "scikit-learn",
        "fold",
        rows_code(recipe),
        [
            NEIGHBOURS.format(s.voters),
            f"""
            from sklearn.model_selection import {dealer}, cross_val_score
            cv = {dealer}({s.folds}, shuffle=True, random_state={s.deal})
            scores = cross_val_score(model, X, y, cv=cv)
            print('Every fold:', scores)
            """,
        ],
        {"score": "scores[fold - 1]"},
        [
            """
            train, held = list(cv.split(X, y))[fold - 1]
            model.fit(X[train], y[train])
            plt.scatter(*X[held].T, s=120, facecolors='none', edgecolors='black', label='held out')
            """,
            *pictures.regions(),
        ],
    )


def leakage(s: Settings, _: Scene) -> Program:
    copying = s.leak == "copies"
    copies = f"""
        rows = np.append(np.arange({LEAK_ROWS}), np.arange(count))  # the first rows, again
        leaky = accuracy(model, X[rows], y[rows], folds[: len(rows)])
        honest = accuracy(model, X[rows], y[rows], folds[rows])  # a copy stays with its row
        """
    selection = f"""
        from sklearn.feature_selection import SelectKBest
        from sklearn.neighbors import NearestCentroid
        from sklearn.pipeline import make_pipeline
        choose = SelectKBest(lambda X, y: abs(X[y == 1].mean(0) - X[y == 0].mean(0)), k={KEEP})
        leaky = accuracy(NearestCentroid(), choose.fit_transform(X[:, :count], y), y, folds)
        honest = accuracy(make_pipeline(choose, NearestCentroid()), X[:, :count], y, folds)
        """
    return Program(
        "scikit-learn",
        "count",
        f"""
        rng = np.random.default_rng({s.seed})
        X = rng.standard_normal(({LEAK_ROWS}, {2 if copying else OFFERED[-1]}))
        y = rng.permutation({LEAK_ROWS}) % 2  # coin flips, so nothing can be learned
        folds = rng.permutation({LEAK_ROWS * (1 + copying)}) % {s.folds}
        """,
        [
            """
            from sklearn.model_selection import PredefinedSplit, cross_val_predict

            def accuracy(model, X, y, folds):
                return (cross_val_predict(model, X, y, cv=PredefinedSplit(folds)) == y).mean()
            """,
            *([NEIGHBOURS.format(1), copies] if copying else [selection]),
        ],
        {"leaky": "leaky", "honest": "honest"},
        """
        plt.bar(['leaky', 'honest'], [leaky, honest])
        plt.axhline(0.5, color='black', linestyle=':')
        plt.ylabel('Cross-validated accuracy')
        """,
    )


PROGRAMS = {"split": three_sets, "folds": k_fold, "leakage": leakage}
