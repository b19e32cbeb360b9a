"""What each release offered still works. ../shared/released holds a record of each."""

import inspect
import json
import re
import subprocess
import sys
from importlib import import_module
from urllib.parse import parse_qsl

import pytest

from chalkplot.core.data import read_table
from chalkplot.core.recommend.diary import read_diary
from chalkplot.pages.catalog import LESSONS
from chalkplot.ui.protocol.state import LessonState
from chalkplot.ui.recommender.viewer import Viewer, movielens
from chalkplot.ui.settings import Settings
from chalkplot.ui.workbench.command import analyze
from tools.harness import ROOT

RECORDS = [
    json.loads(path.read_text("utf-8"))
    for path in sorted((ROOT.parent / "shared" / "released").glob("*.json"))
]
ENTRIES = {entry.slug: entry for entry in LESSONS}
# These train with torch, whose rounding differs from one processor to another.
NETWORKS = ("neural-network", "deep-networks", "regularization", "matrix-factorization/movielens")

# A corrected wrong result is no break. Each is named here, with its reason.
# (a link's view, its readout) or (a program's view, "prints"): why it differs from the record
CORRECTED = {}

pytestmark = pytest.mark.usefixtures("shared")


def each(key, name):
    found = {
        f"{record['commit']}-{name(item)}": item | {"commit": record["commit"]}
        for record in RECORDS
        for item in record[key]
    }
    return pytest.mark.parametrize("item", found.values() or [None], ids=found or None)


each_record = pytest.mark.parametrize(
    "record", RECORDS or [None], ids=lambda record: record and record["commit"]
)


def number_in(text):
    return float(text.replace("−", "-").replace(",", "").rstrip("%°"))


@each("links", lambda item: item["link"])
def test_a_link_opens_the_same_picture(item, drawn):
    slug, _, query = item["link"].partition("?")
    state = LessonState(ENTRIES[slug].lesson())
    state.open(query)
    scene = drawn(state.view, state.settings())
    frame = scene.frame() if state.frame is None else state.frame
    assert state.notices == []
    assert (state.view.key, frame, scene.frames) == (item["view"], item["frame"], item["frames"])
    view, texts = f"{slug}/{item['view']}", scene.texts(frame)
    for name, recorded in item["readouts"].items():
        assert scene.numbers[name].label, "It is no longer a readout."
        if (view, name) in CORRECTED or texts[name] == recorded:
            continue
        assert view.startswith(NETWORKS), f"{name} reads {texts[name]}, and read {recorded}."
        assert number_in(texts[name]) == pytest.approx(number_in(recorded), rel=0.05)


def printed_by_the_release(item, folder):
    """What the released code itself prints on this processor."""
    archive = subprocess.check_output(["git", "archive", item["commit"], "core"], cwd=ROOT)
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
    return float(subprocess.check_output([sys.executable, "-c", item["code"]], cwd=folder))


@each("programs", lambda item: item["view"])
def test_a_copied_program_prints_the_same(item, tmp_path):
    printed, expected = [], pytest.approx(item["prints"], rel=1e-6, abs=1e-9)
    exec(item["code"], {"print": printed.append})
    (value,) = printed
    if item["view"].startswith(NETWORKS):
        expected = pytest.approx(item["prints"], rel=0.05)
        if value != expected:  # a deep network can blow a difference in rounding up
            expected = pytest.approx(printed_by_the_release(item, tmp_path), rel=1e-6)
    assert (value == expected) != ((item["view"], "prints") in CORRECTED), (value, expected)


@each_record
def test_each_name_that_the_docs_showed_is_still_shown_and_takes_the_same_arguments(record):
    changed, rows = {}, (ROOT / "docs" / "core.md").read_text("utf-8").splitlines()
    for module, names in record["names"].items():
        for name, recorded in names.items():
            assert any(row.startswith(f"| `{module}` |") and f"`{name}`" in row for row in rows)
            thing = getattr(import_module(f"chalkplot.{module}"), name)
            now = list(inspect.signature(thing).parameters.values())
            kept, added = now[: len(recorded)], now[len(recorded) :]
            needed = [p for p in added if p.default is p.empty and "VAR" not in p.kind.name]
            if [p.name for p in kept] != recorded or needed:
                changed[f"{module}.{name}"] = [p.name for p in now]
    assert changed == {}


@each_record
def test_the_guides_lesson_still_draws(record):
    module = {}
    # The upgrade step in CHANGELOG.md.
    exec(re.sub(r"(?m)^from (core|ui)\b", r"from chalkplot.\1", record["guide"]), module)
    (view,) = module["LESSON"].views
    (experiment,) = view.experiments
    before, after = (view.scene(Settings(view.controls, t)) for t in ({}, experiment.after.texts()))
    assert experiment.explain(before, after) == "It lands at −0.800, in place of 0.800."


@pytest.mark.parametrize(
    "path",
    [
        "chalkplot.ui.cache.kept",
        "chalkplot.ui.turns.progress",
        "chalkplot.ui.picker.Picker",
        "chalkplot.ui.figures.marks.dots",
        "chalkplot.ui.figures.palette.TRAINING",
        *(f"chalkplot.ui.scene.{name}" for name in ("Moving", "Growing", "Panel")),
        *(f"chalkplot.ui.scene.Drag{name}" for name in ("Points", "Spot", "Frame")),
    ],
)
def test_what_the_guide_names_is_where_it_was(path):
    module, _, name = path.rpartition(".")
    assert hasattr(import_module(module), name)


@each_record
def test_the_command_takes_each_flag(record, capsys):
    with pytest.raises(SystemExit, match="0"):
        analyze(["--help"])
    offered = {word.strip("[],|()") for word in capsys.readouterr().out.split()}
    assert set(record["analyze_flags"]) <= offered


@each_record
def test_stored_ratings_give_the_same_stars(record):
    viewer, library = Viewer(), movielens()
    viewer.open_link(dict(parse_qsl(record["ratings_link"].partition("?")[2])))
    from_file = read_diary(library, read_table(record["ratings_file"].encode()).frame).stars()
    assert viewer.notices == []
    toy_story, the_matrix = library.films.index.get_indexer([1, 2571])
    assert viewer.stars() == {toy_story: 5, the_matrix: 5}
    assert from_file == {toy_story: 5, the_matrix: 4.5}
