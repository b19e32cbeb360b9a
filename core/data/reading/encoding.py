"""Work out how text is encoded, and turn it into UTF-8."""

import codecs
import re
from itertools import islice

import chardet

from ...errors import InputError
from .options import SAVE_AS_CSV, Reading

MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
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
    "euc_jis_2004": "Japanese",
    "gb18030": "Simplified Chinese",
    "big5hkscs": "Traditional Chinese",
    "cp949": "Korean",
    "koi8-r": "Cyrillic",
    "mac-roman": "Western European, from an old Mac",
}
HEAD = 2**16


def as_utf8(raw: bytes, reading: Reading) -> bytes:
    """The text without a byte-order mark. Raises `InputError` if it is empty, or is not text."""
    given = reading.options.encoding
    encoding = given or _unicode_form(raw)
    if encoding in (None, "utf-8") and re.search(
        rb"[\x00-\x08\x0e-\x1a]", raw[:HEAD].rstrip(b"\0\x1a")
    ):
        raise InputError(f"The file is not plain text: it holds control characters. {SAVE_AS_CSV}")
    if encoding is None:
        encoding = _code_page(raw)
        reading.warn(
            f"The text is not UTF-8. It was read as {encoding} ({CODE_PAGES[encoding]}). "
            "If letters look wrong, set the encoding.",
            "encoding",
            remedy="encoding",
        )
    elif encoding != "utf-8" and not given:
        reading.note(f"The text is {encoding.upper()}.")
    if given or encoding != "utf-8":
        raw = _transcoded(raw, encoding, reading)
    reading.settle(encoding=encoding)
    while raw.startswith(codecs.BOM_UTF8):
        raw = raw[3:]
    raw = raw.rstrip(b"\x1a\0")  # old programs end a file with these
    if not re.search(rb"\S", raw):
        raise InputError("The file is empty. Choose a file with a header and some rows.")
    if b"\0" in raw:
        raise InputError(f"The file is not plain text: it holds zero bytes. {SAVE_AS_CSV}")
    if re.match(rb'\s*(<[!?]|<html|<table|%PDF|\{\\rtf|\{\s*"|\[\s*[\[{])', raw, re.IGNORECASE):
        raise InputError(f"The file is a web page, JSON or a document, not a table. {SAVE_AS_CSV}")
    return raw


def _decodes(raw: bytes, encoding: str) -> bool:
    decoder = codecs.getincrementaldecoder(encoding)()
    try:
        for start in range(0, len(raw), 2**20):
            decoder.decode(raw[start : start + 2**20])
        decoder.decode(b"", final=True)
    except UnicodeError:
        return False
    return True


def _unicode_form(raw: bytes) -> str | None:
    if marked := [name for mark, name in MARKS.items() if raw.startswith(mark)]:
        return marked[0]
    even, odd = (raw[start:HEAD:2].count(0) for start in (0, 1))
    if max(even, odd) > max(len(raw[:HEAD]) / 8, 10 * min(even, odd)):
        wide = "utf-16-be" if even > odd else "utf-16-le"
        if _decodes(raw, wide) and not re.search("[\x00-\x08]", raw[:HEAD].decode(wide, "ignore")):
            return wide
    return "utf-8" if raw.isascii() or _decodes(raw, "utf-8") else None


def _code_page(raw: bytes) -> str:
    """Only the cells with bytes past ASCII say anything about the encoding."""
    starts = (match.start() for match in re.finditer(rb"[\x80-\xff][^,;\t\r\n]*", raw))
    cells: dict[bytes, None] = {}
    for start in islice(starts, 3000):
        before = re.split(rb'[,;\t\r\n"]', raw[max(start - 30, 0) : start])[-1]
        cells[before + re.split(rb'[,;\t\r\n"]', raw[start : start + 200])[0]] = None
    sample = b" ".join(cells)
    ranked = chardet.detect_all(
        sample, True, include_encodings=list(CODE_PAGES), compat_names=False
    )
    scores = {
        codecs.lookup(each["encoding"]).name: each["confidence"]
        for each in ranked
        if each["encoding"]
    }
    if _looks_western(sample):
        return "cp1252"
    likely = sorted((name for name in CODE_PAGES if name in scores), key=lambda name: -scores[name])
    return next((name for name in likely if _decodes(raw, name)), "cp1252")


def _looks_western(sample: bytes) -> bool:
    """A few accents are too little for statistics. Lone, common ones mean Windows-1252."""
    text = sample.decode("cp1252", "replace")
    common = re.sub("[àáâãäçéêíñóôõöúüßÄÉÖÜ°µ£€²’‘“”–—\xa0]", "", text)
    return common.isascii() and not re.search(r"[^\x00-\x7f]{3}", text)


def _transcoded(raw: bytes, encoding: str, reading: Reading) -> bytes:
    try:
        return raw.decode(encoding).encode()
    except LookupError:
        raise InputError(f"There is no encoding “{encoding}”. Try utf-8 or cp1252.") from None
    except UnicodeError:
        if reading.options.encoding:
            raise InputError(f"The file is not {encoding} text. Try another encoding.") from None
    text = raw.decode(encoding, "replace")
    reading.note(f"Some characters could not be read, and stand as �: {text.count('�'):,} of them.")
    return text.encode()
