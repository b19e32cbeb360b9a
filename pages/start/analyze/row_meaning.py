"""The sentence that says what a row stands for, and the form that corrects it."""

import streamlit as st

from chalkplot.core import InputError
from chalkplot.core.analysis.row_meaning import ONE, REPEATED, WIDE
from chalkplot.core.analysis.shaping import Step, Subject, Weigh, stack_of
from chalkplot.core.analysis.weights import COUNT, SAMPLING
from chalkplot.ui.hosts.streamlit.text import say
from chalkplot.ui.workbench.bench import Bench

# For each kind of row: its words, and those for the columns that it needs.
KINDS = {
    ONE: ("One case, counted once", ""),
    COUNT: ("Several cases, counted in a column", "The column of counts"),
    SAMPLING: ("One case, with a sampling weight", "The column of weights"),
    WIDE: ("One case, measured in several columns", "The columns to stack into rows"),
    REPEATED: ("One of several about the same thing", "The column that names the thing"),
}


def show(bench: Bench) -> None:
    def turn() -> None:
        bench.asking_rows, bench.shaping, bench.refusal = not bench.asking_rows, False, ""

    with st.container(horizontal=True, vertical_alignment="center", key="step-rows"):
        say(bench.takeaway().row_sentence)
        label = "Close" if bench.asking_rows else "Change"
        st.button(label, "change-rows", on_click=turn, type="tertiary")
    if bench.asking_rows:
        with st.container(border=True, gap="xsmall"):
            _form(bench)


def _form(bench: Bench) -> None:
    shaped, key = bench.shaped, f"rows-{id(bench.shaped)}"
    now = shaped.row_meaning
    with st.container(
        horizontal=True, vertical_alignment="bottom", gap="xsmall", key="inputs-of-rows"
    ):
        first = list(KINDS).index(now.kind)
        kind = st.selectbox("A row is", list(KINDS), first, lambda own: KINDS[own][0], key)
        weighs = kind in (COUNT, SAMPLING)
        able = shaped.columns if weighs else shaped.choosable
        names = [name for name, column in able.items() if column.kind == "number" or not weighs]
        alike = kind == now.kind or (weighs and now.kind in (COUNT, SAMPLING))
        chosen, label = [name for name in now.columns if alike and name in names], KINDS[kind][1]
        step: Step | None = Weigh()
        if kind == WIDE:
            step = stack_of(st.multiselect(label, names, chosen, key=f"{key}-wide"), shaped.columns)
        elif kind != ONE:
            place = names.index(chosen[0]) if chosen else None
            name = st.selectbox(label, names, place, key=f"{key}-{kind}")
            step = None if name is None else Weigh(name, kind) if weighs else Subject(name)
        st.button("Apply", "apply-rows", on_click=_apply, args=(bench, step), disabled=step is None)
    if bench.refusal:
        say(bench.refusal, "problem")


def _apply(bench: Bench, step: Step) -> None:
    try:
        bench.add_step(step)
        bench.asking_rows, bench.refusal = False, ""
    except InputError as error:
        bench.refusal = str(error)
