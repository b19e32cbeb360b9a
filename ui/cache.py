"""Scenes, ready to send. Built-in data shares one bounded cache; uploads never enter it."""

from dataclasses import dataclass, replace
from hashlib import blake2b
from threading import Lock
from weakref import WeakKeyDictionary

from cachetools import LRUCache

from .lesson import View
from .scene import Scene
from .settings import Settings
from .sources import Source
from .wire import to_wire

SHARED_BYTES = 96 * 2**20
PRIVATE_BYTES = 16 * 2**20


@dataclass(frozen=True)
class Staged:
    wire: str
    digest: str
    scene: Scene  # without its panels, which only the browser needs


def stage_ready(scene: Scene) -> Staged:
    wire = to_wire(scene)
    digest = blake2b(wire.encode(), digest_size=12).hexdigest()
    return Staged(wire, digest, replace(scene, caption="", panels=(), listing=None))


def _size(staged: Staged) -> int:
    """About what an entry costs the process, in bytes.

    Its text counts twice: long-lived strings made on many threads leave gaps in the heap.
    """
    return 2 * len(staged.wire) + 64 * staged.scene.frames * (len(staged.scene.numbers) + 1) + 8192


shared: LRUCache[str, Staged] = LRUCache(SHARED_BYTES, _size)
_private: WeakKeyDictionary[Source, LRUCache[str, Staged]] = WeakKeyDictionary()
_lock = Lock()


def staged(slug: str, view: View, settings: Settings) -> Staged:
    key = repr((slug, view.key, settings.link()))
    with _lock:
        cache = shared
        if settings.private and settings.upload:  # freed with the upload, when its visitor leaves
            cache = _private.setdefault(settings.upload, LRUCache(PRIVATE_BYTES, _size))
        if (found := cache.get(key)) is not None:
            return found
    made = stage_ready(view.scene(settings))
    with _lock:
        if _size(made) <= cache.maxsize:
            cache[key] = made
    return made
