"""The command's flags, on top of a project file's choices."""

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeVar

from chalkplot.core import InputError
from chalkplot.core.analysis import Question
from chalkplot.core.analysis.clusters import Grouping, usual_columns
from chalkplot.core.analysis.differences import Contrast
from chalkplot.core.analysis.metrics import FOR_NUMBERS
from chalkplot.core.analysis.models import MODELS
from chalkplot.core.analysis.project import Project
from chalkplot.core.analysis.shaping import Derive, Keep, Shaped, Step, Weigh, stack_of
from chalkplot.core.data import Table
from chalkplot.core.errors import no_such

from .flags import fixed_settings, listed

T = TypeVar("T", Question, Contrast)
FOR_MODELS = ("model", "set", "metric", "predict", "split_by_time", "split_by_group")


def steps_of(flags: Namespace, saved: Sequence[Step], table: Table) -> tuple[Step, ...]:
    """The project's steps, and then the flags'. A flag's weight replaces the project's."""
    steps = list(saved)
    for flag, text in flags.steps:
        if flag == "stack":
            steps.append(stack_of(listed([text]), list(table.frame.columns)))
            continue
        name, equals, formula = text.partition("=")
        if flag == "derive" and (
            not equals or formula.startswith("=") or name.endswith(tuple("<>!"))
        ):
            raise InputError(f'“{text}” names no new column. Write --derive "NAME=FORMULA".')
        steps.append(Keep(text) if flag == "where" else Derive(name.strip(), formula.strip()))
    if flags.no_weight and (flags.weight or flags.weight_kind):
        raise InputError("--no-weight counts each row once, so it cannot go with a weight.")
    if flags.weight or flags.weight_kind or flags.no_weight:
        earlier = [table.weight, *(step.column for step in steps if isinstance(step, Weigh))]
        column = None if flags.no_weight else flags.weight or earlier[-1]
        if flags.weight_kind and column is None:
            raise InputError("--weight-kind needs --weight, to say which column it is about.")
        steps = [step for step in steps if not isinstance(step, Weigh)]
        steps.append(Weigh(column, flags.weight_kind))
    return tuple(steps)


def _over(saved: T, **given: Any) -> T:
    return replace(
        saved, **{name: value for name, value in given.items() if value not in (None, ())}
    )


def asked(flags: Namespace, saved: Project, shaped: Shaped) -> Project:
    goal = "predict" if flags.target and not flags.project else saved.goal
    compares = flags.by or flags.against is not None
    goal = "compare" if compares else "cluster" if flags.find_groups is not None else goal
    if compares and flags.find_groups is not None:
        flag = "--by" if flags.by else "--against"
        raise InputError(f"{flag} compares groups and --find-groups finds them. Choose one.")
    for name in (
        name for name in ("paired", "adjust") if goal != "compare" and getattr(flags, name)
    ):
        raise InputError(f"--{name} needs --by, to say which groups are compared.")
    for name in (name for name in FOR_MODELS if goal != "predict" and getattr(flags, name)):
        raise InputError(f"--{name.replace('_', '-')} is for models, and none is fitted here.")
    answer = {"predict": _predicting, "compare": _comparing, "cluster": _clustering}[goal]
    return answer(flags, replace(saved, goal=goal), shaped)


def _predicting(flags: Namespace, saved: Project, shaped: Shaped) -> Project:
    if not (target := flags.target or (saved.question.target if saved.question else "")):
        raise InputError("The project predicts nothing. Name a column with --target.")
    question = (
        saved.question if saved.question and saved.question.target == target else Question(target)
    )
    column, model = shaped.columns.get(target), MODELS.get(flags.model)
    # The model or the metric that was asked for can settle how a rating is predicted.
    amount = flags.metric in FOR_NUMBERS or (model is not None and model.classifier is None)
    ignore, include = (
        [name for name in names if name in shaped.frame]
        for names in (question.ignore, question.include)
    )
    if flags.split_by_time or flags.split_by_group:
        question = replace(question, by_time=flags.split_by_time, by_group=flags.split_by_group)
    question = _over(
        replace(
            question,
            ignore=(*ignore, *listed(flags.ignore)),
            include=(*include, *listed(flags.include)),
        ),
        task=flags.task
        or ("regression" if amount and column and column.kind == "number" else None),
        positive=flags.positive,
        duplicates=flags.duplicates,
        test_size=flags.test_size,
        seed=flags.seed,
        most_rows=flags.max_rows,
        spellings=flags.spellings,
    )
    if flags.model or flags.set:
        saved = replace(saved, model=flags.model, alone=True, settings=fixed_settings(flags))
    return replace(saved, question=question, metric=flags.metric or saved.metric)


def _comparing(flags: Namespace, saved: Project, shaped: Shaped) -> Project:
    old = saved.contrast or Contrast("")
    new = Contrast(flags.target or old.target, old.by, against=old.against, fixed=old.fixed)
    if flags.by or flags.against is not None:
        # --against may be added to a --by of the same column, which asked for it.
        new = Contrast(new.target, flags.by if flags.by and flags.by != flags.against else "")
        named = flags.against in shaped.columns
        new = replace(new, against=flags.against) if named else replace(new, fixed=flags.against)
    if not new.target:
        raise InputError("A comparison needs --target, and either --by or --against.")
    same = all(
        getattr(old, own) == getattr(new, own) for own in ("target", "by", "against", "fixed")
    )
    kinds = dict.fromkeys(listed(flags.categorical), "groups")
    kinds |= dict.fromkeys(listed(flags.numeric), "number")
    contrast = _over(
        old if same else new,
        paired=flags.paired,
        task=flags.task,
        positive=flags.positive,
        by_kind=kinds.get(new.by),
    )
    if flags.adjust:
        contrast = replace(contrast, adjust=flags.adjust, adjust_kind=kinds.get(flags.adjust))
    return replace(saved, contrast=contrast)


def _clustering(flags: Namespace, saved: Project, shaped: Shaped) -> Project:
    columns = tuple(saved.grouping.columns)
    ignore, include = [*listed(flags.ignore), *filter(None, [flags.target])], listed(flags.include)
    for name in (name for name in ignore if name not in shaped.columns):
        raise no_such("column", name, shaped.columns)
    if ignore or include:
        able = {name: own for name, own in shaped.columns.items() if name not in ignore}
        columns = tuple(
            dict.fromkeys(
                n for n in (*(columns or usual_columns(able)), *include) if n not in ignore
            )
        )
        if not columns:
            raise InputError("No column is left to group by. Include at least one.")
    return replace(saved, grouping=Grouping(columns, flags.find_groups or saved.grouping.count))
