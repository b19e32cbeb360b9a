"""The worker processes: slow work is found by its time, and a dead worker is replaced."""

import os
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from chalkplot.core.data import read_table
from chalkplot.pages.catalog import LESSONS
from chalkplot.ui.hosts.server import pool, scenes
from chalkplot.ui.protocol.encoding import scene_json
from chalkplot.ui.settings import Settings
from chalkplot.ui.sources import upload_source

(WHITENING,) = [entry for entry in LESSONS if entry.slug == "whitening"]


@pytest.fixture
def workers():
    (started := pool.WorkerPool()).start(int)
    assert any(time.sleep(0.05) or started._idle.qsize() == 4 for _ in range(2000))
    yield started
    started.stop()


def test_a_helper_draws_what_the_server_would_and_never_sees_an_upload(workers, monkeypatch):
    sent, run = [], workers.run
    monkeypatch.setattr(workers, "run", lambda *job: sent.append(job) or run(*job))
    monkeypatch.setattr(scenes, "workers", workers)
    view = WHITENING.lesson().views[0]
    upload = upload_source("mine.csv", read_table(b"a,b\n1,2\n3,5\n4,4\n"))
    for settings in (
        Settings(view.controls, {"noise": "0.515"}),
        Settings(view.controls, {"data": "upload"}, upload),
    ):
        assert scenes.cached_scene(WHITENING, view, settings).json == scene_json(
            view.scene(settings)
        )
        assert len(sent) == 1


def test_quick_work_goes_past_any_amount_of_slow_work(workers, tmp_path):
    wait = ["sh", "-c", f"until [ -e {tmp_path}/go ]; do sleep 0.05; done"]
    with ThreadPoolExecutor(7) as visitors:
        slow = [visitors.submit(workers.run, "slow", subprocess.call, wait) for _ in range(6)]
        try:
            assert any(time.sleep(0.05) or workers._wary_until for _ in range(2000))
            assert visitors.submit(workers.run, "quick", abs, -3).result(100) == 3
            assert not any(each.done() for each in slow)
        finally:
            (tmp_path / "go").touch()
        assert [each.result() for each in slow] == [0] * 6


def test_dead_helpers_are_replaced_and_logged(workers, caplog):
    dead = {process.pid for process in workers._running}
    for process in list(workers._running):
        process.kill()
    assert any(time.sleep(0.05) or caplog.text.count("Starting another") == 4 for _ in range(2000))
    assert workers.run("any", os.getpid) not in dead


def test_a_helpers_error_reaches_the_caller(workers):
    with pytest.raises(ValueError, match="invalid literal"):
        workers.run("any", int, "x")
