"""The steps that compare groups and that find them."""

from collections.abc import Callable, Mapping

import pandas as pd
import streamlit as st

from chalkplot.core import InputError
from chalkplot.core.analysis.clusters import Clusters, find_clusters
from chalkplot.core.analysis.differences import Comparison, compare_groups
from chalkplot.core.analysis.differences.words import details
from chalkplot.core.analysis.project import ask_first
from chalkplot.core.analysis.row_names import naming_column
from chalkplot.ui.hosts.streamlit.text import say, say_all
from chalkplot.ui.protocol.encoding import encode_scene
from chalkplot.ui.settings import Settings
from chalkplot.ui.workbench.bench import Bench
from chalkplot.ui.workbench.clusters import portray
from chalkplot.ui.workbench.differences import difference_scene, difference_tables
from chalkplot.ui.workbench.group_questions import contrast_of, grouping_of

from .lessons import learn
from .parts import show, warn_of


def comparison_of(bench: Bench, s: Settings) -> Comparison:
    if (contrast := contrast_of(s)) is None:
        raise InputError("A comparison needs two columns. Bring a wider table.")
    shaped, columns = bench.shaped, bench.shaped.columns_for(contrast.target)
    ask_first(shaped, contrast)
    return bench.work.latest(
        "differences",
        (shaped, contrast),
        lambda: compare_groups(shaped.frame, contrast, columns, shaped.weight),
    )


def clusters_of(bench: Bench, s: Settings) -> Clusters:
    if not s.measures:
        raise InputError("No column is chosen. Choose the columns to group by.")
    shaped, grouping = bench.shaped, grouping_of(s)
    ask_first(shaped, grouping)
    with st.spinner("Finding groups"):
        return bench.work.latest(
            "clusters",
            (shaped, grouping),
            lambda: find_clusters(shaped.frame, grouping, shaped.columns, shaped.weight),
        )


def differences(bench: Bench, s: Settings) -> None:
    found, shaped = comparison_of(bench, s), bench.shaped
    contrast = found.contrast
    other = contrast.by or contrast.against or contrast.fixed
    bench.table.tries.show((contrast.target, other, contrast.adjust, shaped.steps))
    warn_of(bench, found)
    scene = difference_scene(found, naming_column(shaped.frame, shaped.columns))
    show(
        f"differences/{s.value}/{s.values.get(s.versus)}/{s.values.get('adjust')}",
        encode_scene(scene),
    )
    say_all([*details(found), *(note for note in found.notes if note.level == "routine")])

    roles = (
        {"target": "across", "x": "value"}
        if found.kind == "means" and contrast.by
        else {"target": "value", "x": "across" if contrast.by else "against"}
    )
    learn(bench.lesson_choices(s, **roles), found.kind)
    _tables(
        "Each group and each pair" if found.groups else "The line", lambda: difference_tables(found)
    )


def _tables(label: str, make: Callable[[], Mapping[str, pd.DataFrame]]) -> None:
    """They are slow to draw, so they wait until they are asked for."""
    if (fold := st.expander(label, key=f"tables-{label}", on_change="rerun")).open:
        with fold:
            for heading, table in make().items():
                say(heading)
                show(heading, table)


def clusters(bench: Bench, s: Settings) -> None:
    found, shaped = clusters_of(bench, s), bench.shaped
    warn_of(bench, found)
    shown = portray(found, shaped.frame, shaped.columns)
    show(f"clusters/{s.measures}", encode_scene(shown.scene))
    say_all(shown.sentences)
    takeaway = bench.takeaway()
    st.download_button(
        "The rows with their groups",
        lambda: takeaway.groups(found),
        "groups.csv",
        on_click="ignore",
    )

    learn(bench.lesson_choices(s), "groups")
    _tables("Every column, by group", lambda: {"Means and shares": shown.table})
