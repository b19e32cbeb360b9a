"""What the stage asks for on its line, and the answer: a scene, its link and its controls."""

import json
import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from secrets import token_urlsafe
from typing import Any
from weakref import WeakKeyDictionary, WeakValueDictionary

from core import InputError
from core.errors import no_such

from ..catalog import Entry
from ..scene import Scene
from ..settings import Settings
from ..sources import UPLOAD, Source
from ..stage.controls import described
from ..stage.wire import Staged, one_frame, stage_ready
from ..state.visit import Visit, texts_of
from ..tours.goals import met
from .pool import helpers
from .scenes import is_for_a_helper, staged

_tokens: WeakKeyDictionary[Source, str] = WeakKeyDictionary()
_uploads: WeakValueDictionary[str, Source] = WeakValueDictionary()  # a token keeps none alive


def token_for(upload: Source) -> str:
    """What names an upload on the line. Only its own visitor's page is told it."""
    _uploads[token := _tokens.setdefault(upload, token_urlsafe(24))] = upload
    return token


def upload_for(token: str) -> Source:
    if (upload := _uploads.get(token)) is None:
        raise InputError("The server no longer has your table. Upload it again.")
    return upload


@dataclass(frozen=True)
class Request:
    lesson: str
    query: str = ""
    values: Mapping[str, Any] = field(default_factory=dict)  # changes on top of the link
    moving: bool = False  # the finger is, so the scene is not worth keeping
    draft: int | None = None  # only this frame is needed
    upload: str = ""  # its token
    goal: str = ""  # a task's, to be checked in each frame


KINDS = {
    "lesson": str,
    "query": str,
    "values": dict,
    "moving": bool,
    "draft": int,
    "upload": str,
    "goal": str,
}


def request_in(message: Mapping[str, Any]) -> Request:
    given = {name: message[name] for name in KINDS if message.get(name) is not None}
    for name, value in {"lesson": None, **given}.items():
        if not isinstance(value, KINDS[name]):
            raise InputError(f"The message's “{name}” must be a {KINDS[name].__name__}.")
    return Request(**given)


def _is_sound(value: Any) -> bool:
    """A number, a text, or edits by id: each None, or x, y and a class."""
    if isinstance(value, dict):
        return all(
            edit is None
            or (len(edit) == 3 and all(map(math.isfinite, edit)) and edit[2] in (0, 1, 2))
            for edit in value.values()
        )
    return isinstance(value, str) or math.isfinite(value)


def opened(entry: Entry, request: Request, upload: Source | None) -> tuple[Visit, Settings]:
    visit = Visit(entry.lesson())
    visit.open_link(texts_of(request.query), upload)
    settings = visit.settings(upload)
    for name, value in request.values.items():
        try:
            if name in settings.controls and _is_sound(value):
                visit.dragged(settings, {"number": 0, "values": {name: value}})
            elif name in settings.controls:
                raise ValueError(name)
        except (ValueError, TypeError, AttributeError, LookupError, OverflowError):
            raise InputError(f"That value cannot be used for “{name}”.") from None
        settings = visit.settings(upload)
    return visit, settings


def shown(visit: Visit, settings: Settings, made: Staged) -> dict[str, Any]:
    """See `Shown` in assets/stage/types.js. The scene itself goes beside it."""
    return {
        "view": visit.view.key,
        "query": visit.query(settings),
        "digest": made.digest,
        "controls": described(settings),
        "waits": visit.view.waits,
    }


def _met(goal: str, scene: Scene, settings: Settings) -> list[bool] | None:
    """Other settings can give a scene that lacks one of the goal's numbers."""
    with suppress(InputError):
        return met(goal, scene, settings) if goal else None
    return None


def _answer(entry: Entry, request: Request, upload: Source | None = None) -> str:
    visit, settings = opened(entry, request, upload)
    draft = request.draft if request.moving else None
    if not request.moving:
        scene = (made := staged(entry, visit.view, settings)).scene
    else:
        settings.draft = draft if visit.view.drafts else None
        scene = visit.view.scene(settings)
        made = stage_ready(scene if draft is None else one_frame(scene, draft))
    head = shown(visit, settings, made) | {
        "draft": draft is not None,
        "partial": settings.draft is not None,
        "met": _met(request.goal, scene, settings),
    }
    return f"{json.dumps(head)}\n{made.wire}"


def answer(entries: Mapping[str, Entry], request: Request) -> str:
    """Two lines of JSON: what is shown, and the scene."""
    if request.lesson not in entries:
        raise no_such("lesson", request.lesson[:60], entries)
    entry, upload = entries[request.lesson], None
    if request.upload and texts_of(request.query).get("data") == UPLOAD:
        upload = upload_for(request.upload)
    elif request.moving and is_for_a_helper(entry):
        return helpers.run(entry.slug, _answer, entry, request)
    return _answer(entry, request, upload)
