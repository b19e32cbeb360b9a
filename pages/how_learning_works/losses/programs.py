"""The views of this lesson in standard libraries."""

from chalkplot.core.data import make_shape
from chalkplot.ui.programs import Program, assigned
from chalkplot.ui.scene import Scene
from chalkplot.ui.settings import Settings


def outlier(s: Settings, _: Scene) -> Program:
    points = (make_shape("line", 11, s.noise, s.seed).to_numpy() * [2.5, 1.5]).round(2)
    for i, edit in s.points.items():
        if edit and i < len(points):
            points[i] = edit[:2]
    return Program(
        "scikit-learn and SciPy",
        "height",
        assigned("points", points.tolist()),
        f"""
        from scipy.optimize import least_squares
        from sklearn.linear_model import LinearRegression, QuantileRegressor
        x, y = np.transpose([*points, [{s.place}, height]])
        mse = LinearRegression().fit(x[:, None], y)
        mae = QuantileRegressor(alpha=0).fit(x[:, None], y)  # it has a penalty unless alpha is 0
        # HuberRegressor also fits a scale for its bend. SciPy keeps it at delta, as the page does.
        huber = least_squares(
            lambda w: w[0] + w[1] * x - y, [0, 0], loss='huber', f_scale={s.delta}, max_nfev=5000
        ).x
        """,
        {"mse": "mse.coef_[0]", "huber": "huber[1]", "mae": "mae.coef_[0]"},
        """
        plt.scatter(x, y)
        plt.axline((0, mse.intercept_), slope=mse.coef_[0], color='red', label='MSE')
        plt.axline((0, huber[0]), slope=huber[1], color='green', label='Huber')
        plt.axline((0, mae.intercept_), slope=mae.coef_[0], color='purple', label='MAE')
        plt.legend()
        """,
    )


def cross_entropy(s: Settings, _: Scene) -> Program:
    return Program(
        "scikit-learn",
        "p",
        f"truth = [{int(s.truth == 'orange')}]  # 1 is orange",
        """
        from scipy.special import logit
        from sklearn.metrics import hinge_loss, log_loss
        sign = 2 * truth[0] - 1
        # hinge_loss must see both classes, so the case comes with its mirror image.
        hinge = hinge_loss([sign, -sign], [logit(p), -logit(p)])
        """,
        {"entropy": "log_loss(truth, [p], labels=[0, 1])", "hinge": "hinge"},
        """
        margins = np.linspace(-7, 7, 200)
        plt.plot(margins, np.logaddexp(0, -margins), label='cross-entropy')
        plt.plot(margins, np.maximum(0, 1 - margins), label='hinge')
        plt.plot(margins, margins <= 0, label='0-1')
        plt.axvline(sign * logit(p), color='black')
        plt.gca().set(xlabel='Log-odds of the truth', ylabel='Loss')
        plt.legend()
        """,
    )


def likelihood(s: Settings, _: Scene) -> Program:
    return Program(
        "scikit-learn and SciPy",
        "p",
        f"outcomes = [1] * {s.oranges} + [0] * {s.blues}",
        "from scipy.stats import bernoulli\nfrom sklearn.metrics import log_loss",
        {
            "likelihood": "bernoulli.pmf(outcomes, p).prod()",
            "entropy": "log_loss(outcomes, [p] * len(outcomes), labels=[0, 1])",
        },
        """
        ps = np.linspace(0, 1, 101)
        plt.plot(ps, bernoulli.pmf(outcomes, ps[:, None]).prod(axis=1))
        plt.axvline(p, color='black')
        plt.gca().set(xlabel='Probability of orange', ylabel='Likelihood')
        """,
    )


PROGRAMS = {"outlier": outlier, "cross-entropy": cross_entropy, "likelihood": likelihood}
