"""Naive Bayes on a real table, one column's evidence at a time."""

import numpy as np

from chalkplot.core.arrays import Floats
from chalkplot.core.data import Dataset
from chalkplot.core.data.dataset import need_two_classes, split_by_class, spread
from chalkplot.core.maths.geometry import join
from chalkplot.core.models.naive_bayes import NaiveBayes, log_bell, with_copies
from chalkplot.ui.controls import Number
from chalkplot.ui.figures.axes import axis, bare, chart
from chalkplot.ui.figures.bars import shortened
from chalkplot.ui.figures.classes import POINTS
from chalkplot.ui.figures.marks import NOWHERE, area, between, boxes, dots, label, layer, line, xy
from chalkplot.ui.figures.palette import CLASS_COLOURS, GREY, HELD_OUT, INK
from chalkplot.ui.lesson import Equation, Experiment, Setup, View
from chalkplot.ui.numbers import Quantity, digits_for, show
from chalkplot.ui.picker import Picker
from chalkplot.ui.recipe import Recipe
from chalkplot.ui.scene import Bar, DragPoints, Grid, Growing, Moving, Panel, Scene
from chalkplot.ui.settings import Settings
from chalkplot.ui.snippet import Snippet

DATA = Picker("penguins", (), "classes", "many", 2000, most_classes=6, fewest_rows=3)
MAX_COLUMNS, REACH = 6, 4  # the axis reaches this many standard deviations each way


def _recipe(s: Settings) -> Recipe:
    return (
        DATA.recipe(s, scale=False).then(need_two_classes).then(with_copies, MAX_COLUMNS, s.copies)
    )


def _held_out(s: Settings) -> tuple[Dataset, Dataset]:
    train, test = split_by_class(_recipe(s).run(), DATA.most_rows)
    return train, test.rows(np.random.default_rng(0).permutation(len(test.y)))


def _evidence_panel(train: Dataset, model: NaiveBayes, row: Floats, originals: int) -> Panel:
    centre, unit, p = train.X.mean(axis=0), spread(train.X), len(row)
    means, variances = (model.means_ - centre) / unit, model.variances_ / unit**2
    fine = np.linspace(-REACH, REACH, 97)
    bells = np.exp(log_bell(fine[:, None, None], means, variances.clip(0.003)))
    bells *= 0.62 / bells.max(axis=(0, 1)).clip(1e-300)
    floors, places = -1.35 - np.arange(p), ((row - centre) / unit).clip(-REACH, REACH)
    lit = [NOWHERE, *(boxes(-REACH, REACH, floor - 0.12, floor + 0.88) for floor in floors)]
    traces = layer("this column", area(Moving(lit), GREY, 0.12))
    for k, name in enumerate(train.classes):
        curves = [xy(fine, floors[j] + bells[:, k, j]) for j in range(p)]
        fills = [between(fine, floor, own[:, 1]) for floor, own in zip(floors, curves, strict=True)]
        traces += layer(
            "bells",
            area(join(fills), CLASS_COLOURS[k], 0.14),
            line(join(curves), CLASS_COLOURS[k], 1.8, name=shortened(name, 14)),
        )
    texts = [
        f"{shortened(name, 24)}: {show(x, digits_for(4 * size))}"
        for name, x, size in zip(train.columns, row, unit, strict=True)
    ]
    traces += layer(
        "measurements",
        line(
            join([xy(x, [floor, floor + 0.62]) for x, floor in zip(places, floors, strict=True)]),
            INK,
            1.5,
        ),
        dots(xy(places, floors)[:originals], INK, 12, ids=np.arange(originals)),
        label(xy(-REACH, floors + 0.72), texts, position="middle right", size=12),
    )
    traces += layer(
        "before", label(xy(-REACH, 0), "Before any measurement", GREY, "middle right", 12)
    )
    layout = chart(
        axis("Standard deviations from the column's mean", -REACH, REACH), bare(-p - 0.5, 0.5)
    )
    alt = "For each column, a bell curve for each class, and a line at this row's measurement."
    return Panel("evidence", "Likelihoods", alt, layout, traces, [DragPoints(POINTS.name)])


def _beliefs_panel(beliefs: Floats) -> Panel:
    """Frame t shows the first t + 1 of the beliefs (p + 1, K)."""
    ends, steps = beliefs.cumsum(axis=1), np.arange(len(beliefs))
    traces = []
    for k, (share, end) in enumerate(zip(beliefs.T, ends.T, strict=True)):
        bars = Growing(boxes(end - share, end, -steps - 0.33, -steps + 0.33), 6 * (steps + 1))
        texts = [f"{own:.0%}" if own > 0.15 else "" for own in share]
        traces += layer(
            "beliefs",
            area(bars, CLASS_COLOURS[k], 0.5),
            label(Growing(xy(end - share / 2, -steps), steps + 1), texts, size=12),
        )
    layout = chart(axis("Probability", 0, 1, ".0%"), bare(0.5 - len(steps), 0.5))
    return Panel(
        "beliefs",
        "Belief, after each",
        "Each class's probability, after each column.",
        layout,
        traces,
    )


def _notes(train: Dataset, model: NaiveBayes, s: Settings) -> list[str]:
    notes = [
        *train.notes,
        f"The bells are fitted to {len(train.y):,} rows, and the rest are held out.",
    ]
    if len(s.cols) > MAX_COLUMNS:
        notes.append(f"Only the first {MAX_COLUMNS} of the chosen columns are used.")
    if len(flat := np.argwhere(model.flat_ & model.varies_)):
        notes.append(
            f"The class {train.classes[flat[0, 0]]} has no variance in "
            f"“{train.columns[flat[0, 1]]}”, "
            "so its bell is a spike, and any other value rules it out."
        )
    return notes


def draw_naive(s: Settings) -> Scene:
    train, test = _held_out(s)
    model, i = NaiveBayes().fit(train.X, train.y), (s.row - 1) % len(test.y)
    row, truth, originals = test.X[i].copy(), test.y[i], len(train.columns) - s.copies
    moves = {j: edit[0] for j, edit in s.points.items() if edit and j < originals}
    for j, x in moves.items():
        row[j] = train.X[:, j].mean() + x * spread(train.X)[j]
    row[originals:] = row[0]
    beliefs, everyone = model.beliefs(row[None])[0], model.beliefs(test.X)
    leaders, sure = [train.classes[k] for k in beliefs.argmax(axis=1)], beliefs.max(axis=1)
    right = everyone.argmax(axis=2) == test.y[:, None]
    heights = np.append(1, np.exp(model.evidence(row[None])[0, :, truth]))
    ending = (
        " These measurements are your own." if moves else f" It really is “{train.classes[truth]}”."
    )
    caption = [
        "Before any measurement, each class is as likely as it is common.",
        *(
            f"{'With' if t < originals else 'Counting the same evidence again in'} “{name}”, the "
            f"likeliest class is “{leaders[t + 1]}”, at {sure[t + 1]:.0%}."
            for t, name in enumerate(train.columns)
        ),
    ]
    caption[-1] += ending
    return Scene(
        caption=caption,
        panels=[_evidence_panel(train, model, row, originals), _beliefs_panel(beliefs)],
        grid=Grid(("evidence beliefs",), (3, 2)),
        bar=Bar("Columns seen", np.arange(len(beliefs)), start=len(row), marks={"All": len(row)}),
        numbers={
            "leader": Quantity(
                [f"“{shortened(name, 14)}”" for name in leaders],
                label="Likeliest class",
                help="The class with the highest probability so far.",
            ),
            "sure": Quantity(
                sure,
                ".1%",
                "Its probability",
                help="How sure the model is of that class, for this row.",
            ),
            "right": Quantity(
                right.mean(axis=0),
                ".0%",
                "Right on held-out rows",
                colour=HELD_OUT,
                help=(
                    "How often the likeliest class is the true one, on rows that the model has "
                    "not seen."
                ),
            ),
            "claimed": Quantity(
                everyone.max(axis=2).mean(axis=0),
                ".0%",
                "How sure it is of them",
                help=(
                    "The mean probability that it gives its answers. It should match the share "
                    "that is right."
                ),
            ),
            "truth": Quantity(f"“{train.classes[truth]}”"),
            "true_share": Quantity(beliefs[:, truth], ".1%"),
            "earlier": Quantity(np.append(beliefs[0, truth], beliefs[:-1, truth]), ".1%"),
            "height": Quantity(heights),
        },
        notes=_notes(train, model, s),
        snippet=Snippet(
            (
                _recipe(s).code,
                f"""
                from chalkplot.core.data.dataset import split_by_class
                from chalkplot.core.models import NaiveBayes
                train, test = split_by_class(data, {DATA.most_rows})
                beliefs = NaiveBayes().fit(train.X, train.y).beliefs(test.X)[:, seen]
                """,
            ),
            "(beliefs.argmax(axis=1) == test.y).mean()",
            shows="right",
            bar="seen",
        ),
    )


NAIVE = View(
    key="naive",
    title="Naive Bayes",
    hint="Which class is this row? Step through its measurements, or drag one.",
    controls=(
        DATA.controls,
        Number(
            "row",
            "Held-out row",
            45,
            "Which of the unseen rows is classified.",
            1,
            100,
            resets=("points",),
        ),
        Number("copies", "Copies of the first column", 0, "A copy brings no new evidence.", 0, 3),
        POINTS,
    ),
    draw=draw_naive,
    experiments=[
        Experiment(
            title="Evidence adds up",
            question=(
                "With the bill's length alone, the model often mixes up two species. What do "
                "three more measurements do?"
            ),
            answers=(
                "They confuse it",
                "They make little difference",
                "They mend most of its mistakes",
            ),
            right=2,
            before=Setup(at=1),
            after=Setup(at="All"),
            holds=lambda a, b: 1 - b.right < (1 - a.right) / 2,
            because=(
                "It goes from {a.right} right to {b.right}. Species whose bells overlap in one "
                "column stand apart in another."
            ),
        ),
        Experiment(
            title="Saying it again",
            question=(
                "We add three exact copies of the bill's length. They bring no news. What "
                "happens to the belief about this penguin?"
            ),
            answers=("Nothing", "It shifts, as if there were news"),
            right=1,
            before=Setup(at="All"),
            after=Setup({"copies": 3}, at="All"),
            holds=lambda a, b: abs(b.true_share - a.true_share) > 0.1,
            because=(
                "The chance of {b.truth} goes from {a.true_share} to {b.true_share}. Naive Bayes "
                "takes "
                "each column for a fresh witness, so it counts this one four times. Columns that "
                "are merely correlated are over-counted too."
            ),
        ),
    ],
    maths=[
        Equation(
            r"P(k \mid x) \propto \pi_k \times f_{k1}(x_1) \times f_{k2}(x_2) \times \dots",
            "$\\pi_k$ is the prior of class $k$, and $f_{kj}(x_j)$ is the height of its bell at "
            "measurement $j$. The sign $\\propto$ means “then rescale, so that the classes add "
            "up to "
            "1”. **Naive Bayes** multiplies as if, within a class, the columns were "
            "**independent**.",
            "For {truth}: {earlier} × {height}, rescaled, is {true_share}",
        )
    ],
    code=[NaiveBayes, log_bell],
)
