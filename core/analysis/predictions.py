"""A model's predictions as a table."""

from dataclasses import asdict
from typing import Any

import numpy as np
import pandas as pd

from ..data.dataset import count
from ..data.reading import Options, read_table
from ..errors import InputError
from .columns import kind_of, model_inputs
from .explain import Explanation
from .metrics import predict

BATCH = 20_000


def with_predictions(
    found: Explanation, rows: pd.DataFrame, inputs: pd.DataFrame | None = None
) -> pd.DataFrame:
    """The rows, with what the model says of each in front."""
    study, inputs = found.study, rows if inputs is None else inputs
    parts = [
        predict(
            found.model,
            found.steps.transform(model_inputs(inputs.iloc[i : i + BATCH], study.features)),
            len(study.classes),
        )
        for i in range(0, len(rows), BATCH)
    ]
    values = np.concatenate([part.values for part in parts])
    said = {
        "row": rows.index + 1,
        "prediction": np.array(study.classes)[values] if study.classify else values,
    }
    if study.classify:
        scores = np.vstack([part.scores for part in parts if part.scores is not None])
        word = "probability" if parts[0].probabilities else "score"
        shown = [1] if len(study.classes) == 2 else range(len(study.classes))
        said |= {f"{word} of {study.classes[k]}": scores[:, k] for k in shown}
    front = pd.DataFrame(said, rows.index).rename(
        columns=lambda name: f"{name} (model)" if name in rows else name
    )
    return pd.concat([front, rows], axis=1)


def own_predictions(found: Explanation, frame: pd.DataFrame) -> pd.DataFrame:
    """For the held-out rows, and those with no target."""
    study = found.study
    unseen = frame.index.isin(study.rows.index[study.test]) | frame[study.question.target].isna()
    return with_predictions(found, frame[unseen])


def new_predictions(
    found: Explanation, source: Any, first: Options
) -> tuple[pd.DataFrame, list[str]]:
    """Predictions for a second file, and notes on it. Its columns get the first file's types."""
    study = found.study
    alike = {
        name: asdict(first)[name]
        for name in ("missing", "not_missing", "day_first", "merge_labels")
    }
    table = read_table(source, **alike, header_rows=0 if first.header_rows == 0 else None)
    absent = [name for name in study.features if name not in table.frame]
    if len(absent) > len(study.features) / 2:
        listed = ", ".join(f"“{name}”" for name in absent[:6])
        raise InputError(
            f"The new rows lack {count(len(absent), 'column')} that the model needs, such as "
            f"{listed}."
        )
    kinds = {name: kind_of(study.rows[name]) for name in study.features if name in table.frame}
    if wrong := {name: kind for name, kind in kinds.items() if kind != kind_of(table.frame[name])}:
        wrong |= {
            name: "text" for name in wrong if kinds[name] == "category" and name not in first.kinds
        }
        table = read_table(source, **alike, header_rows=table.used.header_rows, kinds=wrong)
    notes, inputs = list(table.notes), table.frame.copy()
    for name in absent:
        notes.append(
            f"“{name}” is absent or empty in the new rows, so it counts as missing. "
            "That weakens the predictions."
        )
        inputs[name] = study.rows[name].iloc[:0].reindex(inputs.index)
    for name in (name for name, kind in kinds.items() if kind == "category"):
        known = study.rows[name].iloc[study.train].dropna().unique()
        spelled = inputs[name].str.lower().map({label.lower(): label for label in known})
        strange = inputs[name].notna() & ~inputs[name].isin(known)
        inputs[name] = inputs[name].mask(strange & spelled.notna(), spelled)
        if unseen := int((strange & spelled.isna()).sum()):
            notes.append(
                f"“{name}” has a label that training never met, in {count(unseen, 'row')}."
            )
    return with_predictions(found, table.frame, inputs), notes
