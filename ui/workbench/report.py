"""What can be taken away from an answer: its report, its script and its rows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from html import escape
from pathlib import PurePath
from typing import Any, TypeAlias

import pandas as pd

from chalkplot.core.analysis import Explanation, Result
from chalkplot.core.analysis.clusters import Clusters
from chalkplot.core.analysis.differences import Comparison
from chalkplot.core.analysis.differences.script import comparison_script
from chalkplot.core.analysis.differences.words import details
from chalkplot.core.analysis.predictions import own_predictions
from chalkplot.core.analysis.profiles import labelled_rows
from chalkplot.core.analysis.row_names import naming_column
from chalkplot.core.analysis.script import reading_code, script
from chalkplot.core.analysis.shaping import Shaped
from chalkplot.core.data import Table
from chalkplot.core.data.reading import warnings_in
from chalkplot.core.data.writing import safe_csv
from chalkplot.core.notes import Note
from chalkplot.ui.hosts.site.document import document, stage_html
from chalkplot.ui.protocol.encoding import EncodedScene, encode_scene

from .clusters import portray
from .differences import difference_scene, difference_tables
from .findings import TITLES, Finding
from .look import column_table, readable
from .results import comparison_scene, comparison_table

Answer: TypeAlias = Explanation | Comparison | Clusters


@dataclass(frozen=True)
class Takeaway:
    name: str  # of the file
    raw: bytes
    options: Mapping[str, Any]  # that it was read with
    table: Table
    shaped: Shaped
    context: Sequence[Note] = ()  # such as steps that failed, and how a project's table differs

    def notes(self, found: Answer) -> list[str]:
        """List all that must be said beside an answer.

        The page, the report, the command and its JSON take their notes and warnings from here
        alone. A reader's warning is routine if the answer does not use its column.
        """
        used = set(self.shaped.base)
        if not isinstance(found, Explanation):
            names = found.columns if isinstance(found, Clusters) else vars(found.contrast).values()
            used = set(self.shaped.sources([name for name in names if isinstance(name, str)]))
        read = [
            note if getattr(note, "column", None) in (None, *used) else Note(note)
            for note in self.table.notes
        ]
        steps = [*self.shaped.notes, Note(self.row_sentence, "rows")]
        return list(dict.fromkeys([*self.context, *read, *steps, *found.notes]))

    @property
    def row_sentence(self) -> str:
        """Say what a row stands for."""
        weight = self.shaped.weight
        declared = weight is not None and weight.column == self.table.weight
        return self.shaped.row_meaning.sentence + " The file declares that weight." * declared

    @cached_property
    def reading(self) -> str:
        return reading_code(self.raw, self.table, self.options)

    def script(self, found: Explanation | Comparison) -> str:
        if isinstance(found, Comparison):
            return comparison_script(found, self.name, self.reading, self.shaped)
        return script(found, self.name, self.reading, self.shaped)

    def predictions(self, found: Explanation) -> bytes:
        return safe_csv(own_predictions(found, self.shaped.frame))

    def groups(self, found: Clusters) -> bytes:
        return safe_csv(labelled_rows(found, self.shaped.frame))

    def model_report(
        self, found: Explanation, results: Sequence[Result], findings: Sequence[Finding]
    ) -> str:
        content = {finding.key: finding.content for finding in findings}
        parts = [
            "<h2>Models compared</h2>",
            _html(encode_scene(comparison_scene(results, found.metric))),
            _html(comparison_table(results, found.metric)),
        ]
        for key, heading in TITLES.items():
            own = [each for name, each in content.items() if name.partition("/")[0] == key]
            own = own[:-1] if key == "effects" else own  # its sentences are the pictures' captions
            parts += [f"<h2>{heading}</h2>", *map(_html, own)] if own else []
        title = f"Predicting “{found.study.question.target}”"
        return self._report(title, _html(content["summary"]), parts, found, self.script(found))

    def comparison_report(self, found: Comparison) -> str:
        scene = difference_scene(found, naming_column(self.shaped.frame, self.shaped.columns))
        parts = [_html(encode_scene(scene)), _html(details(found))]
        for heading, table in difference_tables(found).items():
            parts += [f"<h2>{heading}</h2>", _html(table)]
        return self._report(found.contrast.title, "", parts, found, self.script(found))

    def cluster_report(self, found: Clusters) -> str:
        shown = portray(found, self.shaped.frame, self.shaped.columns)
        parts = [_html(encode_scene(shown.scene)), _html(shown.sentences), _html(shown.table)]
        return self._report("Groups", "", parts, found)

    def _report(
        self, title: str, lead: str, parts: Sequence[str], found: Answer, code: str = ""
    ) -> str:
        title = f"{title} in {PurePath(self.name).name}"
        warnings = warnings_in(notes := self.notes(found))
        columns = column_table(self.shaped.frame, self.shaped.columns, self.shaped.weight)
        columns = columns.drop(columns="Distribution")
        columns["Missing"] = [f"{share:.1f}%" for share in columns["Missing"]]
        whole = [
            f"<h1>{escape(title)}</h1>",
            "<p>Made with Chalkplot. This file contains some rows of the table.</p>",
            lead,
            _html(warnings, "warnings"),
            *parts,
            "<h2>What was done to the table</h2>",
            _html([note for note in notes if note not in warnings]),
            _html(columns),
            f"<h2>The script</h2><pre>{escape(code)}</pre>" if code else "",
        ]
        return document(title, "".join(whole))


def about_new_rows(notes: Sequence[str]) -> list[Note]:
    """Mark the notes on a second file, so that they are not taken for the first one's."""
    return [Note(f"New rows: {note}", level=getattr(note, "level", "routine")) for note in notes]


def _html(content: EncodedScene | pd.DataFrame | Sequence[str], style: str = "") -> str:
    if isinstance(content, EncodedScene):
        return stage_html(content.json)
    if isinstance(content, pd.DataFrame):
        table = readable(content).to_html(index=False, na_rep="", float_format="{:.6g}".format)
        return f'<div class="table">{table}</div>'
    items = "".join(f"<li>{escape(sentence)}</li>" for sentence in content)
    return f'<ul class="{style}">{items}</ul>' if items else ""
