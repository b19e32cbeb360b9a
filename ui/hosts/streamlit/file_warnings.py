"""The reader's warnings about a file, each with its remedy beside it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

import streamlit as st

from chalkplot.core.notes import Note

from .text import say

if TYPE_CHECKING:
    from .table_file import TableFile

IN_SIGHT, FOLDED = 3, 30


def show_file_warnings(file: TableFile, key: str) -> None:
    """A press reads the file again, and can be undone. `key` tells apart two uses on one page."""
    groups = _grouped(file.warnings())
    for i, group in enumerate(groups[:IN_SIGHT]):
        _show(file, group, f"{key}-{i}")
    if rest := groups[IN_SIGHT:]:
        with st.expander(f"More to check ({len(rest):,})", key=f"more-warnings-{key}"):
            for i, group in enumerate(rest[:FOLDED], IN_SIGHT):
                _show(file, group, f"{key}-{i}")
            if rest[FOLDED:]:
                say(f"And {len(rest[FOLDED:]):,} more, which show as these are settled.", "small")
    if file.accepted:
        with st.container(horizontal=True, vertical_alignment="center"):
            if file.problem:
                say(f"That reading failed. {file.problem}", "problem")
            else:
                say(f"You chose: {file.accepted[-1].label}.", "small")
            st.button("Undo", key=f"undo-warning-{key}", on_click=file.undo)


def _grouped(notes: Sequence[Note]) -> list[list[Note]]:
    """Warnings that one press settles together, such as a code for missing in ten columns."""
    groups: dict[object, list[Note]] = {}
    for note in notes:
        shared = note.column and note.offers and note.remedy != "kinds"
        groups.setdefault((note.kind, *note.offers) if shared else note, []).append(note)
    return list(groups.values())


def _show(file: TableFile, group: list[Note], key: str) -> None:
    note, *others = group
    names = ", ".join(f"“{other.column}”" for other in others[:3])
    more = f" and {len(others) - 3:,} more" if len(others) > 3 else ""
    with st.container(key=f"warning-{key}", gap="xsmall"):
        say(f"{note} The same goes for {names}{more}." if others else note, "notice")
        with st.container(horizontal=True, gap="xsmall"):
            for j, label in enumerate(note.offers):
                plain = re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", label)  # a label is Markdown
                st.button(plain, key=f"offer-{key}-{j}", on_click=file.accept, args=(note, label))
