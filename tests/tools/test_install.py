"""Where torch comes from. A stand-in index on 127.0.0.1 is the only one that is asked."""

import os
import subprocess
import sys
import tomllib
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from zipfile import ZipFile

import pytest
from packaging.requirements import Requirement

from tools import install
from tools.harness import ROOT, free_port

INFO = {
    "METADATA": "Metadata-Version: 2.1\nName: torch\nVersion: 2.6.0+cpu\nRequires-Dist: absent\n",
    "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    "RECORD": "",
}


@pytest.fixture
def index(tmp_path, monkeypatch):
    """The paths that the stand-in was asked for. pip has no settings, and installs in tmp_path."""
    (folder := tmp_path / "index" / "torch").mkdir(parents=True)
    with ZipFile(folder / "torch-2.6.0+cpu-py3-none-any.whl", "w") as wheel:
        for name, text in INFO.items():
            wheel.writestr(f"torch-2.6.0+cpu.dist-info/{name}", text)
    asked = []

    class Recording(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            asked.append(self.path)

    handler = partial(Recording, directory=folder.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, args=(0.01,)).start()
        for name in [name for name in os.environ if name.startswith("PIP_")]:
            monkeypatch.delenv(name)
        monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
        monkeypatch.setenv("PIP_DISABLE_PIP_VERSION_CHECK", "1")
        monkeypatch.setenv("PIP_TARGET", str(tmp_path / "installed"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv(install.INDEX, f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setattr(sys, "platform", "linux")
        yield asked
        server.shutdown()


def test_a_pip_with_no_settings_takes_the_cpu_build(index, tmp_path):
    install.install_small_torch()
    assert (tmp_path / "installed" / "torch-2.6.0+cpu.dist-info").is_dir()
    assert all(path.startswith("/torch/") for path in index)


@pytest.mark.parametrize("setting", ["index-url", "extra-index-url", "find-links"])
@pytest.mark.parametrize("place", ["file", "environment"])
def test_a_pip_with_its_own_sources_is_left_alone(index, tmp_path, monkeypatch, setting, place):
    own = os.environ[install.INDEX]
    if place == "file":
        (tmp_path / "pip.conf").write_text(f"[install]\n{setting} = {own}\n")
        monkeypatch.setenv("PIP_CONFIG_FILE", str(tmp_path / "pip.conf"))
    else:
        monkeypatch.setenv(f"PIP_{setting.upper().replace('-', '_')}", own)
    install.install_small_torch()
    assert index == []


def test_it_can_be_turned_off(index, monkeypatch, capsys):
    monkeypatch.setenv(install.INDEX, "off")
    install.install_small_torch()
    assert (index, "3 GB" in capsys.readouterr().out) == ([], True)


def test_when_the_index_does_not_answer_it_says_so_and_goes_on(index, monkeypatch, capsys):
    monkeypatch.setenv(install.INDEX, f"http://127.0.0.1:{free_port()}")
    monkeypatch.setattr(sys, "argv", ["install.py", "test"])
    call, later = subprocess.call, []

    def only_for_torch(command, **options):
        return later.append(command[-1]) if "--editable" in command else call(command, **options)

    monkeypatch.setattr(subprocess, "call", only_for_torch)
    with pytest.raises(SystemExit):
        install.main()
    assert (later, "did not answer" in capsys.readouterr().out) == ([".[test]"], True)


@pytest.mark.parametrize(
    ("system", "machine", "python", "wanted"),
    [
        ("linux", "x86_64", "3.11", True),
        ("darwin", "arm64", "3.14", True),
        ("win32", "AMD64", "3.12", True),
        ("linux", "aarch64", "3.14", True),
        ("darwin", "x86_64", "3.12", False),
        ("win32", "ARM64", "3.12", False),
        ("win32", "x86", "3.12", False),
        ("linux", "armv7l", "3.11", False),
        ("linux", "ppc64le", "3.12", False),
        ("linux", "riscv64", "3.12", False),
        ("freebsd14", "amd64", "3.11", False),
        ("linux", "x86_64", "3.15", False),
    ],
)
def test_torch_is_asked_for_only_where_there_is_one(system, machine, python, wanted):
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    (torch,) = (each for each in map(Requirement, listed) if each.name == "torch")
    place = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    assert torch.marker.evaluate(place) == wanted
