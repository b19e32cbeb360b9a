"""Long work on a thread of its own, so that the page can show it as it comes, and stop it."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from threading import Event, Thread
from typing import Generic, TypeVar
from weakref import finalize

from chalkplot.core import InputError
from chalkplot.ui.hosts.server.housekeeping import without_its_message

T = TypeVar("T")
_lane = ThreadPoolExecutor(1)  # all visitors' jobs take turns on it, an item at a time


_log = logging.getLogger(__name__)
_log.addFilter(without_its_message)


class _Run(Generic[T]):
    """All that the thread holds, so that it does not keep its `Job` alive."""

    def __init__(self, work: Iterator[T], present: Callable[[], bool]) -> None:
        self.work, self.present, self.stop = work, present, Event()
        self.items: list[T] = []
        self.problem = ""
        self.turn: Future[list[T]] | None = None

    def _next(self) -> list[T]:
        return [] if self.stop.is_set() else list(islice(self.work, 1))

    def collect(self) -> None:
        try:
            while not self.stop.is_set():
                if not self.present():
                    self.stop.wait(0.5)
                    continue
                self.turn = _lane.submit(self._next)
                if not (made := self.turn.result()) or self.stop.is_set():
                    return
                self.items += made
        except InputError as error:
            self.problem = str(error)
        except Exception:
            _log.exception("A job failed")
            self.problem = "This went wrong in a way that we did not foresee. Try another model."
        finally:
            self.work = iter(())  # and with it the prepared folds


class Job(Generic[T]):
    """Collects what an iterator yields. A stop takes effect at its next item.

    While its visitor is not `present` it waits, and once the `Job` itself is let go it ends.
    """

    def __init__(self, work: Iterator[T], present: Callable[[], bool] = lambda: True) -> None:
        self._run = _Run(work, present)
        self.items, self._stop = self._run.items, self._run.stop
        self._thread = Thread(target=self._run.collect, daemon=True)
        self._thread.start()
        finalize(self, self._stop.set)

    @property
    def problem(self) -> str:
        return self._run.problem

    def stop(self) -> None:
        if self.running:
            self._stop.set()

    def wait(self, seconds: float | None = None) -> None:
        self._thread.join(seconds)

    @property
    def queued(self) -> bool:
        """Whether it is waiting for another visitor's job."""
        turn = self._run.turn
        return turn is not None and not (turn.running() or turn.done())

    @property
    def stopped(self) -> bool:
        return self._stop.is_set()

    @property
    def running(self) -> bool:
        return self._thread.is_alive() and not self.stopped
