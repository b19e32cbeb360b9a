"""The one error that bad input raises, and the one warning."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    r"""The input cannot be used. The message names the cause and the remedy.

    Parameters
    ----------
    message
        The cause and the remedy, in sentences for the person who gave the input.

    Example
    -------
    >>> from chalkplot.core.data import read_table
    >>> try:
    ...     read_table(b"a,b\n1,2\n", decimal=";")
    ... except InputError as error:
    ...     print(error)
    The decimal mark must be a point or a comma.
    """


class FitWarning(UserWarning):
    """A model was fitted, but something about it cannot be trusted. The message says what.

    Parameters
    ----------
    message
        What is wrong, and what was done about it.

    Example
    -------
    >>> import warnings
    >>> from chalkplot.core.models import LeastSquares
    >>> with warnings.catch_warnings(record=True, action="always") as caught:
    ...     fit = LeastSquares().fit([[1, 2], [2, 4], [3, 6], [4, 8]], [1, 3, 2, 5])
    >>> caught[0].category is FitWarning  # the second column is twice the first
    True
    """


def no_such(what: str, name: str, among: Iterable[str]) -> InputError:
    """The error for a mistyped name. It suggests the nearest, or lists a few."""
    known = {each.lower(): each for each in among}
    if nearest := get_close_matches(name.lower(), known, 1, 0.5):
        return InputError(f"There is no {what} “{name}”. Did you mean “{known[nearest[0]]}”?")
    listed = ", ".join(list(known.values())[:15]) + (" and more" if len(known) > 15 else "")
    return InputError(f"There is no {what} “{name}”. Choose from: {listed}.")
