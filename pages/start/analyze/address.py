"""The page's address, and the choices that the browser tab keeps for after a reload."""

import json
from contextlib import suppress
from dataclasses import replace
from urllib.parse import urlencode

import streamlit as st

from chalkplot.core import InputError
from chalkplot.core.analysis.project import Project, read_project
from chalkplot.ui.hosts.streamlit.component import set_address
from chalkplot.ui.hosts.streamlit.session import arriving_at
from chalkplot.ui.links import ADD
from chalkplot.ui.settings import Settings
from chalkplot.ui.sources import UPLOAD
from chalkplot.ui.workbench.bench import SAMPLES, Bench, Kept

from .steps import PATHS, STEPS, go

LONGEST_STEPS = 3000  # in a link


def follow(bench: Bench) -> None:
    """Take on the link that the visitor has come by. It is a stranger's input."""
    if not (arriving_at("analyze") and (query := st.query_params.to_dict())):
        return
    data, steps, view = query.get("data", "penguins"), query.pop("steps", ""), query.get("view")
    bench.use(data if data in (UPLOAD, *SAMPLES) else "penguins")
    if query.get(ADD):
        return
    bench.goal = goal if (goal := query.get("goal")) in PATHS else "predict"
    go(bench, view if view in STEPS else "look")
    if bench.shaper() is None:
        return
    before, bench.notices = bench.project(), []
    mine = bench.table.steps or set(bench.settings().link()) - {"data"}
    if bench.data != UPLOAD:  # an upload's steps name its columns, so no link holds them
        try:
            bench.table.steps = tuple(read_project(steps).steps) if steps else ()
        except InputError:
            bench.notices.append("The link's steps cannot be read, so they are ignored.")
    bench.texts = bench.checked(bench.declared(), query, bench.table.source).link()
    if mine and replace(bench.project(), goal=before.goal) != before:
        bench.earlier.append(Kept(before, label="Back to my choices"))


def write(bench: Bench, s: Settings) -> None:
    def recall(text: str | None) -> None:
        bench.recalled = True
        with suppress(ValueError, TypeError):
            name, project = json.loads(text or "")
            bench.waiting = bench.waiting or Kept(read_project(project), str(name))

    query = {"view": bench.step, **s.link()}
    if bench.goal != "predict":
        query["goal"] = bench.goal
    if s.source is not None and not s.private and bench.table.steps:
        steps = Project(steps=bench.table.steps).steps_text()
        query |= {"steps": steps} if len(steps) <= LONGEST_STEPS else {}
    own = bench.remember(s)
    keep = json.dumps([own.name, own.project.text()]) if own else None
    # Ask at once. Later, the browser's answer could bring back a menu's value from before a change.
    set_address("analyze", urlencode(query, safe=","), keep, None if bench.recalled else recall)
