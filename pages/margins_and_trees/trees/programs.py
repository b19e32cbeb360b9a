"""The views of this lesson in standard libraries."""

from chalkplot.core.data.plane import hold_out_in_own_units, in_own_units
from chalkplot.ui.programs import Program, pictures, rows_code
from chalkplot.ui.scene import Scene
from chalkplot.ui.settings import Settings

from . import grow, prune
from .common import CLASSES


def one_split(s: Settings, _: Scene) -> Program:
    j = int(s.column == "up")
    return Program(
        "scikit-learn",
        "threshold",
        rows_code(CLASSES.recipe(s, scale=False).then(in_own_units, s.points)),
        f"""
        from sklearn.tree import DecisionTreeClassifier

        def gain(inputs):
            stump = DecisionTreeClassifier(criterion={s.measure!r}, max_depth=1).fit(inputs, y)
            mixed = stump.tree_.impurity * stump.tree_.n_node_samples / len(y)
            return mixed[0] - mixed[1:].sum()

        # A tree chooses its own threshold. To force yours, give it only your answers.
        answers = X[:, [{j}]] > threshold
        """,
        {"gain": "gain(answers)", "best": "gain(X)"},
        [f"plt.ax{'vh'[j]}line(threshold, color='black')", pictures.CLASSES],
    )


def growing(s: Settings, _: Scene) -> Program:
    classify, curve = s.task == "classes", s.task == "curve"
    kind = "Classifier" if classify else "Regressor"
    surface = """
        shade = plt.pcolormesh(across, up, model.predict(grid).reshape(across.shape))
        plt.scatter(*X.T, c=y, edgecolors='white', norm=shade.norm)
        plt.colorbar(label=target)
        """
    steps = """
        xs = np.linspace(X.min(), X.max(), 400)
        plt.scatter(X, y)
        plt.plot(xs, model.predict(xs[:, None]), color='black')
        """
    picture = [steps, pictures.AXES] if curve else [pictures.GRID, surface, pictures.AXES]
    return Program(
        "scikit-learn",
        "splits",
        [rows_code(grow._recipe(s)), "X, y = X[:, :1], X[:, 1]" * curve],
        f"""
        from sklearn.dummy import Dummy{kind}
        from sklearn.tree import DecisionTree{kind}, export_text
        if splits:  # with max_leaf_nodes, the best split comes first
            model = DecisionTree{kind}(
                max_depth={grow.DEPTH}, max_leaf_nodes=splits + 1, random_state=0
            )
            print(export_text(model.fit(X, y), feature_names=columns[: X.shape[1]]))
        else:
            model = Dummy{kind}().fit(X, y)
        """,
        {
            "error": "1 - model.score(X, y)"
            if classify
            else "np.sqrt(((model.predict(X) - y) ** 2).mean())"
        },
        pictures.regions() if classify else picture,
    )


def pruning(s: Settings, _: Scene) -> Program:
    return Program(
        "scikit-learn",
        "leaves",
        rows_code(prune.DATA.recipe(s, scale=False).then(hold_out_in_own_units, s.points)),
        """
        from sklearn.tree import DecisionTreeClassifier
        # scikit-learn prunes by the price of a leaf, ccp_alpha, and not by their number.
        path = DecisionTreeClassifier(random_state=0).cost_complexity_pruning_path(X, y)
        trees = [
            DecisionTreeClassifier(random_state=0, ccp_alpha=price).fit(X, y)
            for price in [0, *(path.ccp_alphas + 1e-12)]
        ]
        model = next(tree for tree in trees if tree.get_n_leaves() <= leaves)
        """,
        {"training": "1 - model.score(X, y)", "held_out": "1 - model.score(X_test, y_test)"},
        pictures.regions(),
    )


PROGRAMS = {"split": one_split, "grow": growing, "prune": pruning}
