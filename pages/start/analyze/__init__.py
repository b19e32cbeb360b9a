"""The workbench: read a table, ask what its owner wants to know, answer, and take that away."""

from functools import partial

import streamlit as st

from chalkplot.core import InputError
from chalkplot.core.notes import Unclear
from chalkplot.ui.hosts.server.housekeeping import presence
from chalkplot.ui.hosts.streamlit.layout import show_heading, workspace
from chalkplot.ui.hosts.streamlit.session import form_of, of_this_visit
from chalkplot.ui.hosts.streamlit.text import say, say_all
from chalkplot.ui.hosts.streamlit.uploads import current_file, failed_file, upload_box
from chalkplot.ui.hosts.streamlit.widgets import show_controls
from chalkplot.ui.settings import Settings
from chalkplot.ui.workbench.arrivals import notice_upload
from chalkplot.ui.workbench.bench import Bench

from . import address, goals, projects, row_meaning, shaping
from .lessons import LESSONS
from .parts import warn
from .steps import PATHS, STEPS, go

__all__ = ["LESSONS", "show_page"]


def show_page() -> None:
    bench = form_of("analyze", lambda: Bench(presence()))
    notice_upload(bench, current_file())
    address.follow(bench)
    with st.spinner("Looking through the table"):
        s = bench.settings()
    path = PATHS[bench.goal]
    titles = {key: f"{i} {STEPS[key].title}" for i, key in enumerate(path, 1)}
    show_heading("Analyze a table", titles, bench.step, partial(go, bench))
    with st.container(gap="xsmall"):
        if s.source is not None:
            goals.ask(bench)
    main, side = workspace()
    with side:
        _controls(bench, s)
    address.write(bench, s)
    with main:
        with st.container(gap="xsmall"):
            say_all(bench.notices, "notice")
            if s.source is None:
                projects.ask_for_the_table(bench)
                return
            shaping.show(bench)
            row_meaning.show(bench)
            if above := STEPS[bench.step].above:
                with st.container(horizontal=True, gap="xsmall", key="inputs-above"):
                    show_controls(bench, s, above)
        try:
            STEPS[bench.step].show(bench, s)
        except Unclear as question:
            say(str(question), "idea")
            warn(bench, question.notes)
        except InputError as error:
            say(str(error), "problem")


def _controls(bench: Bench, s: Settings) -> None:
    step, path = STEPS[bench.step], PATHS[bench.goal]
    if step.picks_table or s.source is None:
        show_controls(bench, s, ["data"])
        upload_box(of_this_visit("bench-upload"), with_notes=False)
    if s.source is not None and not (step.picks_table and s.private):
        say(s.source.about, "small")
    if bench.step == "read" or s.source is None:
        projects.opener(bench)
    if s.source is not None:
        if bench.earlier:
            if why := bench.earlier[-1].why:
                say(why)
            st.button(bench.earlier[-1].label, "undo", on_click=bench.undo)
        shown = step.borrowed + step.own if bench.goal == "predict" or bench.step != "take" else ()
        show_controls(bench, s, set(shown) - set(step.above))
    file = failed_file() or (bench.table.file if s.source else None)
    if file and (bench.step == "read" or s.source is None):
        show_controls(file, Settings(file.declared(), file.texts))
    if s.source is not None:
        with st.container(horizontal=True):
            if later := path[path.index(bench.step) + 1 :]:
                label = f"Next: {STEPS[later[0]].title}"
                st.button(label, type="primary", on_click=go, args=(bench, later[0]))
            reset = partial(bench.reset_some, step.own, reading=bench.step == "read")
            st.button("Reset", "reset", "Go back to this step's default choices.", on_click=reset)
