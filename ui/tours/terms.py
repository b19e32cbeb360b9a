"""The glossary's terms, and the way to them from a lesson."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple
from urllib.parse import quote

from ..stage.assets import ASSETS


class Term(NamedTuple):
    name: str
    says: str
    formula: str
    link: str
    also: Sequence[str] = ()


@cache
def terms() -> list[Term]:
    entries = tomllib.loads((ASSETS / "glossary.toml").read_text("utf-8"))
    return [Term(name, **entry) for name, entry in entries.items()]


def _plain(text: str) -> str:
    """Without case, spaces or hyphens, so that "P value" finds "p-value"."""
    return re.sub(r"\W", "", text.casefold())


def named(name: str) -> list[Term]:
    return [term for term in terms() if _plain(name) in map(_plain, (term.name, *term.also))]


def search(words: str) -> list[Term]:
    """Terms with just that name, then those with it in a name, then those that mention it."""
    in_name = [t for t in terms() if any(_plain(words) in _plain(n) for n in (t.name, *t.also))]
    in_text = [term for term in terms() if words.strip().casefold() in term.says.casefold()]
    return list({term.name: term for term in [*named(words), *in_name, *in_text]}.values())


def linked(markdown: str) -> str:
    """Each term in bold leads to the glossary."""
    return re.sub(r"\*\*(.+?)\*\*", lambda m: f"[{m[0]}](glossary?q={quote(m[1])})", markdown)
