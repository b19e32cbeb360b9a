"""The views of this lesson in standard libraries."""

from chalkplot.core.data import standardise
from chalkplot.core.data.plane import on_plane
from chalkplot.ui.programs import Program, pictures, rows_code
from chalkplot.ui.scene import Scene
from chalkplot.ui.settings import Settings

from .field import FIELD_DATA
from .newton import NEWTON_DATA
from .table import TABLE_DATA

IMPORTS = """
    from sklearn.linear_model import LogisticRegression
    from sklearn.metrics import log_loss
    """


def _newton(s: Settings, more: str = "") -> str:
    C = f"1 / {s.penalty}" if s.penalise else "np.inf"
    return f"""
        # scikit-learn penalises unless C is infinite: C is 1 / λ. It warns if it is stopped early,
        # and where a line separates the classes its steps may differ from the page's.
        model = LogisticRegression(
            C={C}, solver='newton-cholesky', max_iter=step, tol=1e-12{more}
        )
        """


def field(s: Settings, _: Scene) -> Program:
    wash = """
        chance = model.predict_proba(grid)[:, 1].reshape(across.shape)
        plt.pcolormesh(across, up, chance, cmap='coolwarm', vmin=0, vmax=1, alpha=0.4)
        plt.contour(across, up, chance, [0.1, 0.5, 0.9], colors='k', linestyles=[':', '-', ':'])
        """
    return Program(
        "scikit-learn",
        "step",
        rows_code(FIELD_DATA.recipe(s).then(on_plane, s.points)),
        [IMPORTS, _newton(s), "model.fit(X, y)"],
        {"loss": "log_loss(y, model.predict_proba(X))", "wrong": "(model.predict(X) != y).sum()"},
        [pictures.GRID, wash, pictures.CLASSES],
    )


def newton(s: Settings, _: Scene) -> Program:
    recipe = NEWTON_DATA.recipe(s, scale=False)
    penalty = f" + {s.penalty} * w**2 / 2" if s.penalise else ""
    return Program(
        "scikit-learn",
        "step",
        [
            rows_code(recipe if s.data in NEWTON_DATA.shapes else recipe.then(standardise)),
            f"X = X[:, :1] + {s.shift}",
        ],
        [
            "from sklearn.linear_model import LogisticRegression",
            _newton(s, ", warm_start=True"),
            f"""
            model.intercept_, model.coef_ = np.array([{s.b0}]), np.array([[{s.w0}]])  # the start
            model.fit(X, y)
            b, w = model.intercept_[0], model.coef_[0, 0]

            def loss(b, w):
                margins = (b + w * X[:, 0]) * (2 * y - 1)
                return (np.logaddexp(0, -margins).sum(){penalty}) / len(y)
            """,
        ],
        {"newton": "loss(b, w)"},
        f"""
        bs, ws = np.meshgrid(np.linspace(-6, 6, 50), np.linspace(-4, 6, 50))
        plt.contour(bs, ws, np.vectorize(loss)(bs, ws), 25)
        plt.plot([{s.b0}, b], [{s.w0}, w], 'o:', label='from the start to this step')
        plt.gca().set(xlabel='Intercept b', ylabel='Weight w')
        plt.legend()
        """,
    )


def table(s: Settings, _: Scene) -> Program:
    return Program(
        "scikit-learn",
        "k",
        rows_code(TABLE_DATA.recipe(s, scale=False)),
        [
            IMPORTS,
            """
            from sklearn.preprocessing import StandardScaler
            scaler = StandardScaler()
            Z = scaler.fit_transform(X[:, :k])
            # scikit-learn penalises unless C is infinite.
            model = LogisticRegression(C=np.inf, solver='newton-cholesky', tol=1e-10).fit(Z, y)
            p = model.predict_proba(Z)[:, 1]
            # It gives no standard errors, so they come from the curvature of the loss.
            A = np.column_stack([np.ones(len(y)), Z])
            errors = np.sqrt(np.diag(np.linalg.pinv(A.T * p * (1 - p) @ A)).clip(0))[1:]
            found = pd.DataFrame({'coefficient': model.coef_[0], 'error': errors}, columns[:k])
            print(found.div(scaler.scale_, axis=0))  # in the columns' own units
            """,
        ],
        {"loss": "log_loss(y, p)"},
        """
        plt.errorbar(model.coef_[0], columns[:k], xerr=1.96 * errors, fmt='o')
        plt.axvline(0, color='grey')
        plt.xlabel('Effect of one standard deviation on the log-odds, with its 95% interval')
        plt.tight_layout()
        """,
    )


PROGRAMS = {"field": field, "newton": newton, "table": table}
