"""Give the columns of a Parquet, SPSS, Stata or SAS file as an Arrow stream."""

import struct
from collections.abc import Callable, Iterator
from io import BytesIO
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc


def convert(
    raw: bytes, request: dict[str, Any], say: Callable[..., None], check: Callable[..., None]
) -> Iterator[Any]:
    if request["format"] == "parquet":
        table = _parquet(raw, say, check)
    else:
        table = _statistics(raw, request, say, check)
    with pa.ipc.new_stream(sink := pa.BufferOutputStream(), table.schema) as writer:
        writer.write_table(table)
    return iter([sink.getvalue()])


def _text_size(column: Any) -> int:
    """The bytes that its cells hold as text, found without writing a dictionary out."""
    if pa.types.is_dictionary(column.type) and _is_text(column.type.value_type):
        return pc.sum(pc.binary_length(column.dictionary).take(column.indices)).as_py() or 0
    if pa.types.is_boolean(column.type):
        return 5 * len(column)
    return column.nbytes if _is_text(column.type) else 0


def _is_text(kind: Any) -> bool:
    return kind in (pa.string(), pa.large_string(), pa.binary(), pa.large_binary())


def _parquet(raw: bytes, say: Callable[..., None], check: Callable[..., None]) -> Any:
    import pyarrow.parquet as pq

    file = pq.ParquetFile(pa.BufferReader(raw))
    schema, rows = file.schema_arrow, file.metadata.num_rows
    check(rows, len(schema))
    nested = [field.name for field in schema if field.type.num_fields]
    say(nested=nested, pandas=schema.pandas_metadata or {})
    wanted = [name for name in schema.names if name not in nested] if nested else None
    batches, text, done = [], 0, 0
    for batch in file.iter_batches(4096, columns=wanted, use_threads=False):
        text, done = text + sum(map(_text_size, batch.columns)), done + len(batch)
        check(max(rows, done), len(schema), text)
        plain = [
            column.dictionary_decode() if pa.types.is_dictionary(column.type) else column
            for column in batch.columns
        ]
        batches.append(pa.record_batch(plain, batch.schema.names))  # without pandas' own types
    say(categories=[field.name for field in schema if pa.types.is_dictionary(field.type)])
    return pa.Table.from_batches(batches) if batches else pa.table({})


def _statistics(
    raw: bytes, request: dict[str, Any], say: Callable[..., None], check: Callable[..., None]
) -> Any:
    import pyreadstat

    read = getattr(pyreadstat, f"read_{request['format']}")
    options = {"output_format": "dict"}
    if request["encoding"] and request["format"] != "por":
        options["encoding"] = request["encoding"]
    _, about = read(BytesIO(raw), metadataonly=True, **options)
    check(about.number_rows or 0, about.number_columns)
    columns, about = read(BytesIO(raw), **options)
    table = pa.table(
        {name: pa.array(columns.pop(name), from_pandas=True) for name in list(columns)}
    )
    check(len(table), table.num_columns, sum(map(_text_size, table.columns)))
    say(labels={name: list(each.items()) for name, each in about.variable_value_labels.items()})
    numeric = [name for name, kind in about.readstat_variable_types.items() if kind != "string"]
    say(weight=_spss_weight(raw, numeric) if request["format"] == "sav" else None)
    return table


def _spss_weight(raw: bytes, numeric: list[str]) -> str | None:
    """The column named by WEIGHT BY, which pyreadstat does not report.

    The header gives its place among the variable records. A text takes several records and a
    number takes one, so the numbers are counted.
    """
    order = "<" if raw[64] else ">"
    (records,), place, numbers, width = struct.unpack_from(f"{order}i", raw, 76), 176, 0, -1
    for _ in range(records):
        record, width, labelled, missing = struct.unpack_from(f"{order}4i", raw, place)
        if record != 2:
            return None
        numbers, place = numbers + (width == 0), place + 32
        if labelled:
            place += 4 + (struct.unpack_from(f"{order}i", raw, place)[0] + 3) // 4 * 4
        place += 8 * abs(missing)
    return numeric[numbers - 1] if width == 0 else None
