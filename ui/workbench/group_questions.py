"""The controls for comparing and finding groups, and what they add up to."""

from collections.abc import Iterator, Mapping

from chalkplot.core.analysis.clusters import (
    MAX_CLUSTERS,
    MAX_COLUMNS,
    Grouping,
    able_columns,
    usual_columns,
)
from chalkplot.core.analysis.columns import Column, ordered_labels
from chalkplot.core.analysis.differences import Contrast, guess_kinds
from chalkplot.core.analysis.differences.choosing import MAX_GROUPS
from chalkplot.core.analysis.labels import joined_labels
from chalkplot.core.data.dataset import MAX_LEVELS
from chalkplot.ui.controls import Choice, Control, Several
from chalkplot.ui.settings import Settings
from chalkplot.ui.sources import Source

from .questions import AUTO, NOTHING, key_of, name_of, names_of, unless_auto


def contrast_controls(
    s: Settings, source: Source, columns: Mapping[str, Column], usual: tuple[str, ...]
) -> Iterator[Control]:
    """`usual` names the two columns that make a good first comparison, if they are known."""
    first = usual[0] if usual else name_of(s, "target") or list(columns)[-1]
    yield Choice(
        "value",
        "Compare",
        key_of(source, first),
        "The number or the class that may differ.",
        source.keyed(columns),
        resets=("value_as", "rate_of"),
    )
    value = columns[name_of(s, "value") or ""]
    if not (others := [column for column in columns.values() if column is not value]):
        return
    likely = min(
        others,
        key=lambda c: (
            c.name not in usual,
            bool(c.unfit),
            c.subject,
            c.distinct > MAX_LEVELS,
            c.kind != "category",
        ),
    )
    about = "The column that makes the groups, or a second number."
    options = source.keyed(column.name for column in others)
    yield Choice(
        "across", "Across", key_of(source, likely.name), about, options, resets=("across_as",)
    )
    across = columns[name_of(s, "across") or ""]
    task, by_kind = guess_kinds(value, across, len(source.frame))
    if value.kind == "number" and value.distinct <= MAX_GROUPS:
        tasks = {"regression": "Means", "classification": "Rates"}
        yield Choice("value_as", "Show", task, "Of the number, or of one class.", tasks, True)
    if s.values.get("value_as", task) == "classification" and 0 < value.distinct <= MAX_GROUPS:
        labels = source.frame[value.name].dropna().drop_duplicates()
        names = ordered_labels(labels.replace(joined_labels(source.frame[value.name], None)))[1]
        classes = source.keyed(names, among=names)
        yield Choice("rate_of", "Rate of", list(classes)[-1], "The class to count.", classes)
    if across.kind == "number" and across.distinct <= MAX_GROUPS:
        kinds, about = {"groups": "Groups", "number": "Amounts"}, "What its values stand for."
        yield Choice("across_as", "Its values are", by_kind, about, kinds, True)
    if s.values.get("across_as", by_kind) == "groups":
        subjects = source.keyed(column.name for column in others if column is not across)
        about = "If the same people or things are in each group, the column that says who."
        yield Choice("pair", "Pair rows by", NOTHING, about, {NOTHING: "Not paired"} | subjects)


def contrast_of(s: Settings) -> Contrast | None:
    if (value := name_of(s, "value")) is None or (across := name_of(s, "across")) is None:
        return None
    link = s.link()
    positive = name_of(s, "rate_of") if "rate_of" in link else None
    return Contrast(
        value, across, name_of(s, "pair"), link.get("value_as"), positive, link.get("across_as")
    )


def grouping_controls(source: Source, columns: Mapping[str, Column]) -> Iterator[Control]:
    usual, able = source.keyed(usual_columns(columns)), source.keyed(able_columns(columns))
    about = "Rows that are alike in these columns go together."
    yield Several("measures", "Group by", tuple(usual), about, able, most=MAX_COLUMNS)
    counts = {AUTO: "As the rows suggest"} | {str(k): str(k) for k in range(2, MAX_CLUSTERS + 1)}
    yield Choice("k", "How many groups", AUTO, "By default, the most that gaps part.", counts)


def grouping_of(s: Settings) -> Grouping:
    count = unless_auto(s, "k")
    chosen = names_of(s, "measures") if "measures" in s.link() else []
    return Grouping(tuple(chosen), int(count) if count else None)
