"""The views of this lesson in standard libraries."""

from chalkplot.core.boosting.race import TREES
from chalkplot.core.data import load_table
from chalkplot.core.data.dataset import hold_out
from chalkplot.ui.programs import Program, assigned, pictures, rows_code
from chalkplot.ui.programs.tables import TABLES
from chalkplot.ui.scene import Scene
from chalkplot.ui.settings import Settings

from .trees import COUNTS, _picker


def loop(s: Settings, _: Scene) -> Program:
    data = rows_code(_picker(s).recipe(s, scale=False).then(hold_out))
    how = f"n_estimators={COUNTS[-1]}, learning_rate={s.rate}, max_depth={s.depth}, random_state=0"
    luck = ""
    if s.subsample < 1:
        how += f", subsample={s.subsample}"
        luck = (
            "# It draws other rows for each tree than the page does, so the losses differ by luck."
        )
    if s.task == "classes":
        fit = f"""
            from sklearn.ensemble import GradientBoostingClassifier
            from sklearn.metrics import log_loss
            model = GradientBoostingClassifier(
                {how}
            ).fit(X, y)

            def after(rows):  # the probabilities, after that many trees
                return [model.init_.predict_proba(rows), *model.staged_predict_proba(rows)][trees]
            """
        field = """
            chance = after(grid)[:, 1].reshape(across.shape)
            plt.pcolormesh(across, up, chance, cmap='coolwarm', vmin=0, vmax=1, alpha=0.4)
            """
        prints = {
            "training": "log_loss(y, after(X))",
            "held_out": "log_loss(y_test, after(X_test))",
        }
        picture = [pictures.GRID, field, pictures.CLASSES]
        return Program("scikit-learn", "trees", data, [luck, fit], prints, picture)
    squared = s.loss == "squared"
    note = (
        "# The page's loss is half the squared error."
        if squared
        else "# Of two middle values it takes the lower, and the page their mean, so fits drift."
    )
    fit = f"""
        from sklearn.ensemble import GradientBoostingRegressor
        from sklearn.metrics import mean_{s.loss}_error
        {note}
        model = GradientBoostingRegressor(
            loss='{s.loss}_error', {how}
        ).fit(X, y)

        def after(rows):  # the predictions, after that many trees
            return [model.init_.predict(rows), *model.staged_predict(rows)][trees]
        """
    error = f"mean_{s.loss}_error(y{{0}}, after(X{{0}})){' / 2' * squared}"
    curve = """
        xs = np.linspace(X.min(), X.max(), 400)[:, None]
        plt.scatter(X, y, s=15)
        plt.plot(xs, after(xs), color='black')
        plt.gca().set(xlabel=columns[0], ylabel=target)
        """
    prints = {"training": error.format(""), "held_out": error.format("_test")}
    return Program("scikit-learn", "trees", data, [luck, fit], prints, curve)


def race(s: Settings, _: Scene) -> Program:
    return Program(
        "scikit-learn",
        "trees",
        [
            TABLES["wages"],
            assigned("columns", [name for name in load_table("wages") if name != "wage"]),
            """
            X, y = table[columns], table['wage']
            X = X.astype(dict.fromkeys(X.select_dtypes(exclude='number'), 'category'))
            held = np.random.default_rng(0).permutation(len(X)) % 3 == 0
            """,
        ],
        f"""
        from sklearn.ensemble import HistGradientBoostingRegressor
        from sklearn.metrics import root_mean_squared_error
        model = HistGradientBoostingRegressor(
            learning_rate={s.rate}, max_iter={TREES}, max_depth={s.levels_deep},
            early_stopping=False,
        ).fit(X[~held], y[~held])
        errors = [root_mean_squared_error(y[held], p) for p in model.staged_predict(X[held])]
        """,
        {"scikit_learn": "errors[trees - 1]"},
        """
        plt.plot(range(1, len(errors) + 1), errors)
        plt.axvline(trees, color='black')
        plt.gca().set(xlabel='Trees', ylabel='Held-out error')
        """,
    )


PROGRAMS = {"trees": loop, "race": race}
