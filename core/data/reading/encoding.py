"""Turn a file's bytes into UTF-8. Code pages cannot be told apart, so a guess at one is shown."""

import codecs
import json
import re
import unicodedata
from contextlib import suppress
from itertools import islice

import chardet

from ...errors import InputError
from .options import SAVE_AS_CSV, Reading

CODE_PAGES = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp874": "Thai",
    "cp932": "Japanese",
    "euc_jis_2004": "Japanese, EUC",
    "gb18030": "Simplified Chinese",
    "big5hkscs": "Traditional Chinese",
    "cp949": "Korean",
    "koi8-r": "Cyrillic, KOI8",
    "mac-roman": "old Mac",
}
# chardet's confidence on a few words is low. Below these, Western European is the better bet.
LEAST_CONFIDENCE, LEAST_FOR_LATIN = 0.03, 0.06
LATIN = ("cp1250", "cp1254", "cp1257", "mac-roman")
EMPTY = "The file is empty. Choose a file with a header and some rows."
WORD = re.compile(rb"[^\x00-\x2f;]{0,20}[\x80-\xff][^\x00-\x2f;]*")


def as_utf8(raw: bytes, reading: Reading) -> bytes:
    """The text without a byte-order mark. Raises `InputError` if it is empty, or is not text."""
    if not raw:
        raise InputError(EMPTY)
    given = reading.options.encoding
    text, encoding = (_as_told(raw, given), given) if given else _as_guessed(raw, reading)
    text = unicodedata.normalize("NFC", text)  # macOS stores an accent apart from its letter
    # Old programs end a file with Ctrl+Z or zeros.
    utf8 = text.lstrip("\ufeff").encode(errors="replace").rstrip(b"\x1a\0")
    del text
    if not re.search(rb"\S", utf8):
        raise InputError(EMPTY)
    if b"\0" in utf8 or re.search(rb"[\x01-\x08\x0e-\x1a]", utf8[: 2**16]):
        raise InputError(
            "The file is not plain text: it holds control characters. If it is UTF-16, set the "
            f"encoding. {SAVE_AS_CSV}"
        )
    if re.match(rb"\s*(<[!?]|<html|<table|%PDF|\{\\rtf)", utf8, re.IGNORECASE):
        raise InputError(f"The file is a web page or a document, not a table. {SAVE_AS_CSV}")
    if not given and not encoding.startswith("utf"):
        _show_the_guess(raw, encoding, reading)
    elif not given and encoding != "utf-8":
        reading.note(f"The text is {encoding.upper()}.", "encoding")
    reading.settle(encoding=encoding)
    return utf8


def _as_told(raw: bytes, encoding: str) -> str:
    try:
        return raw.decode(encoding)
    except LookupError:
        raise InputError(f"There is no encoding “{encoding}”. Try utf-8 or cp1252.") from None
    except UnicodeError:
        raise InputError(f"The file is not {encoding} text. Try another encoding.") from None


def _as_guessed(raw: bytes, reading: Reading) -> tuple[str, str]:
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)):
        marked = json.detect_encoding(raw)  # which reads the byte-order mark
        return raw.decode(marked, "replace"), marked
    with suppress(UnicodeError):
        return raw.decode(), "utf-8"
    # It is shown only the words in doubt: a table's digits and commas mislead it.
    found = chardet.detect(b" ".join(_words(raw)), include_encodings=CODE_PAGES, compat_names=False)
    encoding = codecs.lookup(found["encoding"] or "cp1252").name
    sure = found["confidence"] > (LEAST_FOR_LATIN if encoding in LATIN else LEAST_CONFIDENCE)
    earlier = reading.like.used.encoding if reading.like else None
    usual = earlier if earlier in CODE_PAGES else encoding if sure else "cp1252"
    with suppress(UnicodeError):
        return raw.decode(usual), usual
    return raw.decode(encoding, "replace"), encoding


def _words(raw: bytes) -> list[bytes]:
    """The first few different words that hold a byte beyond ASCII."""
    start = max(found.start() - 20, 0) if (found := re.search(rb"[\x80-\xff]", raw)) else 0
    matches = WORD.finditer(raw, start, min(start + 2**16, len(raw)))
    return list(dict.fromkeys(match[0] for match in islice(matches, 300)))


def _show_the_guess(raw: bytes, encoding: str, reading: Reading) -> None:
    """A few words as they were read, and as each other code page would read them."""
    sample = b"\n".join(_words(raw))
    read = sample.decode(encoding, "replace").split("\n")
    offers, seen = {"It is right": encoding}, [read]
    for page, language in CODE_PAGES.items():
        with suppress(UnicodeError):
            if (other := sample.decode(page).split("\n")) not in seen:
                word = next(new for new, old in zip(other, read, strict=True) if new != old)
                offers[f"{word[:16]} ({language})"] = page
                seen.append(other)
    reading.warn(
        f"The file does not say how its letters are stored. Read as "
        f"{CODE_PAGES.get(encoding, encoding)}, it has "
        f"{', '.join(f'“{word[:30]}”' for word in read[:3])}. "
        "If that looks wrong, choose another encoding.",
        "encoding",
        remedy="encoding",
        offers=offers,
    )
