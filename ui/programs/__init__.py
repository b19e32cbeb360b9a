"""A view's work in standard libraries: a program that runs where Chalkplot is not installed."""

from importlib.util import find_spec

from chalkplot.ui.catalog import Entry, imported

from .program import Program, Writer, assigned
from .rows import rows_code

__all__ = ["Program", "assigned", "programs_of", "rows_code"]


def programs_of(entry: Entry) -> dict[str, Writer]:
    """For each view of a lesson that has a program, what writes it."""
    module = entry.module()
    name = f"{module.__name__}.programs"
    return imported(name).PROGRAMS if hasattr(module, "__path__") and find_spec(name) else {}
