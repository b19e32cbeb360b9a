"""The step Take away: files to keep, and predictions for a second file."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from chalkplot.core.analysis import Explanation
from chalkplot.core.analysis.models import MODELS
from chalkplot.core.analysis.predictions import predict_table
from chalkplot.core.analysis.script import needs, packages_of
from chalkplot.core.data import read_table
from chalkplot.core.data.dataset import count
from chalkplot.core.data.reading import warnings_in
from chalkplot.core.data.writing import safe_csv
from chalkplot.ui.hosts.streamlit.session import of_this_visit
from chalkplot.ui.hosts.streamlit.text import say, say_all
from chalkplot.ui.limits import max_table_mb
from chalkplot.ui.settings import Settings
from chalkplot.ui.workbench.bench import Bench

from .grouping import clusters_of, comparison_of
from .parts import show
from .predicting import inquiry

REPORT = "One file with every picture, which opens without a network."


def _offer(
    label: str, name: str, make: Callable[[], str | bytes], about: str, ready: bool = True
) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key=f"taking-{label}"):
        st.download_button(label, make, name, on_click="ignore", disabled=not ready, width=190)
        say(about if ready else "It will be ready in a moment.")


def take_away(bench: Bench, s: Settings) -> None:
    file, text = bench.table.file, bench.project(s).text()
    about = "Every choice, and no rows. Open it in step 1, with this table or next month's."
    _offer("Project", "project.json", lambda: text, about)
    if not s.private:
        _offer("The sample table", file.name, lambda: file.raw, "For the script or the project.")
    {"predict": _of_a_model, "compare": _of_a_comparison, "cluster": _of_clusters}[bench.goal](
        bench, s
    )


def _of_a_comparison(bench: Bench, s: Settings) -> None:
    found, takeaway = comparison_of(bench, s), bench.takeaway()
    _offer("Report", "report.html", lambda: takeaway.comparison_report(found), REPORT)
    about = f"A program that repeats the tests. {needs(takeaway.reading, 'scipy', 'statsmodels')}"
    _offer("Script", "analysis.py", lambda: takeaway.script(found), about)


def _of_clusters(bench: Bench, s: Settings) -> None:
    found, takeaway = clusters_of(bench, s), bench.takeaway()
    _offer("Report", "report.html", lambda: takeaway.cluster_report(found), REPORT)
    _offer("Groups", "groups.csv", lambda: takeaway.groups(found), "Every row, with its group.")


def _of_a_model(bench: Bench, s: Settings) -> None:
    if (state := inquiry(bench, s)) is None:
        return
    found, takeaway, results = state.found, bench.takeaway(), bench.work.results(s, bench.shaped)
    st.subheader(MODELS[found.key].title, anchor=False)
    _offer(
        "Report",
        "report.html",
        lambda: takeaway.model_report(found, results, state.findings),
        REPORT,
        state.ended,
    )
    about = "For the held-out rows, and any rows without a target."
    _offer("Predictions", "predictions.csv", lambda: takeaway.predictions(found), about)
    about = "A Python program that gives the same scores on the same file."
    about += f" {needs(takeaway.reading, *packages_of(found.key))}"
    _offer("Script", "analysis.py", lambda: takeaway.script(found), about)
    st.subheader("Predict new rows", anchor=False)
    _second_file(bench, found)


def _second_file(bench: Bench, found: Explanation) -> None:
    """The file is kept, so that it is still there after a visit to another step."""

    def take() -> None:
        sent = st.session_state[key]
        bench.table.second = sent and (sent.name, sent.getvalue(), sent.file_id)

    key = of_this_visit(f"new-rows-{bench.table.plain.fingerprint}")
    label = "A second file, with the same columns. It need not have the target."
    st.file_uploader(label, key=key, on_change=take)
    if not bench.table.second:
        return
    (name, raw, sent_id), first, latest = (
        bench.table.second,
        bench.table.file.table,
        bench.work.latest,
    )
    asked: tuple[object, ...] = (sent_id, bench.shaped)
    read = partial(read_table, raw, like=first, max_mb=max_table_mb())
    table = latest("second", asked, read)
    if len(table.sheets) > 1:
        usual = table.sheets.index(str(table.used.sheet))
        sheet = st.selectbox(
            "Sheet or file", table.sheets, usual, key=f"sheet-{sent_id}", width=320
        )
        if sheet != table.used.sheet:
            asked = (*asked, sheet)
            table = latest("sheet", asked, lambda: read(sheet=sheet))
    predicted, notes = latest(
        "new rows", (found, asked), lambda: predict_table(found, table, bench.shaped)
    )
    warnings = warnings_in(notes)
    say_all(warnings, "notice")
    about = f"One line for each row of {name}, in order: {count(len(predicted), 'row')}."
    _offer("New predictions", "new_predictions.csv", lambda: safe_csv(predicted), about)
    show("new", predicted.iloc[:100, :100])
    say_all([note for note in notes if note not in warnings], "small")
