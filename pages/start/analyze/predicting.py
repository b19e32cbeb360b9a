"""The steps Target and Compare, and the wait for the chosen model."""

from dataclasses import dataclass

import streamlit as st

from chalkplot.core.analysis import Explanation
from chalkplot.core.analysis.compare import Progress
from chalkplot.core.analysis.models import MODELS
from chalkplot.ui.hosts.streamlit.file_warnings import show_file_warnings
from chalkplot.ui.hosts.streamlit.text import say, say_all
from chalkplot.ui.protocol.encoding import encode_scene
from chalkplot.ui.settings import Settings
from chalkplot.ui.workbench import look, results
from chalkplot.ui.workbench.bench import Bench
from chalkplot.ui.workbench.findings import Finding, picture

from .lessons import learn
from .parts import show, warn, while_running


def target(bench: Bench, s: Settings) -> None:
    say("Say what to predict, and from what. Any warning decides whether the scores mean anything.")
    with st.container(gap="xsmall"):
        show_file_warnings(bench.table.file, "target")
    study = bench.work.study(s, bench.shaped)
    warn(bench, study.warnings)
    say_all([*study.plan(), *study.routine])
    show("target", picture(lambda: look.target_scene(study)))
    learn(bench.lesson_choices(s, target="target"), "target")


def compare(bench: Bench, s: Settings) -> None:
    say("Each model is cross-validated on the training rows, beside a baseline that knows nothing.")
    _comparing(bench, s)
    so_far = bench.work.results(s, bench.shaped)
    show(f"compare/{s.metric}", encode_scene(results.comparison_scene(so_far, s.metric)))
    show("table", results.comparison_table(so_far, s.metric))
    if absent := [model.title for model in MODELS.values() if not model.installed]:
        say(
            f"{' and '.join(absent)} can join in: install Chalkplot with its boosting extra.",
            "small",
        )
    learn(bench.lesson_choices(s, target="target"), "compare")


def _comparing(bench: Bench, s: Settings) -> bool:
    """Whether the comparison is still under way. If it is, show how far it has come."""
    job = bench.work.comparison(s, bench.shaped)
    job.wait(0.25)

    def progress() -> None:
        last = next((item for item in reversed(job.items) if isinstance(item, Progress)), None)
        doing = f"Trying: {MODELS[last.key].title}" if last else "Starting"
        with st.container(horizontal=True, vertical_alignment="center"):
            st.progress(last.share if last else 0.0, "Waiting for a turn" if job.queued else doing)
            st.button("Stop", on_click=job.stop, help="Keep the results so far.")

    running = job.running
    with st.container():
        if running:
            while_running(job, progress)
        elif job.stopped:
            with st.container(horizontal=True, vertical_alignment="center"):
                say("You stopped the comparison, so some models were not tried.", "notice")
                st.button("Start again", on_click=bench.work.start_again, args=(s, bench.shaped))
        elif job.problem:
            say(job.problem, "problem")
    return running


@dataclass(frozen=True)
class Inquiry:
    found: Explanation
    findings: list[Finding]  # so far
    ended: bool


def inquiry(bench: Bench, s: Settings) -> Inquiry | None:
    """The chosen model, once there is one."""
    if _comparing(bench, s):
        return None
    job = bench.work.inquiry(s, bench.shaped)
    job.wait(0 if job.items else 0.5)
    running, items = job.running, list(job.items)
    with st.container():
        if running:
            while_running(job, lambda: say("Still looking into the chosen model…", "small"))
        if job.problem:
            say(job.problem, "problem")
    if not items or not isinstance(items[0], Explanation):
        return None
    findings = [item for item in items if isinstance(item, Finding)]
    return Inquiry(items[0], findings, not running and not job.problem)
