"""Getting data in: files, built-in tables and made-up shapes, then the rows a lesson uses."""

from .dataset import Dataset, as_classes, as_two_classes, sample_rows, select, standardise
from .reading import Table, read_table
from .shapes import make_shape
from .tables import load_table

__all__ = [
    "Dataset",
    "Table",
    "as_classes",
    "as_two_classes",
    "load_table",
    "make_shape",
    "read_table",
    "sample_rows",
    "select",
    "standardise",
]
