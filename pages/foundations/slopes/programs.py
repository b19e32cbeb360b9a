"""The views of this lesson in standard libraries."""

from chalkplot.core.data import sample_rows, select
from chalkplot.ui.programs import Program, rows_code
from chalkplot.ui.recipe import Recipe
from chalkplot.ui.scene import Scene
from chalkplot.ui.settings import Settings
from chalkplot.ui.sources import table_source

from .gradient import BOX, PIN

CURVES = {
    "ball": "20 * x - 5 * x**2",
    "valley": "(x - 2) ** 2",
    "hills": "2 + np.sin(2 * x)",
    "corner": "abs(x - 2)",
}


def _penguins() -> list[str]:
    rows = Recipe(table_source("penguins")).then(select, ["flipper_length_mm"], "body_mass_g")
    return [rows_code(rows.then(sample_rows, 30)), "x, y = X[:, 0] / 10, y / 1000  # cm and kg"]


def curve(s: Settings, scene: Scene) -> Program:
    sign = "-" * bool(scene.values(0)["run"] < 0)
    corner = s.curve == "corner" and s.x == 2
    return Program(
        "SciPy",
        "run",
        f"def f(x):\n    return {CURVES[s.curve]}",
        [
            "" if corner else "from scipy.differentiate import derivative",
            f"x, step = {s.x}, {sign}run\nchord = (f(x + step) - f(x)) / step",
        ],
        {"chord": "chord"}
        | ({} if corner else {"slope": "derivative(f, x, initial_step=0.01).df"}),
        """
        xs = np.linspace(0, 4, 161)
        plt.plot(xs, f(xs), [x, x + step], [f(x), f(x + step)], 'ko')
        plt.axline((x, f(x)), slope=chord, color='C1')
        """,
    )


def downhill(s: Settings, _: Scene) -> Program:
    return Program(
        "torch",
        "steps",
        [*_penguins(), "x, y = torch.tensor(x - x.mean()), torch.tensor(y - y.mean())"],
        f"""
        import torch

        def loss(w):
            return ((w * x - y) ** 2).mean()

        w = torch.tensor({s.w}, dtype=torch.float64, requires_grad=True)
        optimizer, path = torch.optim.SGD([w], lr={s.rate}), [w.item()]
        for _ in range(steps):
            optimizer.zero_grad()
            loss(w).backward()
            optimizer.step()
            path.append(w.item())
        """,
        {"weight": "w.item()", "loss": "loss(w).item()"},
        """
        ws = np.linspace(-0.7, 1.7)
        plt.plot(ws, [loss(v) for v in ws], path, [loss(v) for v in path], 'o-')
        plt.gca().set(xlabel='w', ylabel='Loss')
        """,
    )


def gradient(s: Settings, _: Scene) -> Program:
    return Program(
        "torch",
        "",
        [*_penguins(), f"x, y = torch.tensor(x - {PIN}), torch.tensor(y)"],
        f"""
        import torch

        def loss(w, b):
            return ((w * x + b - y) ** 2).mean()

        here = torch.tensor({[s.w, s.b]}, dtype=torch.float64, requires_grad=True)
        loss(*here).backward()
        """,
        {
            "loss": "loss(*here).item()",
            "slope_w": "here.grad[0].item()",
            "slope_b": "here.grad[1].item()",
        },
        f"""
        ws, bs = np.linspace({BOX.left}, {BOX.right}, 25), np.linspace({BOX.bottom}, {BOX.top}, 25)
        plt.contour(ws, bs, [[loss(w, b).item() for w in ws] for b in bs], 15)
        plt.arrow(*here.tolist(), *(0.1 * here.grad).tolist(), width=0.01, color='red')
        plt.gca().set(xlabel='w', ylabel='b', aspect='equal')
        """,
    )


PROGRAMS = {"curve": curve, "downhill": downhill, "gradient": gradient}
