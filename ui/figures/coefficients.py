"""A regression's coefficient table, as its columns come in one by one."""

from collections.abc import Sequence

import numpy as np

from chalkplot.core.arrays import Floats, Ints
from chalkplot.core.data.dataset import spread
from chalkplot.core.maths.geometry import segments
from chalkplot.core.models.logistic import odds_ratio
from chalkplot.core.stats.coefficients import Coefficients
from chalkplot.ui.numbers import show
from chalkplot.ui.scene import Listing, Moving, Panel

from .axes import axis, axis_around, chart, needing
from .bars import name_axis
from .marks import dots, guide, label, line, xy
from .palette import BLUE, GREY, INK

MAX_SHOWN = 16
HEADS = ("Estimate", "Std. error", "95% interval", "p-value")


def column_counts(p: int) -> Ints:
    """How many columns each frame's model has."""
    return np.unique(np.linspace(1, p, min(p, MAX_SHOWN)).round().astype(int))


def p_text(p: float) -> str:
    return "< 0.001" if p < 0.001 else show(p, ".3f", "–")


def _cells(table: Coefficients, rows: int) -> list[list[str]]:
    """A list of texts for each of HEADS. Rows that are not yet in the model are empty."""
    ends = zip(table.low, table.high, strict=True)
    columns = [
        [show(value, ".4g", "left out") for value in table.estimate],
        [show(value, ".3g", "–") for value in table.stderr],
        ["–" if np.isnan(low) else f"{show(low)} to {show(high)}" for low, high in ends],
        [p_text(p) for p in table.p_value],
    ]
    return [(texts + [""] * rows)[:rows] for texts in columns]


def coefficient_panels(
    names: Sequence[str], X: Floats, tables: Sequence[Coefficients], unit: str
) -> list[Panel]:
    """The table, and beside it each interval, scaled so that the columns can be compared."""
    shown = ["(intercept)", *names][: MAX_SHOWN + 1]
    up = name_axis(shown) | {"range": [0.4 - max(len(shown), 7), 1.5]}
    rows, cells = -np.arange(len(shown)), [_cells(table, len(shown)) for table in tables]
    words = [line(xy([0, 1], 0.5), GREY, 1)]
    for j, (head, x) in enumerate(zip(HEADS, (0.21, 0.41, 0.82, 1.0), strict=True)):
        texts = Moving([frame[j] for frame in cells])
        words += [
            label(xy(x, 1), head, GREY, "middle left"),
            label(xy(x, rows), texts, INK, "middle left"),
        ]

    scaled = [
        (xy(t.estimate, t.low, t.high)[1:] * spread(X)[: len(t.low) - 1, None])[:MAX_SHOWN]
        for t in tables
    ]
    marks = [guide(xy(0, [0.5, -len(shown)]))]
    for clear, colour, name in ((True, BLUE, "clear of 0"), (False, GREY, "may be 0")):
        own = [np.flatnonzero((own[:, 1] * own[:, 2] > 0) == clear) for own in scaled]
        places = [
            [xy(ends[r, j], -1 - r) for j in range(3)] for ends, r in zip(scaled, own, strict=True)
        ]
        marks += [
            line(Moving([segments(low, high) for _, low, high in places]), colour, 3),
            dots(Moving([middle for middle, _, _ in places]), colour, 10, name=name),
        ]
    across = axis_around(f"{unit} for one standard deviation", np.append(np.vstack(scaled), 0))
    blind = axis(" ", 0, 1, ticks={0: " "}) | {"showline": False, "fixedrange": True}
    return [
        Panel(
            "table",
            "Coefficients",
            "The coefficient table. It is also listed below.",
            chart(blind, up | {"showline": False}) | needing(455),
            words,
        ),
        Panel(
            "forest",
            "Effects",
            "Each coefficient's 95% interval.",
            chart(across, up | {"showticklabels": False}),
            marks,
        ),
    ]


def coefficient_listing(
    names: Sequence[str], tables: Sequence[Coefficients], odds: bool
) -> Listing:
    rows = len(names) + 1

    def column(values: Sequence[Floats]) -> tuple[Moving, int]:
        texts = [[show(value, ".6g", "–") for value in frame] for frame in values]
        return Moving([frame + [""] * (rows - len(frame)) for frame in texts]), 0

    fields = {
        "Estimate": "estimate",
        "Std. error": "stderr",
        "95% from": "low",
        "95% to": "high",
        "p-value": "p_value",
    }
    columns = {head: column([getattr(t, name) for t in tables]) for head, name in fields.items()}
    if odds:
        columns["Odds ratio"] = column([odds_ratio(t.estimate) for t in tables])
    return Listing(
        "Table: every coefficient, to six digits",
        {"Column": (["(intercept)", *names], 0), **columns},
    )


def left_out_notes(names: Sequence[str], aliased: Floats, rows: int) -> list[str]:
    notes = []
    if aliased.any():
        why = (
            f"{rows} rows can settle only {rows} coefficients"
            if aliased.size - aliased.sum() + 1 >= rows
            else "a column that is constant, or follows from earlier ones, has no effect of its own"
        )
        notes.append(
            f"Left out, from “{names[int(aliased.argmax())]}” on: {aliased.sum()} in all, since "
            f"{why}."
        )
    if len(names) > MAX_SHOWN:
        notes.append(
            f"The picture has the first {MAX_SHOWN} columns. The table below has them all."
        )
    return notes
