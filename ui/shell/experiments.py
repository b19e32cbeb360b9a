"""Predict, then see: the list of experiments, and the card for the one under way."""

from typing import Any

import streamlit as st

from ..lesson import Experiment
from ..server.scenes import staged
from ..settings import Settings
from ..state.visit import Trial, Visit
from .text import say
from .widgets import held


def list_experiments(visit: Visit) -> None:
    st.header("Try this", anchor=False)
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


def show_trial(slug: str, visit: Visit, trial: Trial) -> None:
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
            say(_explanation(slug, visit, experiment))
            is_after = visit.seek.at == experiment.after.at
            is_after &= visit.texts == experiment.after.texts()
            shown = "After" if is_after else "Before"
            st.segmented_control(
                "Compare",
                ["Before", "After"],
                required=True,
                label_visibility="collapsed",
                width="stretch",
                **held("replay", shown, lambda new: visit.replay(new == "After"), default=shown),
            )
        st.button("Back to my settings", on_click=visit.leave_experiment, type="tertiary")


def for_the_room(slug: str, visit: Visit) -> dict[str, Any] | None:
    """The experiment under way, as presenter mode shows it."""
    if visit.trial is None:
        return None
    experiment, answered = visit.trial.experiment, visit.trial.answer is not None
    return {
        "question": experiment.question,
        "answers": experiment.answers,
        "right": experiment.right if answered else None,
        "because": _explanation(slug, visit, experiment) if answered else "",
    }


def _explanation(slug: str, visit: Visit, experiment: Experiment) -> str:
    before, after = (
        staged(slug, visit.view, Settings(visit.view.controls, setup.texts())).scene
        for setup in (experiment.before, experiment.after)
    )
    return experiment.explain(before, after)
