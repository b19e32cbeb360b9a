"""The views of this lesson in standard libraries."""

from chalkplot.core.data import sample_rows
from chalkplot.ui.programs import Program, rows_code
from chalkplot.ui.scene import Scene
from chalkplot.ui.settings import Settings

from . import _recipe

CURVE = """
    RocCurveDisplay.from_predictions(y, scores)
    plt.plot(flagged[y == 0].mean(), flagged[y == 1].mean(), 'ko')
    """


def threshold(s: Settings, _: Scene) -> Program:
    return Program(
        "scikit-learn",
        "threshold",
        [rows_code(_recipe(s)), "scores = X[:, 0]"],
        """
        from sklearn.metrics import RocCurveDisplay, precision_score, recall_score, roc_auc_score
        flagged = scores >= threshold
        """,
        {
            "precision": "precision_score(y, flagged, zero_division=np.nan)",
            "recall": "recall_score(y, flagged)",
            "auc": "roc_auc_score(y, scores)",
        },
        CURVE,
    )


def costs(s: Settings, _: Scene) -> Program:
    return Program(
        "scikit-learn",
        "threshold",
        [rows_code(_recipe(s)), "scores = X[:, 0]"],
        f"""
        from sklearn.metrics import confusion_matrix, roc_curve
        positives = {10 * s.share:g}  # of 1,000 people
        miss = {s.miss}  # a false alarm costs 1

        def cost(fpr, tpr):
            return miss * positives * (1 - tpr) + (1000 - positives) * fpr

        fpr, tpr = confusion_matrix(y, scores >= threshold, normalize='true')[:, 1]
        """,
        {"cost": "cost(fpr, tpr)"},
        """
        fprs, tprs, thresholds = roc_curve(y, scores)
        plt.plot(thresholds, cost(fprs, tprs))
        plt.plot(threshold, cost(fpr, tpr), 'ko')
        plt.gca().set(xlabel='Threshold', ylabel='Cost')
        """,
    )


def pairs(s: Settings, _: Scene) -> Program:
    return Program(
        "scikit-learn",
        "counted",
        [rows_code(_recipe(s).then(sample_rows, 40)), "scores = X[:, 0]"],
        """
        from sklearn.metrics import roc_auc_score
        positives, negatives = (np.sort(scores[y == k])[::-1] for k in (1, 0))
        credit = (1 + np.sign(positives[:, None] - negatives)) / 2  # a tie counts as half
        """,
        {"share": "credit[:counted].mean()", "auc": "roc_auc_score(y, scores)"},
        """
        plt.imshow(credit, origin='lower', cmap='Greens', vmin=0, vmax=1.5)
        plt.axhline(counted - 0.5, color='black')
        plt.gca().set(xlabel='Negatives, highest first', ylabel='Positives, highest first')
        """,
    )


PROGRAMS = {"threshold": threshold, "costs": costs, "pairs": pairs}
