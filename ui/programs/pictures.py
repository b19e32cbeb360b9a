"""Matplotlib source that several programs share. It draws `X`, `y`, `columns` and `classes`."""

from collections.abc import Iterable

AXES = "plt.gca().set(xlabel=columns[0], ylabel=columns[1])"
CLASSES = f"""
    for k, name in enumerate(classes):
        plt.scatter(*X[y == k].T, s=20, label=name)
    {AXES}
    plt.legend()
    """
GRID = """
    room = 0.1 * np.ptp(X, axis=0)
    across, up = np.meshgrid(*np.linspace(X.min(axis=0) - room, X.max(axis=0) + room, 120).T)
    grid = np.column_stack([across.ravel(), up.ravel()])
    """


def regions(predicted: str = "model.predict(grid)") -> list[str]:
    """The points, over a wash in the colour of the class that is chosen at each place."""
    wash = f"""
        chosen = {predicted}.reshape(across.shape)
        plt.pcolormesh(across, up, chosen, cmap='tab10', vmin=-0.5, vmax=9.5, alpha=0.2)
        """
    return [GRID, wash, CLASSES]


def labels(names: Iterable[str]) -> list[str]:
    """Names as Matplotlib must be given them, since it reads $ as the start of a formula."""
    return [name.replace("$", r"\$") for name in names]
