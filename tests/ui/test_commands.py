"""The flags of `chalkplot serve` and `chalkplot export`. No server is started."""

import os
import socket
from types import SimpleNamespace

import pytest

from chalkplot.pages.catalog import LESSONS
from chalkplot.ui.hosts.server import classroom
from chalkplot.ui.hosts.site import command as publish


@pytest.fixture
def network(monkeypatch):
    cards = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.0.2.7", "eth0": "192.0.2.9"}
    addresses = {
        name: [SimpleNamespace(family=socket.AF_INET, address=a)] for name, a in cards.items()
    }
    states = {name: SimpleNamespace(isup=name != "eth0") for name in cards}
    monkeypatch.setattr(classroom.psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(classroom.psutil, "net_if_stats", lambda: states)
    monkeypatch.setattr(classroom, "announce_once_listening", lambda _, text: print(text))
    monkeypatch.setattr(os, "environ", dict(os.environ))
    return addresses


def test_a_classroom_takes_its_address_from_the_machines_interfaces(network, capsys):
    flags = classroom.serving_flags(
        ["--classroom", "--server.port", "8600", "--server.headless", "true"]
    )
    assert flags[:4] == [
        "--server.headless",
        "true",
        "--server.address=0.0.0.0",
        "--server.port=8600",
    ]
    assert "--server.maxUploadSize=10" in flags
    assert os.environ[classroom.PUBLIC_URL] == "http://192.0.2.7:8600"
    printed = capsys.readouterr().out
    assert "open http://192.0.2.7:8600" in printed
    assert "█" in printed


@pytest.mark.parametrize(
    ("name", "card"),
    [
        ("vEthernet (WSL (Hyper-V firewall))", "AA-BB-CC-00-00-01"),
        ("Ethernet 2", "0A-00-27-00-00-0B"),
        ("VMware Network Adapter VMnet8", ""),
        ("utun4", ""),
        ("bridge100", ""),
        ("Tailscale", ""),
    ],
)
def test_a_virtual_adapter_comes_last(monkeypatch, name, card):
    def adapter(ip, hardware):
        pairs = (socket.AF_INET, ip), (classroom.psutil.AF_LINK, hardware)
        return [SimpleNamespace(family=family, address=address) for family, address in pairs]

    cards = {name: adapter("10.0.0.1", card), "Wi-Fi": adapter("192.168.1.7", "3C-22-FB-01-02-03")}
    monkeypatch.setattr(classroom.psutil, "net_if_addrs", lambda: cards)
    up = dict.fromkeys(cards, SimpleNamespace(isup=True))
    monkeypatch.setattr(classroom.psutil, "net_if_stats", lambda: up)
    assert classroom.own_addresses() == ["192.168.1.7", "10.0.0.1"]


def test_a_window_that_cannot_show_the_code_still_shows_the_address(monkeypatch):
    monkeypatch.setattr("sys.stdout", SimpleNamespace(encoding="cp1252"))
    assert b"open http://room:8501" in classroom.announcement("http://room:8501", []).encode(
        "cp1252"
    )


def test_without_the_flag_nothing_is_added(network):
    assert classroom.serving_flags(["--server.port=1"]) == ["--server.port=1"]


@pytest.mark.parametrize(
    ("flags", "cause"), [([], "no network"), (["--public-url=room"], "whole address")]
)
def test_a_classroom_needs_an_address(network, capsys, flags, cause):
    network.clear()
    with pytest.raises(SystemExit, match="2"):
        classroom.serving_flags(["--classroom", *flags])
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize(
    ("link", "place", "cause"),
    [
        ("svn", "a.html", "svm"),
        ("svm?noise=lots", "a.html", "noise"),
        ("svm?view=none", "a.html", "view"),
        ("svm?at=999", "a.html", "frame 999"),
        ("svm?data=upload", "a.html", "uploaded table"),
        ("neural-network?inputs=", "a.html", "no inputs"),
        ("http://[", "a.html", "cannot be read"),
        ("activations", "no/such/a.html", "Cannot write"),
        ("activations", ".", "is a folder"),
    ],
)
def test_a_failed_export_says_why_and_leaves_nothing(tmp_path, capsys, link, place, cause):
    assert publish.export(LESSONS, [link, "-o", str(tmp_path / place)]) == 2
    assert cause in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_a_site_that_fails_part_way_leaves_the_old_one(tmp_path, monkeypatch):
    def full_disk():
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(publish, "scripts", full_disk)
    (tmp_path / "index.html").write_text("old")
    assert publish.export(LESSONS[:1], ["--all", "-o", str(tmp_path)]) == 2
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
