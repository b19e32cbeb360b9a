"""One class: where the teacher is in the lecture, and what everyone is shown. It has no sockets."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from hashlib import blake2b
from typing import Any

from cachetools import LRUCache

from chalkplot.core import InputError
from chalkplot.ui.hosts.server.files import Packed, pack
from chalkplot.ui.hosts.server.scenes import token_for
from chalkplot.ui.protocol.state import LOOK
from chalkplot.ui.tours.parts import is_shown
from chalkplot.ui.tours.steps import Scenes, Script

from .polls import MAX_PHONES, OPEN, REVEALED, TALLY, Poll


def without_hidden_parts(text: str, parts: Mapping[str, Any]) -> str:
    """Take from a scene the panels and layers that are hidden, since those may be the answer."""
    scene = json.loads(text)
    for panel in scene["panels"]:
        layers = parts["panels"].get(panel["key"])
        panel["traces"] = [each for each in panel["traces"] if layers and is_shown(each, layers)]
    scene["numbers"] = {k: v for k, v in scene["numbers"].items() if k in parts["readouts"]}
    if "caption" not in parts["stage"]:
        scene["caption"] = ""
    if "table" not in parts["stage"]:
        scene["listing"] = None
    return json.dumps(scene)


@dataclass(frozen=True)
class Place:
    """Where the teacher is."""

    number: int = 1
    turn: int = 0  # it grows whenever every picture must be put up afresh
    free: bool = False  # phones may move things for themselves
    solved: bool = False
    query: str | None = None  # the settings, once the teacher has changed them
    frame: int | None = None
    look: str | None = None


class Room:
    def __init__(self, script: Script) -> None:
        self.script, self.table = script, script.pictures.table
        self.place = Place(free=bool(script.tour.steps[0].goal))
        self.polls: dict[int, Poll] = {}
        self.reached: dict[int, set[str]] = {}  # the phones that have met each step's goal
        self.scenes: LRUCache[str, Packed] = LRUCache(6)
        self._showing: dict[str, Any] = {}
        self._prepared: LRUCache[int, tuple[Scenes, dict[str, Any]]] = LRUCache(3)

    @property
    def poll(self) -> Poll | None:
        return self.polls.get(self.place.number)

    def to_keep(self, whole: bool) -> dict[str, Any]:
        """What the teacher's browser holds, to open the room again after a restart."""
        now = self.place.number
        return {
            "place": vars(self.place),
            "polls": {n: vars(poll) for n, poll in self.polls.items() if whole or n == now},
            "reached": {n: sorted(own) for n, own in self.reached.items() if whole or n == now},
        }

    def restore(self, kept: Mapping[str, Any]) -> None:
        try:
            place = kept["place"]
            number, turn = self._numbered(place["number"]), int(place["turn"])
            self.place = Place(number, turn, bool(place["free"]), bool(place["solved"]))
            self.place = self._moved(place)
            for number, poll in kept["polls"].items():
                self.polls[self._numbered(int(number))] = Poll.restored(poll)
            for number, phones in kept["reached"].items():
                self.reached[self._numbered(int(number))] = set(map(str, phones[:MAX_PHONES]))
        except (LookupError, TypeError, ValueError, AttributeError, OverflowError):
            raise InputError("What this browser kept of the class cannot be read.") from None

    def _numbered(self, number: Any) -> int:
        if type(number) is not int or not 1 <= number <= len(self.script.tour.steps):
            raise InputError("The lecture has no such step.")
        return number

    def _moved(self, given: Mapping[str, Any]) -> Place:
        query, frame, look = (given.get(name) for name in ("query", "frame", "look"))
        return replace(
            self.place,
            query=query if isinstance(query, str) else None,
            frame=frame if type(frame) is int else None,
            look=look if isinstance(look, str) and LOOK.fullmatch(look) else None,
        )

    def after(self, order: Mapping[str, Any]) -> tuple[Place, Poll | None]:
        """The place and its poll once the teacher's order is obeyed. Nothing changes yet."""
        place, poll = self.place, self.poll and replace(self.poll)
        afresh = Place(place.number, place.turn + 1, place.free)
        match order.get("do"):
            case "step":
                number = self._numbered(order.get("to"))
                has_a_task = bool(self.script.tour.steps[number - 1].goal)
                poll = self.polls.get(number)
                return Place(number, place.turn + 1, has_a_task), poll
            case "move":
                return self._moved(order) if order.get("turn") == place.turn else place, poll
            case "free":
                return replace(place, free=bool(order.get("on"))), poll
            case "solve":
                return replace(afresh, solved=True, free=False), poll
            case "tally" if poll:
                return place, replace(poll, phase=TALLY if poll.phase == OPEN else poll.phase)
            case "reveal" if poll:
                return afresh if poll.phase != REVEALED else place, replace(poll, phase=REVEALED)
            case "again" if poll:
                poll.again()
                return afresh, poll
        raise InputError("That cannot be done at this step.")

    def _step(self, number: int) -> tuple[Scenes, dict[str, Any]]:
        if number not in self._prepared:
            self._prepared[number] = self.script.scenes(number), self.script.step(number)
        return self._prepared[number]

    def drawn(self, place: Place, revealed: bool) -> dict[str, Any]:
        """The step's words and picture. It may take seconds, so it runs on a thread."""
        try:
            scenes, step = self._step(place.number)
            picture = (
                (revealed and scenes.after) or (place.solved and scenes.solved) or scenes.start
            )
            if picture and place.query not in (None, picture.query):
                picture = self.script.pictures.of(f"{picture.entry.slug}?{place.query}")
            sent = self.script.picture(scenes, picture, revealed)
        except InputError as error:
            return {"step": {"title": "", "say": [], "task": None}, "problem": str(error)}
        if picture and sent:
            hiding = "question" in step and step["question"]["locks"] and not revealed
            text = picture.encoded.json
            if hiding:
                text = without_hidden_parts(text, sent["parts"])
            sent["scene"] = name = blake2b(text.encode(), digest_size=12).hexdigest()
            self.scenes[name] = self.scenes.get(name) or pack(text.encode(), "application/json")
        task = step["task"] and step["task"] | {"solved": None, "solvable": bool(scenes.solved)}
        shown = {name: step[name] for name in ("title", "say", "question") if name in step}
        key = {"key": step["key"] | {"after": None}} if revealed else {}
        return {"step": shown | key | {"task": task}, "picture": sent, "asked": scenes.step}

    def move_to(self, place: Place, new_poll: Poll | None, drawn: dict[str, Any] | None) -> None:
        """Go to a place, with its poll and picture. Votes that came meanwhile are kept."""
        self.place = place
        if drawn is not None:
            asked, self._showing = drawn.pop("asked", None), drawn
            if asked and asked.question and place.number not in self.polls:
                poll = Poll(asked.question, list(asked.answers), asked.right, asked.place)
                self.polls[place.number] = poll
        if new_poll:
            self.polls[place.number] = new_poll

    def showing(self) -> dict[str, Any]:
        """For the projector and every phone. See `Showing` in assets/src/classroom/types.js."""
        place, poll, table = self.place, self.poll, self.table
        return self._showing | {
            "title": self.script.tour.title,
            "count": len(self.script.tour.steps),
            **{name: value for name, value in vars(place).items() if name != "query"},
            "upload": table and token_for(table),
            "phase": poll and poll.phase,
            "round": poll and len(poll.rounds),
            "tallies": poll.tallies() if poll and poll.phase != OPEN else None,
        }

    def hear(self, phone: str, message: Mapping[str, Any]) -> None:
        """A phone votes, or has met the goal."""
        if message.get("step") != (number := self.place.number):
            raise InputError("The class has moved on from that step.")
        if "vote" in message and self.poll:
            self.poll.vote(phone, message.get("round"), message["vote"])
        elif message.get("reached") and self.script.tour.steps[number - 1].goal:
            if len(phones := self.reached.setdefault(number, set())) < MAX_PHONES:
                phones.add(phone)
        else:
            raise InputError("This step asks for nothing of that kind.")

    def vote_of(self, phone: str) -> dict[str, Any]:
        poll = self.poll
        vote = poll.rounds[-1].get(phone) if poll else None
        return {"step": self.place.number, "round": poll and len(poll.rounds), "vote": vote}
