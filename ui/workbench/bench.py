"""One visitor's workbench: their settings, and the work that has been done for them."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial
from typing import Generic, TypeVar

from core import InputError
from core.analysis import Explanation, Question, Result, Study, best_of, compare, explain, prepare
from core.analysis.columns import Column, describe_all
from core.analysis.compare import Progress
from core.data import load_table
from core.data.tables import TABLES

from ..controls import Choice, Control
from ..settings import Declared, Settings
from ..sources import UPLOAD, Source
from ..state.form import Form
from ..state.table_file import TableFile
from .findings import Finding, findings
from .job import Job
from .questions import AUTO, OF_TABLE, question_of, table_controls

# Each sample, and a column of it that is worth predicting.
SAMPLES = {
    "penguins": "sex",
    "cars": "mpg",
    "default": "default",
    "cancer": "diagnosis",
    "wine": "cultivar",
}


T = TypeVar("T")


@cache
def _sample_csv(key: str) -> bytes:
    return load_table(key).to_csv(index=False).encode()


class Latest(Generic[T]):
    """The answer to the last thing asked. A job that is replaced is stopped."""

    def __init__(self) -> None:
        self._kept: tuple[object, T] | None = None

    def get(self, asked: object, make: Callable[[], T], again: bool = False) -> T:
        if again or self._kept is None or self._kept[0] != asked:
            if self._kept and isinstance(self._kept[1], Job):
                self._kept[1].stop()
            self._kept = asked, make()
        return self._kept[1]


class Bench(Form):
    """Only the latest table, question and model are kept. Older work is stopped and let go."""

    def __init__(self) -> None:
        super().__init__()
        self.step = "look"
        self.seen_upload: TableFile | None = None
        self.scored: set[str] = set()  # the models that have met these held-out rows
        self._samples: dict[str, TableFile] = {}
        self._columns = Latest[dict[str, Column]]()
        self._study = Latest[Study]()
        self._comparison = Latest[Job[Result | Progress]]()
        self._inquiry = Latest[Job[Explanation | Finding]]()

    def declared(self) -> Declared:
        return [self._controls]

    def _controls(self, s: Settings) -> Iterator[Control]:
        tables = {UPLOAD: "Your own table"} | {
            key: f"Sample: {TABLES[key].title}" for key in SAMPLES
        }
        yield Choice(
            "data",
            "Table",
            "penguins",
            "Your own, or a sample to try things on.",
            tables,
            resets=OF_TABLE,
        )
        own = s.upload if s.data == UPLOAD else None
        if source := own or self.sample(s).source:
            s.source = source
            yield from table_controls(
                s, source, self.columns(source), SAMPLES.get(source.key) or source.target
            )

    def sample(self, s: Settings) -> TableFile:
        """A sample is read like any other file, so its guesses can be changed too."""
        key = s.data if s.data in SAMPLES else "penguins"
        if key not in self._samples:
            self._samples[key] = TableFile(f"{key}.csv", _sample_csv(key), key)
            self._samples[key].read()
        return self._samples[key]

    def notice_upload(self, file: TableFile | None) -> None:
        """A new upload is what its owner has come to see."""
        if file is not self.seen_upload:
            self.seen_upload, self.texts, self.step = file, {"data": UPLOAD}, "read"

    def columns(self, source: Source) -> dict[str, Column]:
        return self._columns.get(source, lambda: describe_all(source.frame))

    def study(self, s: Settings) -> Study:
        if s.source is None or (question := question_of(s, self.columns(s.source))) is None:
            raise InputError("No target is chosen. Choose a column to predict.")
        work = partial(prepare, s.source.frame, question, self.columns(s.source))
        return self._study.get((s.source, question), work)

    def comparison(self, s: Settings, again: bool = False) -> Job[Result | Progress]:
        study = self.study(s)
        # Beyond two classes, no score depends on which class is the positive one.
        asked: Question = (
            replace(study.question, positive=None) if len(study.classes) > 2 else study.question
        )

        def begin() -> Job[Result | Progress]:
            self.scored = self.scored if again else set()
            return Job(compare(study))

        return self._comparison.get((s.source, asked), begin, again)

    def start_again(self, s: Settings) -> None:
        self.comparison(s, again=True)

    def results(self, s: Settings) -> list[Result]:
        return [item for item in self.comparison(s).items if isinstance(item, Result)]

    def inquiry(self, s: Settings) -> Job[Explanation | Finding]:
        """The chosen model on the held-out rows. Call it once the comparison has ended."""
        study, results, metric = self.study(s), self.results(s), s.metric
        key = best_of(results, metric).key if s.model == AUTO else s.model
        asked = (s.source, study.question, key, metric, len(results))

        def work() -> Iterator[Explanation | Finding]:
            yield (found := explain(study, key, metric))
            yield from findings(found, results)

        self.scored.add(key)
        return self._inquiry.get(asked, lambda: Job(work()))
