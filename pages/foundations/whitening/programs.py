"""The views of this lesson in standard libraries."""

from chalkplot.core.data.plane import pull, shrink_to_fit
from chalkplot.core.data.shapes import SHAPES
from chalkplot.ui.programs import Program, rows_code
from chalkplot.ui.scene import Scene
from chalkplot.ui.settings import Settings

from . import DATA

SHARES = "centre, turn, scale, back = np.clip(moves - np.arange(4), 0, 1)  # how much is done"


def moves(s: Settings, _: Scene) -> Program:
    recipe = DATA.recipe(s, scale=False)
    recipe = recipe if recipe.source.key in SHAPES else recipe.then(shrink_to_fit)
    if any((s.cx, s.cy, s.ex, s.ey)):
        recipe = recipe.then(pull, (s.cx, s.cy), (s.ex, s.ey))
    whiten = f"""
        from sklearn.decomposition import PCA
        # With no epsilon, three whole moves are PCA(whiten=True).fit_transform(X), up to signs.
        pca = PCA().fit(X)
        angle = np.arctan(pca.components_[0, 1] / pca.components_[0, 0])
        scales = 1 / np.sqrt(pca.explained_variance_ + {s.epsilon})

        def turned(points, by):
            return points @ [[np.cos(by), np.sin(by)], [-np.sin(by), np.cos(by)]]

        cloud = turned(turned(X - centre * pca.mean_, -turn * angle) * scales**scale, back * angle)
        """
    standardise = """
        from sklearn.preprocessing import StandardScaler
        scaler = StandardScaler().fit(X)
        # StandardScaler divides by n, and this page by n - 1.
        spreads = scaler.scale_ * np.sqrt(len(X) / (len(X) - 1))
        cloud = (X - centre * scaler.mean_) / spreads**scale
        """
    return Program(
        "scikit-learn",
        "moves",
        rows_code(recipe),
        [SHARES, whiten if s.method == "whiten" else standardise, "print(np.cov(cloud.T))"],
        {
            "correlation": "np.corrcoef(cloud.T)[0, 1]",
            "moved": "np.linalg.norm(cloud - (X - X.mean(axis=0)), axis=1).mean()",
        },
        """
        plt.scatter(*X.T, s=10, color='silver', label='before')
        plt.scatter(*cloud.T, s=10, label='after')
        plt.axis('equal')
        plt.legend()
        """,
    )


PROGRAMS = {"moves": moves}
