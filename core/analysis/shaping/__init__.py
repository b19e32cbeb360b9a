"""Shape a table in listed steps: keep rows, derive a column, relabel, stack, or weigh the rows.

syntax.py parses a formula into the terms of terms.py. Nothing that was typed is ever run.
"""

from .steps import (
    Derive,
    Keep,
    Relabel,
    Shaped,
    Stack,
    Step,
    Subject,
    Weigh,
    shape,
    stack_of,
    with_declared_weight,
)

__all__ = [
    "Derive",
    "Keep",
    "Relabel",
    "Shaped",
    "Stack",
    "Step",
    "Subject",
    "Weigh",
    "shape",
    "stack_of",
    "with_declared_weight",
]
