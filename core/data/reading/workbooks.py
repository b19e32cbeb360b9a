"""Excel and OpenDocument spreadsheets."""

import re
from datetime import date, time
from io import BytesIO
from zipfile import ZipFile

from python_calamine import CalamineWorkbook

from ...errors import InputError
from .grid import SPARE_ROWS, Grid, grid_of
from .options import SAVE_AS_CSV, Reading, check_bytes, check_size


def is_workbook(raw: bytes) -> bool:
    return raw.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read_workbook(raw: bytes, reading: Reading) -> Grid:
    try:
        if raw.startswith(b"PK"):
            _check_extent(raw)
        book = CalamineWorkbook.from_filelike(BytesIO(raw))
        if reading.sheets:  # the choice named a file in a zip
            reading.settle(sheet=None)
        names = book.sheet_names
        heights = ((name, book.get_sheet_by_name(name).height) for name in names)
        usual = next((name for name, height in heights if height > 2), names[0])
        sheet = book.get_sheet_by_name(reading.choose_sheet(names, usual, "sheet"))
        check_size(sheet.height - SPARE_ROWS, sheet.width)
        rows = sheet.to_python(skip_empty_area=False)
    except (InputError, KeyboardInterrupt):
        raise
    except BaseException:  # the library is written in Rust, and its panics are not Exceptions
        raise InputError(
            f"The file is not a spreadsheet, or is damaged, or has a password. {SAVE_AS_CSV}"
        ) from None
    reading.settle(decimal=reading.options.decimal or ".")
    return grid_of([_text(cell) for cell in row] for row in rows)


def _check_extent(raw: bytes) -> None:
    """One cell in a far corner would have the whole rectangle laid out in memory."""
    with ZipFile(BytesIO(raw)) as archive:
        check_bytes(sum(part.file_size for part in archive.infolist()), "Unpacked, the file is")
        for name in archive.namelist():
            if name.startswith("xl/worksheets/"):
                xml = archive.read(name)
                letters = {m[1] for m in re.finditer(rb'c [^>]*?r="([A-Z]+)\d+"[^>/]*>', xml)}
                rows = (int(m[1]) for m in re.finditer(rb'row [^>]*?r="(\d+)"[^>/]*>', xml))
                check_size(max(rows, default=0), max(map(_column_number, letters), default=0))


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _text(cell: object) -> str:
    match cell:
        case float():
            return f"{cell:.15g}"  # all the digits that a spreadsheet keeps
        case date() | time():
            return cell.isoformat()
    return str(cell)
