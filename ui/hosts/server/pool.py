"""Processes that draw a room's scenes. Python runs one thread at a time, so without them a burst
of changes would slow every visitor down.

Work begins in the quick lane. If it takes longer than `QUICK` seconds, it gives its place up and
goes on in the slow lane, so it cannot hold up quick work. There is a process for every place.
"""

import logging
import os
import signal
import warnings
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from multiprocessing import get_context
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from queue import SimpleQueue
from threading import Event, Semaphore, Thread
from time import monotonic
from typing import Any, NamedTuple, TypeVar

from chalkplot.core import InputError
from chalkplot.ui.turns import TURN, stand_by

PLACES = 2  # in each lane
QUICK, LONGEST, WARY = 0.4, 60, 30  # seconds
T = TypeVar("T")
Job = tuple[Callable[..., Any], tuple[Any, ...]]
_log = logging.getLogger(__name__)


def _serve(pipe: Connection, prepare: Callable[[], object]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    warnings.simplefilter("ignore")
    prepare()
    with suppress(EOFError, OSError):  # the server has ended
        pipe.send(os.getpid())
        while True:
            function, arguments = pipe.recv()
            try:
                result = function(*arguments)
            except Exception as error:
                result = error
            pipe.send(result)


class WorkerProcess(NamedTuple):
    process: BaseProcess
    pipe: Connection


class WorkerPool:
    def __init__(self) -> None:
        self.ready = False  # until then, the server draws for itself
        self._idle: SimpleQueue[WorkerProcess] = SimpleQueue()
        self._quick, self._slow = ThreadPoolExecutor(PLACES), ThreadPoolExecutor(PLACES)
        self._slow_places = Semaphore(PLACES)
        self._wary_until: dict[Hashable, float] = {}  # kinds of work that overflowed the slow lane
        self._running: set[BaseProcess] = set()
        self._stopped = Event()

    def start(self, prepare: Callable[[], object]) -> None:
        """Each process calls `prepare` before it takes work."""
        for _ in range(2 * PLACES):
            Thread(target=self._keep_one, args=(prepare,), daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()
        for process in list(self._running):
            process.kill()

    def _keep_one(self, prepare: Callable[[], object]) -> None:
        context = get_context("spawn")
        while not self._stopped.is_set():
            ours, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(theirs, prepare), daemon=True)
            process.start()
            self._running.add(process)
            theirs.close()
            with suppress(EOFError, OSError):
                ours.recv()
                self._idle.put(WorkerProcess(process, ours))
                self.ready = True
            process.join()
            self._running.remove(process)
            if not self._stopped.wait(0.2):
                _log.warning("A worker ended with code %s. Starting another.", process.exitcode)

    def _begin(self, job: Job) -> WorkerProcess:
        while True:
            worker = self._idle.get()
            with suppress(OSError):  # it has died, and another is on its way
                worker.pipe.send(job)
                return worker

    def _result(self, worker: WorkerProcess) -> Any:
        if not worker.pipe.poll(LONGEST):
            worker.process.kill()
            return InputError(f"These settings take over {LONGEST} seconds. Choose others.")
        try:
            result = worker.pipe.recv()
        except (EOFError, OSError):
            return ChildProcessError("A worker died at its work.")
        self._idle.put(worker)
        return result

    def _quickly(self, kind: Hashable, job: Job) -> Any:
        """The result, or its future in the slow lane, or None if it must wait for a place there."""
        if monotonic() < self._wary_until.get(kind, 0):
            return None
        worker = self._begin(job)
        if worker.pipe.poll(QUICK):
            return self._result(worker)
        if self._slow_places.acquire(blocking=False):
            return self._slow.submit(self._finish, worker)
        worker.process.kill()  # and more of this kind must not cost a process each
        self._wary_until[kind] = monotonic() + WARY
        return None

    def _finish(self, worker: WorkerProcess) -> Any:
        try:
            return self._result(worker)
        finally:
            self._slow_places.release()

    def run(self, kind: Hashable, function: Callable[..., T], *arguments: Any) -> T:
        """What the function returns in a worker. If that one dies, it is tried once more."""
        for _ in range(2):
            result = self._run(kind, (function, arguments))
            if not isinstance(result, ChildProcessError):
                break
        if isinstance(result, Exception):
            raise result
        return result

    def _run(self, kind: Hashable, job: Job) -> Any:
        result = _awaited(self._quick.submit(self._quickly, kind, job))
        if result is None:
            while not self._slow_places.acquire(timeout=TURN):
                stand_by(0, 1)
            result = self._slow.submit(self._finish, self._begin(job))
        return _awaited(result) if isinstance(result, Future) else result


def _awaited(future: Future[T]) -> T:
    """A visitor who gives up is let go. Work that has begun still ends, and frees its place."""
    while not wait([future], TURN).done:
        stand_by(0)
    return future.result()


workers = WorkerPool()
