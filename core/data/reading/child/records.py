"""Lay JSON out as a header and rows, and give those as lines of JSON."""

import json
import re
from collections.abc import Callable, Iterator
from itertools import chain, zip_longest
from typing import Any


def convert(
    raw: bytes, request: dict[str, Any], say: Callable[..., None], check: Callable[..., None]
) -> Iterator[bytes]:
    try:
        records = _records(list(_documents(raw.decode())))
    except json.JSONDecodeError as error:
        say(problem=f"The JSON is broken at line {error.lineno}, column {error.colno}. Mend it.")
        raise
    if records and all(isinstance(record, list) for record in records):
        check(len(records), max(map(len, records)), len(raw))
        say(named=False)
        return (_line(row) for row in records)
    if not any(isinstance(record, dict) and record for record in records):
        say(problem='The JSON holds no list of records, such as [{"x": 1}, {"x": 2}].')
        raise ValueError
    names: dict[str, None] = {}
    for i, record in enumerate(records):
        records[i] = dict(_flat(record)) if isinstance(record, dict) else {}
        names.update(dict.fromkeys(records[i]))
        check(len(records), len(names))
    say(named=True)
    rows = ([record.get(name) for name in names] for record in records)
    return (_line(row) for row in chain([list(names)], rows))


def _documents(text: str) -> Iterator[Any]:
    """One value, or one on each line. Numbers stay as they were written."""
    decoder = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str)
    place, start = 0, re.compile(r"\S")
    while found := start.search(text, place):
        value, place = decoder.raw_decode(text, found.start())
        yield value


def _records(documents: list[Any]) -> list[Any]:
    """The list of rows, wherever an export or one of pandas' layouts has put it."""
    if len(documents) != 1:
        return documents
    if isinstance(value := documents[0], list):
        return value
    if not isinstance(value, dict):
        return []
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        names = [str(name) for name in value["columns"]]
        if all(isinstance(row, list) for row in value["data"]):
            return [dict(zip(names, row, strict=False)) for row in value["data"]]
    if inner := max(_lists(value), key=len, default=None):
        table = value.get("data") if "schema" in value else None
        return table if isinstance(table, list) else inner
    if all(isinstance(part, list) for part in value.values()):
        return [dict(zip(value, row, strict=True)) for row in zip_longest(*value.values())]
    if not all(isinstance(part, dict) for part in value.values()):
        return [value]
    keys = dict.fromkeys(key for part in value.values() for key in part)
    if all(key.isdecimal() for key in keys):  # a mapping from row numbers, for each column
        return [{name: part.get(key) for name, part in value.items()} for key in keys]
    numbered = all(key.isdecimal() for key in value)
    return [part if numbered else {"row name": key, **part} for key, part in value.items()]


def _lists(value: dict[str, Any]) -> Iterator[list[Any]]:
    for part in value.values():
        if isinstance(part, dict):
            yield from _lists(part)
        elif isinstance(part, list) and part and isinstance(part[0], dict):
            yield part


def _flat(record: dict[str, Any], above: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in record.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{above}{name}.")
        else:
            yield above + name, value


def _text(value: Any) -> str:
    if isinstance(value, list):
        return ";".join(map(_text, value))
    return "" if value is None else str(value)


def _line(row: list[Any]) -> bytes:
    return json.dumps(list(map(_text, row)), ensure_ascii=False).encode(errors="replace") + b"\n"
