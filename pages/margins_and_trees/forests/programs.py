"""The views of this lesson in standard libraries."""

from chalkplot.ui.programs import Program, pictures, rows_code
from chalkplot.ui.scene import Scene
from chalkplot.ui.settings import Settings

from . import adaboost, bagging, forest
from .common import split_recipe

LUCK = """
    # It draws other rows than the page does, so the error differs by luck. It also averages
    # the trees' probabilities, where the page counts their votes.
    """
HELD_OUT = "1 - model.score(X_test, y_test)"


def bagged(s: Settings, _: Scene) -> Program:
    return Program(
        "scikit-learn",
        "trees",
        rows_code(split_recipe(bagging.DATA, s)),
        [
            LUCK,
            f"""
            from sklearn.ensemble import BaggingClassifier
            from sklearn.tree import DecisionTreeClassifier
            tree = DecisionTreeClassifier(max_depth={s.depth})
            model = BaggingClassifier(tree, n_estimators=trees, random_state=0).fit(X, y)
            """,
        ],
        {"error": HELD_OUT},
        pictures.regions(),
    )


def random_forest(s: Settings, _: Scene) -> Program:
    return Program(
        "scikit-learn",
        "trees",
        rows_code(forest._recipe(s)),
        [
            LUCK,
            f"""
            from sklearn.ensemble import RandomForestClassifier
            # With few trees, some rows are in every bag. The page skips them, and this guesses.
            model = RandomForestClassifier(
                trees, max_features={s.tried}, oob_score=True, random_state=0
            ).fit(X, y)
            """,
        ],
        {"error": HELD_OUT, "out_of_bag": "1 - model.oob_score_"},
        """
        so_far = np.cumsum([tree.predict_proba(X_test) for tree in model.estimators_], axis=0)
        errors = (model.classes_[so_far.argmax(axis=2)] != y_test).mean(axis=1)
        plt.plot(np.arange(1, trees + 1), errors, '.-')
        plt.gca().set(xlabel='Trees', ylabel='Held-out error')
        """,
    )


def boosted(s: Settings, _: Scene) -> Program:
    return Program(
        "scikit-learn",
        "stumps",
        rows_code(split_recipe(adaboost.DATA, s)),
        """
        from sklearn.ensemble import AdaBoostClassifier
        # Between two equally good stumps, it may choose the other one.
        model = AdaBoostClassifier(n_estimators=stumps, random_state=0).fit(X, y)
        """,
        {"say": "model.estimator_weights_[-1]", "held_out": HELD_OUT},
        pictures.regions(),
    )


PROGRAMS = {"bagging": bagged, "forest": random_forest, "adaboost": boosted}
