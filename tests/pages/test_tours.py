"""Every built-in tour, played without a browser."""

import json
import re
from functools import cache

import pytest

from chalkplot.pages.catalog import LESSONS, PAGES, TRAILS
from chalkplot.ui.catalog import tour_files
from chalkplot.ui.protocol.handler import draw_scene
from chalkplot.ui.tours.format import read_tour_file, write_tour
from chalkplot.ui.tours.formulas import in_pieces
from chalkplot.ui.tours.pictures import remembering
from chalkplot.ui.tours.steps import Script
from chalkplot.ui.tours.terms import terms

ENTRIES = {entry.slug: entry for entry in PAGES}
FILES = tour_files(PAGES, TRAILS)
# Words of the glossary that school, or plain English, has already given the reader.
EVERYDAY = {
    *("mean", "average", "median", "probability", "slope", "histogram", "degree", "sample"),
    *("class", "score", "weight", "miss", "input", "target", "false alarm", "tree", "forest"),
    "power",
}


def every(name):
    return pytest.mark.parametrize(name, FILES)


@cache
def played(name):
    """Preparing a step also checks its names, its solution and its `check`."""
    script = Script(read_tour_file(FILES[name]), ENTRIES, remembering(draw_scene))
    steps = [script.step(number) for number in range(1, len(script.tour.steps) + 1)]
    json.dumps(steps, allow_nan=False)
    return script.tour, [step | {"wires": None} for step in steps], script.outline()


def pieces(words):
    for piece in words:
        if isinstance(piece, list) or (isinstance(piece, dict) and "holds" in piece):
            yield from pieces(piece if isinstance(piece, list) else piece["holds"])
        else:
            yield piece


def in_order(step):
    """The words that a learner meets for certain come before those that they may skip."""
    task, question, key = (step.get(part) or {} for part in ("task", "question", "key"))
    answers = [answer["words"] for answer in question.get("answers", [])]
    groups = (step["say"], question.get("words"), answers, task.get("done"), key.get("because"))
    return pieces([group for group in (*groups, task.get("hint"), key.get("reasons")) if group])


def check_steps(tour, steps):
    for number, (given, step) in enumerate(zip(tour.steps, steps, strict=True), 1):
        where = f"step {number}"
        assert step["title"], where
        assert step["start"], where
        assert len(f"{given.say} {given.question}".split()) <= 85, f"{where} would not fit a phone"
        if task := step["task"]:
            start, solved = step["start"], task["solved"]
            assert not start["met"][start["frame"]], f"{where} starts with its task done"
            assert solved["met"][solved["frame"]], where
            assert task["hint"], where
            assert task["done"], where
        if key := step.get("key"):
            assert key["because"], where
        if key and step["question"]["answers"]:
            assert given.check or "ask=" in given.link, f"nothing bears out the answer of {where}"
            without = [i for i, reason in enumerate(key["reasons"]) if not reason]
            assert without == [key["right"]], f"each wrong answer of {where} needs a reason"


def check_terms(steps):
    known, unexplained = set(), []
    for number, step in enumerate(steps, 1):
        words = list(in_order(step))
        known |= {
            piece["term"]["name"] for piece in words if isinstance(piece, dict) and "term" in piece
        }
        plain = " | ".join(piece for piece in words if isinstance(piece, str))
        for term in (term for term in terms() if term.name not in known):
            for name in (n for n in (term.name, *term.also) if n.lower() not in EVERYDAY):
                case = 0 if name.isupper() else re.IGNORECASE
                if re.search(rf"(?<![\w-]){re.escape(name)}s?(?![\w-])", plain, case):
                    unexplained.append(f"step {number}: {name}")
    assert unexplained == []


@pytest.mark.sweep
@every("name")
def test_a_tour_plays_through_and_explains_each_term_before_it_leans_on_it(name):
    tour, steps, _ = played(name)
    check_steps(tour, steps)
    check_terms(steps)
    if name not in ENTRIES:
        assert sum("question" in step for step in steps) >= 4
        return
    assert 6 <= len(steps) <= 10
    assert len(steps[0]["start"]["parts"]["panels"]) == 1
    assert sum(bool(step["task"]) for step in steps) >= 2
    assert any(
        step.get("question", {}).get("locks") and step["question"]["answers"] for step in steps
    )
    assert steps[-1]["start"]["lesson"] == name


@every("name")
def test_a_tour_is_written_back_as_it_was_read(name, tmp_path):
    (file := tmp_path / "tour.toml").write_text(write_tour(tour := read_tour_file(FILES[name])))
    assert read_tour_file(file) == tour


def test_every_lesson_and_every_path_has_a_tour():
    assert set(FILES) == {entry.slug for entry in LESSONS} | {trail.key for trail in TRAILS}


@pytest.mark.parametrize("trail", TRAILS, ids=lambda trail: trail.key)
def test_no_tour_builds_on_one_that_its_path_has_not_shown(trail):
    shown = {slug for other in TRAILS if other.key == trail.after for slug in other.slugs}
    for slug in trail.slugs:
        assert set(read_tour_file(FILES[slug]).builds_on) <= shown | set(
            trail.slugs[: trail.slugs.index(slug)]
        ), slug


@pytest.mark.parametrize("entry", LESSONS, ids=lambda entry: entry.slug)
def test_each_readout_explains_itself(entry, drawn):
    for view in entry.lesson().views:
        silent = [name for name, n in drawn(view).numbers.items() if n.label and not n.help]
        assert silent == [], view.key


def test_every_formula_can_be_drawn_by_the_player():
    formulas = [each.latex for e in LESSONS for view in e.lesson().views for each in view.maths]
    for latex in [*formulas, *(term.formula for term in terms())]:
        assert in_pieces(latex)
