"""The picture of an adjusted comparison: each part of the table, and the plain gap beside it."""

import numpy as np

from chalkplot.core.analysis.columns import kind_of
from chalkplot.core.analysis.differences import Comparison
from chalkplot.core.analysis.differences.parts import cell_means, own_line, parts_of
from chalkplot.core.analysis.differences.words import headline
from chalkplot.core.analysis.row_names import row_names
from chalkplot.core.maths.geometry import segments
from chalkplot.ui.figures.axes import axis_around, chart
from chalkplot.ui.figures.bars import name_axis, shortened
from chalkplot.ui.figures.marks import dots, guide, key, line, xy
from chalkplot.ui.figures.palette import CLASS_COLOURS, CLASS_SYMBOLS, GREY, INK
from chalkplot.ui.scene import Grid, Panel, Scene

from .gaps import dot_style, drawn_rows, gap_panel, largest, pair_name, value_title, weight_notes
from .look import axis_for
from .pointing import named

MAX_PARTS, MAX_COLOURS = 12, 8


def adjusted_scene(found: Comparison, caption: str, naming: str | None) -> Scene:
    assert found.plain is not None
    k, third = headline(found), shortened(str(found.contrast.adjust), 18)
    both = [found.plain.gaps[k], found.gaps[k]]
    heading = pair_name(found, both[0]) if found.groups else "The slope"
    gaps = gap_panel(found, heading, ["All rows together", f"At the same {third}"], both)
    scatter = found.kind == "slope" or (found.kind == "means" and not found.levels)
    panel, notes = _lines(found, naming) if scatter else _cells(found)
    grid = Grid(("groups gaps",), (3, 2))
    return Scene(caption=caption, panels=[panel, gaps], grid=grid, notes=notes)


def _coloured(found: Comparison) -> np.ndarray:
    """The groups that are drawn: the headline's two, and then the largest."""
    pair = found.pairs[headline(found)].more
    sizes = [
        np.inf if group.name in (pair["first"], pair["second"]) else group.more["n"]
        for group in found.groups
    ]
    return largest(sizes, MAX_COLOURS)


def _left_out(shown: int, of: int, column: str | None) -> list[str]:
    return [f"{shown} of the {of} values of “{column}” are drawn. All are compared."] * (shown < of)


def _cells(found: Comparison) -> tuple[Panel, list[str]]:
    """Each group's mean or rate in all the rows, and then within each part."""
    (parts, names), contrast, groups = parts_of(found), found.contrast, _coloured(found)
    means, weights = cell_means(found, parts)  # (parts, groups)
    shown = largest(weights.sum(axis=1), MAX_PARTS)
    overall, totals = cell_means(found, np.zeros_like(parts))
    means = np.vstack([overall, means[shown]])[:, groups]
    shares = np.vstack([weights[shown].max(axis=0), weights[shown]]) / totals
    sizes = (22 * np.sqrt(shares / shares.max())).clip(5)[:, groups]
    sizes[0], levels = 16, -np.arange(len(means))
    ends = (xy(end.reduce(means, axis=1), levels) for end in (np.fmin, np.fmax))
    across = axis_around(value_title(found), means.ravel(), 0.08, "~%" * bool(found.classes))
    traces = [guide(xy(across["range"], -0.5)), line(segments(*ends), GREY, 1.5)]
    for i, k in enumerate(groups):
        colour, symbol = CLASS_COLOURS[i], CLASS_SYMBOLS[i]
        traces += [
            dots(xy(means[:, i], levels), colour, sizes[:, i], symbol, opacity=0.85),
            key(_named(found, contrast.by, found.names[k]), colour, symbol),
        ]
    up = name_axis(["All rows", *(shortened(names[k], 20) for k in shown)], str(contrast.adjust))
    heading = f"Together, and by {shortened(str(contrast.adjust), 20)}"
    alt = f"{value_title(found)} in each group, in all rows and within each {contrast.adjust}."
    notes = [
        "Under the dashed line, a larger mark holds more of its group's rows.",
        *_left_out(len(groups), len(found.names), contrast.by),
        *_left_out(len(shown), len(names), contrast.adjust),
    ]
    return Panel("groups", heading, alt, chart(across, up), traces), notes


def _named(found: Comparison, column: str, name: str) -> str:
    """A bare number does not say what it is."""
    bare = kind_of(found.rows[column]) == "number"
    return f"{shortened(column, 12)} {name}" if bare else shortened(name, 20)


def _lines(found: Comparison, naming: str | None) -> tuple[Panel, list[str]]:
    """The rows in each part with their own line, or in each group with ANCOVA's parallel one."""
    contrast, drawn = found.contrast, drawn_rows(len(found.y))
    if found.kind == "slope":
        (parts, names), x = parts_of(found), found.x
        along, colours = contrast.by, str(contrast.adjust)
        shown = largest(np.bincount(parts, found.w), MAX_COLOURS)
    else:
        parts, names, x, shown = found.x, found.names, found.z, _coloured(found)
        along, colours = str(contrast.adjust), contrast.by
    size, opacity = dot_style(found.w[drawn])
    sizes, marks, lines = np.broadcast_to(size, len(drawn)).astype(float), [], []
    for i, k in enumerate(shown):
        here, colour, symbol = parts[drawn] == k, CLASS_COLOURS[i], CLASS_SYMBOLS[i]
        own = drawn[here]
        points = dots(xy(x[own], found.y[own]), colour, sizes[here], symbol, opacity=0.7 * opacity)
        marks += [
            named(points, row_names(found.rows.iloc[own], naming)),
            key(shortened(names[k], 20), colour, symbol),
        ]
        lines.append(line(own_line(found, x, parts == k), colour, 3))
    if found.plain and found.kind == "slope":
        lines.append(line(found.plain.band[[0, -1], :2], INK, 2.5, "dash", "all rows together"))
    heights = np.concatenate([found.y[drawn], *(own["y"] for own in lines)])
    layout = chart(axis_for(found.rows[along], x), axis_around(contrast.target, heights))
    alt = f"{contrast.target} against {along}, with a line for each {colours}."
    notes = [*weight_notes(found), *_left_out(len(shown), len(names), colours)]
    heading = f"A line for each {shortened(colours, 20)}"
    return Panel("groups", heading, alt, layout, [*marks, *lines]), notes
