"""The views of this lesson in standard libraries."""

from chalkplot.ui.programs import Program, rows_code
from chalkplot.ui.programs.rows import split_by_class_code
from chalkplot.ui.scene import Scene
from chalkplot.ui.settings import Settings

from . import bells, naive


def crowd(s: Settings, _: Scene) -> Program:
    return Program(
        "NumPy",
        "prior",
        f"caught, alarm, tests = {s.caught / 100:g}, {s.alarm / 100:g}, {s.tests}",
        """
        def posterior(prior):
            true, false = prior * caught**tests, (1 - prior) * alarm**tests
            return true / (true + false)
        """,
        {"posterior": "posterior(prior)"},
        """
        priors = np.geomspace(0.001, 0.5)
        plt.semilogx(priors, posterior(priors), prior, posterior(prior), 'ko')
        plt.gca().set(xlabel='Share who are sick', ylabel='Sick, if positive')
        """,
    )


def two_bells(s: Settings, _: Scene) -> Program:
    return Program(
        "scikit-learn",
        "x",
        rows_code(bells.DATA.recipe(s, scale=False)),
        f"""
        from sklearn.naive_bayes import GaussianNB
        model = GaussianNB(priors=[1 - {s.prior}, {s.prior}]).fit(X, y)
        """,
        {"posterior": "model.predict_proba([[x]])[0, 1]"},
        """
        from scipy.stats import norm
        xs = np.linspace(X.min(), X.max(), 200)
        for k, name in enumerate(classes):
            bell = norm(model.theta_[k, 0], np.sqrt(model.var_[k, 0]))
            plt.plot(xs, model.class_prior_[k] * bell.pdf(xs), label=name)
        plt.axvline(x, color='black')
        plt.gca().set(xlabel=columns[0], ylabel='Prior × likelihood')
        plt.legend()
        """,
    )


def naive_bayes(s: Settings, _: Scene) -> Program:
    return Program(
        "scikit-learn",
        "seen",
        [rows_code(naive._recipe(s)), split_by_class_code(naive.DATA.most_rows)],
        """
        from sklearn.dummy import DummyClassifier
        from sklearn.naive_bayes import GaussianNB
        from sklearn.pipeline import make_pipeline
        from sklearn.preprocessing import StandardScaler

        def beliefs(k):
            # GaussianNB adds a little of the largest variance to every column's, so scale first.
            model = make_pipeline(StandardScaler(), GaussianNB()) if k else DummyClassifier()
            return model.fit(X[train, :k], y[train]).predict_proba(X[~train, :k])
        """,
        {
            "right": "(beliefs(seen).argmax(axis=1) == y[~train]).mean()",
            "claimed": "beliefs(seen).max(axis=1).mean()",
        },
        """
        steps = [beliefs(k) for k in range(X.shape[1] + 1)]
        plt.plot([(p.argmax(axis=1) == y[~train]).mean() for p in steps], 'o-', label='right')
        plt.plot([p.max(axis=1).mean() for p in steps], 'o-', label='how sure it is')
        plt.axvline(seen, color='black')
        plt.xticks(range(len(steps)), ['nothing', *columns], rotation=20)
        plt.legend()
        plt.tight_layout()
        """,
    )


PROGRAMS = {"crowd": crowd, "bells": two_bells, "naive": naive_bayes}
