"""The picture and the tables of a comparison."""

import numpy as np
import pandas as pd

from chalkplot.core.analysis.columns import kind_of
from chalkplot.core.analysis.differences import Comparison, Estimate
from chalkplot.core.analysis.differences.words import answer, apart, percent, verdict
from chalkplot.core.analysis.row_names import row_names
from chalkplot.core.analysis.summary import number
from chalkplot.core.maths.geometry import segments
from chalkplot.ui.figures.axes import axis, axis_around, bare, chart
from chalkplot.ui.figures.bars import name_axis, shortened
from chalkplot.ui.figures.coefficients import p_text
from chalkplot.ui.figures.marks import area, between, boxes, dots, guide, label, line, xy
from chalkplot.ui.figures.palette import BLUE, GREY, INK, ORANGE
from chalkplot.ui.scene import Grid, Panel, Scene, Spec

from .look import axis_for
from .pointing import named

MAX_POINTS, MAX_GROUPS, MAX_PAIRS, MAX_THREADS = 5000, 16, 6, 60


def difference_scene(found: Comparison, naming: str | None) -> Scene:
    drawn = np.sort(np.random.default_rng(0).permutation(len(found.x))[:MAX_POINTS])
    sizes = [-group.more["n"] for group in found.groups]
    shown = np.sort(np.argsort(sizes, kind="stable")[:MAX_GROUPS])
    notes = [verdict(found)]
    if len(drawn) < len(found.x) and found.kind != "rates":
        notes.append(f"A random {len(drawn):,} rows are drawn. All {len(found.x):,} are compared.")
    if len(shown) < len(found.groups):
        notes.append(f"The {len(shown)} largest groups are drawn. All are compared.")
    caption = f"{answer(found)} {notes.pop(0)}"
    if found.kind == "slope":
        return Scene(caption=caption, panels=[_scatter(found, drawn, naming)], notes=notes)
    groups = _rates(found, shown) if found.kind == "rates" else _strips(found, shown, drawn, naming)
    return Scene(
        caption=caption,
        panels=[groups, _gaps(found)],
        grid=Grid(("groups gaps",), (3, 2)),
        notes=notes,
    )


def _ends(estimates: list[Estimate]) -> np.ndarray:
    return np.array([(each.value, each.low, each.high) for each in estimates], float).T


def _dot_style(n: int) -> tuple[int, float]:
    return (7, 0.7) if n < 300 else (5, 0.5) if n < 1500 else (3, 0.4)


def _group_axis(found: Comparison, shown: np.ndarray) -> Spec:
    return name_axis([shortened(found.names[k], 20) for k in shown], found.contrast.by)


def _strips(found: Comparison, shown: np.ndarray, drawn: np.ndarray, naming: str | None) -> Panel:
    drawn = drawn[np.isin(found.x[drawn], shown)]
    rows, target = found.rows.iloc[drawn], found.contrast.target
    means, low, high = _ends([found.groups[k] for k in shown])
    heights, levels = -np.searchsorted(shown, found.x[drawn]), -np.arange(len(shown))
    places = xy(found.y[drawn], heights + np.random.default_rng(0).uniform(-0.32, 0.02, len(drawn)))
    traces = []
    if found.design == "paired" and found.groups[0].more["n"] <= MAX_THREADS:
        who = pd.factorize(rows[str(found.contrast.paired)])[0]
        order = np.lexsort((heights, who))
        breaks = np.flatnonzero(np.diff(who[order])) + 1
        threads = np.insert(places[order], breaks, np.nan, axis=0)
        traces.append(line(threads, GREY, 1, name="one subject", opacity=0.5))
    size, opacity = _dot_style(len(drawn))
    traces += [
        named(dots(places, BLUE, size, name="one row", opacity=opacity), row_names(rows, naming)),
        line(
            segments(xy(low, levels + 0.17), xy(high, levels + 0.17)), INK, 3, name="95% interval"
        ),
        dots(xy(means, levels + 0.17), ORANGE, 10, "diamond", "mean"),
    ]
    if len(shown) <= 6:
        traces.append(label(xy(means, levels + 0.21), apart(*means), INK, "top center", 12))
    across = axis_around(target, np.concatenate([places[:, 0], low, high]))
    alt = f"{target} for each row, with each group's mean and its interval."
    return Panel("groups", "Each group", alt, chart(across, _group_axis(found, shown)), traces)


def _rates(found: Comparison, shown: np.ndarray) -> Panel:
    groups, levels = [found.groups[k] for k in shown], -np.arange(len(shown))
    rates, low, high = _ends(groups)
    texts = [f" {percent(g.value)} ({g.more['count']:,} of {g.more['n']:,})" for g in groups]
    half, title = (
        min(0.33, 0.1 * len(shown)),
        f"Share with {found.contrast.target} = {found.classes[found.positive]}",
    )
    above = len(shown) <= 6  # then there is room over each bar
    traces = [
        area(boxes(0, rates, levels - half * 0.7, levels + half * 0.7), BLUE, 0.6),
        line(segments(xy(low, levels), xy(high, levels)), INK, 2.5, name="95% interval"),
        label(xy(0, levels + half * 0.7), texts, INK, "top right", 13)
        if above
        else label(
            xy(high, levels), [f" {percent(g.value)}" for g in groups], INK, "middle right", 12
        ),
    ]
    across = axis(title, 0, max(high.max(), 0.01) * (1.03 if above else 1.18), "~%")
    alt = f"{title}, in each group, with its interval."
    return Panel("groups", "Each group", alt, chart(across, _group_axis(found, shown)), traces)


def _gaps(found: Comparison) -> Panel:
    """Each gap is drawn as the higher group less the lower, as the sentence has it."""
    pairs, rates = found.pairs, found.kind == "rates"
    if len(pairs) > MAX_PAIRS:
        pairs = sorted(pairs, key=lambda p: (np.nan_to_num(p.more["p"], nan=1), -abs(p.value)))
    pairs, scale = pairs[:MAX_PAIRS], 100 if rates else 1
    gaps, *ends = _ends(pairs) * [scale * (-1 if pair.value < 0 else 1) for pair in pairs]
    (low, high), levels = np.sort(ends, axis=0), -np.arange(len(pairs))
    numbered = kind_of(found.rows[found.contrast.by]) == "number" and not found.cuts
    lead = f"{found.contrast.by[:10]} " if numbered else ""
    names = [
        " − ".join(
            shortened(lead + p.more[side], 18)
            for side in ("first", "second")[:: -1 if p.value < 0 else 1]
        )
        for p in pairs
    ]
    title = "Gap in percentage points" if rates else "Gap between means"
    across = axis_around(title, np.concatenate([[0], gaps, low, high]), 0.08)
    traces = [guide(xy(0, [1, -len(pairs)]))]
    for own, colour, name in ((low > 0, BLUE, "clear of 0"), (~(low > 0), GREY, "may be 0")):
        if own.any():
            traces += [
                line(segments(xy(low, levels)[own], xy(high, levels)[own]), colour, 3),
                dots(xy(gaps, levels)[own], colour, 10, name=name),
            ]
    texts = [f"{name}: {number(gap)}" for name, gap in zip(names, gaps, strict=True)]
    above = xy(np.mean(across["range"]), levels + 0.02 * (len(pairs) + 1))
    traces.append(label(above, texts, INK, "top center", 12))
    heading = "The gap" if len(pairs) == 1 else "Each pair"
    heading = heading if len(pairs) == len(found.pairs) else f"The {len(pairs)} clearest pairs"
    alt = "The gap between each pair of groups, with its 95% interval."
    return Panel("gaps", heading, alt, chart(across, bare(0.5 - len(pairs), 0.75)), traces)


def _scatter(found: Comparison, drawn: np.ndarray, naming: str | None) -> Panel:
    (along, fitted, low, high), contrast = found.band.T, found.contrast
    size, opacity = _dot_style(len(drawn))
    points = dots(xy(found.x[drawn], found.y[drawn]), BLUE, size, name="one row", opacity=opacity)
    traces = [
        named(points, row_names(found.rows.iloc[drawn], naming)),
        area(between(along, low, high), ORANGE, 0.35, "the line's 95% interval"),
        line(xy(along, fitted), INK, name="the best line"),
    ]
    up = axis_around(contrast.target, np.concatenate([found.y[drawn], low, high]))
    layout = chart(axis_for(found.rows[contrast.by], along), up)
    return Panel("scatter", "The rows", f"{contrast.target} against {contrast.by}.", layout, traces)


def _range(low: float, high: float, scale: float = 1) -> str:
    return " to ".join(apart(scale * low, scale * high)) if np.isfinite(low + high) else ""


def difference_tables(found: Comparison) -> dict[str, pd.DataFrame]:
    """Under their headings."""
    groups, rates = found.groups, found.kind == "rates"
    if not groups:
        rows = [(e.name, number(e.value), _range(e.low, e.high)) for e in found.effects]
        return {"The line": pd.DataFrame(rows, columns=["What", "Estimate", "95% interval"])}
    unit = "Rows" if found.design == "independent" else "Subjects"
    table = pd.DataFrame({"Group": found.names, unit: [group.more["n"] for group in groups]})
    if rates:
        for name in found.classes:
            table[f"“{name}”"] = [group.more["counts"][name] for group in groups]
        table[f"Share “{found.classes[found.positive]}”"] = [percent(g.value) for g in groups]
        table["95% interval"] = [f"{percent(g.low)} to {percent(g.high)}" for g in groups]
    else:
        table["Mean"] = apart(*(group.value for group in groups))
        table["95% interval"] = [_range(group.low, group.high) for group in groups]
        table["Median"] = apart(*(group.more["median"] for group in groups))
        table["Standard deviation"] = [number(group.more["sd"]) for group in groups]
    scale, corrected = 100 if rates else 1, ", corrected" * (len(found.pairs) > 1)
    pairs = [
        (
            pair.name,
            number(scale * pair.value),
            _range(pair.low, pair.high, scale),
            p_text(pair.more["p"]),
        )
        for pair in found.pairs
    ]
    heads = [
        "Pair",
        "Gap in points" if rates else "Gap",
        f"95% interval{corrected}",
        f"p{corrected}",
    ]
    return {"Each group": table, "Each pair": pd.DataFrame(pairs, columns=heads)}
