"""The views of this lesson in standard libraries."""

from dataclasses import replace

from chalkplot.core.neural.augment import few_digits
from chalkplot.core.neural.plan import Plan
from chalkplot.ui.programs import Program, rows_code
from chalkplot.ui.programs.networks import CURVES, training_code
from chalkplot.ui.programs.rows import split_by_class_code
from chalkplot.ui.scene import Scene
from chalkplot.ui.settings import Settings

from .common import setting_of

GAP = "history[-1][1] - history[-1][0]"
JOSTLE = '''
    from scipy.ndimage import map_coordinates

    def jostle(X, degrees, pixels, rng):
        """Turn and shift each picture at random, as RandomAffine does in torchvision."""
        angle = np.radians(degrees) * rng.uniform(-1, 1, (len(X), 1, 1))
        down, across = 3.5 + pixels * rng.uniform(-1, 1, (2, len(X), 1, 1))
        picture, row, column = np.indices((len(X), 8, 8)) - np.reshape([0, 3.5, 3.5], (3, 1, 1, 1))
        down = down + row * np.cos(angle) - column * np.sin(angle)
        across = across + row * np.sin(angle) + column * np.cos(angle)
        moved = map_coordinates(
            X.reshape(-1, 8, 8), [picture, down, across], order=1, mode='grid-constant'
        )
        return moved.reshape(-1, 64)
    '''


def _twin(s: Settings, plan: Plan, prints: dict[str, str], more: str = "") -> Program:
    setting = setting_of(s)
    fit = [training_code(plan, setting.training), more]
    return Program("torch", "epochs", rows_code(setting.recipe), fit, prints, CURVES)


def decay(s: Settings, _: Scene) -> Program:
    plan = replace(setting_of(s).plan, l2=s.strength)
    plan = plan if s.optimizer == "adam" else replace(plan, optimizer="sgd", rate=0.5)
    note = """
        # This is the L2 twin: that is what weight_decay means in Adam and SGD. For the page's
        # weight decay use AdamW in place of Adam, and for the plain twin set it to 0.
        """
    return _twin(s, plan, {"l2_gap": GAP}, note)


def dropout(s: Settings, _: Scene) -> Program:
    return _twin(
        s,
        replace(setting_of(s).plan, dropout=s.p),
        {"dropout_gap": GAP},
        "# For the plain twin, take out nn.Dropout.",
    )


def stopping(s: Settings, _: Scene) -> Program:
    stop = f"""
        # torch has no early stopping of its own. To use it, save state_dict() at each new best.
        best = 0
        for epoch, (_, held_out) in enumerate(history):
            if held_out < history[best][1]:
                best = epoch
            elif epoch - best >= {s.patience}:
                break
        """
    prints = {"loss": "history[-1][1]", "saved": "history[best][1]"}
    return _twin(s, replace(setting_of(s).plan, rate=0.01), prints, stop)


def augmentation(s: Settings, _: Scene) -> Program:
    shown = f"torch.tensor(jostle(X_train.numpy(), {s.turn}, {s.slide}, rng))"
    training = few_digits(s.each, s.sloppy, s.seed)[0]
    return Program(
        "torch",
        "epochs",
        [
            JOSTLE,
            "from sklearn.datasets import load_digits",
            "X, y = load_digits(return_X_y=True)\nclasses = range(10)",
            "X = jostle(X, 10, 1.2, np.random.default_rng(0))  # sloppy writing" * s.sloppy,
            split_by_class_code(s.each, s.seed),
            "X, y, X_test, y_test = X[train] / 16, y[train], X[~train] / 16, y[~train]",
        ],
        [
            f"rng = np.random.default_rng({s.seed})",
            training_code(Plan((48,), batch=200, seed=s.seed), training, shown),
        ],
        {"augmented_gap": GAP},
        CURVES,
    )


PROGRAMS = {"decay": decay, "dropout": dropout, "stopping": stopping, "augmentation": augmentation}
