"""The steps that shape the table, and the form that adds one."""

from functools import partial

import streamlit as st

from chalkplot.core import InputError
from chalkplot.core.analysis.columns import class_labels
from chalkplot.core.analysis.shaping import Derive, Keep, Relabel, Step, stack_of
from chalkplot.ui.hosts.streamlit.text import say
from chalkplot.ui.hosts.streamlit.widgets import held
from chalkplot.ui.workbench.bench import Bench

KINDS = ("Keep rows", "Derive a column", "Join or rename labels", "Stack columns")
MAX_LABELS = 1000
HINTS = {
    KINDS[0]: "Use = != < <= > >=, and, or, not, in (a, b), is missing. Write names and labels as "
    "they are, spaces and all, and dates as 2024-01-31.",
    KINDS[1]: "Use + - * / ^, log, log10, sqrt, abs, round(x, 2), bins(x, 18, 65), "
    "if(x > 0, 'gain', 'loss'), and for dates year, quarter, month, day, weekday, hour.",
    KINDS[3]: "Each row becomes one row for each of these columns, such as before and after.",
}


def switch(bench: Bench) -> None:
    def turn(on: bool) -> None:
        bench.shaping, bench.asking_rows, bench.refusal = on, False, ""

    st.toggle("Shape the table", **held("shaping", bench.shaping, turn, value=bench.shaping))


def show(bench: Bench) -> None:
    """The steps are always listed, since they change every answer."""
    if bench.shaping:
        with st.container(border=True, gap="xsmall"):
            _form(bench)
    table = bench.table
    notes = iter(table.shaped.notes)
    for i, step in enumerate(table.all_steps):
        with st.container(horizontal=True, vertical_alignment="center", key=f"step-{i}"):
            if i in table.broken:
                say(f"{i + 1}. Not done: {step}. {table.broken[i]}", "problem")
            else:
                note = next(notes)
                say(f"{i + 1}. {note}", "notice" if note.level == "warning" else "plain")
            declared = i == len(table.steps)  # by the file, so it takes a step to overrule it
            undo = (
                partial(bench.answer, "no_weight", None)
                if declared
                else partial(bench.remove_step, i)
            )
            st.button("Undo", f"remove-{i}", on_click=undo, type="tertiary")


def _form(bench: Bench) -> None:
    kind = st.radio("Kind of step", KINDS, horizontal=True, label_visibility="collapsed")
    frame, columns = bench.shaped.frame, bench.shaped.columns.values()
    number = next((c.name for c in columns if c.kind == "number" and not c.unfit), "price")
    key = f"shape-{bench.forms_sent}"  # a step that was taken leaves an empty form
    column, labels = "", list[str]()
    if kind == KINDS[2]:
        able = [c for c in columns if c.kind != "date" and c.distinct <= MAX_LABELS]
        able.sort(key=lambda own: own.kind != "category")
        if not (column := st.selectbox("Column", [own.name for own in able]) or ""):
            return
        labels = class_labels(frame[column].dropna().drop_duplicates())[1]
    form = st.form(f"{key}-{kind}", border=False)
    with form.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        if kind == KINDS[0]:
            st.text_input("Keep rows where", key=f"{key}-if", placeholder=f"{number} > 0")
        elif kind == KINDS[1]:
            st.text_input("New column", key=f"{key}-name", width=170)
            st.text_input("Formula", key=f"{key}-formula", placeholder=f"log({number})")
        elif kind == KINDS[3]:
            st.multiselect("Columns", list(bench.shaped.choosable), key=f"{key}-columns")
        else:
            st.multiselect("Labels", labels, key=f"{key}-labels")
            st.text_input("Call them", key=f"{key}-to", width=170)
        st.form_submit_button("Add the step", on_click=partial(_add, bench, kind, key, column))
    if bench.refusal:
        say(bench.refusal, "problem")
    elif kind in HINTS:
        say(HINTS[kind], "small")


def _add(bench: Bench, kind: str, key: str, column: str) -> None:
    def typed(name: str) -> str:
        return str(st.session_state[f"{key}-{name}"]).strip()

    step: Step
    if kind == KINDS[0]:
        step = Keep(typed("if"))
    elif kind == KINDS[1]:
        step = Derive(typed("name") or typed("formula"), typed("formula"))
    elif kind == KINDS[3]:
        step = stack_of(st.session_state[f"{key}-columns"], bench.shaped.columns)
    else:
        step = Relabel(column, tuple(st.session_state[f"{key}-labels"]), typed("to"))
    try:
        bench.add_step(step)
        bench.forms_sent, bench.refusal = bench.forms_sent + 1, ""
    except InputError as error:
        bench.refusal = str(error)
