"""The steps Read and Look."""

import streamlit as st

from chalkplot.core.analysis.row_names import naming_column
from chalkplot.core.data.dataset import count
from chalkplot.core.data.reading import warnings_in
from chalkplot.core.notes import Note
from chalkplot.ui.hosts.server.housekeeping import how_long_a_table_is_kept
from chalkplot.ui.hosts.streamlit.file_warnings import show_file_warnings
from chalkplot.ui.hosts.streamlit.raw_cells import show_raw_cells
from chalkplot.ui.hosts.streamlit.text import say, say_all
from chalkplot.ui.hosts.streamlit.uploads import failed_file
from chalkplot.ui.settings import Settings
from chalkplot.ui.workbench import look as draw
from chalkplot.ui.workbench.bench import Bench
from chalkplot.ui.workbench.findings import picture
from chalkplot.ui.workbench.questions import name_of

from .lessons import learn
from .parts import show


def read(bench: Bench, s: Settings) -> None:
    file, frame = bench.table.file, bench.shaped.frame
    with st.container(gap="xsmall"):
        if failed := failed_file():
            words = f"The settings on the right are now for {failed.name}, which could not be read."
            say(words, "notice")
        if file.problem:
            say(f"{file.problem} The table below is the last that could be read.", "problem")
        show_file_warnings(file, "read")
        laid_out = failed or (s.private and file.table.used.header_rows is not None)
        if laid_out and st.toggle("Point at the header and the last row", key="pointing"):
            show_raw_cells(failed or file)
    start = draw.readable(frame.iloc[:100, :100])
    st.dataframe(start, hide_index=True, height=290, placeholder="?")
    say(f"The start of {count(len(frame), 'row')} and {count(frame.shape[1], 'column')}.", "small")
    doubted = set(warnings_in(file.table.notes))
    say_all([note for note in file.table.notes if note not in doubted])
    if s.private:
        say(how_long_a_table_is_kept(), "small")


def look(bench: Bench, s: Settings) -> None:
    if s.look == "columns":
        _column_editor(bench)
        return
    frame, columns, weight = bench.shaped.frame, bench.shaped.columns, bench.shaped.weight
    x, y = (name_of(s, axis) or "" for axis in "xy")
    scenes = {
        "one": lambda: draw.distribution_scene(frame, x, weight),
        "two": lambda: draw.scatter_scene(
            frame, x, y, name_of(s, "target"), naming_column(frame, columns), weight
        ),
        "correlations": lambda: draw.correlation_scene(frame, columns, weight),
        "groups": lambda: draw.groups_scene(frame, columns, weight),
    }
    show(f"{s.look}/{x}/{y}", picture(scenes[s.look]))
    roles = {"one": {"x": "x"}, "two": {"target": "y", "x": "x"}}.get(s.look, {"target": "target"})
    learn(bench.lesson_choices(s, **roles), s.look)


def _column_editor(bench: Bench) -> None:
    file, shaped = bench.table.file, bench.shaped
    table = bench.work.latest(
        "columns", shaped, lambda: draw.column_table(shaped.frame, shaped.columns, shaped.weight)
    )
    key = f"types-{id(shaped)}"

    def retype() -> None:
        edits = st.session_state[key]["edited_rows"].items()
        kinds = {table["Column"][int(row)]: edit["Type"] for row, edit in edits}
        if own := {name: kind for name, kind in kinds.items() if name in shaped.base}:
            file.set_kinds(own)
        else:
            bench.notices = ["A derived column has the type that its formula gives it."]

    config = st.column_config
    st.data_editor(
        table,
        column_config={
            "Type": config.SelectboxColumn(options=["number", "category", "date"], required=True),
            "Missing": config.ProgressColumn(
                format="%.1f%%", min_value=0, max_value=100, width=120
            ),
            "Distribution": config.BarChartColumn(y_min=0, color="blue", width=150),
        },
        disabled=[name for name in table.columns if name != "Type"],
        hide_index=True,
        height="content" if len(table) < 17 else 560,
        key=key,
        on_change=retype,
    )
    sampled = " Distributions are from 50,000 random rows." * (len(shaped.frame) > 50_000)
    say(f"Double-click a type to change it.{sampled}", "small")
    retyped = [n for n in file.table.notes if isinstance(n, Note) and n.column in file.kinds]
    say_all(retyped, "notice")
