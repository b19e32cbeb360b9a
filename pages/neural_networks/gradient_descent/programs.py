"""The views of this lesson in standard libraries."""

import ast

from chalkplot.core.maths.formula import CONSTANTS
from chalkplot.ui.programs import Program, rows_code
from chalkplot.ui.scene import Scene
from chalkplot.ui.settings import Settings

from .common import TITLES, surface_of
from .sgd import PENGUINS

SCHEDULES = {
    "constant": "1",
    "step": "0.1 ** int(3 * t / len(batches))",
    "cosine": "(1 + np.cos(np.pi * t / len(batches))) / 2",
}


def _in_torch(node: ast.expr) -> str:
    """A checked formula holds only numbers, signs and known names. torch takes only tensors."""
    for part in list(ast.walk(node)):
        if isinstance(part, ast.Call) and isinstance(part.func, ast.Name):
            part.func.id = f"{'torch' if _varies(part) else 'np'}.{part.func.id}"
        elif isinstance(part, ast.Name) and part.id in CONSTANTS:
            part.id = f"np.{part.id}"
    return ast.unparse(node) + ("" if _varies(node) else " + 0 * x")


def _varies(node: ast.AST) -> bool:
    return any(isinstance(part, ast.Name) and part.id in ("x", "y") for part in ast.walk(node))


def _loss(s: Settings) -> str:
    formula = ast.parse(surface_of(s).formula.source, mode="eval").body
    return f"import torch\ndef f(x, y):\n    return {_in_torch(formula)}"


def _optimizer(s: Settings, key: str) -> str:
    momentum = s.values.get("momentum", 0)
    kind, more = {
        "gd": ("SGD", ""),
        "momentum": ("SGD", f", momentum={momentum}"),
        "nesterov": ("SGD", f", momentum={momentum}, nesterov={momentum > 0}"),
        "adagrad": ("Adagrad", ", eps=1e-8"),
        "rmsprop": ("RMSprop", ", alpha=0.9"),
        "adam": ("Adam", ""),
    }[key]
    return f"descend(torch.optim.{kind}, lr={s.values[f'rate_{key}']}{more})"


def _descents(s: Settings, keys: tuple[str, ...], steps: str = "steps") -> list[str]:
    descend = f"""
        def descend(kind, **settings):
            point = torch.tensor({[s.x0, s.y0]}, dtype=torch.float64, requires_grad=True)
            optimizer, path = kind([point], **settings), [point.detach().clone()]
            for _ in range({steps}):
                optimizer.zero_grad()
                f(*point).backward()
                optimizer.step()
                path.append(point.detach().clone())
            return torch.stack(path)
        """
    runs = [f"    {TITLES[key]!r}: {_optimizer(s, key)}," for key in keys]
    note = "# RMSprop's usual alpha is 0.99, and the page's is 0.9." * ("rmsprop" in keys)
    note += "\n# The page calls a run lost once it is a million away. torch carries on."
    return [descend, note, "\n".join(["paths = {", *runs, "}"])]


def _landscape(s: Settings) -> str:
    box = surface_of(s).box
    return f"""
        xs = torch.linspace({box.left}, {box.right}, 80)
        ys = torch.linspace({box.bottom}, {box.top}, 80)
        plt.contour(xs, ys, f(*torch.meshgrid(xs, ys, indexing='xy')), 20, colors='silver')
        plt.autoscale(False)
        for name, path in paths.items():
            plt.plot(*path.T, '.-', label=name)
        plt.legend()
        """


def race(s: Settings, _: Scene) -> Program:
    prints = {key: f"f(*paths[{TITLES[key]!r}][-1]).item()" for key in s.run}
    return Program("torch", "steps", _loss(s), _descents(s, s.run), prints, _landscape(s))


def update(s: Settings, _: Scene) -> Program:
    fit = [
        *_descents(s, (s.optimizer,), "steps + 1"),
        f"step = paths[{TITLES[s.optimizer]!r}].diff(dim=0)[-1]",
    ]
    prints = {"step_x": "step[0].item()", "step_y": "step[1].item()"}
    if not s.values.get("correct", True):
        fit += ["# torch's Adam always corrects its bias, so this is not the page's step."]
        fit, prints = [*fit, "print('Step:', step.tolist())"], {}
    return Program("torch", "steps", _loss(s), fit, prints, _landscape(s))


def one_tuning(s: Settings, _: Scene) -> Program:
    prints = {"loss": f"f(*paths[{TITLES['momentum']!r}][-1]).item()"}
    return Program("torch", "steps", _loss(s), _descents(s, ("momentum",)), prints, _landscape(s))


def sgd(s: Settings, _: Scene) -> Program:
    order = "rng.permutation(len(y))" if s.shuffle else "np.arange(len(y))"
    return Program(
        "torch",
        "steps",
        [
            rows_code(PENGUINS),
            f"""
            import torch
            x, y, rng = torch.tensor(X[:, 0]), torch.tensor(y), np.random.default_rng({s.seed})
            orders = [torch.tensor({order}) for epoch in range({s.epochs})]
            batches = [batch for order in orders for batch in order.split({s.batch})]
            """,
        ],
        f"""
        w = torch.tensor({[s.a0, s.b0]}, dtype=torch.float64, requires_grad=True)

        def loss(rows):  # the page's loss is half the mean squared error
            return torch.nn.functional.mse_loss(w[0] + w[1] * x[rows], y[rows]) / 2

        optimizer, path = torch.optim.SGD([w], lr={s.rate}), [w.tolist()]
        schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda t: {SCHEDULES[s.schedule]})
        for batch in batches[:steps]:
            optimizer.zero_grad()
            loss(batch).backward()
            optimizer.step()
            schedule.step()
            path.append(w.tolist())
        """,
        {"loss": "loss(slice(None)).item()"},
        """
        plt.plot(*np.transpose(path), '.-')
        plt.gca().set(xlabel='Intercept', ylabel='Slope')
        """,
    )


PROGRAMS = {"race": race, "update": update, "sgd": sgd, "map": one_tuning}
