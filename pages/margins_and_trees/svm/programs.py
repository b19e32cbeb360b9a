"""The views of this lesson in scikit-learn."""

from chalkplot.core.data.plane import on_plane
from chalkplot.ui.programs import Program, rows_code
from chalkplot.ui.programs.pictures import CLASSES
from chalkplot.ui.scene import Scene
from chalkplot.ui.settings import Settings

from . import HARD_DATA, SOFT_DATA

MARGIN = """
    from sklearn.inspection import DecisionBoundaryDisplay
    DecisionBoundaryDisplay.from_estimator(
        model, X, ax=plt.gca(), plot_method='contour', response_method='decision_function',
        levels=[-1, 0, 1], colors='black', linestyles=['--', '-', '--'],
    )
    plt.scatter(*model.support_vectors_.T, s=120, facecolors='none', edgecolors='black')
    """


def soft(s: Settings, _: Scene) -> Program:
    return Program(
        "scikit-learn",
        "C",
        rows_code(SOFT_DATA.recipe(s).then(on_plane, s.points)),
        """
        from sklearn.svm import SVC
        # The page solves more exactly than the usual tol=1e-3. It writes a huge width as ∞.
        model = SVC(kernel='linear', C=C, tol=1e-6).fit(X, y)
        """,
        {"width": "2 / np.linalg.norm(model.coef_)", "wrong": "(model.predict(X) != y).sum()"},
        [MARGIN, CLASSES],
    )


def hard(s: Settings, scene: Scene) -> Program:
    fit = """
        normal = np.array([-np.sin(np.radians(angle)), np.cos(np.radians(angle))])
        a, b = X[y == 0] @ normal, X[y == 1] @ normal
        """
    prints = {"gap": "max(b.min() - a.max(), a.min() - b.max())"}
    data = rows_code(HARD_DATA.recipe(s).then(on_plane, s.points))
    if not scene.values(0)["width"] > 0:
        note = "# No line separates these classes, so there is no hard margin to fit."
        return Program("NumPy", "angle", data, [note, fit], prints, CLASSES)
    widest = """
        from sklearn.svm import SVC
        # SVC has no hard margin. If a line separates the classes, a huge C comes to the same.
        model = SVC(kernel='linear', C=1e8, tol=1e-6).fit(X, y)
        """
    prints["width"] = "2 / np.linalg.norm(model.coef_)"
    return Program("scikit-learn", "angle", data, [widest, fit], prints, [MARGIN, CLASSES])


PROGRAMS = {"soft": soft, "hard": hard}
