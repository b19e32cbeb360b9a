"""How noise and twin columns mislead each kind of importance."""

import numpy as np

from chalkplot.core import InputError
from chalkplot.core.arrays import Floats, Ints
from chalkplot.core.data.categories import Encoded
from chalkplot.core.evaluation.importance import retraining_importance, three_measures
from chalkplot.core.models.forest import halves, plant_noise, plant_twins
from chalkplot.core.progress import part
from chalkplot.ui.controls import Toggle
from chalkplot.ui.figures.palette import GREEN, HELD_OUT, TRAINING
from chalkplot.ui.lesson import Equation, Experiment, Setup, View
from chalkplot.ui.numbers import Quantity
from chalkplot.ui.scene import Bar, Grid, Scene
from chalkplot.ui.settings import Settings
from chalkplot.ui.snippet import Snippet
from chalkplot.ui.turns import progress

from .common import DATA, DRAW, SETUP, TREES, recipe_of, tree_notes
from .figures import ranking_panel

TWINS = np.arange(3)


def draw_traps(s: Settings) -> Scene:
    recipe = recipe_of(s).then(plant_noise, s.draw)
    data: Encoded = recipe.run()
    if len(data.groups) > 18:
        raise InputError("This view refits a forest for each column. Choose 16 columns or fewer.")

    def measured(table: Encoded, groups: dict[str, Ints], twins: int) -> Floats:
        report = part(progress, twins, len(TWINS))
        return three_measures(*halves(table, s.draw), list(groups.values()), s.draw, report)

    first = measured(data, data.groups, 0)
    own, strongest = list(data.groups), int(first[1, :-2].argmax())
    names = own if s.together else list(plant_twins(data, own[strongest], TWINS[-1]).groups)
    measures = np.full((len(TWINS), 3, len(names)), np.nan)
    measures[0, :, : len(own)] = first
    for twins in TWINS[1:].tolist():
        more = plant_twins(data, own[strongest], twins)
        groups = more.groups
        if s.together:
            groups[own[strongest]] = np.concatenate(
                [groups[own[strongest]], *(groups.pop(name) for name in list(groups)[len(own) :])]
            )
        measures[twins, :, : len(groups)] = measured(more, groups, twins)
    kinds = (
        ("impurity", "Impurity", "Share", TRAINING),
        ("shuffle", "Shuffle", "Fall in accuracy", HELD_OUT),
        ("retrain", "Shuffle and retrain", "Fall in accuracy", GREEN),
    )
    noise, top = len(own) - 1, np.nanmax(measures[:, 1:])
    return Scene(
        caption=[
            f"“{own[noise]}” is pure noise, yet it gets {first[0, noise]:.0%} of the impurity "
            "importance. Now add twins.",
            *(
                f"“{own[strongest]}” and its twins are counted as one, so they cannot hide each "
                "other."
                if s.together
                else f"“{own[strongest]}” says as much as before, but a twin can now stand in for "
                "it."
                for _ in TWINS[1:]
            ),
        ],
        panels=[
            ranking_panel(
                key,
                title,
                names,
                measures[:, j],
                unit,
                colour,
                ".0%",
                named=j == 0,
                reach=top if j else 0,
                marked=[noise - 1, noise],
            )
            for j, (key, title, unit, colour) in enumerate(kinds)
        ],
        grid=Grid(("impurity shuffle retrain",), (1.45, 1, 1)),
        bar=Bar("Twins", TWINS),
        numbers={
            "strongest": Quantity(strongest, ".0f"),
            "noise_impurity": Quantity(
                measures[:, 0, noise],
                ".0%",
                "Noise, by impurity",
                colour=TRAINING,
                help="The share of the credit that a random number gets.",
            ),
            "noise_shuffle": Quantity(
                measures[:, 1, noise],
                ".1%",
                "Noise, by shuffling",
                colour=HELD_OUT,
                help="How far accuracy falls when the random number is shuffled.",
            ),
            "shuffle": Quantity(
                measures[:, 1, strongest],
                ".1%",
                "Strongest, by shuffling",
                colour=HELD_OUT,
                help="How far accuracy falls when the best column is shuffled.",
            ),
            "retrain": Quantity(
                measures[:, 2, strongest],
                ".1%",
                "Strongest, retrained",
                colour=GREEN,
                help="How far it falls when a new forest must do without it.",
            ),
            "coin": Quantity(measures[:, 0, noise - 1], ".0%"),
        },
        notes=[
            *tree_notes(data),
            "Red bars are planted noise. One retraining is a rough measure: a point or two is "
            "luck.",
        ],
        snippet=Snippet(
            (
                recipe.code,
                f"""
                from chalkplot.core.models.forest import plant_twins
                data = plant_twins(data, {own[strongest]!r}, twins)
                """,
                SETUP.format(s.draw, TREES),
                """
                from chalkplot.core.evaluation.importance import impurity_importance
                shares = np.mean([impurity_importance(nodes) for nodes in forest.trees], axis=0)
                """,
            ),
            f"shares[data.columns.index({own[noise]!r})]",
            shows="noise_impurity",
            bar="twins",
        ),
    )


TRAPS = View(
    key="traps",
    title="Noise and twins",
    hint="We plant two columns of noise, and then copies of the strongest column.",
    controls=(
        DATA.controls,
        Toggle(
            "together", "Count the twins as one", False, "Shuffle a column and its twins together."
        ),
        DRAW,
    ),
    draw=draw_traps,
    waits=True,
    experiments=[
        Experiment(
            title="Twins",
            question=(
                "We add two exact copies of the strongest column. Then we spoil the original, and "
                "train a new forest. How much accuracy is lost?"
            ),
            answers=("As much as before", "A third as much", "About none"),
            right=2,
            before=Setup(at=0),
            after=Setup(at=2),
            holds=lambda a, b: (
                a.retrain > 0.08 and abs(b.retrain) < 0.03 and b.shuffle < a.shuffle / 2
            ),
            because=(
                "It goes from {a.retrain} to {b.retrain}: the new forest just uses a twin. Plain "
                "shuffling falls from {a.shuffle} to {b.shuffle}. A low importance does not mean "
                "that a column says nothing."
            ),
        ),
        Experiment(
            title="Two kinds of noise",
            question=(
                "One planted column is a coin, and the other is a random number. With another "
                "random draw, which gets more impurity importance?"
            ),
            answers=("Neither: both are noise", "The coin", "The number, by far"),
            right=2,
            before=Setup(at=0),
            after=Setup({"draw": 1}, at=0),
            holds=lambda a, b: all(
                c.noise_impurity > 4 * c.coin and abs(c.noise_shuffle) < 0.03 for c in (a, b)
            ),
            because=(
                "The number gets {b.noise_impurity}, and the coin {b.coin}. Many values give many "
                "thresholds, and some always look good by luck. On held-out rows, shuffling it "
                "costs {b.noise_shuffle}."
            ),
        ),
    ],
    maths=[
        Equation(
            r"R_j = \text{score}(\text{model}) - \text{score}(\text{new model, trained with } j "
            r"\text{ shuffled})",
            "Retraining asks another question: could a model do without column $j$? Shuffling "
            "alone asks whether this model does. Impurity is counted on the training rows, so it "
            "also rewards fitting noise.",
            "The strongest column has {shuffle} by shuffling, and {retrain} by retraining",
        )
    ],
    code=[three_measures, retraining_importance, plant_noise, plant_twins],
)
