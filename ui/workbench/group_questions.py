"""The controls for comparing and finding groups, and what they add up to."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import pandas as pd

from chalkplot.core.analysis.clusters import (
    MAX_CLUSTERS,
    MAX_COLUMNS,
    Grouping,
    able_columns,
    usual_columns,
)
from chalkplot.core.analysis.columns import Column, ordered_labels
from chalkplot.core.analysis.differences import Contrast
from chalkplot.core.analysis.differences.choosing import guess_groups, guess_task, rows_meant
from chalkplot.core.analysis.differences.records import MAX_GROUPS
from chalkplot.core.analysis.differences.twins import named_as_twins
from chalkplot.core.analysis.labels import joined_labels
from chalkplot.core.analysis.shaping import Shaped
from chalkplot.core.data.dataset import MAX_LEVELS
from chalkplot.ui.controls import Choice, Control, Several, Text
from chalkplot.ui.settings import Settings
from chalkplot.ui.sources import Source

from .questions import AUTO, NOTHING, key_of, name_of, names_of, unless_auto

WAYS = {
    "across": "Across groups, or a number",
    "against": "With a column, row by row",
    "fixed": "With a fixed number",
}
KINDS = {"groups": "Groups", "number": "Amounts"}


def contrast_controls(
    s: Settings, source: Source, shaped: Shaped, usual: tuple[str, ...]
) -> Iterator[Control]:
    """`usual` names the two columns that make a good first comparison, if they are known."""
    columns, rows = shaped.choosable, rows_meant(shaped.frame, shaped.weight)
    first = usual[0] if usual else name_of(s, "target")
    yield Choice(
        "value",
        "Compare",
        key_of(source, first if first in columns else list(columns)[-1]),
        "The number or the class that may differ.",
        source.keyed(columns),
        resets=("value_as", "rate_of", "across_as"),
    )
    value = columns[name_of(s, "value") or ""]
    others = [column for column in columns.values() if column is not value]
    alike = [column for column in others if column.kind == value.kind]
    able = {"across": others, "against": alike, "fixed": True}
    ways = {way: words for way, words in WAYS.items() if able[way]}
    about = "Row by row is for one measure in two columns, such as before and after."
    yield Choice("versus", "How", next(iter(ways)), about, ways, listed=True, resets=("value_as",))
    yield _second_column(s.versus, source, value, alike if s.versus == "against" else others, usual)

    pair = [value.name, *filter(None, [name_of(s, "against")])]
    task = guess_task(value, None if s.versus == "across" else shaped.frame[pair])
    yield from _value_controls(s, source, value, task, pair)
    grouped = True
    if across := columns.get(name_of(s, "across") or ""):
        guess = guess_groups(across, rows)
        yield from _kind_control("across_as", across, guess, named_as_twins(value, across))
        grouped = (unless_auto(s, "across_as") or guess) == "groups"
    rest = source.keyed(own.name for own in others if own is not across and own.name not in pair)
    if grouped and rest:
        about = "If several rows are about one person or thing, the column that says who."
        options = {NOTHING: "Not paired"} | rest
        yield Choice("pair", "Pair rows by", NOTHING, about, options, resets=("adjust",))
    if across and rest:
        about = "Is it only because of another column? This compares rows that are alike in it."
        options = {NOTHING: "Nothing"} | rest
        yield Choice("adjust", "Allow for", NOTHING, about, options, resets=("adjust_as", "pair"))
    if third := columns.get(name_of(s, "adjust") or ""):
        yield from _kind_control("adjust_as", third, guess_groups(third, rows))


def _second_column(
    way: str, source: Source, value: Column, able: list[Column], usual: tuple[str, ...]
) -> Control:
    if way == "fixed":
        return Text("fixed", "With the number", "", "Such as 36.6, or for a rate 50%.", 30)
    options = source.keyed(column.name for column in able)
    if way == "against":
        likely = min(able, key=lambda c: (not named_as_twins(value, c), bool(c.unfit)))
        about = "The same measure, taken another time."
        return Choice("against", "Row by row with", key_of(source, likely.name), about, options)
    likely = min(
        able,
        key=lambda c: (
            c.name not in usual,
            not named_as_twins(value, c),
            bool(c.unfit),
            c.subject,
            c.distinct > MAX_LEVELS,
            c.kind != "category",
        ),
    )
    about = "The column that makes the groups, or a second number."
    return Choice(
        "across", "Across", key_of(source, likely.name), about, options, resets=("across_as",)
    )


def _value_controls(
    s: Settings, source: Source, value: Column, task: str, columns: list[str]
) -> Iterator[Control]:
    if value.kind == "number" and value.distinct <= MAX_GROUPS:
        tasks = {"regression": "Means", "classification": "Rates"}
        yield Choice("value_as", "Show", task, "Of the number, or of one class.", tasks, True)
    if s.values.get("value_as", task) == "classification" and 0 < value.distinct <= MAX_GROUPS:
        cells = pd.concat([source.frame[name] for name in columns])
        labels = cells.dropna().drop_duplicates()
        names = ordered_labels(labels.replace(joined_labels(cells, None)))[1]
        classes = source.keyed(names, among=names)
        yield Choice("rate_of", "Rate of", list(classes)[-1], "The class to count.", classes)


def _kind_control(name: str, column: Column, guess: str, ask: bool = False) -> Iterator[Control]:
    """With `ask`, the guess is not taken until the visitor makes it their own."""
    able = {"groups": column.distinct <= MAX_GROUPS, "number": column.kind == "number"}
    kinds = {AUTO: "Not said"} if ask else {}
    kinds |= {kind: words for kind, words in KINDS.items() if able[kind]}
    if len(kinds) > 1:
        label = "Its values are" if name == "across_as" else "That column's values are"
        yield Choice(name, label, AUTO if ask else guess, "What they stand for.", kinds, True)


def contrast_of(s: Settings) -> Contrast | None:
    if (value := name_of(s, "value")) is None:
        return None
    link = s.link()
    return Contrast(
        value,
        by=name_of(s, "across") or "",
        paired=name_of(s, "pair"),
        task=link.get("value_as"),
        positive=name_of(s, "rate_of") if "rate_of" in link else None,
        by_kind=link.get("across_as"),
        against=name_of(s, "against"),
        fixed=s.values.get("fixed"),
        adjust=name_of(s, "adjust"),
        adjust_kind=link.get("adjust_as"),
    )


def remedied(contrast: Contrast, remedy: str, column: str | None) -> Contrast | None:
    """The contrast that a warning's remedy leads to. None if the remedy is not a comparison's."""
    return {
        "paired": replace(contrast, paired=column, adjust=None, adjust_kind=None),
        "adjust": replace(contrast, adjust=column, adjust_kind="groups", paired=None),
        "against": Contrast(contrast.target, against=column, positive=contrast.positive),
        "slope": replace(contrast, by_kind="number", paired=None),
        "groups": replace(contrast, by_kind="groups"),
    }.get(remedy)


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
