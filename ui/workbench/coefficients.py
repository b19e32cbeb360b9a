"""The picture and the table of a regression's coefficients."""

import numpy as np
import pandas as pd

from chalkplot.core.analysis import Explanation
from chalkplot.core.analysis.differences.words import apart
from chalkplot.core.analysis.models import MODELS
from chalkplot.core.analysis.regression import Regression
from chalkplot.core.maths.geometry import segments
from chalkplot.ui.figures.axes import axis_around, chart
from chalkplot.ui.figures.bars import bar_panel
from chalkplot.ui.figures.coefficients import p_text
from chalkplot.ui.figures.marks import dots, guide, line, xy
from chalkplot.ui.figures.palette import BLUE, GREY
from chalkplot.ui.numbers import show
from chalkplot.ui.scene import Panel, Scene

from .look import term_axis

MAX_TERMS = 10


def coefficient_table(regression: Regression) -> pd.DataFrame:
    table = regression.table

    def texts(name: str) -> list[str]:
        return [show(value, ".6g", "–") for value in table[name]]

    def ranges(low: str, high: str) -> list[str]:
        ends = zip(table[low], table[high], strict=True)
        return ["–" if np.isnan(a) else f"{show(a, '.5g')} to {show(b, '.5g')}" for a, b in ends]

    shown = {"Term": table["term"], "Against": table["reference"]}
    estimates = {"Coefficient": texts("estimate"), "Std. error": texts("stderr")}
    if "odds_ratio" in table:
        odds = {"Odds ratio": texts("odds_ratio"), "95% interval": ranges("odds_low", "odds_high")}
        estimates = odds | estimates
    else:
        estimates["95% interval"] = ranges("low", "high")
    return pd.DataFrame({**shown, **estimates, "p": [p_text(p) for p in table["p"]]})


def _sentence(found: Explanation, term: pd.Series) -> str:
    study, target = found.study, found.study.question.target
    who = (
        f"“{term['term']}”, against “{term['reference']}”,"
        if term["reference"]
        else f"One unit more of “{term['term']}”"
    )
    if study.classify:
        *ends, _ = apart(term["odds_ratio"], term["odds_low"], term["odds_high"], 1)
        what = f"multiplies the odds of “{target}” = “{study.classes[study.positive]}” by"
    else:
        ends, what = apart(term["estimate"], term["low"], term["high"]), f"changes “{target}” by"
    return (
        f"{who} {what} {ends[0]} in this fit (95% interval {ends[1]} to {ends[2]}), with the other "
        "columns held still."
    )


def coefficient_scene(found: Explanation, regression: Regression) -> Scene:
    study, table = found.study, regression.table
    sureness = (table["estimate"] / table["stderr"]).abs()[1:].dropna()
    top = sureness.sort_values(ascending=False, kind="stable").index[:MAX_TERMS]
    notes, panels = [str(note) for note in regression.notes if note.level == "routine"], []
    if len(top):
        ends = (
            table.loc[top, ["estimate", "low", "high"]].to_numpy() * regression.spreads[top, None]
        )
        (middle, low, high), rows = ends.T, -np.arange(len(top))
        traces = [guide(xy(0, [1, -len(top)]))]
        for own, colour, name in (
            (low * high > 0, BLUE, "clear of 0"),
            (low * high <= 0, GREY, "may be 0"),
        ):
            if own.any():
                traces += [
                    line(segments(xy(low, rows)[own], xy(high, rows)[own]), colour, 3),
                    dots(xy(middle, rows)[own], colour, 9, name=name),
                ]
        unit = "log-odds" if study.classify else study.question.target
        across = axis_around(f"Change in {unit}", np.append(ends, 0))
        layout = chart(across, term_axis(list(table["term"][top])))
        panels.append(Panel("terms", "Terms", "Each coefficient's 95% interval.", layout, traces))
        notes.append(
            f"The picture has the {len(top)} surest terms. A number's is drawn "
            "for one standard deviation, and listed below for one unit."
        )
    weights = None if found.key in ("least-squares", "logistic") else found.coefficients()
    if weights is not None:
        title, own = f"{MODELS[found.key].title}: its own weights", weights[:MAX_TERMS]
        across_title = "Weight of one standard deviation"
        panels.append(bar_panel("weights", title, list(own.index), own.to_numpy(), across_title))
    separated = (str(note) for note in regression.notes if note.kind == "separated")
    exact = next(separated, "The fit is exact, so no term has an interval.")
    caption = _sentence(found, table.loc[top[0]]) if len(top) else exact
    return Scene(caption=caption, panels=panels, notes=notes)
