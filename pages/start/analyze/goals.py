"""The question above every step: what do you want to know?"""

import streamlit as st

from chalkplot.ui.hosts.streamlit.text import say
from chalkplot.ui.hosts.streamlit.widgets import held
from chalkplot.ui.workbench.bench import Bench

from . import shaping
from .steps import PATHS, go

QUESTION = "What do you want to know?"
# The step that each answer leads to, its name, and the kind of question that it is for.
ANSWERS = {
    "look": ("Look at it", "What is in each column?"),
    "differences": ("Compare groups", "How far do they differ?"),
    "target": ("Predict a column", "How well, and why?"),
    "clusters": ("Find groups", "Which rows are alike?"),
}


def ask(bench: Bench) -> None:
    if bench.step == "read":
        st.markdown(f"**{QUESTION}**")
        with st.container(horizontal=True, gap="xsmall", key="goals"):
            for step, (name, kind) in ANSWERS.items():
                label = f"**{name}** {kind}"
                st.button(label, f"goal-{step}", on_click=go, args=(bench, step), width="stretch")
    with st.container(horizontal=True, vertical_alignment="center", key="asking"):
        if bench.step == "read":
            say("Or first check how the file was read. Every guess can be overruled.")
        else:
            now = "look" if bench.step == "look" else PATHS[bench.goal][2]
            st.segmented_control(
                QUESTION,
                list(ANSWERS),
                format_func=lambda step: ANSWERS[step][0],
                required=True,
                label_visibility="collapsed",
                wrap=True,
                **held("goal", now, lambda step: go(bench, step), default=now),
            )
        shaping.switch(bench)
