"""The step Understand."""

from collections.abc import Mapping, Sequence
from typing import Any

import streamlit as st

from chalkplot.core.analysis import Explanation
from chalkplot.core.analysis.effects import effect_of
from chalkplot.ui.hosts.streamlit.text import say, say_all
from chalkplot.ui.hosts.streamlit.widgets import held
from chalkplot.ui.settings import Settings
from chalkplot.ui.workbench.bench import Bench
from chalkplot.ui.workbench.explanations import effect_scene
from chalkplot.ui.workbench.findings import picture
from chalkplot.ui.workbench.questions import key_of, name_of

from .lessons import learn
from .one_row import explain_a_row
from .parts import show, warn_of
from .predicting import inquiry

# The kinds of warning that stand above each picture. The rest were in sight in the step Target.
IN_SIGHT = {
    "scores": ("tries", "leak", "split"),
    "coefficients": ("tries", "leak", "coefficients", "separated"),
}


def understand(bench: Bench, s: Settings) -> None:
    if (state := inquiry(bench, s)) is None:
        return
    found = state.found
    content: dict[str, Any] = {finding.key: finding.content for finding in state.findings}
    with st.container(gap="xsmall", key=f"understanding-{s.show}"):
        warn_of(bench, found, IN_SIGHT.get(s.show, ("tries",)))
        if s.show == "scores":
            show("summary", content.get("summary", []))
        if s.show == "mistakes":
            say("The held-out rows that it got most wrong. “Why this row” explains each.")
        if s.show == "effects" and "ranked" in content:
            _effects(bench, s, found, content["ranked"], content)
        elif s.show == "row" and "ranked" in content:
            explain_a_row(bench, s, found, content["ranked"])
        elif s.show in content:
            show(s.show, content[s.show])
        if f"{s.show}/table" in content:
            show("table", content[f"{s.show}/table"])
    if found.tuned:
        tuned = ", ".join(f"{name} = {value}" for name, value in found.tuned.items())
        say(f"Tuned on the training rows: {tuned}.", "small")
    topic = "residuals" if s.show == "scores" and not found.study.classify else s.show
    learn(bench.lesson_choices(s, target="target"), topic, *[found.key] * (s.show == "scores"))


def _effects(
    bench: Bench, s: Settings, found: Explanation, ranked: Sequence[str], content: Mapping[str, Any]
) -> None:
    name = chosen if (chosen := name_of(s, "about") or "") in ranked else ranked[0]

    def choose(column: str) -> None:
        bench.change(s, "about", key_of(bench.table.source, column))

    shown = held(f"about-{id(found)}", name, choose, index=ranked.index(name))
    st.selectbox("Column, the most important first", ranked, width=320, **shown)
    drawn = content.get(f"effects/{name}") or bench.work.latest(
        "effect",
        (found, name),
        lambda: picture(lambda: effect_scene(found, effect_of(found, name))),
    )
    show(f"effects/{name}", drawn)
    others = zip(ranked, content.get("effects", []), strict=False)
    say_all([sentence for column, sentence in others if column != name])
