"""A view's work in standard libraries: a program that runs where Chalkplot is not installed."""

from .program import Program, Writer, assigned
from .rows import rows_code

__all__ = ["Program", "Writer", "assigned", "rows_code"]
