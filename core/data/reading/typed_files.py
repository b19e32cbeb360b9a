"""Files that state their own columns: Parquet, SPSS, Stata, SAS and JSON."""

import json
import re
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from .durations import SECONDS
from .grid import Texts, as_text, grid_of
from .isolated import ask
from .layout import find_table
from .names import distinct_names
from .options import Reading, Rule, quoted

# How each of pyreadstat's formats begins.
STATISTICS = {
    "sav": rb"\$FL[23]@",
    "por": rb".{40}ASCII SPSS PORT FILE",
    "dta": rb"<stata_dta>|[\x68-\x73][\x01\x02]\x01\x00",
    "sas7bdat": rb"\x00{12}\xc2\xea\x81\x60",
    "xport": rb"HEADER RECORD\*{7}LIB",
}
COMMENTS = rb"(?:\s*//.*\n)*+"  # above JSON
TICKS = {"s": 1, "ms": 1e3, "us": 1e6, "ns": 1e9}


def is_parquet(raw: bytes) -> bool:
    return raw.startswith(b"PAR1") and raw.endswith(b"PAR1")


def statistics_format(raw: bytes) -> str | None:
    return next((name for name, start in STATISTICS.items() if re.match(start, raw, re.S)), None)


def is_json(raw: bytes) -> bool:
    return re.match(COMMENTS + rb'\s*(\{\s*["}]|\[\s*[\[{\]])', raw) is not None


def read_parquet(raw: bytes, reading: Reading) -> dict[str, Texts]:
    """Columns of numbers stay numbers, since their text would take far more room."""
    answer = ask("columns.py", raw, reading, format="parquet")
    table = pa.ipc.open_stream(answer.or_refuse("The Parquet file is damaged.")).read_all()
    for name in answer.facts["nested"]:
        _left_out(name, reading)
    types, index = _saved_by_pandas(answer.facts["pandas"])
    cells: dict[str, Any] = {}
    names = distinct_names(table.column_names, reading)
    for name, column in zip(names, table.columns, strict=True):
        kind = types.get(name, "")
        if kind.startswith("period["):
            column = _period_starts(column, kind[7:-1])
            reading.note(f"{quoted(name)} holds periods. Each is its first moment.", "dates", name)
        if name in index and name.startswith("__index_level_"):
            if pa.types.is_integer(column.type) or pa.types.is_floating(column.type):
                reading.note("Left out pandas' index, which only numbers the rows.", "row names")
                continue
            plain = "date" if pa.types.is_temporal(column.type) else "row name"
            name = name if plain in (*names, *cells) else plain
        if kind == "categorical" or name in answer.facts["categories"]:
            reading.declared[name] = "text"
        cells[name] = column
    return _readable(cells, reading)


def _saved_by_pandas(about: Any) -> tuple[dict[str, str], list[str]]:
    """Each column's type in pandas, and the columns that were its index."""
    try:
        types = {
            str(each["field_name"]): str(
                "categorical" if each["pandas_type"] == "categorical" else each["numpy_type"]
            )
            for each in about["columns"]
        }
        return types, list(about["index_columns"])
    except (KeyError, TypeError):
        return {}, []


def _period_starts(column: Any, frequency: str) -> Any:
    try:
        ordinals = column.fill_null(np.iinfo(np.int64).min).to_numpy()
        starts = pd.PeriodIndex.from_ordinals(ordinals, freq=frequency).to_timestamp()
    except (ValueError, TypeError, OverflowError):
        return column
    return pa.chunked_array([pa.array(starts)])


def read_statistics(raw: bytes, form: str, reading: Reading) -> dict[str, Texts]:
    """SPSS, Stata or SAS. What the file declares missing is missing."""
    answer = ask("columns.py", raw, reading, format=form, encoding=reading.options.encoding)
    body = answer.or_refuse("The SPSS, Stata or SAS file is damaged, or has a password.")
    table = pa.ipc.open_stream(body).read_all()
    cells = dict(zip(table.column_names, table.columns, strict=True))
    reading.weight, text = answer.facts["weight"], 0
    for name, pairs in answer.facts["labels"].items():
        if name in cells and name != reading.weight and reading.options.kinds.get(name) != "number":
            if (labels := _value_labels(name, cells[name], dict(pairs), reading)) is None:
                continue
            places = pc.index_in(cells[name], cells[name].unique())
            text += pc.sum(pc.binary_length(labels).take(places)).as_py() or 0
            reading.check_size(len(table), len(cells), text)
            cells[name] = labels.take(places)
    return _readable(cells, reading)


def _value_labels(name: str, column: Any, labels: dict[Any, str], reading: Reading) -> Any:
    """The label of each different value, or None if the column is better left as numbers."""
    values = column.unique()
    codes = [code for code in values.to_pylist() if code is not None]
    if not (known := [code for code in codes if code in labels]):
        return None
    earlier = reading.like.columns.get(name) if reading.like else None
    kind = reading.options.kinds.get(name, earlier and earlier.kind)
    example = f"{as_text(pa.array(known[:1]))[0]} is {quoted(labels[known[0]])}"
    numeric = not isinstance(known[0], str)
    if kind == "number" or (kind is None and numeric and len(known) < 0.8 * len(codes)):
        reading.warn(
            f"Only some values of {quoted(name)} have labels, so it is kept as numbers. "
            f"{example}. Name a value as missing if it stands for no answer.",
            "value labels",
            name,
            "kinds",
            {"Use the labels": "category", "It is right": "number"},
        )
        return None
    reading.note(f"{quoted(name)} was given its value labels: {example}.", "value labels", name)
    reading.declared[name] = "text"
    pairs = zip(values.to_pylist(), as_text(values).to_pylist(), strict=True)
    return pa.array([labels.get(code, written) for code, written in pairs], pa.string())


def _readable(columns: dict[str, Any], reading: Reading) -> dict[str, Texts]:
    cells = {}
    for name, column in columns.items():
        if pa.types.is_duration(column.type):
            earlier = reading.like.columns.get(name) if reading.like else None
            unit = earlier.unit if earlier and earlier.unit in SECONDS else "seconds"
            ticks = column.cast(pa.int64()).cast(pa.float64(), safe=False)
            column = pc.divide(ticks, TICKS[column.type.unit] * SECONDS[str(unit)])
            reading.rules.columns[name] = Rule("duration", unit=unit)
            reading.note(f"{quoted(name)} holds durations, in {unit}.", "durations", name)
        try:
            plain = pa.types.is_integer(column.type) or pa.types.is_floating(column.type)
            cells[name] = column if plain else as_text(column)
        except pa.ArrowException:
            _left_out(name, reading)
    reading.settle(decimal=".")
    return cells


def _left_out(name: str, reading: Reading) -> None:
    words = f"Left out {quoted(name)}: its cells are not single numbers or labels."
    reading.note(words, "nested", name)


def read_json(raw: bytes, reading: Reading) -> dict[str, Texts]:
    """Records, in a list or one on each line. A record inside a record gives names like a.b."""
    raw = re.sub(b"^" + COMMENTS, lambda above: b"\n" * above[0].count(b"\n"), raw, count=1)
    answer = ask("records.py", raw, reading)
    rows = map(json.loads, answer.or_refuse("The JSON holds no table that can be read."))
    reading.settle(decimal=reading.options.decimal or ".")
    if not answer.facts["named"]:
        return find_table(grid_of(rows, reading), reading)
    names = distinct_names(next(rows), reading)
    return dict(zip(names, grid_of(rows, reading).columns, strict=True))
