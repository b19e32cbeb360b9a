"""A new upload or a project file arrives, and earlier choices carry over if they fit."""

from dataclasses import replace

from chalkplot.core.analysis.project import Project
from chalkplot.ui.hosts.streamlit.table_file import TableFile
from chalkplot.ui.sources import UPLOAD

from .bench import Bench, Kept
from .choices import read_as
from .shaper import Shaper

ANSWERS = {
    "predict": "understand",
    "compare": "differences",
    "cluster": "clusters",
}  # each goal's step


def open_project(bench: Bench, project: Project) -> None:
    if bench.shaper() is None or not (bench.data == UPLOAD or _fits(bench, project)):
        bench.use(UPLOAD)
    if bench.shaper() is None:
        bench.waiting = Kept(project, label="project")
        return
    bench.set_aside("Back to my earlier choices")
    _adopt(bench, project)
    bench.step = ANSWERS[bench.goal]


def _fits(bench: Bench, project: Project) -> bool:
    return set(project.columns) == set(bench.table.file.table.frame)


def _adopt(bench: Bench, project: Project) -> None:
    file, reading = bench.table.file, dict(project.reading)
    if dict(reading) != file.options:
        # A type for a column that has gone would stop the whole file from being read.
        read_as(file, {name: value for name, value in reading.items() if name != "kinds"})
        kinds = reading.pop("kinds", {})
        if kinds := {name: kinds[name] for name in kinds if name in file.table.frame}:
            reading["kinds"] = kinds
    bench.take_up(replace(project, reading=reading))
    bench.goal, bench.notices = project.goal, [*project.changes(file.table.frame), *bench.notices]
    if project.settings:
        bench.notices.append("The page does not fix a model's settings. Only the command does.")


def notice_upload(bench: Bench, file: TableFile | None) -> None:
    """A new upload is what its owner has come to see. Choices carry over if they fit it."""
    own = bench.shapers.get(UPLOAD)
    if file is not None and (own is None or own.file is not file):
        bench.use(UPLOAD)
        bench.shapers[UPLOAD] = Shaper(file)
        bench.texts, bench.step, bench.notices, bench.earlier = {"data": UPLOAD}, "read", [], []
        bench.waiting, bench.own, bench.what_if = bench.waiting or bench.own, None, {}
    if file is not None and bench.waiting and bench.data == UPLOAD:
        kept, bench.waiting = bench.waiting, None
        _resume(bench, kept, file)


def _resume(bench: Bench, kept: Kept, file: TableFile) -> None:
    project, asked_for = kept.project, bool(kept.label)
    shared = len(set(project.columns) & set(file.table.frame)) > len(project.columns) / 2
    if not (asked_for or _fits(bench, project) or (shared and kept.name == file.name)):
        return
    if not asked_for and kept.name != file.name:  # another file has its own layout
        reading = {k: v for k, v in project.reading.items() if k in ("kinds", "missing")}
        project = replace(project, reading=reading)
    if replace(project, goal=bench.goal) != bench.project():
        bench.set_aside("Start afresh", "" if asked_for else "Your earlier choices were kept.")
        _adopt(bench, project)
    if asked_for:
        bench.goal, bench.step = project.goal, ANSWERS[project.goal]
