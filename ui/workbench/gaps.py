"""What the pictures of plain and adjusted comparisons share: dots by weight, and the gaps."""

from collections.abc import Sequence

import numpy as np

from chalkplot.core.analysis.columns import kind_of
from chalkplot.core.analysis.differences import Comparison, Estimate
from chalkplot.core.analysis.differences.words import writer
from chalkplot.core.analysis.summary import number
from chalkplot.core.arrays import Floats, Ints
from chalkplot.core.maths.geometry import segments
from chalkplot.ui.figures.axes import axis_around, bare, chart
from chalkplot.ui.figures.bars import shortened
from chalkplot.ui.figures.marks import dots, guide, label, line, xy
from chalkplot.ui.figures.palette import BLUE, GREY, INK
from chalkplot.ui.scene import Panel

MAX_POINTS = 5000


def drawn_rows(n: int, most: int = MAX_POINTS) -> Ints:
    return np.sort(np.random.default_rng(0).choice(n, min(n, most), replace=False))


def largest(sizes: Sequence[float] | Floats, most: int) -> Ints:
    """The places of the largest, in their own order."""
    return np.sort(np.argsort(np.negative(sizes), kind="stable")[:most])


def dot_style(weights: Floats) -> tuple[float | Floats, float]:
    """The size and opacity of the dots. A dot's area goes with its weight, as far as it can."""
    n = len(weights)
    size, opacity = (7, 0.7) if n < 300 else (5, 0.5) if n < 1500 else (3, 0.4)
    if n == 0 or np.ptp(weights) == 0:
        return size, opacity
    return (1.3 * size * np.sqrt(weights / weights.mean())).clip(2.5, 4 * size), 0.8 * opacity


def weight_notes(found: Comparison) -> list[str]:
    """How the dots stand for the rows."""
    notes, wide = [], found.wide
    if (len(found.y) if wide is None else np.isfinite(wide.values).sum()) > MAX_POINTS:
        notes.append(f"A random sample is drawn. All {len(found.y):,} rows are compared.")
    if found.weight and np.ptp(found.w if wide is None else wide.weights) > 0:
        notes.append(f"A larger dot has a larger “{found.weight.column}”.")
    return notes


def ends_of(estimates: Sequence[Estimate]) -> Floats:
    return np.array([(each.value, each.low, each.high) for each in estimates], float).T


def value_title(found: Comparison) -> str:
    contrast = found.contrast
    if not found.classes:
        return f"{contrast.target} or {contrast.against}" if contrast.against else contrast.target
    column = "" if contrast.against else f"{contrast.target} = "
    return f"Share with {column}{found.classes[found.positive]}"


def pair_name(found: Comparison, pair: Estimate) -> str:
    by = found.contrast.by
    lead = f"{by[:10]} " if by and kind_of(found.rows[by]) == "number" and not found.cuts else ""
    return " − ".join(shortened(lead + pair.more[side], 18) for side in ("first", "second"))


def gap_panel(
    found: Comparison, heading: str, names: Sequence[str], estimates: Sequence[Estimate]
) -> Panel:
    """Gaps or slopes, each under its name, with their intervals and a line at 0."""
    rates, levels = bool(found.classes), -np.arange(len(names))
    gaps, low, high = ends_of(estimates) * (100 if rates else 1)
    title = "Gap in percentage points" if rates else "Gap" if found.groups else "Slope"
    across = axis_around(title, np.concatenate([[0], gaps, low, high]), 0.08)
    under, over = (levels + room * (len(names) + 1) for room in (0.02, 0.075))  # each text
    zero = segments(xy(0, np.r_[1, under]), xy(0, np.r_[over, -len(names)]))
    traces, clear = [guide(zero)], np.array([own.clear for own in estimates])
    for own, colour, name in (
        (clear, INK if found.plain else BLUE, "clear of 0"),
        (~clear, GREY, "may be 0"),
    ):
        if own.any():
            traces += [
                line(segments(xy(low, levels)[own], xy(high, levels)[own]), colour, 3),
                dots(xy(gaps, levels)[own], colour, 10, name=name),
            ]
    write = writer(found) if found.groups else number
    texts = [f"{name}: {write(own.value)}" for name, own in zip(names, estimates, strict=True)]
    above = xy(np.mean(across["range"]), under)
    traces.append(label(above, texts, INK, "top center", 12))
    alt = f"{heading}, with 95% intervals. {'; '.join(texts)}."
    return Panel("gaps", heading, alt, chart(across, bare(0.5 - len(names), 0.75)), traces)
