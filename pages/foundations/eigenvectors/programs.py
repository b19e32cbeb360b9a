"""The views of this lesson in standard libraries."""

from chalkplot.ui.programs import Program
from chalkplot.ui.scene import Scene
from chalkplot.ui.settings import Settings

from .common import matrix_of

EIG = "values, vectors = np.linalg.eig(M)  # each eigenvector is a column\nprint(values, vectors)"
LINES = """
    for vector in vectors.T[np.isreal(values)].real:
        plt.axline((0, 0), vector, color='green', linestyle='--')
    plt.gca().set(xlim=(-3, 3), ylim=(-3, 3), aspect='equal')
    """
CIRCLE = "turns = np.linspace(0, 2 * np.pi, 73)\ncircle = np.array([np.cos(turns), np.sin(turns)])"


def _matrix(s: Settings) -> str:
    return f"M = np.array({matrix_of(s).tolist()})"


def find(s: Settings, _: Scene) -> Program:
    return Program(
        "NumPy",
        "angle",
        _matrix(s),
        [EIG, "v = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])"],
        {"length": "np.linalg.norm(M @ v)"},
        [
            """
            plt.arrow(0, 0, *v, width=0.03, color='black', label='v')
            plt.arrow(0, 0, *M @ v, width=0.03, color='purple', label='Mv')
            plt.legend()
            """,
            LINES,
        ],
    )


def decomposition(s: Settings, _: Scene) -> Program:
    return Program(
        "NumPy",
        "done",
        _matrix(s),
        [EIG, "step = (1 - done) * np.eye(2) + done * M"],
        {"area": "np.linalg.det(step)"},
        [CIRCLE, "plt.plot(*circle, color='grey')\nplt.fill(*step @ circle, alpha=0.4)", LINES],
    )


def powers(s: Settings, _: Scene) -> Program:
    return Program(
        "NumPy",
        "n",
        _matrix(s),
        [EIG, f"power = np.linalg.matrix_power(M, n)\nv = power @ {[s.vx, s.vy]}"],
        {"stretch": "np.linalg.norm(M @ v) / (np.linalg.norm(v) or 1)"},
        [
            CIRCLE,
            """
            fan = power @ circle
            for x, y in (2 * fan / np.linalg.norm(fan, axis=0)).T:
                plt.plot([0, x], [0, y], color='purple', alpha=0.3)
            """,
            LINES,
        ],
    )


def svd(s: Settings, _: Scene) -> Program:
    return Program(
        "NumPy",
        "",
        _matrix(s),
        """
        # NumPy's U and Vt may be mirrors. The page keeps them as turns, and flips on its own.
        U, stretches, Vt = np.linalg.svd(M)
        print('Singular values:', stretches)
        """,
        {"det": "np.linalg.det(U) * stretches.prod() * np.linalg.det(Vt)"},
        [
            CIRCLE,
            """
            stages = {'Start': np.eye(2), 'Turn': Vt, 'Stretch': np.diag(stretches) @ Vt, 'M': M}
            panels = plt.subplots(1, 4, sharex=True, sharey=True, figsize=(11, 3))[1]
            for axes, (title, stage) in zip(panels, stages.items()):
                axes.fill(*stage @ circle, alpha=0.4)
                for tip in Vt @ stage.T:
                    axes.arrow(0, 0, *tip, width=0.03, color='green', length_includes_head=True)
                axes.set(title=title, aspect='equal')
            """,
        ],
    )


PROGRAMS = {"find": find, "decomposition": decomposition, "powers": powers, "svd": svd}
