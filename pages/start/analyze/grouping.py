"""The steps that compare groups and that find them."""

from collections.abc import Callable, Mapping

import pandas as pd
import streamlit as st

from chalkplot.core import InputError
from chalkplot.core.analysis.clusters import Clusters, find_clusters
from chalkplot.core.analysis.differences import Comparison, compare_groups
from chalkplot.core.analysis.differences.words import details
from chalkplot.core.analysis.row_names import naming_column
from chalkplot.core.notes import Note
from chalkplot.ui.hosts.streamlit.file_warnings import show_file_warnings
from chalkplot.ui.hosts.streamlit.text import say, say_all
from chalkplot.ui.protocol.encoding import encode_scene
from chalkplot.ui.settings import Settings
from chalkplot.ui.workbench.bench import Bench
from chalkplot.ui.workbench.clusters import portray
from chalkplot.ui.workbench.differences import difference_scene, difference_tables
from chalkplot.ui.workbench.group_questions import contrast_of, grouping_of

from .lessons import learn
from .parts import show, warn

MANY = 5  # comparisons


def comparison_of(bench: Bench, s: Settings) -> Comparison:
    if (contrast := contrast_of(s)) is None:
        raise InputError("A comparison needs two columns. Bring a wider table.")
    shaped, columns = bench.shaped, bench.shaped.columns_for(contrast.target)
    return bench.work.latest(
        "differences", (shaped, contrast), lambda: compare_groups(shaped.frame, contrast, columns)
    )


def clusters_of(bench: Bench, s: Settings) -> Clusters:
    if not s.measures:
        raise InputError("No column is chosen. Choose the columns to group by.")
    shaped, grouping = bench.shaped, grouping_of(s)
    with st.spinner("Finding groups"):
        return bench.work.latest(
            "clusters",
            (shaped, grouping),
            lambda: find_clusters(shaped.frame, grouping, shaped.columns),
        )


def differences(bench: Bench, s: Settings) -> None:
    found, shaped = comparison_of(bench, s), bench.shaped
    warnings = [note for note in found.notes if note.level == "warning"]
    bench.contrasts.add((bench.data, found.contrast.target, found.contrast.by, len(found.y)))
    if (tried := sum(data == bench.data for data, *_ in bench.contrasts)) >= MANY:
        words = f"You have made {tried} comparisons. One in 20 gives p < 0.05 by chance alone,"
        warnings.append(Note(f"{words} so ask for p < {0.05 / tried:.2g} if you pick the best."))
    _doubts_about(bench, found.contrast.target, found.contrast.by)
    warn(bench, warnings)
    scene = difference_scene(found, naming_column(shaped.frame, shaped.columns))
    show(f"differences/{s.value}/{s.across}", encode_scene(scene))
    say_all([*details(found), *(note for note in found.notes if note.level == "routine")])

    roles = (
        {"target": "across", "x": "value"}
        if found.kind == "means"
        else {"target": "value", "x": "across"}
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


def _doubts_about(bench: Bench, *names: str) -> None:
    file, used = bench.table.file, bench.shaped.sources(names)
    with st.container(gap="xsmall"):
        if any(note.column is None or note.column in used for note in file.warnings()):
            show_file_warnings(file, "groups")


def clusters(bench: Bench, s: Settings) -> None:
    found, shaped = clusters_of(bench, s), bench.shaped
    _doubts_about(bench, *found.columns)
    warn(bench, [note for note in found.notes if note.level == "warning"])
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
