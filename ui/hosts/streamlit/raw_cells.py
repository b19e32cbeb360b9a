"""The file's raw cells, where a visitor points at the header and the last row."""

import pandas as pd
import streamlit as st

from chalkplot.core import InputError
from chalkplot.core.data.reading.child.runs import HEADER_ROWS

from .table_file import TableFile
from .text import say

SHADES = {"header": "background-color: rgba(70, 130, 220, 0.25)", "left out": "color: #8a8a8a"}


def show_raw_cells(file: TableFile) -> None:
    try:
        preview = file.preview()
    except InputError as error:
        say(str(error), "problem")
        return
    if preview is None:
        say("This kind of file names its own columns, so there is nothing to point at.")
        return
    rows = preview.cells.rename(columns=lambda j: str(j + 1))
    numbers = (rows.index + 1).tolist()
    roles = preview.roles(file.table.used) if file.source and not file.problem else None
    rows.insert(0, "Read as", roles or "")
    rows.insert(0, "Row", numbers)

    def shaded(row: pd.Series) -> list[str]:
        return [SHADES.get(row["Read as"], "")] * len(row)

    say("Tick the header's rows, or the last row of data. Then say which it is.", "small")
    ticked = st.dataframe(
        rows.style.apply(shaded, axis=1),
        hide_index=True,
        height=250,
        row_height=28,
        key=f"raw-cells-{id(file)}-{id(file.source)}",  # a new reading clears the ticks
        on_select="rerun",
        selection_mode="multi-row",
    ).selection.rows
    ticked = sorted(row for row in ticked if row < len(rows))

    def header() -> None:
        named = " to ".join(map(str, sorted({numbers[ticked[0]], numbers[ticked[-1]]})))
        file.point(preview.as_header(ticked), f"the header is row {named}")

    def last() -> None:
        file.point(preview.as_last(ticked[0]), f"the last row is row {numbers[ticked[0]]}")

    too_many = bool(ticked) and ticked[-1] - ticked[0] >= HEADER_ROWS
    with st.container(horizontal=True, gap="xsmall"):
        st.button("This is the header", on_click=header, disabled=not ticked or too_many)
        st.button("This is the last row", on_click=last, disabled=len(ticked) != 1)
    if too_many:
        say(f"A header has at most {HEADER_ROWS} rows, one under the other.", "small")
    if hidden := preview.below[0] + 1 - len(rows) if len(rows) else 0:
        say(f"Rows in the middle of the file are not shown: {hidden:,} of them.", "small")
