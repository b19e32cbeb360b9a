"""What can be taken away from an analysis: the report, the predictions and the script."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import PurePath
from typing import Any

import pandas as pd

from core.analysis import Explanation, Result
from core.analysis.columns import describe_all
from core.analysis.predictions import own_predictions
from core.analysis.script import reading_code, script
from core.data import Table
from core.data.writing import safe_csv

from ..export.document import document, stage_html
from ..stage.wire import Staged, stage_ready
from .findings import TITLES, Finding
from .look import column_table
from .results import comparison_scene, comparison_table


@dataclass(frozen=True)
class Takeaway:
    name: str  # of the file
    raw: bytes
    options: Mapping[str, Any]  # that it was read with
    table: Table
    results: Sequence[Result]
    found: Explanation

    def script(self) -> str:
        return script(self.found, self.name, reading_code(self.raw, self.table, self.options))

    def predictions(self) -> bytes:
        return safe_csv(own_predictions(self.found, self.table.frame))

    def report(self, findings: Sequence[Finding]) -> str:
        study, frame, metric = self.found.study, self.table.frame, self.found.metric
        content = {finding.key: finding.content for finding in findings}
        title = f"Predicting “{study.question.target}” in {PurePath(self.name).name}"
        columns = column_table(frame, describe_all(frame)).drop(columns="Distribution")
        columns["Missing"] = [f"{share:.1f}%" for share in columns["Missing"]]
        parts = [
            f"<h1>{escape(title)}</h1>",
            "<p>Made with Chalkplot. This file contains some rows of the table.</p>",
            _html(content["summary"]),
            _html(study.warnings, "warnings"),
            "<h2>Models compared</h2>",
            _html(stage_ready(comparison_scene(self.results, metric))),
            _html(comparison_table(self.results, metric)),
            *(
                f"<h2>{heading}</h2>{_html(content[key])}"
                for key, heading in TITLES.items()
                if key in content
            ),
            "<h2>What was done to the table</h2>",
            _html(
                [
                    *self.table.notes,
                    *study.routine,
                    *study.plan(),
                ]
            ),
            _html(columns),
            f"<h2>The script</h2><pre>{escape(self.script())}</pre>",
        ]
        return document(title, "".join(parts))


def _html(content: Staged | pd.DataFrame | Sequence[str], style: str = "") -> str:
    if isinstance(content, Staged):
        return stage_html(content.wire)
    if isinstance(content, pd.DataFrame):
        table = content.to_html(index=False, escape=True, na_rep="", float_format="{:.6g}".format)
        return f'<div class="table">{table}</div>'
    items = "".join(f"<li>{escape(sentence)}</li>" for sentence in content)
    return f'<ul class="{style}">{items}</ul>' if items else ""
