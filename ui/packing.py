"""Edited points as text for a link.

An edit is 42 bits, written as 7 characters of URL-safe base 64: the id (12 bits), the class (2, of
which the value 3 means removed), then x and y (14 each) in hundredths, counted from -81.92.
"""

import string

from chalkplot.core.data.plane import Edits

DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "-_"
WIDTH = 7
MAX_EDITS = 240  # keeps a link under 2,000 characters
REMOVED = 3
ZERO = 2**13


def to_digits(number: int, width: int) -> str:
    return "".join(DIGITS[number >> 6 * place & 63] for place in reversed(range(width)))


def from_digits(text: str, width: int) -> list[int]:
    """The numbers that `to_digits` wrote one after another. Raises ValueError for other text."""
    if len(text) % width:
        raise ValueError(text)
    digits = [DIGITS.index(character) for character in text]
    pieces = (digits[start : start + width] for start in range(0, len(digits), width))
    return [sum(digit << 6 * place for place, digit in enumerate(reversed(p))) for p in pieces]


def pack_edits(edits: Edits) -> str:
    pieces = []
    for point, edit in sorted(edits.items()):
        x, y, kind = edit or (0, 0, REMOVED)
        bits = (point % 2**12) << 2 | kind % 4
        for value in (x, y):
            bits = bits << 14 | min(max(round(value * 100) + ZERO, 0), 2 * ZERO - 1)
        pieces.append(to_digits(bits, WIDTH))
    return "".join(pieces)


def unpack_edits(text: str) -> Edits:
    """Raises ValueError for text that `pack_edits` cannot have written."""
    if len(text) > WIDTH * MAX_EDITS:
        raise ValueError(text)
    edits: dict[int, tuple[float, float, int] | None] = {}
    for bits in from_digits(text, WIDTH):
        x, y = ((bits >> shift) % 2**14 - ZERO for shift in (14, 0))
        kind = (bits >> 28) % 4
        edits[bits >> 30] = None if kind == REMOVED else (x / 100, y / 100, kind)
    return edits
