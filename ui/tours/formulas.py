"""LaTeX as a tree of MathML, which browsers draw. Only plain mathematics gets through."""

import re
from functools import lru_cache
from html import unescape
from typing import Any
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

from chalkplot.core import InputError

LONGEST = 500
TAGS = re.compile(
    r"math|m(i|n|o|text|space|row|frac|sqrt|root|sub|sup|subsup|over|under|underover)"
)
TABLE_TAGS = ("mtable", "mtr", "mtd", "mstyle", "mphantom")
ATTRIBUTES = (
    *("stretchy", "fence", "form", "accent", "minsize", "maxsize", "width", "linethickness"),
    *("displaystyle", "scriptlevel", "mathvariant", "movablelimits", "lspace", "rspace"),
)


def _tree(element: Element) -> list[Any]:
    """Its tag, its attributes, and what it holds."""
    tag = element.tag if TAGS.fullmatch(element.tag) or element.tag in TABLE_TAGS else "mrow"
    if re.fullmatch(r"\\[a-zA-Z]+", text := unescape(element.text or "")):
        raise InputError(f"A formula has {text}, which is not known here.")
    kept = {name: value for name, value in element.attrib.items() if name in ATTRIBUTES}
    return [tag, kept, *([text] if text else map(_tree, element))]


@lru_cache(512)
def mathml(latex: str) -> list[Any]:
    if len(latex) > LONGEST or re.search(r"\\(def|(re)?new|Declare)", latex):
        raise InputError(f"A formula can have {LONGEST} characters, and cannot define commands.")
    try:
        element = convert_to_element(re.sub(r"\\arg(?![a-z])", r"\\operatorname{arg}", latex))
    except Exception:  # the library has a dozen errors with no common base
        raise InputError(f"The formula ${latex}$ cannot be read.") from None
    return _tree(element)


def in_pieces(latex: str) -> list[list[Any]]:
    """MathML does not wrap, so a row of formulas is cut at its wide spaces."""
    pieces = [""]
    for piece in latex.split(r"\qquad"):
        last = pieces[-1]
        whole = last.count("{") == last.count("}") and last.count(r"\begin") == last.count(r"\end")
        pieces[-1:] = [last, piece] if whole and last else [f"{last} {piece}"]
    return [mathml(piece) for piece in pieces if piece.strip()]
