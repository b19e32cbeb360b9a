"""Shape a table in listed steps: keep rows, derive a column, join or rename labels.

syntax.py parses a formula into the terms of terms.py. Nothing that was typed is ever run.
"""

from .steps import Derive, Keep, Relabel, Shaped, Step, shape

__all__ = ["Derive", "Keep", "Relabel", "Shaped", "Step", "shape"]
