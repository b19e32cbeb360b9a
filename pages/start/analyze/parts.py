"""What several steps show in the same way."""

import re
from collections.abc import Callable, Collection, Sequence
from typing import Any

import pandas as pd
import streamlit as st

from chalkplot.core.analysis.compare import Progress
from chalkplot.core.data.reading import warnings_in
from chalkplot.core.notes import Note
from chalkplot.ui.hosts.streamlit.component import show_still
from chalkplot.ui.hosts.streamlit.file_warnings import show_file_warnings
from chalkplot.ui.hosts.streamlit.text import say, say_all
from chalkplot.ui.protocol.encoding import EncodedScene
from chalkplot.ui.workbench.bench import Bench
from chalkplot.ui.workbench.job import Job
from chalkplot.ui.workbench.look import readable
from chalkplot.ui.workbench.report import Answer

MARKUP = r"[\\`*\[\]<>$~:&@]|(?<![^\W_])_|_(?![^\W_])|(?<=www)\.|(?<=-)-"
# The words on the button for each remedy that one press can take.
REMEDIES = {
    "by_group": "Split by it",
    "by_time": "Split by time",
    "ignore": "Leave it out",
    "task": "Predict a number",
    "paired": "Pair by it",
    "weight": "Weigh by it",
    "no_weight": "Count each once",
    "adjust": "Allow for it",
    "against": "Compare row by row",
    "slope": "Show the slope",
    "groups": "Take it as groups",
}


def show(key: str, content: EncodedScene | pd.DataFrame | list[str]) -> None:
    if isinstance(content, EncodedScene):
        show_still("analyze", key, content)
    elif isinstance(content, pd.DataFrame):
        st.dataframe(readable(content), hide_index=True, placeholder="")
    else:
        say_all(content)


def plain(text: str) -> str:
    """A visitor's text, for a label that is read as Markdown."""
    return re.sub(MARKUP, r"\\\g<0>", " ".join(text.split()))


def warn(bench: Bench, notes: Sequence[Note], key: str = "") -> None:
    """Warnings, each with its remedy beside it if one press can take that."""
    pressable = [note for note in notes if note.remedy in REMEDIES][:8]
    with st.container(gap="xsmall"):
        say_all([note for note in notes if note not in pressable], "notice")
        for i, note in enumerate(pressable):
            with st.container(horizontal=True, vertical_alignment="center", key=f"remedy-{key}{i}"):
                say(note, "notice")
                given = (str(note.remedy), note.column)
                st.button(REMEDIES[given[0]], f"answer-{key}{i}", on_click=bench.answer, args=given)


def warn_of(bench: Bench, found: Answer, in_sight: Collection[str] | None = None) -> None:
    """Show every warning that the answer's report has. Kinds that are not `in_sight` are folded."""
    warnings, file = warnings_in(bench.takeaway().notes(found)), bench.table.file
    above = [*bench.notices, *bench.table.failures, *bench.shaped.notes]  # the page's top has them
    read = [note for note in file.warnings() if note in warnings]
    rest = [note for note in warnings if note not in (*above, *read)]
    first = [note for note in rest if in_sight is None or note.kind in in_sight]
    if in_sight is None:
        with st.container(gap="xsmall"):
            if read:
                show_file_warnings(file, "answer")
    warn(bench, first)
    if more := len(rest) - len(first) + len(read) * (in_sight is not None):
        with st.expander(f"More to check ({more:,})", key="more-to-check"):
            show_file_warnings(file, "answer")
            warn(bench, [note for note in rest if note not in first], "more-")


def while_running(job: Job[Any], draw: Callable[[], None]) -> None:
    """Show a job's progress, and run the whole page again whenever it has something new."""

    def news() -> int:
        return sum(not isinstance(item, Progress) for item in job.items)

    known = news()

    @st.fragment(run_every=0.4)
    def poll() -> None:
        if news() != known or not job.running:
            st.rerun()
        draw()

    poll()
