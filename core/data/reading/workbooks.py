"""Excel and OpenDocument spreadsheets. child/sheets.py opens them."""

import json
from contextlib import suppress
from io import BytesIO
from zipfile import ZipFile

from ...errors import InputError
from ..dataset import count
from .files import DAMAGED
from .grid import Grid, grid_of
from .isolated import ask
from .options import Reading, quoted

TRIES = 3
MAX_XML = 400 * 2**20  # for one sheet, which would take many seconds to find too large


def is_workbook(raw: bytes) -> bool:
    return raw.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read_workbook(raw: bytes, reading: Reading) -> Grid:
    if reading.sheets:  # the choice named a file in a zip
        reading.settle(sheet=None)
    wanted, decimal = reading.options.sheet, reading.options.decimal
    _check_parts(raw, reading)
    passed: list[str] = []  # sheets that could not be opened, such as one with a far-off cell
    while True:
        answer = ask(
            "sheets.py", raw, reading, sheet=wanted, decimal=decimal, **{"passed over": passed}
        )
        facts = answer.facts
        searching = wanted is None and "opening" in facts and "chosen" not in facts
        if not (answer.failure and searching) or len(passed) + 1 >= min(TRIES, len(facts["shown"])):
            break
        passed.append(facts["opening"])
    body = answer.or_refuse(
        "The file is not a spreadsheet, or is damaged, or has a password.",
        "A stray cell far from the table counts, with all the cells up to it.",
    )
    chosen = reading.choose_sheet(facts["names"], facts.get("chosen", ""), "sheet")
    if others := [name for name in facts["filled"] if name != chosen]:
        reading.warn(
            f"Several sheets hold something. {quoted(chosen)} looks most like the table.",
            "sheet",
            remedy="sheet",
            offers={"It is right": chosen} | {f"Read {quoted(name)}": name for name in others[:8]},
        )
    for name in passed:
        reading.warn(
            f"The sheet {quoted(name)} is too large or damaged, so it was passed over. "
            "If the table is there, look for a stray cell far from it.",
            "sheet",
        )
    if facts["merged"]:
        reading.note(
            f"Found {count(facts['merged'], 'cell')} merged down several rows. "
            "Each of those rows gets the value.",
            "merged cells",
        )
    reading.settle(decimal=facts["decimal"])
    return grid_of(map(json.loads, body), reading)


def _check_parts(raw: bytes, reading: Reading) -> None:
    sizes = []
    with suppress(*DAMAGED), ZipFile(BytesIO(raw)) as archive:
        sizes = [part.file_size for part in archive.infolist()]
    if max(sizes, default=0) > MAX_XML:
        raise InputError(reading.too_large())
