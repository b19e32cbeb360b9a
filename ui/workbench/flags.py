"""The flags of `chalkplot analyze`. Nothing slow is imported, so `--help` answers at once."""

import argparse
import csv
import json
import re
import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

from chalkplot.core import InputError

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
    "paired": "--paired COL",
    "weight": "--weight COL",
    "no_weight": "--no-weight",
    "adjust": "--adjust COL",
    "against": "--against COL",
    "slope": "--numeric COL",
    "groups": "--categorical COL",
    "decimal": "--decimal",
    "day_first": "--day-first, --month-first",
    "missing": "--missing",
    "encoding": "--encoding",
    "footer_rows": "--footer-rows",
    "keep_totals": "--keep-totals",
    "kinds": "--categorical, --numeric, --dates",
}


def with_its_flag(note: str) -> str:
    """Add the flag that takes a note's remedy. A flag that ends in COL gets the note's column."""
    flag = REMEDIES.get(getattr(note, "remedy", ""))
    column = shlex.quote(getattr(note, "column", None) or "COL")
    return f"{note} ({flag.replace('COL', column)})" if flag else note


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[0].upper()}{message[1:]}. See `chalkplot analyze --help`.")


def parser() -> Parser:
    made = Parser(
        "chalkplot analyze",
        description="Predict one column of a table, compare it across groups, or find groups.",
        allow_abbrev=False,
    )
    add = made.add_argument
    add(
        "file",
        metavar="FILE",
        help="text, Excel, ODS, JSON, SPSS, Stata, SAS, ARFF or Parquet, packed or not",
    )
    add("--target", metavar="COL", help="the column to predict, or with --by to compare")
    add("--project", metavar="FILE", help="make the choices of a project file; flags go on top")
    add("--json", action="store_true", help="print the result as one JSON object")
    add(
        "--out",
        type=Path,
        metavar="DIR",
        help="write report.html, analysis.py, project.json and any predictions here",
    )
    add(
        "--predict",
        metavar="FILE",
        help="new rows; their predictions go to DIR/new_predictions.csv",
    )
    add("--predict-sheet", metavar="SHEET", help="the sheet that holds the new rows")
    listing: dict[str, Any] = {"action": "append", "default": [], "metavar": "A,B"}

    add = made.add_argument_group("shaping the table, in the order given").add_argument
    step: dict[str, Any] = {"action": "append", "default": [], "dest": "steps"}
    add(
        "--where",
        **step,
        type=lambda text: ("where", text),
        metavar="CONDITION",
        help="keep the rows that meet it, as in \"age >= 18 and plan = 'basic'\"",
    )
    add(
        "--derive",
        **step,
        type=lambda text: ("derive", text),
        metavar="NAME=FORMULA",
        help='add a column, as in "bmi=weight / height^2"',
    )
    add(
        "--stack",
        **step,
        type=lambda text: ("stack", text),
        metavar="A,B",
        help="turn these columns into rows, with the new columns column, value and from_row",
    )

    add = made.add_argument_group("what a row stands for").add_argument
    add("--weight", metavar="COL", help="the column of counts or sampling weights")
    add(
        "--weight-kind",
        choices=["count", "sampling"],
        help="by default whole numbers are counts, unless the column is named like a weight",
    )
    add("--no-weight", action="store_true", help="each row counts once, whatever the file says")

    add = made.add_argument_group("groups, in place of models").add_argument
    add("--by", metavar="COL", help="compare the target across this column")
    add(
        "--against",
        metavar="COL_OR_NUMBER",
        help="compare the target with this column, row by row, or with a number such as 37 or 50%%",
    )
    add("--paired", metavar="COL", help="with either: the column that says who each row is about")
    add("--adjust", metavar="COL", help="with --by: compare rows that are alike in this column")
    add(
        "--find-groups",
        nargs="?",
        type=int,
        const=0,
        metavar="N",
        help="find N clusters; without N, as many as the rows suggest",
    )

    add = made.add_argument_group("the question").add_argument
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
    add("--test-size", type=float, metavar="SHARE", help="of the rows held out (0.2)")
    add("--seed", type=int, help="for the split (42)")
    add(
        "--max-rows",
        type=int,
        metavar="N",
        help="a larger table is sampled (20000)",
    )

    add = made.add_argument_group("the models").add_argument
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

    add = made.add_argument_group("reading the file (each is guessed by default)").add_argument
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
    add("--keep-totals", action="store_true", default=None, help="rows that sum up the others")
    return made


def listed(values: Sequence[str]) -> list[str]:
    """Names parted by commas. A name that holds a comma goes in double quotes, as in CSV."""
    return [
        name.strip()
        for row in csv.reader(values, skipinitialspace=True)
        for name in row
        if name.strip()
    ]


def reading_options(flags: argparse.Namespace) -> dict[str, Any]:
    names = (
        "sheet",
        "encoding",
        "skip_rows",
        "header_rows",
        "footer_rows",
        "decimal",
        "day_first",
        "merge_labels",
        "keep_totals",
    )
    options = {name: getattr(flags, name) for name in names}
    kinds = {"category": flags.categorical, "number": flags.numeric, "date": flags.dates}
    options |= {
        "separator": {"tab": "\t", "\\t": "\t", "space": " "}.get(flags.separator, flags.separator),
        "missing": listed(flags.missing) or None,
        "not_missing": listed(flags.not_missing) or None,
        "kinds": {name: kind for kind, names in kinds.items() for name in listed(names)} or None,
    }
    return {name: value for name, value in options.items() if value is not None}


def fixed_settings(flags: argparse.Namespace) -> dict[str, Any]:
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
