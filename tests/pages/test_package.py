"""Chalkplot works from a folder whose own files have the names of its parts."""

import subprocess
import sys

import pytest

from chalkplot.pages.catalog import LESSONS
from tools.harness import ROOT

pytestmark = pytest.mark.sweep

DRAW = """
import sys
from chalkplot.pages.catalog import LESSONS
from chalkplot.ui.settings import Settings

path = list(sys.path)
for entry in LESSONS:
    view = entry.lesson().views[0]
    scene = view.scene(Settings(view.controls, {}))
    assert scene.panels, scene.caption
    print(entry.slug)
assert sys.path == path
"""
CHILDREN = """
from chalkplot.core.boosting.apart import apart
from chalkplot.core.data import load_table, read_table
from chalkplot.pages.catalog import LESSONS
from chalkplot.ui.hosts.server import pool
from chalkplot.ui.hosts.server.scenes import draw_link

print(len(read_table(b'[{"a": 1}, {"a": 2}]').frame))
print(apart(load_table, "cars").equals(load_table("cars")))
pool.PROCESSES = 1
pool.workers.start(int)
job = draw_link, LESSONS[0], None, {}
print(pool.workers.run("any", *job).digest == job[0](*job[1:]).digest)
pool.workers.stop()
"""


@pytest.fixture
def python(tmp_path):
    """Run Python in a folder with a core.py, a ui.py and a pages.py, none of which may be used."""
    for name in ("core", "ui", "pages"):
        (tmp_path / f"{name}.py").write_text(f"raise SystemExit('{name}.py was imported.')")

    def run(*arguments):
        return subprocess.check_output([sys.executable, *arguments], cwd=tmp_path, text=True)

    found = run("-c", "import chalkplot; print(*chalkplot.__path__)").strip()
    assert ROOT.samefile(found), "Another copy of Chalkplot is installed."
    return run


def test_every_lesson_draws_its_first_view(python):
    assert python("-c", DRAW).split() == [entry.slug for entry in LESSONS]


def test_each_kind_of_child_process_finds_the_package(python):
    assert python("-c", CHILDREN).split() == ["2", "True", "True"]


def test_the_workbenchs_script_finds_the_reader(python, tmp_path):
    rows = "".join(f"{i % 13},{2 * (i % 13) + i % 7}\n" for i in range(60))
    head = "@relation shop\n@attribute price numeric\n@attribute sales numeric\n@data\n"
    (tmp_path / "shop.arff").write_text(head + rows)  # pandas cannot read it
    flags = ["--target", "sales", "--model", "least-squares", "--out", "."]
    python("-m", "chalkplot.launch", "analyze", "shop.arff", *flags)
    script = tmp_path / "analysis.py"
    assert "from chalkplot.core.data import read_table" in script.read_text("utf-8")
    assert "rmse" in python(script.name)
