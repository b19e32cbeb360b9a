"""Pictures of what a model does: with one column, and with one row."""

import numpy as np
import pandas as pd

from chalkplot.core.analysis import Explanation
from chalkplot.core.analysis.columns import class_labels, written
from chalkplot.core.analysis.differences.words import apart
from chalkplot.core.analysis.effects import Effect, effect_sentence
from chalkplot.core.analysis.reasons import REST, Reasons
from chalkplot.core.analysis.row_names import row_names
from chalkplot.core.analysis.summary import number
from chalkplot.core.maths.geometry import segments
from chalkplot.ui.figures.axes import axis, axis_around, chart
from chalkplot.ui.figures.bars import name_axis, shortened
from chalkplot.ui.figures.marks import area, boxes, dots, guide, label, line, xy
from chalkplot.ui.figures.palette import BLUE, INK, ORANGE, TRAINING
from chalkplot.ui.numbers import Quantity, show
from chalkplot.ui.scene import Panel, Scene

from .look import axis_for, term_axis

MAX_REASONS = 8
RAW, MODEL = "in the rows, with a 95% interval", "the model, other columns held still"


def effect_scene(found: Explanation, effect: Effect) -> Scene:
    study, (places, means, low, high) = found.study, effect.raw.T
    target, everything = study.question.target, np.concatenate([effect.model, means, low, high])
    if study.classify:
        title = f"Share with {target} = {study.classes[study.positive]}"
        outcome = axis(title, 0, 1.06 * np.nanmax(np.append(everything, 0.01)), "~%")
    else:
        outcome = axis_around(f"Mean {target}", everything)
    if effect.labels:
        half, start = min(0.3, 0.07 * len(places)), outcome["range"][0]
        bars = [
            area(boxes(start, effect.model, -effect.grid, half - effect.grid), INK, 0.55, MODEL)
        ]
        if not study.classify:  # a bar would have to start at 0
            bars = [dots(xy(effect.model, half / 2 - effect.grid), INK, 11, "diamond", MODEL)]
        level = -places - half / 2
        traces = [
            *bars,
            line(segments(xy(low, level), xy(high, level)), TRAINING, 2.5),
            dots(xy(means, level), TRAINING, 10, name=RAW),
        ]
        names = [
            f"{shortened(name, 20)} ({n:,})"
            for name, n in zip(effect.labels, effect.counts, strict=True)
        ]
        layout = chart(outcome, name_axis(names))
    else:
        traces = [
            line(segments(xy(places, low), xy(places, high)), TRAINING, 2),
            dots(xy(places, means), TRAINING, 9, name=RAW),
            line(xy(effect.grid, effect.model), INK, 3, name=MODEL),
        ]
        layout = chart(axis_for(study.rows[effect.column], np.append(effect.grid, places)), outcome)
    alt = f"The model's mean prediction against {effect.column}, beside what the rows show."
    shares = study.classify and not found.said.probabilities
    return Scene(
        caption=effect_sentence(found, effect),
        panels=[Panel("effect", effect.column, alt, layout, traces)],
        notes=[
            "Where the two part, other columns carry some of what the training rows show. "
            "This describes the model. It does not tell what a real change would bring.",
            "This model gives no probabilities, so its share of calls is drawn." if shares else "",
        ],
    )


def reasons_scene(
    found: Explanation, row: pd.DataFrame, reasons: Reasons, before: float | None = None
) -> Scene:
    """`before` is the prediction for the row as it really is, if it has been changed."""
    study, parts = found.study, reasons.contributions
    top = parts.drop(REST, errors="ignore")[: MAX_REASONS + (len(parts) == MAX_REASONS + 1)]
    names = [f"{name} = {written(row[name].iloc[0])}" for name in top.index]
    if len(top) < len(parts):
        top, names = pd.concat([top, pd.Series({REST: parts.sum() - top.sum()})]), [*names, REST]
    shares, target = study.classify and found.said.probabilities, study.question.target
    what = target
    if study.classify:
        what = (
            f"{'Probability' if shares else 'Score'} of {target} = {study.classes[study.positive]}"
        )
    totals = [reasons.typical, reasons.prediction, *([] if before is None else [before])]
    typical, predicted, *earlier = [f"{x:.1%}" for x in totals] if shares else apart(*totals)

    changes, levels = top.to_numpy(float), -np.arange(len(top))
    ends = reasons.typical + changes.cumsum()
    starts = ends - changes
    traces = [
        guide(xy(reasons.typical, [1, -len(top)]), "a typical row"),
        line(xy(reasons.prediction, [1, -len(top)]), INK, 2, name="this row"),
    ]
    for own, colour in ((changes >= 0, ORANGE), (changes < 0, BLUE)):
        if own.any():
            bars = boxes(starts[own], ends[own], levels[own] - 0.33, levels[own] + 0.33)
            traces.append(area(bars, colour, 0.8))
    sizes = [
        show(100 * x, ".1f")
        if shares
        else show(x)
        if abs(x) >= 1e6
        else number(x).replace("-", "−")
        for x in changes
    ]
    texts = [f" {'+' if x > 0 else ''}{size}" for x, size in zip(changes, sizes, strict=True)]
    traces.append(label(xy(np.maximum(starts, ends), levels), texts, INK, "middle right", 12))
    reach = np.append(ends, reasons.typical)
    across = axis_around(
        what, np.append(reach, reach.max() + 0.3 * np.ptp(reach)), 0.04, "~%" * shares
    )
    up = term_axis(names)

    truth = row[target].replace(study.joined)
    truth_text = (
        class_labels(truth)[1][0]
        if truth.notna().all() and study.classify
        else written(truth.iloc[0])
    )
    numbers = {
        "typical": Quantity(typical, label="A typical row"),
        **{"before": Quantity(text, label="Before your changes") for text in earlier},  # noqa: B035
        "prediction": Quantity(predicted, label="This row"),
        "truth": Quantity(shortened(truth_text, 16), label="Truth"),
    }
    size = f"{number(100 * abs(changes[0]))} points" if shares else number(abs(changes[0]))
    learnt = row.index[0] in study.rows.index[study.train]
    alt = "How each column moves the prediction, from a typical row's to this row's."
    return Scene(
        caption=f"For {row_names(row, study.naming)[0]}, the model gives {predicted}, against "
        f"{typical} for a typical row. “{top.index[0]}” moves it most: "
        f"{'down' if changes[0] < 0 else 'up'} by {size}.",
        panels=[Panel("reasons", "What moves the prediction", alt, chart(across, up), traces)],
        numbers=numbers,
        notes=[
            "The bars are estimated Shapley values, and add up exactly. They describe the model, "
            "not the world.",
            "The model has learnt from this row, so it may know it too well." if learnt else "",
        ],
    )
