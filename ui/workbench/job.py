"""Long work on a thread of its own, so that the page can show it as it comes, and stop it."""

import logging
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from threading import Event, Thread
from typing import Generic, TypeVar

from core import InputError

from ..server.housekeeping import without_its_message

T = TypeVar("T")
_lane = ThreadPoolExecutor(1)  # all visitors' jobs take turns on it, an item at a time


_log = logging.getLogger(__name__)
_log.addFilter(without_its_message)


class Job(Generic[T]):
    """Collects what an iterator yields. A stop takes effect at its next item."""

    def __init__(self, work: Iterator[T]) -> None:
        self.items: list[T] = []
        self.problem = ""
        self._stop = Event()
        self._turn: Future[list[T]] | None = None
        self._thread = Thread(target=self._run, args=(work,), daemon=True)
        self._thread.start()

    def _run(self, work: Iterator[T]) -> None:
        try:
            while not self.stopped:
                self._turn = _lane.submit(lambda: list(islice(work, 1)))
                if not (made := self._turn.result()) or self.stopped:
                    return
                self.items += made
        except InputError as error:
            self.problem = str(error)
        except Exception:
            _log.exception("A job failed")
            self.problem = "This went wrong in a way that we did not foresee. Try another model."

    def stop(self) -> None:
        if self.running:
            self._stop.set()

    def wait(self, seconds: float | None = None) -> None:
        self._thread.join(seconds)

    @property
    def queued(self) -> bool:
        """Whether it is waiting for another visitor's job."""
        return self._turn is not None and not (self._turn.running() or self._turn.done())

    @property
    def stopped(self) -> bool:
        return self._stop.is_set()

    @property
    def running(self) -> bool:
        return self._thread.is_alive() and not self.stopped
