"""The views of this lesson in standard libraries."""

from chalkplot.core.data.plane import on_plane, shrink_to_fit
from chalkplot.ui.programs import Program, pictures, rows_code
from chalkplot.ui.scene import Scene
from chalkplot.ui.settings import Settings

from .line import CLOUD
from .table import TABLE

OTHER_AXES = {
    "pca": "from sklearn.decomposition import PCA\naxes = PCA().fit(X).components_[:k]",
    "pixels": "axes = np.eye(64)[np.argsort(-X.var(axis=0), kind='stable')[:k]]",
    "random": "axes = np.linalg.qr(np.random.default_rng(0).standard_normal((64, 64))).Q.T[:k]",
}


def line(s: Settings, _: Scene) -> Program:
    scale = s.values.get("scale", True)
    rows = CLOUD.recipe(s) if scale else CLOUD.recipe(s, False).then(shrink_to_fit)
    return Program(
        "scikit-learn",
        "angle",
        rows_code(rows.then(on_plane, s.points)),
        """
        from sklearn.decomposition import PCA
        pca = PCA().fit(X)
        print('Variance along each component:', pca.explained_variance_)
        unit = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
        """,
        {"kept": "(X @ unit).var(ddof=1)", "total": "pca.explained_variance_.sum()"},
        [
            """
            plt.scatter(*X.T)
            plt.axline(pca.mean_, pca.mean_ + unit, color='black', label='your line')
            for axis, variance in zip(pca.components_, pca.explained_variance_):
                plt.arrow(*pca.mean_, *2 * np.sqrt(variance) * axis, color='purple', width=0.02)
            plt.axis('equal')
            plt.legend()
            """,
            pictures.AXES,
        ],
    )


def table(s: Settings, _: Scene) -> Program:
    recipe = TABLE.recipe(s, s.scale)
    coloured = """
        for group, name in enumerate(classes):
            plt.scatter(*places[y == group, :2].T, s=15, label=name)
        plt.legend()
        """
    return Program(
        "scikit-learn",
        "k",
        rows_code(recipe),
        """
        from sklearn.decomposition import PCA
        pca = PCA()
        places = pca.fit_transform(X)
        print(pd.Series(pca.components_[k - 1], columns))
        """,
        {
            "share": "pca.explained_variance_ratio_[k - 1]",
            "eigenvalue": "pca.explained_variance_[k - 1]",
        },
        [
            coloured if recipe.run().classes else "plt.scatter(*places[:, :2].T, s=15)",
            "plt.gca().set(xlabel='PC 1', ylabel='PC 2')",
        ],
    )


def digits(s: Settings, _: Scene) -> Program:
    return Program(
        "scikit-learn",
        "k",
        "from sklearn.datasets import load_digits\nX = load_digits().data",
        [OTHER_AXES[s.axes], "mean = X.mean(axis=0)\nrebuilt = mean + (X - mean) @ axes.T @ axes"],
        {"lost": "((X - rebuilt) ** 2).sum() / ((X - mean) ** 2).sum()"},
        f"""
        shown = slice({10 * s.page}, {10 * s.page + 10})
        strips = [np.hstack(rows[shown].reshape(-1, 8, 8)) for rows in (X, rebuilt)]
        plt.imshow(np.vstack(strips), cmap='gray_r', vmin=0, vmax=16)
        plt.gca().set(xticks=[], yticks=[3.5, 11.5], yticklabels=['real', 'rebuilt'])
        """,
    )


PROGRAMS = {"line": line, "table": table, "digits": digits}
