"""Names for the kinds of array that `core` passes around."""

from typing import Any, TypeAlias

from numpy.typing import NDArray

# NumPy's own types lose track of the element type in most arithmetic, so these names are for the
# reader. Shapes are given in docstrings.
Floats: TypeAlias = NDArray[Any]
Ints: TypeAlias = NDArray[Any]
Flags: TypeAlias = NDArray[Any]
