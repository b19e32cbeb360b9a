"""Each name in docs/core.md describes its parameters, and has an example that runs."""

import doctest
import inspect
import re
from importlib import import_module
from pathlib import Path

import pytest

PAGE = (Path(__file__).parents[2] / "docs" / "core.md").read_text("utf-8")
NAMES = {
    name: getattr(import_module(f"chalkplot.{module}"), name)
    for module, names in re.findall(r"(?m)^\| `(core[\w.]*)` \|(.*?)\|", PAGE)
    for name in re.findall(r"`(\w+)`", names)
}


@pytest.mark.parametrize("name", NAMES)
def test_each_parameter_is_described(name):
    thing = NAMES[name]
    section = re.search(r"(?s)\nParameters\n-+\n(.*)\nExample\n", inspect.getdoc(thing))[1]
    described = re.findall(r"\w+", " ".join(re.findall(r"(?m)^(\S.*)\n    \S", section)))
    is_error = isinstance(thing, type) and issubclass(thing, Exception)
    taken = ["message"] if is_error else list(inspect.signature(thing).parameters)
    assert described[: len(taken)] == taken


@pytest.mark.parametrize("name", NAMES)
def test_the_example_prints_what_it_says(name):
    known = dict(vars(inspect.getmodule(NAMES[name])))
    example = doctest.DocTestParser().get_doctest(NAMES[name].__doc__, known, name, None, 0)
    assert any(line.want for line in example.examples)
    assert doctest.DocTestRunner(verbose=False).run(example).failed == 0


def test_the_pages_own_program_runs_on_the_names_that_it_lists():
    (program,) = re.findall(r"(?s)```python\n(.*?)```", PAGE)
    exec(program, made := {})
    assert set(re.findall(r"import (\w+)", program)) <= set(NAMES)
    assert made["fit"].coef_[0] < 0 < made["fit"].coef_[1]  # light, new cars go further
