"""`chalkplot analyze`: the workbench's work, with no browser."""

import argparse
import csv
import io
import json
import math
import re
import sys
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

from core import InputError
from core.notes import Note

if TYPE_CHECKING:
    from pandas import DataFrame

# The flag for each remedy that a warning can name.
REMEDIES = {
    "by_group": "--split-by-group",
    "by_time": "--split-by-time",
    "ignore": "--ignore",
    "include": "--include",
    "task": "--task regression",
    "spellings": "--spellings",
    "duplicates": "--duplicates",
    "most_rows": "--max-rows",
}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[0].upper()}{message[1:]}. See `chalkplot analyze --help`.")


def _parser() -> Parser:
    parser = Parser(
        "chalkplot analyze",
        description="Find out how well one column of a table can be predicted.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add(
        "file",
        metavar="FILE",
        help="delimited text, Excel, ODS, ARFF or Parquet, or a gzip or zip of one",
    )
    add("--target", required=True, metavar="COL", help="the column to predict")
    add("--json", action="store_true", help="print the result as one JSON object")
    add(
        "--out",
        type=Path,
        metavar="DIR",
        help="write report.html, predictions.csv and analysis.py here",
    )
    add(
        "--predict",
        metavar="FILE",
        help="new rows; their predictions go to DIR/new_predictions.csv",
    )
    listing: dict[str, Any] = {"action": "append", "default": [], "metavar": "A,B"}

    add = parser.add_argument_group("the question").add_argument
    add(
        "--task",
        choices=["classification", "regression"],
        help="guessed from the target by default",
    )
    add(
        "--positive",
        metavar="LABEL",
        help="the class to look for; by default the last in sorted order",
    )
    add(
        "--spellings",
        choices=["join", "keep"],
        help="of one class, such as Male and M; by default only yes and no are joined",
    )
    add("--ignore", **listing, help="columns to leave out")
    add("--include", **listing, help="columns to use, though they look like identifiers")
    add(
        "--duplicates",
        choices=["keep", "drop"],
        help="by default, dropped if too many to be chance",
    )
    add(
        "--split-by-time",
        nargs="?",
        const="(row order)",
        metavar="COL",
        help="hold out the latest rows; without COL, the last",
    )
    add("--split-by-group", metavar="COL", help="keep each of this column's groups on one side")
    add("--test-size", type=float, default=0.2, metavar="SHARE", help="of the rows held out (0.2)")
    add("--seed", type=int, default=42, help="for the split (42)")
    add(
        "--max-rows",
        type=int,
        default=20_000,
        metavar="N",
        help="a larger table is sampled (20000)",
    )

    add = parser.add_argument_group("the models").add_argument
    models = (
        "least-squares, ridge, logistic, lda, qda, knn, boosting, "
        "forest, lightgbm, catboost, svm-linear or svm-rbf"
    )
    add("--model", help=f"{models}; by default all are compared, and the best is chosen")
    add(
        "--set",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="fix one of that model's settings",
    )
    add(
        "--metric", help="ranks the models: auc, accuracy, precision, recall or f1; rmse, mae or r2"
    )

    add = parser.add_argument_group("reading the file (each is guessed by default)").add_argument
    add("--categorical", **listing, help="columns to read as categories")
    add("--numeric", **listing, help="columns to read as numbers")
    add("--dates", **listing, help="columns to read as dates")
    add("--sheet", help="of a workbook, or a file in a zip")
    add("--encoding", help="such as utf-8 or cp1252")
    add("--separator", help="one character, or tab, or space")
    add("--skip-rows", type=int, metavar="N", help="rows above the header")
    add("--header-rows", type=int, metavar="N", help="0 if the first row is data")
    add("--footer-rows", type=int, metavar="N", help="rows of notes below the data")
    add("--decimal", choices=[".", ","], metavar="MARK", help="a point or a comma")
    add("--day-first", action="store_true", default=None, help="03/04/2024 is in April")
    add(
        "--month-first",
        action="store_false",
        default=None,
        dest="day_first",
        help="03/04/2024 is in March",
    )
    add("--missing", **listing, help="more values that mean missing, as in --missing=-200")
    add("--not-missing", **listing, help="values that do not, such as NA")
    add(
        "--keep-spellings",
        action="store_false",
        default=None,
        dest="merge_labels",
        help="do not merge Yes and yes",
    )
    return parser


def _listed(values: Sequence[str]) -> list[str]:
    """Names parted by commas. A name that holds a comma goes in double quotes, as in CSV."""
    return [
        name.strip()
        for row in csv.reader(values, skipinitialspace=True)
        for name in row
        if name.strip()
    ]


def _reading_options(flags: argparse.Namespace) -> dict[str, Any]:
    names = (
        "sheet",
        "encoding",
        "skip_rows",
        "header_rows",
        "footer_rows",
        "decimal",
        "day_first",
        "merge_labels",
    )
    options = {name: getattr(flags, name) for name in names}
    kinds = {"category": flags.categorical, "number": flags.numeric, "date": flags.dates}
    options |= {
        "separator": {"tab": "\t", "\\t": "\t", "space": " "}.get(flags.separator, flags.separator),
        "missing": _listed(flags.missing) or None,
        "not_missing": _listed(flags.not_missing) or None,
        "kinds": {name: kind for kind, listed in kinds.items() for name in _listed(listed)} or None,
    }
    return {name: value for name, value in options.items() if value is not None}


def _fixed(flags: argparse.Namespace) -> dict[str, Any]:
    if flags.set and not flags.model:
        raise InputError("--set needs --model, to say whose setting it is.")
    fixed = {}
    for name, equals, text in (setting.partition("=") for setting in flags.set):
        if not equals:
            raise InputError(f"“{name}” has no value. Write --set NAME=VALUE, as in --set C=0.1.")
        try:
            fixed[name] = json.loads(
                {"None": "null", "True": "true", "False": "false"}.get(text, text)
            )
        except ValueError:
            fixed[name] = float(text) if re.fullmatch(r"[+-]?\d*\.\d+|\d+\.", text) else text
    return fixed


def analyze(arguments: Sequence[str]) -> int:
    """Returns the exit status: 2 for bad input."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        flags = _parser().parse_args(arguments)
        with warnings.catch_warnings(action="ignore"):
            outcome = _run(flags)
    except InputError as error:
        print(f"chalkplot analyze: {error}", file=sys.stderr)
        return 2
    print(json.dumps(_finite(outcome), indent=2) if flags.json else _as_text(outcome))
    return 0


def _wants_a_number(flags: argparse.Namespace, frame: "DataFrame") -> bool:
    """Whether the model or the metric that was asked for settles how a rating is predicted."""
    from core.analysis.columns import kind_of
    from core.analysis.metrics import FOR_NUMBERS
    from core.analysis.models import MODELS

    if flags.target not in frame or kind_of(frame[flags.target]) != "number":
        return False
    model = MODELS.get(flags.model)
    return flags.metric in FOR_NUMBERS or (model is not None and model.classifier is None)


def _run(flags: argparse.Namespace) -> dict[str, Any]:
    # These take seconds to import, which `--help` and a mistyped flag should not wait for.
    from core.analysis import Question, Result, best_of, compare, explain, prepare
    from core.analysis.metrics import ranking_metric
    from core.analysis.models import BASELINE, MODELS
    from core.analysis.outcome import outcome
    from core.analysis.predictions import new_predictions
    from core.data import read_table
    from core.data.reading.files import load
    from core.data.writing import safe_csv

    from .findings import findings
    from .report import Takeaway

    options, fixed = _reading_options(flags), _fixed(flags)
    if flags.predict and not flags.out:
        raise InputError("--predict needs --out, to say where the predictions go.")
    raw, new_rows = load(flags.file), flags.predict and load(flags.predict)
    table = read_table(raw, **options)
    question = Question(
        flags.target,
        flags.task or ("regression" if _wants_a_number(flags, table.frame) else None),
        flags.positive,
        _listed(flags.ignore),
        _listed(flags.include),
        flags.duplicates,
        flags.split_by_time,
        flags.split_by_group,
        flags.test_size,
        flags.seed,
        flags.max_rows,
        flags.spellings,
    )
    study = prepare(table.frame, question)
    metric, results = ranking_metric(study, flags.metric), []
    _write(flags.out, {})
    for item in compare(study, flags.model, fixed):
        if isinstance(item, Result):
            results.append(item)
            if item.problem and item.key == flags.model:
                raise InputError(f"{MODELS[item.key].title}: {item.problem}")
            if item.key != BASELINE:
                said = item.problem or f"{metric} {item.mean(metric):.4g}"
                print(f"{MODELS[item.key].title}: {said}", file=sys.stderr, flush=True)
    found = explain(study, flags.model or best_of(results, metric).key, metric, fixed)
    notes = list(table.notes)
    if flags.out:
        takeaway = Takeaway(str(Path(flags.file).resolve()), raw, options, table, results, found)
        files = {
            "report.html": takeaway.report(list(findings(found, results))).encode(),
            "predictions.csv": takeaway.predictions(),
            "analysis.py": takeaway.script().encode(),
        }
        if flags.predict:
            predicted, more = new_predictions(found, new_rows, table)
            files["new_predictions.csv"] = safe_csv(predicted)
            notes += [Note(f"New rows: {n}", level=getattr(n, "level", "routine")) for n in more]
        _write(flags.out, files)
    return outcome(found, results, notes)


def _write(folder: Path | None, files: dict[str, bytes]) -> None:
    if folder is None:
        return
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            (folder / name).write_bytes(content)
            print(f"Wrote {folder / name}", file=sys.stderr)
    except OSError as error:
        raise InputError(
            f"Cannot write to {folder}: {error.strerror}. Choose another folder."
        ) from None


def _finite(value: Any) -> Any:
    """JSON has no NaN."""
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _as_text(outcome: dict[str, Any]) -> str:
    scores = [
        f"{name:<10} {value:<12.6g} (baseline {outcome['baseline'][name]:.6g})"
        for name, value in outcome["test"].items()
    ]
    sections = {
        "Notes": outcome["notes"],
        "Warnings": [
            f"{note} ({flag})" if (flag := REMEDIES.get(getattr(note, "remedy", ""))) else note
            for note in outcome["warnings"]
        ],
        "On the held-out rows": scores,
        "In short": outcome["summary"],
    }
    return "\n\n".join("\n  ".join([title, *lines]) for title, lines in sections.items() if lines)
