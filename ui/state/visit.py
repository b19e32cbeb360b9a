"""One lesson as one visitor has left it, and everything that they can do to change that."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode
from uuid import uuid4

from ..controls import Number, Points, Scale
from ..lesson import Experiment, Lesson, Setup, View
from ..packing import MOST_EDITS
from ..settings import Declared, Settings
from ..sources import UPLOAD, Source
from .form import ADD, Form

OWN_TEXT = "own_text"  # in a link, it stands for text that was too long to go in


@dataclass(frozen=True)
class Seek:
    """Asks the stage, once, to go to a frame. Without one it goes to the opening frame."""

    frame: int | None = None
    at: float | str | None = None  # a place on the bar, for when the frame is not yet known
    glide: bool = False  # pass through the frames on the way
    afresh: bool = False  # also forget the zoom and the camera
    scroll: bool = False  # bring the stage into view
    present: bool = False  # fill the screen with it
    token: str = field(default_factory=lambda: uuid4().hex)


@dataclass
class Trial:
    """An experiment under way, and the settings to go back to."""

    experiment: Experiment
    own_texts: dict[str, str]
    answer: int | None = None


class Visit(Form):
    """Views that declare a control of the same name share its setting."""

    def __init__(self, lesson: Lesson) -> None:
        super().__init__()
        self.lesson = lesson
        self.view: View = lesson.views[0]
        self.seek = Seek()
        self.trial: Trial | None = None
        self.only: tuple[str, ...] | None = None  # the controls that a link chose to show
        self.handled = 0  # the number of the stage's last report

    def declared(self) -> Declared:
        return self.view.controls

    def settings(self, upload: Source | None) -> Settings:
        return Settings(self.view.controls, self.texts, upload)

    def query(self, settings: Settings) -> str:
        """The link's query, to which the stage adds the frame."""
        left_out = settings.too_long()
        texts = {name: text for name, text in settings.link().items() if name not in left_out}
        own = {OWN_TEXT: "1"} if left_out else {}
        if self.only is not None:
            own["only"] = ",".join(self.only)
        if self.trial and self.trial.answer is None:
            own["ask"] = str(self.view.experiments.index(self.trial.experiment) + 1)
        return urlencode({"view": self.view.key, **texts, **own}, safe=",*()")

    def open_link(self, query: Mapping[str, str], upload: Source | None) -> None:
        """Take on a link's settings. A link is a stranger's input, so each value is checked."""
        texts = dict(query)
        key, at = texts.pop("view", None), texts.pop("at", None)
        only, ask = texts.pop("only", None), texts.pop("ask", None)
        view = self.lesson.view(key)
        self.notices, self.trial = [], None
        if key not in (None, view.key):
            self.notices.append("The link names a view that this lesson does not have.")
        if texts.pop(OWN_TEXT, None):
            mine = self.settings(upload)
            texts |= {name: mine.values[name] for name in mine.too_long()}
            if not mine.too_long():
                self.notices.append(
                    "This link was made with a text that is too long for a link, "
                    "so you are seeing the built-in text."
                )
        if texts.pop(ADD, None):
            self.texts = self.added(view.controls, texts, upload)
            if self.texts.get("data") != UPLOAD or upload:
                self.view = view
                return
        settings = self.checked(view.controls, texts, upload)
        if view is not self.view or settings.link() != self.settings(upload).link():
            self.view, self.texts = view, settings.link()
        frame = int(at) if at is not None and at.isdecimal() and len(at) < 7 else None
        if at is not None and frame is None:
            self.notices.append("The link's frame is not a whole number, so it is ignored.")
        self.seek = Seek(frame)
        self.only = (
            None if only is None else tuple(n for n in settings.controls if n in only.split(","))
        )
        if ask is not None:
            self._ask(ask)

    def _ask(self, number: str) -> None:
        numbered = {str(i): each for i, each in enumerate(self.view.experiments, 1)}
        if number in numbered:
            self.begin_experiment(numbered[number])
        else:
            self.notices.append("The link names an experiment that this view does not have.")

    def show_every_control(self) -> None:
        self.only = None

    def switch_view(self, key: str) -> None:
        self.leave_experiment()
        self.view, self.notices, self.only = self.lesson.view(key), [], None

    def change(self, settings: Settings, name: str, value: Any) -> None:
        super().change(settings, name, value)
        if isinstance(settings.controls[name], Points) and value and "data" in settings.values:
            self.texts["data"] = settings.data  # other views must not put these on other data
        self.trial = None

    def dragged(self, settings: Settings, report: Mapping[str, Any]) -> None:
        """Take a report from the stage: places for spots, edits for points, and plain text."""
        self.handled = report["number"]
        if order := report["values"].get("_room"):
            self._for_the_room(order)
        for name, value in report["values"].items():
            match control := settings.controls.get(name):
                case Number() | Scale():
                    self.change(settings, name, control.snap(value))
                case Points() if len(value) > MOST_EDITS:
                    self.notices = [f"A link holds {MOST_EDITS} changed points. Undo some first."]
                case Points():
                    self.change(settings, name, {int(i): edit for i, edit in value.items()})
                case _ if control is not None:
                    self.change(settings, name, control.read(value))

    def _for_the_room(self, order: str) -> None:
        """The presenter asks a question by its number, reveals the answer, and is done."""
        if order == "done":
            self.leave_experiment()
        elif order != "reveal":
            self._ask(order)
        elif self.trial:
            self.answer(self.trial.experiment.right)

    def reset(self) -> None:
        super().reset()
        self.trial, self.seek = None, Seek(afresh=True)

    def begin_experiment(self, experiment: Experiment, present: bool = False) -> None:
        self.trial = Trial(experiment, self.trial.own_texts if self.trial else self.texts)
        self._set_up(experiment.before, afresh=True, scroll=True, present=present)

    def answer(self, choice: int) -> None:
        if self.trial:
            self.trial.answer = choice
            self._set_up(self.trial.experiment.after, glide=True)

    def replay(self, after: bool) -> None:
        if self.trial:
            experiment = self.trial.experiment
            self._set_up(experiment.after if after else experiment.before, glide=True)

    def leave_experiment(self) -> None:
        if self.trial:
            self.texts, self.trial, self.seek = self.trial.own_texts, None, Seek()

    def _set_up(self, setup: Setup, **how: Any) -> None:
        self.texts, self.notices, self.seek = setup.texts(), [], Seek(at=setup.at, **how)
