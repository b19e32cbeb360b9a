"""One lesson as one visitor has left it, and everything that they can do to change that."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qsl, urlencode
from uuid import uuid4

from ..controls import Counter, Number, Points, Scale
from ..lesson import Experiment, Lesson, Setup, View
from ..packing import MOST_EDITS
from ..settings import Declared, Settings
from ..sources import UPLOAD, Source
from .form import Form
from .links import ADD

OWN_TEXT = "own_text"  # in a link, it stands for text that was too long to go in
LOOK = re.compile(r"[\w.,*-]{0,400}", re.ASCII)  # zooms and cameras: see assets/stage/looks.js
# No control may have one of these names.
RESERVED = ("view", "at", "look", "only", "ask", "present", "tour", "path", ADD, OWN_TEXT)
MOST_UNDOS = 20
MY_SETTINGS = "Back to my settings"


def _token() -> str:
    return uuid4().hex


def texts_of(query: str) -> dict[str, str]:
    return dict(parse_qsl(query, keep_blank_values=True))


@dataclass(frozen=True)
class Seek:
    """Asks the stage, once, to go to a frame. Without one it goes to the opening frame."""

    frame: int | None = None
    at: float | str | None = None  # a place on the bar, for when the frame is not yet known
    look: str = ""  # the zoom or the camera to take on
    glide: bool = False  # pass through the frames on the way
    afresh: bool = False  # also forget the zoom and the camera
    scroll: bool = False  # bring the stage into view
    present: bool = False  # fill the screen with it
    recall: str = ""  # the id of the `Work` whose frame, zoom and pin are to come back
    token: str = field(default_factory=_token)


@dataclass(frozen=True)
class Work:
    """Settings that something has replaced. The browser keeps their frame under the same id."""

    label: str  # on the button that brings them back
    view: View
    texts: Mapping[str, str]
    seek: Seek = field(default_factory=Seek)  # for a browser that knows nothing of the id
    id: str = field(default_factory=_token)


@dataclass
class Trial:
    """An experiment under way."""

    experiment: Experiment
    answer: int | None = None
    after: bool = False  # which of its two pictures was last asked for


class Visit(Form):
    """Views that declare a control of the same name share its setting."""

    def __init__(self, lesson: Lesson) -> None:
        super().__init__()
        self.id, self.lesson = _token(), lesson
        self.view: View = lesson.views[0]
        self.seek = Seek()
        self.trial: Trial | None = None
        self.only: tuple[str, ...] | None = None  # the controls that a teacher's link shows
        self.given = ""  # that link, which Reset goes back to
        self.earlier: list[Work] = []
        self.undone: Work | None = None
        self.handed: dict[str, str] = {}  # the table and columns of the app's last link to here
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
        key, only, ask = (texts.pop(name, None) for name in ("view", "only", "ask"))
        view = self.lesson.view(key)
        self.notices, self.trial = [], None
        if key not in (None, view.key):
            self.notices.append("The link names a view that this lesson does not have.")
        if texts.pop(OWN_TEXT, None):
            texts |= self._own_text(upload)
        if texts.pop(ADD, None):
            self._add(view, texts, upload)
            return
        settings = self.checked(view.controls, texts, upload)
        mine = self.settings(upload).link() if self.texts else {}
        if view is not self.view or settings.link() != mine:
            if self.texts:
                self._set_aside(MY_SETTINGS)
            self.view, self.texts = view, settings.link()
        self.seek = self._seek_in(texts)
        shown = None if only is None else tuple(re.findall(r"\w+", only, re.ASCII)[:64])
        if shown != self.only:
            self.only, self.given = shown, "" if shown is None else urlencode(query)
        if ask is not None:
            self._ask(ask)

    def _add(self, view: View, texts: Mapping[str, str], upload: Source | None) -> None:
        """Columns that the view cannot take, or that were handed over before, are passed over."""
        columns = {name: text for name, text in texts.items() if name in ("data", "target", "x")}
        if columns == self.handed and self.texts.get("data") == texts.get("data"):
            texts = {name: text for name, text in texts.items() if name not in columns}
        tried = Settings(view.controls, self.added(view.controls, texts, upload), upload)
        usable = set(tried.controls) - {control.name for control in tried.refused}
        texts = {
            name: text for name, text in texts.items() if name in usable or name not in columns
        }
        merged, self.handed = self.added(view.controls, texts, upload), columns
        if not self.texts.items() <= merged.items():
            self._set_aside(MY_SETTINGS)
        settings = self.checked(view.controls, merged, upload)
        gone = merged.get("data") == UPLOAD and upload is None
        self.view, self.texts = view, settings.link() if gone else merged

    def _own_text(self, upload: Source | None) -> dict[str, str]:
        mine = self.settings(upload)
        if not mine.too_long():
            self.notices.append(
                "This link was made with a text that is too long for a link, "
                "so you are seeing the built-in text."
            )
        return {name: mine.values[name] for name in mine.too_long()}

    def _seek_in(self, texts: Mapping[str, str], afresh: bool = False) -> Seek:
        at, look = texts.get("at"), texts.get("look", "")
        frame = int(at) if at is not None and at.isdecimal() and len(at) < 7 else None
        if at is not None and frame is None:
            self.notices.append("The link's frame is not a whole number, so it is ignored.")
        if not LOOK.fullmatch(look):
            self.notices.append("The link's zoom cannot be read, so it is ignored.")
            look = ""
        return Seek(frame, look=look, afresh=afresh)

    def _ask(self, number: str) -> None:
        numbered = {str(i): each for i, each in enumerate(self.view.experiments, 1)}
        if number in numbered:
            self.begin_experiment(numbered[number])
        else:
            self.notices.append("The link names an experiment that this view does not have.")

    def forget_columns(self) -> None:
        super().forget_columns()
        self.handed = {}

    def show_every_control(self) -> None:
        self.only, self.given = None, ""

    def switch_view(self, key: str) -> None:
        self.leave_experiment()
        self.view, self.notices = self.lesson.view(key), []

    def change(self, settings: Settings, name: str, value: Any) -> None:
        control = settings.controls[name]
        if isinstance(control, Points):
            if settings.values[name] and not value:
                self._set_aside("Bring my points back")
        elif not isinstance(control, Number | Scale) and set(control.resets) & set(self.texts):
            self._set_aside(f"Undo the change of “{control.label}”")
        super().change(settings, name, value)
        if isinstance(control, Points) and value and "data" in settings.values:
            self.texts["data"] = settings.data  # other views must not put these on other data
        if isinstance(control, Counter) and control.onward:
            self.seek = Seek(glide=True)
        self.trial = self.undone = None

    def dragged(self, settings: Settings, report: Mapping[str, Any]) -> None:
        """Take a report from the stage: numbers, edits for points, plain text, and orders."""
        self.handled = report["number"]
        for name, value in report["values"].items():
            match control := settings.controls.get(name):
                case None if name == "_restore":
                    self._restore(value, settings.upload)
                    settings = self.settings(settings.upload)
                case None if name == "_room":
                    self._for_the_room(value)
                case Number() | Scale():
                    self.change(settings, name, control.snap(value))
                case Points() if len(value) > MOST_EDITS:
                    self.notices = [f"A link holds {MOST_EDITS} changed points. Undo some first."]
                case Points():
                    self.change(settings, name, {int(i): edit for i, edit in value.items()})
                case _ if control is not None:
                    self.change(settings, name, control.read(value))

    def to_keep(self) -> dict[str, Any]:
        """What the browser holds beside the address, for a server that has forgotten the visit."""
        earlier = [
            {"id": work.id, "label": work.label, "query": urlencode(work.texts)}
            | {"view": work.view.key, "frame": work.seek.frame, "look": work.seek.look}
            for work in self.earlier
        ]
        return {"given": self.given, "earlier": earlier}

    def _restore(self, kept: Mapping[str, Any], upload: Source | None) -> None:
        if "link" in kept:
            self.open_link(texts_of(kept["link"]), upload)
        self.given = kept["given"] if self.only is not None else ""
        self.earlier = [
            Work(
                str(work["label"]),
                self.lesson.view(work["view"]),
                texts_of(work["query"]),
                Seek(work["frame"], look=work["look"]),
                work["id"],
            )
            for work in kept["earlier"][-MOST_UNDOS:]
        ]

    def _for_the_room(self, order: str) -> None:
        """The presenter asks a question by its number, reveals the answer, and is done."""
        if order == "done":
            self.leave_experiment()
        elif order != "reveal":
            self._ask(order)
        elif self.trial:
            self.answer(self.trial.experiment.right)

    def _set_aside(self, label: str) -> None:
        work = Work(label, self.view, dict(self.texts))
        self.earlier, self.undone = [*self.earlier, work][-MOST_UNDOS:], None

    def _take_up(self, work: Work) -> None:
        self.view, self.texts, self.trial, self.notices = work.view, dict(work.texts), None, []
        self.seek = Seek(work.seek.frame, look=work.seek.look, recall=work.id)

    def undo(self) -> None:
        """An experiment's own settings are not worth a Redo, but anything else is."""
        if self.earlier:
            self.undone = None if self.trial else Work("Redo", self.view, dict(self.texts))
            self._take_up(self.earlier.pop())

    def redo(self) -> None:
        if work := self.undone:
            self._set_aside("Undo")
            self._take_up(work)

    def reset(self) -> None:
        """Back to the defaults, or to the teacher's link."""
        if not self.trial:
            self._set_aside("Undo the reset")
        super().reset()
        given = texts_of(self.given)
        there = self.lesson.view(given.get("view")) is self.view
        self.texts = {name: text for name, text in given.items() if name not in RESERVED}
        self.trial, self.seek = None, self._seek_in(given if there else {}, afresh=True)

    def begin_experiment(self, experiment: Experiment, present: bool = False) -> None:
        if not self.trial:
            self._set_aside(MY_SETTINGS)
        self.trial = Trial(experiment)
        self._set_up(experiment.before, afresh=True, scroll=True, present=present)

    def answer(self, choice: int) -> None:
        if self.trial:
            self.trial.answer = choice
            self.replay(after=True)

    def replay(self, after: bool) -> None:
        if self.trial:
            experiment, self.trial.after = self.trial.experiment, after
            self._set_up(experiment.after if after else experiment.before, glide=True)

    def leave_experiment(self) -> None:
        if self.trial:
            self.undo()

    def _set_up(self, setup: Setup, **how: Any) -> None:
        self.texts, self.notices, self.seek = setup.texts(), [], Seek(at=setup.at, **how)
