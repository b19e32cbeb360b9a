"""Get a file's bytes, out of a gzip or a zip if need be. Nothing is written to disk."""

import gzip
import lzma
import os
import re
import zlib
from io import BytesIO
from pathlib import Path, PurePosixPath
from zipfile import BadZipFile, ZipFile

from ...errors import InputError
from .options import MAX_BYTES, Reading

DAMAGED = (BadZipFile, EOFError, OSError, ValueError, RuntimeError, zlib.error, lzma.LZMAError)
TABLE_ENDINGS = (
    ".csv",
    ".tsv",
    ".xlsx",
    ".xls",
    ".ods",
    ".parquet",
    ".arff",
    ".data",
    ".dat",
    ".json",
    ".jsonl",
    ".sav",
    ".zsav",
    ".por",
    ".dta",
    ".sas7bdat",
    ".xpt",
)
WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}


def _check_length(size: int, what: str = "The file is") -> None:
    if size > MAX_BYTES:
        raise InputError(f"{what} over {MAX_BYTES >> 20} MB long. Keep fewer rows or columns.")


def _check_unpacked(size: int, reading: Reading) -> None:
    reading.check_size(0, 0, min(size, MAX_BYTES))
    _check_length(size, "Unpacked, the file is")


def load(source: str | os.PathLike[str] | bytes) -> bytes:
    if isinstance(source, bytes | bytearray | memoryview):
        _check_length(len(source))
        return bytes(source)
    try:
        _check_length(size := Path(source).stat().st_size)
        with Path(source).open("rb") as file:
            raw = file.read(size or MAX_BYTES + 1)  # a pipe has no size
    except OSError as error:
        raise InputError(f"Cannot read {source!s}: {error.strerror}. Check the path.") from None
    _check_length(len(raw))
    return raw


def unpack(raw: bytes, reading: Reading) -> bytes:
    """What is inside a gzip or a zip. A workbook, though it is a zip, is left as it is."""
    try:
        if raw.startswith(b"\x1f\x8b"):
            most = min(MAX_BYTES, reading.max_table_bytes)
            raw = gzip.GzipFile(fileobj=BytesIO(raw)).read(most + 1)
            reading.note("The file was unpacked from gzip.", "unpacked")
        elif raw.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            with ZipFile(BytesIO(raw)) as archive:
                if not WORKBOOK_PARTS & set(archive.namelist()):
                    raw = _member(archive, reading)
    except InputError:
        raise
    except DAMAGED:
        raise InputError(
            "The packed file is damaged, cut short, or locked with a password. "
            "Unpack it yourself, or save it again."
        ) from None
    _check_unpacked(len(raw), reading)
    return raw


def without_fence(text: bytes) -> bytes:
    """Text that was copied from a chat or a README can still have its code fence."""
    opening, closing = re.match(rb"\s*```\w*[ \r]*\n", text), text.rfind(b"```", -20)
    return text[opening.end() : closing] if opening and closing >= opening.end() else text


def _member(archive: ZipFile, reading: Reading) -> bytes:
    sizes = {
        member.filename: member.file_size
        for member in archive.infolist()
        if not member.is_dir()
        and not any(part.startswith((".", "__")) for part in PurePosixPath(member.filename).parts)
    }
    if not sizes or "[Content_Types].xml" in sizes:
        raise InputError("The file holds no table. Choose a CSV file or a spreadsheet.")
    usual = max(sizes, key=lambda name: (name.lower().endswith(TABLE_ENDINGS), sizes[name]))
    if len(sizes) == 1:
        name = usual
        reading.note(f"Unpacked “{name}” from the zip.", "unpacked")
    elif reading.options.sheet in sizes or not usual.lower().endswith((".xlsx", ".xls", ".ods")):
        name = reading.choose_sheet(list(sizes), usual, "file")
    else:
        name = usual
        reading.note(f"Unpacked “{name}”, one of the zip's {len(sizes)} files.", "unpacked")
    _check_unpacked(sizes[name], reading)
    with archive.open(name) as file:
        return file.read(sizes[name] + 1)
