"""The workbench: read a table, look at it, choose a target, compare, understand, take it away."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

import pandas as pd
import streamlit as st

from core import InputError
from core.analysis import Explanation
from core.analysis.compare import Progress
from core.analysis.models import MODELS
from core.analysis.predictions import new_predictions
from core.data.reading import doubts
from core.data.writing import safe_csv
from ui.settings import Settings
from ui.shell.component import set_address, show_still
from ui.shell.layout import show_heading, workspace
from ui.shell.session import arriving_at, form_of
from ui.shell.site import lesson_link
from ui.shell.text import say, say_all
from ui.shell.uploads import current_file, current_upload, failed_file, upload_box
from ui.shell.widgets import reset_button, show_controls
from ui.sources import UPLOAD, Source
from ui.stage.wire import Staged, stage_ready
from ui.state.table_file import TableFile
from ui.workbench import look, results
from ui.workbench.bench import Bench
from ui.workbench.findings import Finding, picture
from ui.workbench.job import Job
from ui.workbench.questions import name_of
from ui.workbench.report import Takeaway

# The lesson, and the view of it, that explains each result.
LESSONS = {
    "columns": [("kinds-of-learning", "regression")],
    "one": [("spread", "values"), ("confidence-intervals", "bootstrap")],
    "two": [("least-squares", "line"), ("p-values", "permutation")],
    "correlations": [("spread", "cloud"), ("whitening", "moves")],
    "groups": [("pca", "table"), ("kinds-of-learning", "clustering")],
    "target": [("validation", "leakage"), ("kinds-of-learning", "classification")],
    "compare": [("validation", "folds"), ("tuning", "search"), ("bias-variance", "one")],
    "importance": [("feature-importance", "permutation")],
    "coefficients": [("least-squares", "table"), ("logistic-regression", "table")],
    "mistakes": [("losses", "outlier")],
    "least-squares": [("least-squares", "line")],
    "ridge": [("least-squares", "ridge")],
    "logistic": [("logistic-regression", "field")],
    "boosting": [("boosting", "trees")],
    "lightgbm": [("boosting", "lightgbm")],
    "catboost": [("boosting", "catboost")],
    "forest": [("feature-importance", "impurity")],
    "scores": [("roc", "threshold")],
    "residuals": [("bias-variance", "one")],
    "threshold": [("roc", "costs")],
    "projection": [("lda", "projection"), ("pca", "table")],
    "learning": [("bias-variance", "learning")],
    "lda": [("lda", "boundaries")],
    "qda": [("lda", "boundaries")],
    "svm-linear": [("svm", "soft")],
    "svm-rbf": [("kernels", "boundary")],
    "knn": [("bias-variance", "refits")],
}


def _learn(*topics: str) -> None:
    with st.container(horizontal=True):
        for slug, view in dict(pair for topic in topics for pair in LESSONS.get(topic, [])).items():
            lesson_link(slug, {"view": view})


def _file(bench: Bench, s: Settings) -> TableFile:
    return (s.private and current_file()) or bench.sample(s)


def _show(key: str, content: Staged | pd.DataFrame | list[str]) -> None:
    if isinstance(content, Staged):
        show_still("analyze", key, content)
    elif isinstance(content, pd.DataFrame):
        st.dataframe(content, hide_index=True, placeholder="")
    else:
        say_all(content)


def _read(bench: Bench, s: Settings) -> None:
    if failed := failed_file():
        say(
            f"The settings on the right are now for {failed.name}, which could not be read.",
            "notice",
        )
    file = _file(bench, s)
    if file.problem:
        say(f"{file.problem} The table below is the last that could be read.", "problem")
    frame, doubted = file.table.frame, doubts(file.table.notes)
    say_all(doubted, "notice")
    st.dataframe(frame.iloc[:100, :100], hide_index=True, height=290, placeholder="?")
    say(f"The start of {len(frame):,} rows and {frame.shape[1]:,} columns.", "small")
    say_all([note for note in file.table.notes if note not in doubted])


def _column_editor(bench: Bench, s: Settings, source: Source) -> None:
    file = _file(bench, s)
    table = look.column_table(file.table.frame, bench.columns(source))
    key = f"types-{id(file.source)}"

    def retype() -> None:
        edits = st.session_state[key]["edited_rows"].items()
        file.set_kinds({table["Column"][int(row)]: edit["Type"] for row, edit in edits})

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
    sampled = (
        " Distributions are from 50,000 random rows." if len(file.table.frame) > 50_000 else ""
    )
    say(f"Double-click a type to change it.{sampled}", "small")
    say_all(
        [note for note in file.table.notes if any(f"“{name}”" in note for name in file.kinds)],
        "notice",
    )


def _look(bench: Bench, s: Settings) -> None:
    if s.source is None:
        return
    if s.look == "columns":
        _column_editor(bench, s, s.source)
        return
    frame, columns = s.source.frame, bench.columns(s.source)
    x, y = (name_of(s, axis) or "" for axis in "xy")
    scenes = {
        "one": lambda: look.distribution_scene(frame[x]),
        "two": lambda: look.scatter_scene(frame, x, y, name_of(s, "target")),
        "correlations": lambda: look.correlation_scene(frame, columns),
        "groups": lambda: look.groups_scene(frame, columns),
    }
    _show(f"{s.look}/{x}/{y}", picture(scenes[s.look]))
    _learn(s.look)


def _target(bench: Bench, s: Settings) -> None:
    study = bench.study(s)
    say_all([*doubts(_file(bench, s).table.notes)[:3], *study.warnings], "notice")
    say_all([*study.plan(), *(remark.text for remark in study.remarks if not remark.warning)])
    _show("target", picture(lambda: look.target_scene(study)))
    _learn("target")


def _while_running(job: Job[Any], show: Callable[[], None]) -> None:
    """Show a job's progress, and run the whole page again whenever it has something new."""

    def news() -> int:
        return sum(not isinstance(item, Progress) for item in job.items)

    known = news()

    @st.fragment(run_every=0.4)
    def poll() -> None:
        if news() != known or not job.running:
            st.rerun()
        show()

    poll()


def _comparing(bench: Bench, s: Settings) -> bool:
    """Whether the comparison is still under way. If it is, show how far it has come."""
    job = bench.comparison(s)
    job.wait(0.25)

    def progress() -> None:
        last = next((item for item in reversed(job.items) if isinstance(item, Progress)), None)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.progress(
                last.share if last else 0.0,
                "Waiting for a turn"
                if job.queued
                else f"Trying: {MODELS[last.key].title}"
                if last
                else "Starting",
            )
            st.button("Stop", on_click=job.stop, help="Keep the results so far.")

    running = job.running
    with st.container():
        if running:
            _while_running(job, progress)
        elif job.stopped:
            with st.container(horizontal=True, vertical_alignment="center"):
                say("You stopped the comparison, so some models were not tried.", "notice")
                st.button("Start again", on_click=bench.start_again, args=(s,))
        elif job.problem:
            say(job.problem, "problem")
    return running


def _compare(bench: Bench, s: Settings) -> None:
    _comparing(bench, s)
    so_far = bench.results(s)
    _show(f"compare/{s.metric}", stage_ready(results.comparison_scene(so_far, s.metric)))
    _show("table", results.comparison_table(so_far, s.metric))
    if absent := [model.title for model in MODELS.values() if not model.installed]:
        say(
            f"{' and '.join(absent)} can join in: install Chalkplot with its boosting extra.",
            "small",
        )
    _learn("compare")


def _inquiry(bench: Bench, s: Settings) -> tuple[Explanation, list[Finding], bool] | None:
    """The chosen model, what is known of it so far, and whether that is all."""
    if _comparing(bench, s):
        return None
    job = bench.inquiry(s)
    job.wait(0.5)
    running, items = job.running, list(job.items)
    with st.container():
        if running:
            _while_running(job, lambda: say("Still looking into the chosen model…", "small"))
        if job.problem:
            say(job.problem, "problem")
        if len(bench.scored) > 1:
            say(
                f"You have scored {len(bench.scored)} models on the held-out rows. "
                "If you pick the best of those, its score is too hopeful.",
                "notice",
            )
    if not items or not isinstance(items[0], Explanation):
        return None
    return (
        items[0],
        [item for item in items if isinstance(item, Finding)],
        not running and not job.problem,
    )


def _understand(bench: Bench, s: Settings) -> None:
    if (state := _inquiry(bench, s)) is None:
        return
    found, content = state[0], {finding.key: finding.content for finding in state[1]}
    with st.container(gap="xsmall"):
        with st.container():
            if s.show == "scores":
                say_all(
                    [
                        remark.text
                        for remark in found.study.remarks
                        if remark.topic in ("leak", "split")
                    ],
                    "notice",
                )
                _show("summary", content.get("summary", []))
        if s.show == "mistakes":
            say("The held-out rows that it got most wrong. Look for errors in the data.")
        if s.show in content:
            _show(s.show, content[s.show])
    if found.tuned:
        say(
            "Tuned on the training rows: "
            f"{', '.join(f'{k} = {v}' for k, v in found.tuned.items())}.",
            "small",
        )
    topic = "residuals" if s.show == "scores" and not found.study.classify else s.show
    _learn(topic, *([found.key] if s.show == "scores" else []))


def _take_away(bench: Bench, s: Settings) -> None:
    if (state := _inquiry(bench, s)) is None:
        return
    (found, findings, ready), file = state, _file(bench, s)
    takeaway = Takeaway(file.name, file.raw, file.options, file.table, bench.results(s), found)

    def offer(
        label: str, name: str, make: Callable[[], str | bytes], about: str, ready: bool = True
    ) -> None:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.download_button(label, make, name, on_click="ignore", disabled=not ready, width=190)
            say(about if ready else "It will be ready in a moment.")

    st.subheader(MODELS[found.key].title, anchor=False)
    offer(
        "Report",
        "report.html",
        lambda: takeaway.report(findings),
        "One file with every picture, which opens without a network.",
        ready,
    )
    offer(
        "Predictions",
        "predictions.csv",
        takeaway.predictions,
        "For the held-out rows, and any rows without a target.",
    )
    offer(
        "Script",
        "analysis.py",
        takeaway.script,
        "A scikit-learn program that gives the same scores on the same file.",
    )
    if not s.private:
        offer("The sample table", file.name, lambda: file.raw, "The script reads this file.")
    st.subheader("Predict new rows", anchor=False)
    if sent := st.file_uploader(
        "A second file, with the same columns. It need not have the target.", key="new-rows"
    ):
        predicted, notes = new_predictions(found, sent.getvalue(), file.table)
        offer(
            "New predictions",
            "new_predictions.csv",
            lambda: safe_csv(predicted),
            f"For {len(predicted):,} rows.",
        )
        _show("new", predicted.iloc[:100, :100])
        say_all(notes, "small")


# Each step: its title, what it is for, what it shows, and its controls.
STEPS: dict[str, tuple[str, str, Callable[[Bench, Settings], None], str]] = {
    "read": (
        "Read",
        "Check how the file was read. Every guess is listed, and you can overrule it.",
        _read,
        "data",
    ),
    "look": (
        "Look",
        "See what is in the table, and what is wrong with it.",
        _look,
        "data target look x y",
    ),
    "target": (
        "Target",
        "Say what to predict, and from what. Read the warnings: "
        "they decide whether the scores mean anything.",
        _target,
        "target task positive leave_out duplicates split by test_size seed most_rows",
    ),
    "compare": (
        "Compare",
        "Each model is cross-validated on the training rows, beside a baseline that knows nothing.",
        _compare,
        "target positive metric model",
    ),
    "understand": (
        "Understand",
        "The chosen model meets the held-out rows, which it has never seen.",
        _understand,
        "model positive metric show",
    ),
    "take": ("Take away", "Keep the results, or use the model on new rows.", _take_away, "model"),
}


def show_page() -> None:
    bench = form_of("analyze", Bench)
    bench.notice_upload(current_file())
    if arriving_at("analyze") and (query := st.query_params.to_dict()):
        bench.notices = []
        bench.step = step if (step := query.get("view")) in STEPS else "look"
        bench.texts = bench.checked(bench.declared(), query, current_upload()).link()
    with st.spinner("Looking through the table"):
        s = Settings(bench.declared(), bench.texts, current_upload())
    titles = {key: f"{i} {step[0]}" for i, (key, step) in enumerate(STEPS.items(), 1)}
    _, purpose, show, controls = STEPS[bench.step]

    def go(step: str) -> None:
        bench.step = step

    show_heading("Analyze a table", titles, bench.step, go)
    say(purpose, "idea")
    main, side = workspace()
    with side:
        if "data" in controls:
            show_controls(bench, s, ["data"])
            upload_box("bench-upload", with_notes=False)
        show_controls(bench, s, set(controls.split()) - {"data"})
        if bench.step == "read":
            file = failed_file() or _file(bench, s)
            show_controls(file, Settings(file.declared(), file.texts))
        with st.container(horizontal=True):
            if later := list(STEPS)[list(STEPS).index(bench.step) + 1 :]:
                st.button(
                    f"Next: {STEPS[later[0]][0]}", type="primary", on_click=go, args=(later[0],)
                )
            reset_button(bench)
    set_address("analyze", urlencode({"view": bench.step, **s.link()}, safe=","))
    with main:
        with st.container():
            say_all(bench.notices, "notice")
            if s.data == UPLOAD and not s.private:
                say("Choose a file. Until then, this is a sample.", "notice")
        try:
            show(bench, s)
        except InputError as error:
            say(str(error), "problem")
