"""Values on a beam: their balance point, their middle, and their squared distances."""

from collections.abc import Iterator

import numpy as np

from chalkplot.core.arrays import Floats
from chalkplot.core.data.plane import FIRST_ADDED, Measured, in_own_units
from chalkplot.core.maths.geometry import Box, segments
from chalkplot.core.stats.spread import deviations, mean, median, standard_deviation, variance
from chalkplot.ui.controls import Control, Number, Toggle
from chalkplot.ui.figures.axes import axis, bare, blank, chart
from chalkplot.ui.figures.classes import POINTS, editable
from chalkplot.ui.figures.marks import NOWHERE, area, boxes, dots, label, layer, line, xy
from chalkplot.ui.figures.palette import BLUE, GREEN, GREY, INK, ORANGE, PURPLE
from chalkplot.ui.lesson import Equation, Experiment, Setup, View
from chalkplot.ui.numbers import Quantity, digits_for, show
from chalkplot.ui.packing import pack_edits
from chalkplot.ui.picker import Picker
from chalkplot.ui.scene import Bar, DragSpot, Grid, Handle, Moving, Panel, Scene
from chalkplot.ui.settings import Settings
from chalkplot.ui.snippet import Snippet

from .common import MAX_ROWS, amount, chosen_rows, rows_control

DATA = Picker("penguins", (), "none", "one", MAX_ROWS, prefer=("body_mass_g",))
STEPS = ("values", "mean", "median", "distances", "squares", "variance", "deviation")
FEW, IN_A_ROW, MAX_DRAWN = 9, 15, 60


def _controls(s: Settings) -> Iterator[Control]:
    yield from rows_control(s, FEW)
    yield Toggle("balance", "Let me balance it", False, "Rest the beam on a pivot that you move.")
    yield Number("at_x", "Your pivot", -1.0, "Drag it.", -40.0, 40.0, 0.01, hidden=True)


def _from(step: str, points: Floats) -> Moving:
    """Points that appear at one of the steps, and stay."""
    return Moving([points if t >= STEPS.index(step) else NOWHERE for t in range(len(STEPS))])


def _drawn(x: Floats) -> Floats:
    """The values whose distances are drawn, in order: all, or an even spread of very many."""
    return np.sort(x)[np.linspace(0, len(x) - 1, min(len(x), MAX_DRAWN)).round().astype(int)]


def _beam_panel(data: Measured, box: Box, pivot: float | None) -> Panel:
    x, ends = data.X[:, 0], np.array(box[:2])
    centre, middle, sd = mean(x), median(x), standard_deviation(x)

    def height(places: Floats | float) -> Floats:
        """The beam sinks on the side of the pivot where the mean is."""
        if pivot is None:
            return np.zeros_like(places)
        return (
            -0.3 * np.tanh(12 * (centre - pivot) / np.ptp(ends)) * (places - pivot) / np.ptp(ends)
        )

    cells, order = np.round(70 * (x - ends[0]) / np.ptp(ends)), np.argsort(x, kind="stable")
    piled = np.empty(len(x))  # how many values lie under each, in the same place
    piled[order] = np.arange(len(x)) - np.searchsorted(cells[order], cells[order])
    tops = height(x) + 0.075 + piled * min(0.13, 0.8 / (piled.max() + 1))
    drawn = _drawn(x)
    levels = np.linspace(0.36, 0.95, len(drawn))
    drops = segments(xy(drawn, levels), xy(drawn, height(drawn))) if len(x) <= 30 else NOWHERE
    traces = [
        *layer(
            "deviation",
            area(_from("deviation", boxes(centre - sd, centre + sd, -0.45, 1)), PURPLE, 0.12),
            label(
                _from("deviation", xy([centre - sd, centre + sd], -0.36)),
                ["−1 SD", "+1 SD"],
                PURPLE,
            ),
        ),
        *layer(
            "distances",
            line(_from("distances", drops), "silver", 1, "dot"),
            line(
                _from("distances", segments(xy(drawn, levels), xy(centre, levels))),
                BLUE,
                2.5 if len(x) <= 30 else 1,
            ),
        ),
        *layer("beam", line(xy(ends, height(ends)), GREY, 3)),
        *layer(
            "median",
            line(_from("median", xy(middle, [-0.05, 1.03])), GREEN, 2, "dash"),
            label(
                _from("median", xy(middle, 1.1)),
                "median",
                GREEN,
                "middle left" if middle <= centre else "middle right",
            ),
        ),
        *layer(
            "mean",
            line(_from("mean", xy(centre, [0, 1.03])), ORANGE, 2),
            dots(_from("mean", xy(centre, -0.12)), ORANGE, 20, "triangle-up"),
            label(
                _from("mean", xy(centre, 1.1)),
                "mean",
                ORANGE,
                "middle right" if middle <= centre else "middle left",
            ),
        ),
        *layer("values", dots(xy(x, tops), BLUE, 14 if len(x) <= 30 else 6, ids=data.ids)),
    ]
    handles: list[Handle] = [editable(data)]
    if pivot is not None:
        traces += layer("pivot", dots(xy(pivot, -0.12), INK, 20, "triangle-up"))
        handles.insert(
            0, DragSpot((pivot, -0.27), "at_x", origin=data.ruler.origin, unit=data.ruler.unit)
        )
    alt = f"{len(x)} values of {data.columns[0]} on a beam, with their mean and median."
    layout = chart(axis(data.columns[0], *ends), bare(-0.45, 1.2))
    return Panel("line", "Each dot is one row", alt, layout, traces, handles)


def _squares_panel(x: Floats, sd: float) -> Panel:
    """A few squares stand side by side. Many share a corner."""
    sides = np.sort(np.abs(_drawn(deviations(x)))) / (sd or 1)
    apart, side, top = len(x) <= IN_A_ROW, float(sd > 0), max(sides.max(), 1)
    lefts = np.cumsum(np.append(0, sides[:-1] + 0.12)) * apart
    last = (lefts + sides).max() + 0.25 * top
    own = boxes(last, last + side, 0, side)
    traces = [
        *layer(
            "distances",
            line(_from("distances", segments(xy(lefts, 0), xy(lefts + sides, 0))), BLUE, 3),
        ),
        *layer(
            "squares",
            area(
                _from("squares", boxes(lefts, lefts + sides, 0, sides)),
                BLUE,
                0.25 if apart else 0.04,
                overlap=True,
            ),
            line(_from("squares", boxes(lefts, lefts + sides, 0, sides)), BLUE, 0.8),
        ),
        *layer(
            "variance",
            area(_from("variance", own), PURPLE, 0.35),
            label(_from("variance", xy(last + side / 2, side)), "variance", PURPLE, "top center"),
        ),
        *layer(
            "deviation",
            line(_from("deviation", xy([last, last + side], 0)), PURPLE, 5),
            label(_from("deviation", xy(last + side / 2, 0)), "SD", PURPLE, "bottom center"),
        ),
    ]
    waiting = Moving([["They come at step 5."] if t < 3 else [""] for t in range(len(STEPS))])
    room = Box(-0.1, last + 1 + 0.3 * top, -0.2 * top, 1.15 * top)
    traces += layer("waiting", label(xy(room.right / 2, top / 2), waiting, GREY))
    alt = "A square on each distance from the mean, and a square whose area is the variance."
    return Panel("areas", "A square on each distance", alt, blank(room, equal=True), traces)


def _captions(x: Floats, pivot: float | None) -> list[str]:
    sd, n = standard_deviation(x), len(x)
    if sd == 0:
        return ["All the values are the same, so nothing spreads: the variance is 0."] * len(STEPS)
    centre, middle, typical = (show(v, digits_for(sd, v)) for v in (mean(x), median(x), sd))
    first = f"Here are {n:,} values. Where would the beam balance? Step on to see."
    if pivot is not None:
        first = (
            "The beam is about level, so your pivot is close to the mean."
            if abs(mean(x) - pivot) < 0.03 * sd
            else f"The beam tips to the {'right' if mean(x) > pivot else 'left'} of your pivot."
        )
    return [
        first,
        f"The beam balances at {centre}. That is the mean: the sum, divided by {n:,}.",
        f"Put the values in order, and the middle is at {middle}. That is the median.",
        "Take each value's distance from the mean. Those on the left just cancel those on the "
        "right.",
        "Draw a square on each distance. Now nothing cancels, and far values count for much more.",
        f"Add up the squares' areas, and divide by {n - 1:,}, one less than their number. That is "
        "the variance.",
        f"The side of the purple square is {typical}. That is the standard deviation, or SD: a "
        "typical distance from the mean.",
    ]


def draw_values(s: Settings) -> Scene:
    rows = chosen_rows(DATA, s)
    first = rows.run()
    data, recipe = in_own_units(first, s.points), rows.then(in_own_units, s.points)
    x, box = data.X[:, 0], data.box
    if len(x) < 2:
        layout = chart(axis(data.columns[0], *box[:2]), bare(-0.45, 1.2))
        marks = layer("values", dots(xy(x, 0 * x), BLUE, 14, ids=data.ids))
        panel = Panel("line", "Too few values", "A beam.", layout, marks, [editable(data)])
        return Scene(caption="A spread needs 2 values or more. Add some.", panels=[panel])
    origin, unit = data.ruler.origin[0], data.ruler.unit[0]
    reach = max(np.ptp(first.X), unit)  # there is room for an outlier, so the axis holds still
    box = Box(
        min(first.X.min() - 0.25 * reach, x.min()), max(first.X.max() + 0.9 * reach, x.max()), 0, 1
    )
    pivot = float(np.clip(origin + s.at_x * unit, *box[:2])) if s.balance else None
    sd = standard_deviation(x)
    return Scene(
        caption=_captions(x, pivot),
        panels=[_beam_panel(data, box, pivot), _squares_panel(x, sd)],
        grid=Grid(("line", "areas"), (1,), (3, 2)),
        bar=Bar(
            "Step",
            np.arange(1, len(STEPS) + 1),
            start=len(STEPS) - 1,
            marks={"Mean": 1, "Median": 2, "Variance": 5},
        ),
        numbers={
            "mean": amount(
                mean(x), sd, "Mean", ORANGE, "The sum of the values, divided by how many there are."
            ),
            "median": amount(
                median(x), sd, "Median", GREEN, "The middle value, once they are put in order."
            ),
            "variance": amount(
                sd**2,
                sd**2,
                "Variance",
                PURPLE,
                "About the mean of the squared distances from the mean.",
            ),
            "sd": amount(
                sd,
                sd,
                "Standard deviation",
                PURPLE,
                "A typical distance from the mean: the square root of the variance.",
            ),
            "n": Quantity(len(x), ",.0f"),
            "total": amount(x.sum(), sd),
            "squares": amount((deviations(x) ** 2).sum(), sd**2),
            "below": Quantity((x < median(x)).sum(), ",.0f"),
            "above": Quantity((x > median(x)).sum(), ",.0f"),
            "under_mean": Quantity((deviations(x) < 0).sum(), ",.0f"),
            "largest": amount(x.max(), sd),
            "pivot": amount(np.nan if pivot is None else pivot, sd),
            "off": amount(np.nan if pivot is None else abs(pivot - mean(x)), sd),
        },
        notes=[*data.notes, *[f"{MAX_DRAWN} of the distances are drawn."] * (len(x) > MAX_DRAWN)],
        snippet=Snippet(
            (recipe.code, "from chalkplot.core.stats.spread import standard_deviation"),
            "standard_deviation(data.X[:, 0])",
            shows="sd",
            bar="step",
        ),
    )


def _usual() -> Measured:
    return chosen_rows(DATA, Settings(VALUES.controls, {})).then(in_own_units).run()


def _moved(values: dict[int, float]) -> dict[str, str]:
    ruler = _usual().ruler
    return {"points": pack_edits({i: ruler.edit(x, 0) for i, x in values.items()})}


def _giant() -> dict[str, str]:
    x = _usual().X[:, 0]
    return _moved({int(x.argmax()): x.max() + 2000})


def _all_heavier() -> dict[str, str]:
    return _moved(dict(enumerate(_usual().X[:, 0] + 1000)))


def _one_more() -> dict[str, str]:
    return _moved({FIRST_ADDED: mean(_usual().X[:, 0])})


VALUES = View(
    key="values",
    title="One column",
    hint="Drag a dot far to the right, or press play.",
    controls=(DATA.controls, _controls, POINTS),
    draw=draw_values,
    experiments=[
        Experiment(
            title="One giant",
            question="The heaviest penguin gains 2,000 g. Which of the two middles moves?",
            answers=("Only the mean", "Only the median", "Both"),
            right=0,
            before=Setup(at="Median"),
            after=Setup(_giant, at="Median"),
            holds=lambda a, b: b.mean > a.mean + 200 and b.median == a.median,
            because=(
                "The mean goes from {a.mean} to {b.mean}, since a far dot has a long lever. The "
                "median stays at {b.median}: the same penguin is still in the middle."
            ),
        ),
        Experiment(
            title="Everyone gains",
            question="Every penguin gains 1,000 g. What happens to the standard deviation?",
            answers=("It grows by 1,000", "It grows a little", "It stays the same"),
            right=2,
            before=Setup(),
            after=Setup(_all_heavier),
            holds=lambda a, b: (
                np.isclose(b.mean - a.mean, 1000, atol=5) and np.isclose(a.sd, b.sd, atol=5)
            ),
            because=(
                "It was {a.sd}, and is {b.sd}. The mean moves with the dots, from {a.mean} to "
                "{b.mean}, so no distance from it changes."
            ),
        ),
        Experiment(
            title="One more, in the middle",
            question=(
                "We add a penguin of just the mean weight. What happens to the standard deviation?"
            ),
            answers=("It rises: there are more values", "It falls", "It stays the same"),
            right=1,
            before=Setup(),
            after=Setup(_one_more),
            holds=lambda a, b: b.sd < 0.97 * a.sd,
            because=(
                "It falls from {a.sd} to {b.sd}. The new square has no area, so the same total "
                "is shared among more penguins."
            ),
        ),
    ],
    maths=[
        Equation(
            r"\bar x = \frac{x_1 + x_2 + \dots + x_n}{n}",
            "There are $n$ values, from $x_1$ to $x_n$. Their **mean** is $\\bar x$, said “x bar”.",
            "{total} / {n} = {mean}",
        ),
        Equation(
            r"\text{median} = \text{the middle value, in order}",
            "With an even number of values, the **median** is halfway between the middle two. An "
            "**outlier**, a value far from the rest, has no more pull on it than any other.",
            "{below} values lie below {median}, and {above} above",
        ),
        Equation(
            r"s^2 = \frac{\sum_i (x_i - \bar x)^2}{n - 1} \qquad s = \sqrt{s^2}",
            "$\\sum_i$ means “add up, for every value”. $s^2$ is the **variance**, and $s$ is the "
            "**standard deviation**. A sample lies closer to its own mean than to the true one, "
            "so its squares tend to be too small. Dividing by $n - 1$ makes up for that.",
            "{squares} / ({n} − 1) = {variance}, and its square root is {sd}",
        ),
    ],
    code=[mean, median, deviations, variance, standard_deviation],
)
