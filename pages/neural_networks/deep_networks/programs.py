"""The views of this lesson in standard libraries."""

from dataclasses import replace

from chalkplot.core.data.dataset import hold_out
from chalkplot.core.neural.depth import ROWS, WIDTH
from chalkplot.core.neural.plan import Plan
from chalkplot.ui.programs import Program, rows_code
from chalkplot.ui.programs.networks import ACTIVATIONS, CURVES, IMPORTS, training_code
from chalkplot.ui.scene import Scene
from chalkplot.ui.settings import Settings

from .curves import RINGS
from .gradients import DEPTHS


def _stack(s: Settings) -> list[str]:
    return [
        IMPORTS,
        f"""
        rng, f = np.random.default_rng({s.seed}), {ACTIVATIONS[s.activation]}
        x = torch.tensor(rng.normal(size=({ROWS}, {WIDTH})))
        head = torch.tensor(rng.normal(size=({WIDTH}, 2)) / {WIDTH}**0.5)
        weights = torch.tensor(rng.normal(size={DEPTHS[-1].item(), WIDTH, WIDTH}))
        weights *= {s.scale} / {WIDTH}**0.5
        """,
    ]


def gradients(s: Settings, _: Scene) -> Program:
    return Program(
        "torch",
        "depth",
        _stack(s),
        """
        def sizes(skip):
            h, layers = x, weights[:depth].clone().requires_grad_()
            for W in layers:
                h = h + f(h @ W) if skip else f(h @ W)
            nn.functional.cross_entropy(h @ head, (x[:, 0] > 0).long()).backward()
            return layers.grad.norm(dim=(1, 2)).tolist()
        """,
        {"plain": "sizes(skip=False)[0]", "residual": "sizes(skip=True)[0]"},
        """
        plt.semilogy(range(1, depth + 1), sizes(skip=False), 'o-', label='plain')
        plt.semilogy(range(1, depth + 1), sizes(skip=True), 'o-', label='residual')
        plt.gca().set(xlabel='Layer', ylabel='Length of the gradient')
        plt.legend()
        """,
    )


def layers(s: Settings, _: Scene) -> Program:
    return Program(
        "torch",
        "layer",
        _stack(s),
        f"""
        def signal(norm):
            h = x
            for W in weights[:layer]:
                z = norm(h @ W)
                h = f(z)
            return z.numpy().ravel()

        plain = signal(nn.Identity())
        normalised = signal(nn.BatchNorm1d({WIDTH}, affine=False).double())
        """,
        {"plain": "plain.std()", "normalised": "normalised.std()"},
        """
        plt.hist(plain, np.linspace(-4, 4, 42), alpha=0.5, label='plain')
        plt.hist(normalised, np.linspace(-4, 4, 42), alpha=0.5, label='normalised')
        plt.legend()
        """,
    )


def batch(s: Settings, _: Scene) -> Program:
    running = """
        for each in batches:  # training leaves a running mean and variance behind
            norm(each)
        norm.eval()
        """
    return Program(
        "torch",
        "",
        f"""
        rng = np.random.default_rng({s.seed})
        batches = torch.tensor(rng.normal([4, -3, 1], [1.8, 0.4, 1.1], (200, {s.batch}, 3))).float()
        """,
        [
            IMPORTS,
            f"""
            norm = nn.BatchNorm1d(3).requires_grad_(False)  # it makes all four moves at once
            norm.weight[:], norm.bias[:] = {s.gamma}, {s.beta}  # gamma and beta
            """,
            running * (s.mode != "training"),
            """
            out = norm(batches[0])
            print('Means:', out.mean(dim=0), 'Deviations:', out.std(dim=0, correction=0))
            """,
        ],
        {"out": "out[0, 0].item()"},
        """
        for unit in range(3):
            plt.scatter(batches[0, :, unit], out[:, unit], label=f'unit {unit + 1}')
        plt.gca().set(xlabel='Before', ylabel='After')
        plt.legend()
        """,
    )


def curves(s: Settings, _: Scene) -> Program:
    recipe = replace(RINGS, seed=s.seed).usual().then(hold_out, 0.6)
    plan = Plan((16,) * s.depth, s.activation, "sgd", s.rate, s.batch, scale=s.scale, seed=s.seed)
    return Program(
        "torch",
        "epochs",
        rows_code(recipe),
        [
            "# This is the normalised network. For the plain one, take out BatchNorm1d.",
            training_code(replace(plan, normalise=True), recipe.run()[0]),
        ],
        {"normalised": "((model(X_held) > 0) == y_held).numpy().mean()"},
        CURVES,
    )


PROGRAMS = {"gradients": gradients, "layers": layers, "batch": batch, "curves": curves}
