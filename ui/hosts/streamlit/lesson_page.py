"""The page of a lesson: title, idea, stage and controls, then Try this, Maths and Code."""

import os
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from typing import Any

import streamlit as st

from ..catalog import Entry
from ..export.words import view_title, words_around
from ..server.answers import shown, token_for
from ..server.classroom import PUBLIC_URL
from ..server.scenes import staged
from ..settings import Settings
from ..sources import UPLOAD
from ..state.visit import Visit
from .component import show_stage
from .experiments import for_the_room, list_experiments, show_trial
from .layout import show_heading, workspace
from .program import program_for
from .reading import show_code, show_maths
from .session import arriving_at, form_of
from .text import say, say_idea
from .uploads import current_upload
from .waiting import showing_progress
from .widgets import show_controls


def show_lesson(entry: Entry, offer_tour: Callable[[], None]) -> None:
    slug, lesson = entry.slug, entry.lesson()
    visit = form_of(slug, lambda: Visit(lesson))
    if arriving_at(slug) and set(st.query_params) - {"path"}:
        visit.open_link(st.query_params.to_dict(), current_upload())
    settings = visit.settings(current_upload())

    titles = {view.key: view.title for view in lesson.views}
    show_heading(entry.title, titles, visit.view.key, visit.switch_view, offer_tour)
    say_idea(lesson.idea, visit.view.hint)
    stage, side = workspace()
    # The controls come first, so that a long run can be given up by changing one.
    with side:
        card = st.container(gap="xsmall", key="card")
        show_controls(visit, settings, visit.only, fold=visit.only is None, staged=True)
        if visit.only is not None:
            st.button("Show every control", on_click=visit.show_every_control, type="tertiary")
        last = st.container(gap="xsmall")
    with stage:
        _show_notices(visit, settings)
        with showing_progress():
            made, trial = staged(entry, visit.view, settings), for_the_room(entry, visit)
        seek = visit.seek
        frame = seek.frame if seek.at is None else made.scene.frame(seek.at)
        if seek.glide and frame is None:
            frame = made.scene.frame()
        situation = shown(visit, settings, made) | {
            "lesson": slug,
            "seek": asdict(seek) | {"frame": frame},
            "handled": visit.handled,
            "teaching": _teaching(entry, visit, settings) | {"trial": trial},
        }
        show_stage(f"stage-{slug}", made, situation, lambda r: visit.dragged(settings, r))
    with card:
        if visit.trial:
            show_trial(entry, visit, visit.trial)
        else:
            _show_ways_back(visit)
    with last:
        if file := made.scene.download:
            st.download_button(file.label, file.text, file.name, on_click="ignore")
        whose = "link's" if visit.given else "default"
        st.button("Reset", "reset", f"Go back to the {whose} settings.", on_click=visit.reset)

    list_experiments(visit, settings)
    show_maths([each for each in visit.view.maths if each.applies(settings)], made.scene)
    program = partial(program_for, entry, visit.view, settings, made.scene)
    show_code(visit.view.shown_code(), made.scene, program)


def _show_notices(visit: Visit, settings: Settings) -> None:
    with st.container(gap="xsmall"):
        for notice in visit.notices:
            say(notice, "notice")
        if settings.values.get("data") == UPLOAD and not settings.private:
            say("Choose a file. Until then, this is the built-in data.", "notice")
        if settings.too_long():
            say("Your text is too long for a link, so it stays in this visit.", "notice")


def _show_ways_back(visit: Visit) -> None:
    if visit.earlier or visit.undone:
        with st.container(horizontal=True, gap="xsmall", key="ways-back"):
            if visit.earlier:
                st.button(visit.earlier[-1].label, "undo", on_click=visit.undo)
            if visit.undone:
                st.button("Redo", "redo", on_click=visit.redo)


def _teaching(entry: Entry, visit: Visit, settings: Settings) -> dict[str, Any]:
    """What only a lesson's stage needs. See `Teaching` in assets/stage/types.js."""
    return {
        "title": view_title(entry.title, visit.lesson, visit.view),
        "words": words_around(entry.title, visit.lesson, visit.view, settings),
        "experiments": [experiment.title for experiment in visit.view.experiments],
        "address": os.environ.get(PUBLIC_URL, ""),
        "private": settings.private or bool(settings.too_long()),
        "upload": token_for(settings.upload) if settings.upload and settings.private else "",
        "linked": not settings.too_long(),
        "only": visit.only,
        "visit": visit.id,
        "kept": visit.to_keep(),
        "undone": visit.undone and visit.undone.id,
    }
