"""The algorithms behind Chalkplot's lessons, written to be read."""

from .errors import InputError

__all__ = ["InputError"]
