"""The page of a lesson: title, idea, stage and controls, then Try this, Maths and Code."""

import os
from dataclasses import asdict
from typing import Any

import streamlit as st

from ..controls import Points
from ..export.words import view_title, words_around
from ..lesson import Lesson
from ..server.classroom import PUBLIC_URL
from ..server.scenes import staged
from ..settings import Settings
from ..sources import UPLOAD
from ..state.visit import Visit
from .component import show_stage
from .experiments import for_the_room, list_experiments, show_trial
from .layout import show_heading, workspace
from .reading import show_code, show_maths
from .session import arriving_at, form_of
from .text import say, say_idea
from .uploads import current_upload
from .waiting import showing_progress
from .widgets import reset_button, show_controls


def show_lesson(slug: str, title: str, lesson: Lesson) -> None:
    visit = form_of(slug, lambda: Visit(lesson))
    if arriving_at(slug) and st.query_params:
        visit.open_link(st.query_params.to_dict(), current_upload())
    settings = visit.settings(current_upload())

    titles = {view.key: view.title for view in lesson.views}
    show_heading(title, titles, visit.view.key, visit.switch_view)
    say_idea(lesson.idea, visit.view.hint)
    stage, side = workspace()
    # The controls come first, so that a long run can be given up by changing one.
    with side:
        card = st.container(gap=None, key="card")
        show_controls(visit, settings, visit.only, fold=visit.only is None)
        if visit.only is not None:
            st.button("Show every control", on_click=visit.show_every_control, type="tertiary")
        last = st.container(gap="xsmall")
    with stage:
        with st.container(gap="xsmall"):
            for notice in visit.notices:
                say(notice, "notice")
            if settings.values.get("data") == UPLOAD and not settings.private:
                say("Choose a file. Until then, this is the built-in data.", "notice")
            if settings.too_long():
                say("Your text is too long for a link, so it stays in this visit.", "notice")
        with showing_progress():
            made, trial = staged(slug, visit.view, settings), for_the_room(slug, visit)
        seek = visit.seek
        frame = seek.frame if seek.at is None else made.scene.frame(seek.at)
        situation = {
            "lesson": slug,
            "view": visit.view.key,
            "query": visit.query(settings),
            "seek": asdict(seek) | {"frame": frame},
            "handled": visit.handled,
            "edits": {k: v for k, v in settings.values.items() if isinstance(v, dict)},
            "teaching": _teaching(title, visit, settings) | {"trial": trial},
        }
        show_stage(f"stage-{slug}", made, situation, lambda r: visit.dragged(settings, r))
    if visit.trial:
        with card:
            show_trial(slug, visit, visit.trial)
    with last:
        if file := made.scene.download:
            st.download_button(file.label, file.text, file.name, on_click="ignore")
        reset_button(visit)

    list_experiments(visit)
    show_maths([each for each in visit.view.maths if each.applies(settings)], made.scene)
    show_code(visit.view.shown_code(), made.scene)


def _teaching(title: str, visit: Visit, settings: Settings) -> dict[str, Any]:
    """What the stage needs to present, share and save. See `Teaching` in assets/stage/types.js."""
    shown = [control for control in settings.controls.values() if not control.hidden]
    return {
        "title": view_title(title, visit.lesson, visit.view),
        "words": words_around(title, visit.lesson, visit.view, settings),
        "controls": {c.name: c.label for c in shown if not isinstance(c, Points)},
        "experiments": [experiment.title for experiment in visit.view.experiments],
        "address": os.environ.get(PUBLIC_URL, ""),
        "private": settings.private or bool(settings.too_long()),
    }
