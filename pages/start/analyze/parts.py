"""What several steps show in the same way."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import pandas as pd
import streamlit as st

from chalkplot.core.analysis.compare import Progress
from chalkplot.core.notes import Note
from chalkplot.ui.hosts.streamlit.component import show_still
from chalkplot.ui.hosts.streamlit.text import say, say_all
from chalkplot.ui.protocol.encoding import EncodedScene
from chalkplot.ui.workbench.bench import Bench
from chalkplot.ui.workbench.job import Job
from chalkplot.ui.workbench.look import readable

MARKUP = r"[\\`*\[\]<>$~:&@]|(?<![^\W_])_|_(?![^\W_])|(?<=www)\.|(?<=-)-"
# The words on the button for each remedy that one press can take.
REMEDIES = {
    "by_group": "Split by it",
    "by_time": "Split by time",
    "ignore": "Leave it out",
    "task": "Predict a number",
    "paired": "Pair by it",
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


def warn(bench: Bench, notes: Sequence[Note]) -> None:
    """Warnings, each with its remedy beside it if one press can take that."""
    with st.container(gap="xsmall"):
        say_all([note for note in notes if note.remedy not in REMEDIES], "notice")
        for i, note in enumerate([note for note in notes if note.remedy in REMEDIES][:8]):
            with st.container(horizontal=True, vertical_alignment="center", key=f"remedy-{i}"):
                say(note, "notice")
                given = (str(note.remedy), note.column)
                st.button(REMEDIES[given[0]], f"answer-{i}", on_click=bench.answer, args=given)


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
