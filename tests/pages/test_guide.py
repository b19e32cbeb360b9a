import re

import pytest

from chalkplot.ui.settings import Settings
from tools.harness import ROOT


def test_the_guides_example_is_a_working_lesson(check_scene, numbers_at):
    guide, module, printed = (ROOT / "docs" / "adding-a-lesson.md").read_text(), {}, []
    exec(re.search(r"```python\n(.*?)```", guide, re.S)[1], module)
    (view,) = module["LESSON"].views
    (experiment,) = view.experiments
    before, after = (view.scene(Settings(view.controls, t)) for t in ({}, experiment.after.texts()))
    check_scene(before)
    assert experiment.holds(numbers_at(before, 1), numbers_at(after, 1))
    exec(after.snippet.program(3), {"print": printed.append})
    assert printed == [pytest.approx(numbers_at(after, 3).x)]
