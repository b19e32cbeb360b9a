"""Parquet and ARFF, which state their own columns and types."""

import io
import re
from collections.abc import Iterator

import pyarrow as pa
import pyarrow.parquet as pq

from ...errors import InputError
from .grid import Texts, grid_of
from .layout import distinct_names
from .options import SAVE_AS_CSV, Reading, check_bytes, check_size, quoted

QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
ATTRIBUTE = re.compile(rf"@attribute\s+({QUOTED}|[^\s{{]+)\s*(.+)", re.IGNORECASE)
VALUE = re.compile(rf"\s*({QUOTED}|[^,\t]*)\s*?(?:[,\t]|$)")


def is_parquet(raw: bytes) -> bool:
    return raw.startswith(b"PAR1") and raw.endswith(b"PAR1")


def read_parquet(raw: bytes, reading: Reading) -> dict[str, Texts]:
    try:
        file = pq.ParquetFile(pa.BufferReader(raw))
        about = file.metadata
        check_size(about.num_rows, about.num_columns)
        batches, size = [], 0
        for batch in file.iter_batches(4096, use_threads=False):
            batches.append(batch)
            check_bytes(size := size + batch.nbytes, "Unpacked, the file is")
        table = pa.Table.from_batches(batches, file.schema_arrow)
    except (pa.ArrowException, OSError, UnicodeError):
        raise InputError(f"The Parquet file is damaged. {SAVE_AS_CSV}") from None
    cells = {}
    for name, column in zip(
        distinct_names(table.column_names, reading), table.columns, strict=True
    ):
        try:
            cells[name] = column.cast(pa.string()).fill_null("")
        except pa.ArrowException:
            reading.note(f"Left out {quoted(name)}: its cells are not single numbers or labels.")
    reading.settle(decimal=".")
    return cells


def is_arff(raw: bytes) -> bool:
    for line in io.BytesIO(raw[: 2**20].replace(b"\r", b"\n")):
        if line.strip() and not line.lstrip().startswith(b"%"):
            return line.lstrip().lower().startswith(b"@relation")
    return False


def read_arff(raw: bytes, reading: Reading) -> dict[str, Texts]:
    stripped = (line.strip() for line in io.TextIOWrapper(io.BytesIO(raw), "utf-8"))
    lines = (line for line in stripped if line and not line.startswith("%"))
    attributes = []
    for line in lines:
        if line.lower().startswith("@data"):
            break
        if found := ATTRIBUTE.match(line):
            attributes.append((_unquoted(found[1]), found[2]))
    names = distinct_names([name for name, _ in attributes], reading)
    kinds = [kind for _, kind in attributes]
    # In a sparse row, a value that is left out is zero, or the first of its labels.
    zeros = [_values(kind[1:].rstrip("}"))[0] if kind[0] == "{" else "0" for kind in kinds]
    for name, kind in zip(names, kinds, strict=True):
        if kind.lower().startswith(("{", "string")):
            reading.declared[name] = "text"

    def rows() -> Iterator[list[str]]:
        for number, line in enumerate(lines, 1):
            row = _sparse(line, zeros) if line.startswith("{") else _values(line)
            if len(row) != len(names):
                raise InputError(
                    f"Row {number} of the ARFF file has {len(row)} values for its "
                    f"{len(names)} attributes. Mend that row."
                )
            yield row

    reading.settle(decimal=".")
    return dict(zip(names, grid_of(rows()).columns, strict=False))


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
