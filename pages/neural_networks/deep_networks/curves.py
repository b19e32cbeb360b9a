"""A plain, a normalised and a residual network train from one start."""

from collections.abc import Sequence
from dataclasses import replace

from chalkplot.core.data.dataset import hold_out
from chalkplot.core.maths.geometry import loose_box
from chalkplot.core.neural.plan import Plan
from chalkplot.ui.controls import Number, Scale, log_stops
from chalkplot.ui.figures.learned import loss_panel, places, twin_panel
from chalkplot.ui.figures.trend import Series
from chalkplot.ui.lesson import Experiment, Setup, View
from chalkplot.ui.numbers import Quantity
from chalkplot.ui.picker import Picker
from chalkplot.ui.scene import Bar, Grid, Scene
from chalkplot.ui.settings import Settings
from chalkplot.ui.training_runs import checkpoints, failures, history, run_snippet, training_runs

from .common import (
    ACTIVATION,
    COLOURS,
    NORM,
    SCALE,
    SEED,
    SKIP,
)

EPOCHS, MAX_STEPS = 30, 1200
RINGS = Picker("circles", ("circles",), "two classes", "two", 450, n=450)


def _caption(learned: Sequence[str]) -> str:
    """`learned` names the networks that get over 90% of the held-out points right."""
    if len(learned) in (0, len(COLOURS)):
        return f"{'All three have' if learned else 'No network has yet'} learned the ring."
    if len(learned) == 1:
        return f"Only the {learned[0]} network has learned the ring."
    (behind,) = set(COLOURS) - set(learned)
    return f"The {' and '.join(learned)} networks have learned the ring. The {behind} one has not."


def draw_curves(s: Settings) -> Scene:
    recipe = replace(RINGS, seed=s.seed).usual().then(hold_out, 0.6)
    training, _ = recipe.run()
    plain = Plan((16,) * s.depth, s.activation, "sgd", s.rate, s.batch, scale=s.scale, seed=s.seed)
    plans = {
        "plain": plain,
        "normalised": replace(plain, normalise=True),
        "residual": replace(plain, residual=True),
    }
    epochs = checkpoints(min(EPOCHS, MAX_STEPS // (len(training.y) // s.batch)))
    runs, box = training_runs(s, recipe, plans, epochs), loose_box(training.X)
    scores = {name: history(run, epochs) for name, run in runs.items()}
    learned = [
        [name for name, own in scores.items() if own[2, t] > 0.9] for t in range(len(epochs))
    ]
    return Scene(
        caption=[_caption(own) for own in learned],
        panels=[
            *(
                twin_panel(
                    name, name.title(), training, box, run.predict(run.at(epochs), places(box))
                )
                for name, run in runs.items()
            ),
            loss_panel(
                epochs,
                [Series(own[1], COLOURS[name], name) for name, own in scores.items()],
                "Held-out loss",
            ),
        ],
        grid=Grid(("plain normalised residual", "loss loss loss"), (1, 1, 1), (3, 2)),
        bar=Bar("Epoch", epochs, start=len(epochs) - 1),
        numbers={
            **{
                name: Quantity(
                    own[2],
                    ".0%",
                    f"Accuracy, {name}",
                    colour=COLOURS[name],
                    help="The share of unseen examples that this network gets right.",
                )
                for name, own in scores.items()
            },
            "loss": Quantity(scores["normalised"][1], ".3f"),
        },
        notes=[
            *failures(runs),
            "All three have the same starting weights and the same batches, and use plain SGD.",
            *[f"Training is capped at {MAX_STEPS:,} steps."] * bool(epochs[-1] < EPOCHS),
        ],
        snippet=run_snippet([recipe.code], plans["normalised"], runs["normalised"], "loss"),
    )


CURVES = View(
    key="curves",
    title="Training",
    hint="Three deep networks start alike. Press play.",
    controls=(
        Number("depth", "Layers", 10, "Hidden layers, of 16 units each.", 2, 16),
        Scale("rate", "Learning rate", 0.03, "How far one step goes.", log_stops(0.003, 3, "1 3")),
        Scale("batch", "Batch size", 30, "Rows in a batch.", (2, 4, 8, 15, 30, 60)),
        ACTIVATION,
        SCALE,
        SEED,
    ),
    draw=draw_curves,
    waits=True,
    experiments=[
        Experiment(
            title="Deeper is better?",
            question=(
                "With 2 layers, the plain network learns the ring. We give it 10. What happens?"
            ),
            answers=("It does better still", "It learns nothing"),
            right=1,
            before=Setup({"depth": 2, "rate": 0.1}),
            after=Setup({"rate": 0.1}),
            holds=lambda a, b: b.plain < 0.7 < 0.9 < min(a.plain, b.residual, b.normalised),
            because=(
                "Its accuracy goes from {a.plain} to {b.plain}. At the same depth, the normalised "
                "twin gets {b.normalised}, and the residual one {b.residual}."
            ),
        ),
        Experiment(
            title="A bold learning rate",
            question=(
                "With well-sized weights, the plain network learns too. The rate goes from 0.03 "
                "to 1. Which copes?"
            ),
            answers=("All three", "The normalised one", "None"),
            right=1,
            before=Setup({"scale": 1.6}),
            # Here the other two diverge at once. At a rate of 3 the normalised one may fail too.
            after=Setup({"scale": 1.6, "rate": 1}),
            holds=lambda a, b: (
                a.plain > 0.9 and max(b.plain, b.residual) < 0.7 and b.normalised > 0.8
            ),
            because=(
                "It gets {b.normalised}, while the plain one falls from {a.plain} to {b.plain}. "
                "When a step makes its weights larger, normalising undoes that."
            ),
        ),
        Experiment(
            title="Tiny batches",
            question="The batch goes from 30 rows to 2. What happens to the normalised network?",
            answers=("It learns faster", "It fails"),
            right=1,
            before=Setup(),
            after=Setup({"batch": 2}),
            # Its accuracy is luck, and differs between processors. Its loss stays near a coin's.
            holds=lambda a, b: a.normalised > 0.9 > b.normalised and b.loss > 0.55,
            because=(
                "It goes from {a.normalised} to {b.normalised}. Two different values normalise to "
                "about −1 and +1, whatever they were."
            ),
        ),
    ],
    maths=[
        replace(
            NORM, worked="After {bar} epochs, the normalised network's held-out loss is {loss}"
        ),
        SKIP,
    ],
    code=[Plan, "chalkplot.core.neural.network.Network", "chalkplot.core.neural.network.epoch"],
)
