"""The picture and the tables of a comparison."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from chalkplot.core.analysis.columns import written
from chalkplot.core.analysis.differences import Comparison, Estimate
from chalkplot.core.analysis.differences.words import answer, apart, verdict, writer
from chalkplot.core.analysis.row_names import row_names
from chalkplot.core.analysis.summary import number
from chalkplot.core.maths.geometry import segments
from chalkplot.ui.figures.axes import axis, axis_around, chart
from chalkplot.ui.figures.bars import name_axis, shortened
from chalkplot.ui.figures.coefficients import p_text
from chalkplot.ui.figures.marks import area, between, boxes, dots, guide, label, line, xy
from chalkplot.ui.figures.palette import BLUE, GREY, INK, ORANGE
from chalkplot.ui.scene import Grid, Panel, Scene, Spec

from .adjustments import adjusted_scene
from .gaps import (
    MAX_POINTS,
    dot_style,
    drawn_rows,
    ends_of,
    gap_panel,
    largest,
    pair_name,
    value_title,
    weight_notes,
)
from .look import axis_for
from .pointing import named

MAX_GROUPS, MAX_PAIRS, MAX_THREADS = 16, 6, 60


def difference_scene(found: Comparison, naming: str | None) -> Scene:
    caption = f"{answer(found)} {verdict(found)}"
    if found.plain:
        return adjusted_scene(found, caption, naming)
    shown = largest([group.more["n"] for group in found.groups], MAX_GROUPS)
    notes = [] if found.kind == "rates" else weight_notes(found)
    if len(shown) < len(found.groups):
        notes.append(f"The {len(shown)} largest groups are drawn. All are compared.")
    if found.kind == "slope":
        return Scene(caption=caption, panels=[_scatter(found, naming)], notes=notes)
    groups = _rates(found, shown) if found.kind == "rates" else _strips(found, shown, naming)
    return Scene(
        caption=caption,
        panels=[groups, _gaps(found)],
        grid=Grid(("groups gaps",), (3, 2)),
        notes=notes,
    )


def _group_axis(found: Comparison, shown: np.ndarray) -> Spec:
    return name_axis([shortened(found.names[k], 20) for k in shown], found.contrast.by)


def _fixed_mark(found: Comparison) -> list[Spec]:
    return [] if found.fixed is None else [guide(xy(found.fixed, [-1, 1]), found.names[1])]


def _points(
    found: Comparison, shown: np.ndarray, naming: str | None
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray, list[str]]:
    """What was compared: each dot's row or subject, group, value, weight and name."""
    if (wide := found.wide) is None:
        who = drawn_rows(len(found.y))
        who = who[np.isin(found.x[who], shown)]
        return (
            who,
            found.x[who],
            found.y[who],
            found.w[who],
            row_names(found.rows.iloc[who], naming),
        )
    drawn = drawn_rows(
        len(wide.values), MAX_POINTS // (1 if found.design == "averaged" else len(shown))
    )
    places, columns = np.nonzero(~np.isnan(wide.values[np.ix_(drawn, shown)]))
    who, groups = drawn[places], shown[columns]
    if found.subjects is None:
        names = row_names(found.rows.iloc[who], naming)
    else:
        names = [f"{found.contrast.paired} {written(own)[:60]}" for own in found.subjects[who]]
    return who, groups, wide.values[who, groups], wide.weights[who], names


def _strips(found: Comparison, shown: np.ndarray, naming: str | None) -> Panel:
    who, groups, values, weights, names = _points(found, shown, naming)
    means, low, high = ends_of([found.groups[k] for k in shown])
    heights, levels = -np.searchsorted(shown, groups), -np.arange(len(shown))
    places = xy(values, heights + np.random.default_rng(0).uniform(-0.32, 0.02, len(who)))
    traces, each = _fixed_mark(found), "one row" if found.subjects is None else "one subject"
    if found.design in ("paired", "against") and len(who) <= MAX_THREADS * len(shown):
        threads = np.insert(places, np.flatnonzero(np.diff(who)) + 1, np.nan, axis=0)
        traces.append(line(threads, GREY, 1, name=each.replace("one", "the same"), opacity=0.5))
    size, opacity = dot_style(weights)
    traces += [
        named(dots(places, BLUE, size, name=each, opacity=opacity), names),
        line(
            segments(xy(low, levels + 0.17), xy(high, levels + 0.17)), INK, 3, name="95% interval"
        ),
        dots(xy(means, levels + 0.17), ORANGE, 10, "diamond", "mean"),
    ]
    if len(shown) <= 6:
        texts = [writer(found)(mean) + "%" * bool(found.classes) for mean in means]
        traces.append(label(xy(means, levels + 0.21), texts, INK, "top center", 12))
    held = np.concatenate([values, low, high, [np.nan if found.fixed is None else found.fixed]])
    across = axis_around(title := value_title(found), held, form="~%" * bool(found.classes))
    alt = f"{title} for each row, with each group's mean and its interval."
    return Panel("groups", _heading(found), alt, chart(across, _group_axis(found, shown)), traces)


def _heading(found: Comparison) -> str:
    return {"against": "Each column", "fixed": "The rows"}.get(found.design, "Each group")


def _rates(found: Comparison, shown: np.ndarray) -> Panel:
    groups, levels = [found.groups[k] for k in shown], -np.arange(len(shown))
    rates, low, high = ends_of(groups)
    shares = [f" {writer(found)(group.value)}%" for group in groups]
    counts = "(weighted, {n:,} rows)" if found.sampled else "({count:,} of {n:,})"
    texts = [f"{own} {counts.format_map(g.more)}" for own, g in zip(shares, groups, strict=True)]
    half, title = min(0.33, 0.1 * len(shown)), value_title(found)
    above = len(shown) <= 6  # then there is room over each bar
    traces = [
        area(boxes(0, rates, levels - half * 0.7, levels + half * 0.7), BLUE, 0.6),
        line(segments(xy(low, levels), xy(high, levels)), INK, 2.5, name="95% interval"),
        label(xy(0, levels + half * 0.7), texts, INK, "top right", 13)
        if above
        else label(xy(high, levels), shares, INK, "middle right", 12),
        *_fixed_mark(found),
    ]
    across = axis(title, 0, max(high.max(), found.fixed or 0.01) * (1.03 if above else 1.18), "~%")
    alt = f"{title}, in each group, with its interval."
    return Panel("groups", _heading(found), alt, chart(across, _group_axis(found, shown)), traces)


def _gaps(found: Comparison) -> Panel:
    pairs = found.pairs
    if len(pairs) > MAX_PAIRS:
        pairs = sorted(pairs, key=lambda p: (np.nan_to_num(p.more["p"], nan=1), -abs(p.value)))
    pairs = pairs[:MAX_PAIRS]
    heading = "The gap" if len(pairs) == 1 else "Each pair"
    heading = heading if len(pairs) == len(found.pairs) else f"The {len(pairs)} clearest pairs"
    return gap_panel(found, heading, [pair_name(found, pair) for pair in pairs], pairs)


def _scatter(found: Comparison, naming: str | None) -> Panel:
    drawn = drawn_rows(len(found.y))
    (along, fitted, low, high), contrast = found.band.T, found.contrast
    size, opacity = dot_style(found.w[drawn])
    points = dots(xy(found.x[drawn], found.y[drawn]), BLUE, size, name="one row", opacity=opacity)
    traces = [
        named(points, row_names(found.rows.iloc[drawn], naming)),
        area(between(along, low, high), ORANGE, 0.35, "the line's 95% interval"),
        line(xy(along, fitted), INK, name="the best line"),
    ]
    up = axis_around(contrast.target, np.concatenate([found.y[drawn], low, high]))
    layout = chart(axis_for(found.rows[contrast.by], along), up)
    return Panel("scatter", "The rows", f"{contrast.target} against {contrast.by}.", layout, traces)


def _range(own: Estimate, write: Callable[[float], str] | None = None) -> str:
    ends = map(write, (own.low, own.high)) if write else apart(own.low, own.high)
    return " to ".join(ends) if np.isfinite(own.low + own.high) else ""


def difference_tables(found: Comparison) -> dict[str, pd.DataFrame]:
    """Under their headings. Adjusted results come before the plain ones."""
    if not found.plain:
        return _tables(found, found)
    third = found.contrast.adjust
    return {
        f"{heading}, {how} “{third}”": table
        for own, how in ((found, "allowing for"), (found.plain, "without"))
        for heading, table in _tables(own, found).items()
    }


def _tables(found: Comparison, digits_of: Comparison) -> dict[str, pd.DataFrame]:
    if not (groups := found.groups):
        effects = [(e.name, number(e.value), _range(e)) for e in found.effects]
        return {"The line": pd.DataFrame(effects, columns=["What", "Estimate", "95% interval"])}
    rates, write = bool(found.classes), writer(digits_of)

    def value(own: float) -> str:
        return write(own) + "%" * rates

    unit = "Rows" if found.subjects is None else "Subjects"
    table = pd.DataFrame({"Group": [g.name for g in groups], unit: [g.more["n"] for g in groups]})
    for name in groups[0].more.get("counts", ()):
        table[f"“{name}”"] = [group.more["counts"][name] for group in groups]
    what = f"share “{found.classes[found.positive]}”" if rates else "mean"
    what = f"Weighted {what}" if found.sampled else what[0].upper() + what[1:]
    table[what] = [value(group.value) for group in groups]
    table["95% interval"] = [_range(group, value) for group in groups]
    if "sd" in groups[0].more:
        table["Median"] = [value(group.more["median"]) for group in groups]
        table["Standard deviation"] = [value(group.more["sd"]) for group in groups]
    corrected = ", corrected" * (len(found.pairs) > 1)
    pairs = [
        (pair.name, write(pair.value), _range(pair, write), p_text(pair.more["p"]))
        for pair in found.pairs
    ]
    heads = [
        "Pair",
        "Gap in points" if rates else "Gap",
        f"95% interval{corrected}",
        f"p{corrected}",
    ]
    return {"Each group": table, "Each pair": pd.DataFrame(pairs, columns=heads)}
