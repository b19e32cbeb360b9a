"""The work that has been done for one visitor. Only the latest of each kind is kept."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, TypeVar

from chalkplot.core import InputError
from chalkplot.core.analysis import Explanation, Result, Study, best_of, compare, explain, prepare
from chalkplot.core.analysis.compare import Progress
from chalkplot.core.analysis.project import ask_first
from chalkplot.core.analysis.shaping import Shaped
from chalkplot.core.notes import Note
from chalkplot.ui.settings import Settings

from .findings import Finding, findings
from .job import Job
from .questions import AUTO, question_of

T = TypeVar("T")


class Work:
    def __init__(self, present: Callable[[], bool]) -> None:
        self.scored: set[str] = set()  # the models that have met these held-out rows
        self._present = present
        self._kept: dict[str, tuple[object, Any]] = {}

    def latest(self, kind: str, asked: object, make: Callable[[], T], again: bool = False) -> T:
        """The answer to the last thing asked of this kind. A job that is replaced is stopped."""
        if again or kind not in self._kept or self._kept[kind][0] != asked:
            if isinstance(earlier := self._kept.pop(kind, (None, None))[1], Job):
                earlier.stop()
            self._kept[kind] = asked, make()
        return self._kept[kind][1]

    def notes(self) -> list[Note]:
        if len(self.scored) < 2:
            return []
        words = f"You have scored {len(self.scored)} models on the held-out rows. "
        words += "If you pick the best of those, its score is too hopeful."
        return [Note(words, "tries", level="warning")]

    def study(self, s: Settings, shaped: Shaped) -> Study:
        if (question := question_of(s, shaped)) is None:
            raise InputError("No target is chosen. Choose a column to predict.")
        ask_first(shaped, question)
        columns = shaped.columns_for(question.target)
        return self.latest(
            "study",
            (shaped, question),
            lambda: prepare(shaped.frame, question, columns, shaped.weight),
        )

    def comparison(
        self, s: Settings, shaped: Shaped, again: bool = False
    ) -> Job[Result | Progress]:
        study = self.study(s, shaped)
        # Beyond two classes, no score depends on which class is the positive one.
        asked = replace(study.question, positive=None) if len(study.classes) > 2 else study.question

        def begin() -> Job[Result | Progress]:
            self.scored = self.scored if again else set()
            return Job(compare(study), self._present)

        return self.latest("comparison", (shaped, asked), begin, again)

    def start_again(self, s: Settings, shaped: Shaped) -> None:
        self.comparison(s, shaped, again=True)

    def results(self, s: Settings, shaped: Shaped) -> list[Result]:
        return [item for item in self.comparison(s, shaped).items if isinstance(item, Result)]

    def inquiry(self, s: Settings, shaped: Shaped) -> Job[Explanation | Finding]:
        """The chosen model on the held-out rows. Call it once the comparison has ended."""
        study, results, metric = self.study(s, shaped), self.results(s, shaped), s.metric
        key = best_of(results, metric).key if s.model == AUTO else s.model
        asked = (shaped, study.question, key, metric, len(results))

        def work() -> Iterator[Explanation | Finding]:
            yield (found := explain(study, key, metric))
            yield from findings(found, results)

        self.scored.add(key)
        return self.latest("inquiry", asked, lambda: Job(work(), self._present))
