"""The glossary's terms, and the way to them from a lesson."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple
from unicodedata import name as unicode_name
from unicodedata import normalize
from urllib.parse import quote

from chalkplot.ui.assets import ASSETS
from chalkplot.ui.catalog import Entry


class Term(NamedTuple):
    name: str
    says: str
    formula: str
    link: str
    also: Sequence[str] = ()
    symbols: Sequence[str] = ()


@cache
def terms() -> list[Term]:
    entries = tomllib.loads((ASSETS / "glossary.toml").read_text("utf-8"))
    return [Term(name, **entry) for name, entry in entries.items()]


def _words(text: str) -> list[str]:
    """In lower case, with ² as 2. A sign such as ∇ is a word."""
    return re.findall(r"[^\W_]+|[∇∂]", normalize("NFKC", text).casefold().replace("'s", ""))


def _singular(word: str) -> str:
    """A stem that a word shares with its plural. It need not be a word itself."""
    return re.sub(r"(?<=\w{2})(ies|y|e?s+(es|is|e)?|e)$", "", word)


def _plain(text: str) -> str:
    """Without case, spaces or hyphens, so that "P value" finds "p-value"."""
    return "".join(_words(text))


def _stems(text: str) -> str:
    return "".join(map(_singular, _words(text)))


def named(name: str) -> list[Term]:
    """The term with this name, or with the name that this is the plural of."""
    for form in (_plain, _stems):
        if found := [t for t in terms() if form(name) in map(form, (t.name, *t.also))]:
            return found
    return []


def _begins_words_of(words: str, text: str) -> bool:
    """Whether each of the words, or its singular, begins a word of the text."""
    own, wanted = _words(text), _words(words)
    stems = set(map(_singular, own))
    return bool(wanted) and all(
        _singular(word) in stems or any(each.startswith(word) for each in own) for word in wanted
    )


def _spelled(symbol: str) -> str:
    """The name of a sign, such as lambda for λ, which Unicode spells without its b."""
    called = unicode_name(symbol[0]).split()[-1].replace("LAMDA", "LAMBDA")
    return called.lower() if len(symbol) == 1 and not symbol.isascii() and len(called) > 1 else ""


def search(words: str) -> list[Term]:
    """Terms with that name or symbol, then those with it in a name, then those that mention it."""
    if not (typed := words.strip()):
        return terms()
    plain = _plain(typed) or typed
    found = [
        *named(typed),
        *(t for t in terms() if any(typed == s or plain == _spelled(s) for s in t.symbols)),
        *(t for t in terms() if any(_begins_words_of(typed, n) for n in (t.name, *t.also))),
        *(t for t in terms() if any(plain in _plain(n) for n in (t.name, *t.also))),
        *(t for t in terms() if _begins_words_of(typed, t.says)),
    ]
    return list({term.name: term for term in found}.values())


def lessons_called(words: str, entries: Sequence[Entry]) -> list[Entry]:
    """The pages whose title, or address, has these words."""
    return [each for each in entries if _begins_words_of(words, f"{each.title} {each.slug}")]


def linked(markdown: str) -> str:
    """Each term in bold leads to the glossary."""
    return re.sub(r"\*\*(.+?)\*\*", lambda m: f"[{m[0]}](glossary?q={quote(m[1])})", markdown)
