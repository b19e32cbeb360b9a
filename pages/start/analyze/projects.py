"""Open a project file, and ask for the table that choices are waiting for."""

import streamlit as st

from chalkplot.core import InputError
from chalkplot.core.analysis.columns import listed
from chalkplot.core.analysis.project import read_project
from chalkplot.ui.hosts.server.housekeeping import how_long_a_table_is_kept
from chalkplot.ui.hosts.streamlit.text import say
from chalkplot.ui.workbench.arrivals import open_project
from chalkplot.ui.workbench.bench import Bench


def opener(bench: Bench) -> None:
    opened = st.session_state.get("projects opened", 0)  # each leaves the switch off again
    if not st.toggle(
        "Open a project file", key=f"opening-{opened}", help="It is saved in the last step."
    ):
        return
    sent = st.file_uploader(
        "A project file", key=f"project-file-{opened}", label_visibility="collapsed"
    )
    if sent is None:
        return
    try:
        project = read_project(sent.getvalue())
    except InputError as error:
        say(str(error), "problem")
        return
    open_project(bench, project)
    st.session_state["projects opened"] = opened + 1
    st.rerun()


def ask_for_the_table(bench: Bench) -> None:
    kept = bench.waiting
    if kept is None:
        say(
            "Upload your table. A table never travels in a link, and a reload forgets it.", "notice"
        )
    elif kept.label:
        columns = listed(list(kept.project.columns), 5)
        say(f"The project is open. Now upload its table, with the columns {columns}.", "notice")
    else:
        say(
            f"{kept.name} is no longer here. Upload it again, and your choices will come back.",
            "notice",
        )
    say(how_long_a_table_is_kept())
