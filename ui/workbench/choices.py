"""Between the page's settings, which go by position, and a project, which goes by name."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any

from chalkplot.core.analysis.project import Project
from chalkplot.core.analysis.study import ROW_ORDER
from chalkplot.ui.controls import Choice, Control, Several
from chalkplot.ui.hosts.streamlit.table_file import TableFile
from chalkplot.ui.settings import Settings
from chalkplot.ui.sources import Source

from .questions import NOTHING, name_of

NAMED = (
    *("target", "positive", "by", "x", "y", "about"),
    *("value", "across", "against", "rate_of", "pair", "adjust"),
)
SHOWN = ("look", "x", "y", "show", "about", "row")


def shown_by(s: Settings) -> dict[str, str]:
    link = s.link()
    return {n: (name_of(s, n) or "") if n in NAMED else link[n] for n in SHOWN if n in link}


def _wanted(project: Project) -> dict[str, Any]:
    """Each control's value, with a column or a class by its name. None is its default."""
    wanted: dict[str, Any] = {name: project.shown.get(name) for name in SHOWN}
    if own := project.question:
        plain = ("target", "task", "positive", "spellings", "duplicates", "test_size", "seed")
        wanted |= {name: getattr(own, name) for name in (*plain, "most_rows")}
        wanted["split"] = "group" if own.by_group else "time" if own.by_time else None
        wanted["by"] = own.by_group or (NOTHING if own.by_time == ROW_ORDER else own.by_time)
        wanted["leave_out"] = lambda usual: {*usual, *own.ignore} - {*own.include}
    if both := project.contrast:
        wanted |= {"value": both.target, "across": both.by, "pair": both.paired}
        wanted |= {"value_as": both.task, "rate_of": both.positive, "across_as": both.by_kind}
        wanted |= {"against": both.against, "fixed": both.fixed, "adjust": both.adjust}
        wanted["adjust_as"] = both.adjust_kind
        wanted["versus"] = None if both.by else "against" if both.against else "fixed"
    wanted |= {"model": project.model, "metric": project.metric, "k": project.grouping.count}
    return wanted | {"measures": lambda usual: project.grouping.columns or usual}


def texts_for(
    project: Project,
    controls: Callable[[Settings], Iterable[Control]],
    data: str,
    upload: Source | None,
) -> tuple[dict[str, str], list[str]]:
    """The settings that make this project's choices, and those that the table does not allow."""
    wanted, texts = _wanted(project), dict[str, str]()
    wanted["data"] = data

    def filling_in(s: Settings) -> Iterator[Control]:
        for control in controls(s):
            if (value := wanted.get(control.name)) is not None:
                if isinstance(control, Several):
                    names = value([control.options[key] for key in control.default])
                    value = ",".join(k for k, name in control.options.items() if name in names)
                elif isinstance(control, Choice) and control.name in NAMED and value != NOTHING:
                    value = next((k for k, name in control.options.items() if name == value), "")
                texts[control.name] = str(value)
            yield control

    settings = Settings([filling_in], texts, upload)
    lost = [f"{control.label} (“{wanted[control.name]}”)" for control in settings.refused]
    return settings.link(), lost


def reverted(now: Any, after: Any, before: Any) -> Any:
    """`now`, with each part put back that changed from `before` to `after`."""
    if after == before:
        return now
    if all(map(is_dataclass, three := (now, after, before))):
        parts = {
            own.name: reverted(*(getattr(each, own.name) for each in three)) for own in fields(now)
        }
        return replace(now, **parts)
    if all(isinstance(each, tuple) for each in three):
        return (*before, *(item for item in now if item not in after and item not in before))
    return before


def read_as(file: TableFile, options: Mapping[str, Any]) -> None:
    """Read the file again, with these options of `read_table`."""
    file.kinds, file.accepted = dict(options.get("kinds", {})), []
    file.texts = {
        name: "; ".join(value)
        if name.endswith("missing")
        else str(int(value) if name in ("merge_labels", "keep_totals") else value)
        for name, value in options.items()
        if name != "kinds" and value is not None
    }
    file.read()
