"""ARFF, Weka's text format, which states its own columns and types."""

import io
import re
from collections.abc import Iterator
from datetime import datetime

import pyarrow as pa

from ...errors import InputError
from .grid import Texts, grid_of
from .names import distinct_names
from .options import Reading

QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
ATTRIBUTE = re.compile(rf"@attribute\s+({QUOTED}|[^\s{{]+)\s*(.+)", re.IGNORECASE)
VALUE = re.compile(rf"\s*({QUOTED}|[^,\t]*)\s*?(?:[,\t]|$)")
BEFORE_COMMENT = re.compile(rf"""(?:{QUOTED}|[^%])*+""")
WEIGHT = re.compile(r"[,\s]\s*\{\s*[0-9.eE+-]+\s*\}$")
# A date's format is written as in Java, the longer signs first.
JAVA = {"yyyy": "%Y", "yy": "%y", "MMMM": "%B", "MMM": "%b", "MM": "%m", "M": "%m", "dd": "%d"}
JAVA |= {"d": "%d", "HH": "%H", "H": "%H", "hh": "%I", "h": "%I", "mm": "%M", "ss": "%S"}
JAVA |= {"SSS": "%f", "EEEE": "%A", "EEE": "%a", "a": "%p", "XXX": "%z", "Z": "%z", "DDD": "%j"}


def is_arff(raw: bytes) -> bool:
    for line in io.BytesIO(raw[: 2**20].replace(b"\r", b"\n")):
        if line.strip() and not line.lstrip().startswith(b"%"):
            return line.lstrip().lower().startswith(b"@relation")
    return False


def read_arff(raw: bytes, reading: Reading) -> dict[str, Texts]:
    stripped = (line.strip() for line in io.TextIOWrapper(io.BytesIO(raw), "utf-8"))
    lines = filter(None, map(_without_comment, stripped))
    attributes = []
    for line in lines:
        if line.lower().startswith("@data"):
            break
        if found := ATTRIBUTE.match(line):
            attributes.append((_unquoted(found[1]), found[2]))
    names = distinct_names([name for name, _ in attributes], reading)
    reading.check_size(
        raw.count(b"\n") - raw.count(b"%") - raw.count(b"\n\n") - len(names) - 99, len(names)
    )
    kinds = [kind for _, kind in attributes]
    # In a sparse row, a value that is left out is zero, or the first of its labels.
    zeros = [_values(kind[1:].rstrip("}"))[0] if kind[0] == "{" else "0" for kind in kinds]
    for name, kind in zip(names, kinds, strict=True):
        if kind.lower().startswith(("{", "string")):
            reading.declared[name] = "text"

    weights = list[str]()

    def rows() -> Iterator[list[str]]:
        for number, line in enumerate(lines, 1):
            weights.append("1")
            if line.endswith("}") and (weight := WEIGHT.search(line, max(len(line) - 40, 0))):
                weights[-1] = weight[0].strip(", \t{}")
                line = line[: weight.start()].rstrip(", ")
            row = _sparse(line, zeros) if line.startswith("{") else _values(line)
            if len(row) != len(names):
                raise InputError(
                    f"Row {number} of the ARFF file has {len(row)} values for its "
                    f"{len(names)} attributes. Mend that row."
                )
            yield row

    reading.settle(decimal=".")
    cells = dict(zip(names, grid_of(rows(), reading).columns, strict=False))
    for name, kind in zip(cells, kinds, strict=False):
        if kind.lower().startswith("date"):
            reading.declared[name] = "date"
            if form := _unquoted(kind[4:].strip()):
                cells[name] = _iso_dates(cells[name], form)
    if set(weights) - {"1", "1.0"}:
        reading.weight = "row weight"
        while reading.weight in cells:
            reading.weight += " (ARFF)"
        cells[reading.weight] = pa.chunked_array([weights], pa.string())
    return cells


def _without_comment(line: str) -> str:
    return found[0].strip() if "%" in line and (found := BEFORE_COMMENT.match(line)) else line


def _iso_dates(cells: Texts, java: str) -> Texts:
    form = re.sub(
        "'[^']*'|" + "|".join(JAVA), lambda sign: JAVA.get(sign[0], sign[0].strip("'")), java
    )

    def iso(cell: str) -> str:
        try:
            return datetime.strptime(cell, form).isoformat()
        except (ValueError, re.error):
            return cell

    coded = cells.combine_chunks().dictionary_encode()
    days = pa.array(map(iso, coded.dictionary.to_pylist()), pa.string())
    return pa.chunked_array([days.take(coded.indices)])


def _unquoted(value: str) -> str:
    return re.sub(r"\\(.)", r"\1", value[1:-1]) if value[:1] in ("'", '"') else value.strip()


def _values(line: str) -> list[str]:
    values = [_unquoted(found[1]) for found in VALUE.finditer(line.rstrip(", "))]
    return values[:-1] or values  # the pattern matches once more at the very end


def _sparse(line: str, zeros: list[str]) -> list[str]:
    row = list(zeros)
    for place, value in re.findall(rf"(\d{{1,9}})\s+({QUOTED}|[^,}}]+)", line):
        if int(place) >= len(row):
            return []
        row[int(place)] = _unquoted(value)
    return row
