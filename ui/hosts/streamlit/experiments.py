"""Predict, then see: the list of experiments, and the card for the one under way."""

from html import escape
from typing import Any

import streamlit as st

from ..catalog import Entry
from ..lesson import Experiment
from ..server.scenes import staged
from ..settings import Settings
from ..state.visit import Trial, Visit
from .text import say


def list_experiments(visit: Visit, settings: Settings) -> None:
    st.header("Try this", anchor=False)
    if settings.private:
        say(
            "These questions are about the sample data, not your table. "
            "“Back to my settings” brings yours back.",
            "notice",
        )
    experiments = visit.view.experiments
    for i, column in enumerate(st.columns(max(len(experiments), 2))[: len(experiments)]):
        with column.container(border=True, height="stretch"):
            st.markdown(f"**{experiments[i].title}**")
            say(experiments[i].question)
            begin, chosen = visit.begin_experiment, (experiments[i],)
            with st.container(horizontal=True):
                st.button("Make a prediction", f"experiment-{i}", on_click=begin, args=chosen)
                st.button(
                    "Ask the room",
                    f"room-{i}",
                    on_click=begin,
                    args=(*chosen, True),
                    type="tertiary",
                )


def show_trial(entry: Entry, visit: Visit, trial: Trial) -> None:
    experiment = trial.experiment
    with st.container(border=True, key="trial", gap="xsmall"):
        st.markdown(f"**{experiment.title}**")
        say(experiment.question)
        if trial.answer is None:
            for i, answer in enumerate(experiment.answers):
                st.button(answer, f"answer-{i}", on_click=visit.answer, args=(i,), width="stretch")
        else:
            right = experiment.answers[experiment.right]
            if trial.answer == experiment.right:
                st.markdown(f":green[**Yes.**] **{right}.**")
            else:
                st.markdown(f":red[**Not quite.**] The answer is: **{right}.**")
            because = escape(_explanation(entry, visit, experiment))
            side = "After" if trial.after else "Before"
            st.html(
                f'<p class="chalk-plain chalk-still">{because}</p>'
                f'<p class="chalk-notice chalk-moved">The picture has moved on. Press {side} to '
                "bring it back.</p>"
            )
            with st.container(horizontal=True, gap="xsmall", key="replay"):
                for name in ("Before", "After"):
                    st.button(
                        name,
                        on_click=visit.replay,
                        args=(name == "After",),
                        type="primary" if name == side else "secondary",
                        width="stretch",
                    )
        st.button("Back to my settings", on_click=visit.leave_experiment, type="tertiary")


def for_the_room(entry: Entry, visit: Visit) -> dict[str, Any] | None:
    """The experiment under way, as presenter mode shows it."""
    if visit.trial is None:
        return None
    experiment, answered = visit.trial.experiment, visit.trial.answer is not None
    return {
        "question": experiment.question,
        "answers": experiment.answers,
        "right": experiment.right if answered else None,
        "because": _explanation(entry, visit, experiment) if answered else "",
    }


def _explanation(entry: Entry, visit: Visit, experiment: Experiment) -> str:
    before, after = (
        staged(entry, visit.view, Settings(visit.view.controls, setup.texts())).scene
        for setup in (experiment.before, experiment.after)
    )
    return experiment.explain(before, after)
