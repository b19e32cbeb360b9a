"""Processes that draw the quick lessons' scenes for a room. Only built-in data goes to them.

Python runs one thread at a time, so without them a burst of changes slows every visitor down.
"""

import os
import signal
import warnings
from collections.abc import Mapping, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, wait
from multiprocessing import get_context, parent_process
from threading import Thread

from ..catalog import Entry
from ..settings import Settings
from ..stage.wire import Staged, stage_ready
from ..turns import TURN, stand_by

PROCESSES = 2


def _draw(entry: Entry, key: str | None, texts: Mapping[str, str]) -> Staged:
    view = entry.lesson().view(key)
    return stage_ready(view.scene(Settings(view.controls, texts)))


def _end_with_the_server() -> None:
    if server := parent_process():
        server.join()
        os._exit(0)


def _prepare(entries: Sequence[Entry]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    warnings.simplefilter("ignore")
    Thread(target=_end_with_the_server, daemon=True).start()
    for entry in entries:
        _draw(entry, None, {})


class Helpers:
    def __init__(self) -> None:
        self._entries: dict[str, Entry] = {}  # empty until the processes are ready
        self._line: list[Future[Staged]] = []

    def start(self, lessons: Sequence[Entry]) -> None:
        """Lessons that train for long stay in the server, where they take turns and can stop."""
        quick = [entry for entry in lessons if not entry.trains]
        self._pool = ProcessPoolExecutor(PROCESSES, get_context("spawn"), _prepare, (quick,))
        first, *_ = [self._pool.submit(os.getpid) for _ in range(PROCESSES)]
        first.add_done_callback(lambda _: self._entries.update({e.slug: e for e in quick}))

    def draw(self, slug: str, key: str, settings: Settings) -> Staged | None:
        """The scene, or None if the server must draw it itself."""
        if slug not in self._entries or settings.private or settings.too_long():
            return None
        try:
            made = self._pool.submit(_draw, self._entries[slug], key, settings.link())
            self._line.append(made)
            try:
                while not wait([made], TURN).done:
                    stand_by(0, max(self._line.index(made) + 1 - PROCESSES, 0))
                return made.result()
            finally:
                made.cancel()
                self._line.remove(made)
        except BrokenExecutor:
            return None


helpers = Helpers()
