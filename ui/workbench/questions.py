"""The controls for looking and predicting, and the question that they add up to."""

from collections.abc import Iterator, Mapping

from chalkplot.core.analysis import Question
from chalkplot.core.analysis.columns import Column, class_labels
from chalkplot.core.analysis.labels import joined_labels, same_labels
from chalkplot.core.analysis.metrics import FOR_NUMBERS, TITLES
from chalkplot.core.analysis.models import MODELS
from chalkplot.core.analysis.overview import label_sizes
from chalkplot.core.analysis.shaping import Shaped
from chalkplot.core.analysis.study import MAX_CLASSES, ROW_ORDER, guess_task
from chalkplot.core.analysis.weights import is_count, weights_of
from chalkplot.ui.controls import Choice, Control, Number, Scale, Several, Text
from chalkplot.ui.settings import Settings
from chalkplot.ui.sources import Source

from . import findings

NOTHING, AUTO = "_none", "_auto"
OF_TARGET = ("task", "positive", "spellings", "metric", "model", "show", "about")
LOOKS = {
    "columns": "Every column",
    "one": "One column",
    "two": "Two columns",
    "correlations": "Correlations",
    "groups": "PCA and clusters",
}


def key_of(source: Source, name: str) -> str:
    return next(iter(source.keyed([name])))


def name_of(s: Settings, control: str) -> str | None:
    """The column or class that a choice names."""
    choice = s.controls.get(control)
    return (
        choice.options[s.values[control]]
        if isinstance(choice, Choice) and s.values[control] not in (NOTHING, AUTO)
        else None
    )


def names_of(s: Settings, control: str) -> list[str]:
    """The columns that are ticked."""
    several = s.controls[control]
    return (
        [several.options[key] for key in s.values[control]] if isinstance(several, Several) else []
    )


def unless_auto(s: Settings, control: str) -> str | None:
    value: str = s.values.get(control, AUTO)
    return None if value == AUTO else value


def table_controls(s: Settings, source: Source, shaped: Shaped, usual: str) -> Iterator[Control]:
    columns = shaped.columns
    everything = source.keyed(columns)
    about = "The column that you would like to predict."
    targets = {NOTHING: "Nothing: only look"} | source.keyed(shaped.choosable)
    yield Choice(
        "target",
        "Predict",
        key_of(source, _usual_target(shaped, usual)),
        about,
        targets,
        resets=(*OF_TARGET, "leave_out", "by"),
    )
    yield Choice("look", "Look at", "columns", "What to show.", LOOKS, listed=True)
    telling = sorted(
        columns.values(), key=lambda c: (bool(c.unfit), c.kind != "number", c.distinct <= 12)
    )
    if s.look in ("one", "two"):
        yield Choice("x", "Column", key_of(source, telling[0].name), "The x axis.", everything)
    if s.look == "two":
        yield Choice(
            "y", "Against", key_of(source, telling[:2][-1].name), "The y axis.", everything
        )
    if target := name_of(s, "target"):
        yield from _question_controls(s, source, shaped, target)
        yield from _model_controls(s, everything)


def _usual_target(shaped: Shaped, wanted: str) -> str:
    """The column that is predicted at first: `wanted`, unless it has gone or counts the rows."""
    counts = shaped.row_meaning.columns if shaped.row_meaning.named else ()
    able = [column for name, column in shaped.choosable.items() if name not in counts]
    best = max(reversed(able), key=lambda c: (c.name == wanted, not c.unfit), default=None)
    return best.name if best else wanted


def _inputs(shaped: Shaped, target: str) -> dict[str, Column]:
    choosable = shaped.choosable
    return {name: own for name, own in shaped.columns_for(target).items() if name in choosable}


def _question_controls(
    s: Settings, source: Source, shaped: Shaped, target: str
) -> Iterator[Control]:
    columns = _inputs(shaped, target)
    values, tasks = source.frame[target], {"classification": "Classes", "regression": "A number"}
    off = "Text can only be classes." if columns[target].kind == "category" else ""
    yield Choice(
        "task",
        "As",
        guess_task(source.frame, columns[target], shaped.weight),
        "Classification or regression.",
        tasks,
        True,
        off=off,
        resets=OF_TARGET[3:],
    )
    if same_labels(values)[0]:
        yield Choice(
            "spellings",
            "Spellings of one class",
            AUTO,
            "Judging joins Y to Yes and N to No, and leaves others, such as M and Male, apart.",
            {AUTO: "Judge", "join": "Join", "keep": "Keep"},
            True,
            resets=("positive",),
        )
        values = values.replace(joined_labels(values, unless_auto(s, "spellings")))
    if s.task == "classification" and 0 < columns[target].distinct <= 20 * MAX_CLASSES:
        counts = weights_of(source.frame, shaped.weight if is_count(shaped.weight) else None)
        sizes = label_sizes(values, counts)
        names = class_labels(sizes.index[(sizes >= 5) | (sizes == sizes.max())].to_series())[1]
        classes = source.keyed(names, among=names)
        yield Choice(
            "positive", "Positive class", list(classes)[-1], "The class to look for.", classes
        )
    others = source.keyed(name for name in columns if name != target)
    unfit = tuple(key for key, name in others.items() if columns[name].unfit)
    yield Several(
        "leave_out", "Leave out", unfit, "Columns that no model may use.", others, most=len(others)
    )
    copies = {AUTO: "Judge", "keep": "Keep", "drop": "Drop"}
    yield Choice(
        "duplicates",
        "Identical rows",
        AUTO,
        "Judging drops them if there are too many to be chance.",
        copies,
        True,
    )
    splits = {"random": "Random", "time": "By time", "group": "By group"}
    yield Choice(
        "split",
        "Hold rows out",
        "random",
        "By time, the latest are held out. By group, whole groups are.",
        splits,
        True,
        resets=("by",),
    )
    if s.split == "time":
        times = {key: name for key, name in others.items() if columns[name].kind != "category"}
        usual = next((key for key, name in times.items() if columns[name].kind == "date"), NOTHING)
        yield Choice(
            "by",
            "Time",
            usual,
            "What puts the rows in order.",
            {NOTHING: "The order of the rows"} | times,
        )
    elif s.split == "group" and others:
        usual = next(
            (key for key, name in others.items() if columns[name].subject), next(iter(others))
        )
        yield Choice(
            "by", "Group", usual, "The column that says who or what a row is about.", others
        )
    yield Number(
        "test_size",
        "Share held out",
        0.2,
        "These rows score only the chosen model.",
        0.05,
        0.5,
        0.05,
        more=True,
    )
    yield Number("seed", "Seed", 42, "Each seed gives another split.", 0, 99, more=True)
    yield Scale(
        "most_rows",
        "Most rows used",
        20_000,
        "A larger table is sampled.",
        (1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000),
        more=True,
    )


def _model_controls(s: Settings, columns: Mapping[str, str]) -> Iterator[Control]:
    classify = s.task == "classification"
    metrics = {name: title for name, title in TITLES.items() if (name in FOR_NUMBERS) != classify}
    about = "The score that ranks the models. Beyond two classes, each class counts equally."
    yield Choice("metric", "Rank by", next(iter(metrics)), about, metrics)
    able = {
        key: m.title
        for key, m in MODELS.items()
        if (m.classifier if classify else m.regressor) and m.installed
    }
    about = "The model that is scored on the held-out rows."
    yield Choice("model", "Chosen model", AUTO, about, {AUTO: "The best"} | able)
    shows = {key: title for key, title in findings.TITLES.items() if classify or key != "threshold"}
    yield Choice("show", "Show", "scores", "What to look into.", shows, listed=True)
    yield Choice("about", "Column", AUTO, "", {AUTO: "The most important", **columns}, hidden=True)
    yield Text("row", "Row", "", "Its number. By default, the worst mistake.", 9, hidden=True)


def question_of(s: Settings, shaped: Shaped) -> Question | None:
    if (target := name_of(s, "target")) is None:
        return None
    left_out, columns = names_of(s, "leave_out"), _inputs(shaped, target)
    usual_positive = "positive" not in s.link()
    return Question(
        target,
        s.link().get("task"),
        None if usual_positive else name_of(s, "positive"),
        ignore=tuple(name for name in left_out if not columns[name].unfit),
        include=tuple(
            name for name, c in columns.items() if c.unfit and name not in (target, *left_out)
        ),
        duplicates=unless_auto(s, "duplicates"),
        by_time=(name_of(s, "by") or ROW_ORDER) if s.split == "time" else None,
        by_group=name_of(s, "by") if s.split == "group" else None,
        test_size=s.test_size,
        seed=s.seed,
        most_rows=s.most_rows,
        spellings=unless_auto(s, "spellings"),
    )
