"""The views of this lesson in standard libraries."""

from chalkplot.core.data import standardise
from chalkplot.ui.programs import Program, pictures, rows_code
from chalkplot.ui.scene import Scene
from chalkplot.ui.settings import Settings

from . import budget, path, twins


def path_program(s: Settings, scene: Scene) -> Program:
    recipe = path.DATA.recipe(s, scale=False)
    low, high = (scene.values(frame)["bar"] for frame in (0, -1))
    return Program(
        "scikit-learn",
        "alpha",
        [
            rows_code(recipe.then(standardise) if s.scale else recipe),
            "y = (y - y.mean()) / y.std()",
        ],
        """
        from sklearn.linear_model import Lasso
        # alpha is the page's λ. The usual tol can stop before the last coefficients reach 0.
        model = Lasso(alpha=alpha, tol=1e-10, max_iter=100_000).fit(X, y)
        print(pd.Series(model.coef_, columns))
        """,
        {"kept": "np.count_nonzero(model.coef_)"},
        f"""
        from sklearn.linear_model import lasso_path
        alphas, betas, _ = lasso_path(X - X.mean(axis=0), y, alphas=np.geomspace({low}, {high}))
        for name, effect in zip(columns, betas * X.std(axis=0)[:, None]):
            plt.semilogx(alphas, effect, label=name)
        plt.axvline(alpha, color='black')
        plt.gca().set(xlabel='Penalty', ylabel='Effect of one standard deviation')
        plt.legend(fontsize='x-small', ncols=2)
        """,
    )


def budget_program(s: Settings, _: Scene) -> Program:
    moved = f"""
        step = max(abs(best).sum(), 0.05) * np.array({[s.at_x, s.at_y]})  # you moved the centre
        best, y = best + step, y + X @ step
        """
    return Program(
        "scikit-learn",
        "share",
        [
            rows_code(budget.DATA.recipe(s, scale=False).then(standardise, True)),
            "best = LinearRegression().fit(X, y).coef_",
            moved if s.at_x or s.at_y else "",
        ],
        [
            """
            from sklearn.linear_model import LinearRegression, lars_path
            # scikit-learn takes a penalty, not a budget. But the path is straight between its
            # corners, so the fit on any budget can be read from it.
            corners = lars_path(X, y, method='lasso')[2]
            budget = share * abs(best).sum()
            beta = [np.interp(budget, abs(corners).sum(axis=0), row) for row in corners]
            """,
        ],
        {"lasso1": "beta[0]", "lasso2": "beta[1]"},
        [
            """
            steps = np.linspace(-1.5, 1.5, 80) * abs(best).sum()
            gaps = np.stack(np.meshgrid(steps, steps), axis=-1) - best
            plt.contour(steps, steps, np.sqrt((gaps @ X.T @ X * gaps).sum(axis=-1)), 15)
            plt.fill([budget, 0, -budget, 0], [0, budget, 0, -budget], color='orange', alpha=0.4)
            plt.plot(*best, 'k*', *beta, 'ko')
            plt.axis('scaled')
            """,
            pictures.AXES,
        ],
    )


def twins_program(s: Settings, _: Scene) -> Program:
    return Program(
        "scikit-learn",
        "samples",
        f"""
        rng = np.random.default_rng({s.seed})
        first, other, noise = rng.standard_normal((3, {len(twins.SAMPLES)}, 30))
        Xs = np.stack([first, {s.likeness} * first + np.sqrt(1 - {s.likeness}**2) * other], axis=-1)
        pairs = [(X / X.std(axis=0), X.mean(axis=1) + e) for X, e in zip(Xs, noise)]
        """,
        f"""
        from sklearn.linear_model import Lasso, Ridge
        model = Lasso({s.penalty}, tol=1e-10, max_iter=100_000)
        lasso = np.array([model.fit(X, y).coef_ for X, y in pairs[:samples]])
        # Ridge adds up the squared errors and Lasso takes their mean, so its penalty is × 30 rows.
        ridge = np.array([Ridge(30 * {s.penalty}).fit(X, y).coef_ for X, y in pairs[:samples]])
        """,
        {"both": "(lasso != 0).all(axis=1).sum()"},
        """
        plt.scatter(*ridge.T, label='ridge')
        plt.scatter(*lasso.T, label='lasso')
        plt.gca().set(xlabel='Twin 1', ylabel='Twin 2')
        plt.legend()
        """,
    )


PROGRAMS = {"path": path_program, "budget": budget_program, "twins": twins_program}
