"""The server's end of the protocol, with good messages and bad ones."""

import gc
import json
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from chalkplot.core.data import read_table
from chalkplot.pages.catalog import LESSONS
from chalkplot.pages.margins_and_trees.svm import SOFT
from chalkplot.ui.hosts.server import sockets
from chalkplot.ui.hosts.server.routes import routes
from chalkplot.ui.hosts.server.scenes import token_for
from chalkplot.ui.protocol.encoding import scene_json
from chalkplot.ui.settings import Settings
from chalkplot.ui.sources import upload_source

CSV = b"secret a,b,kind\n" + b"".join(b"%d,%d,k%d\n" % (i * i % 7, i % 5, i % 2) for i in range(30))


@pytest.fixture(scope="module")
def host(listening):
    with listening(routes(LESSONS)) as address:
        yield address


@pytest.fixture
def client(host):
    with connect(f"ws://{host}/chalk/line", origin=f"http://{host}", max_size=None) as socket:
        yield socket


def answer(client):
    while True:
        head, _, scene = client.recv(60).partition("\n")
        if "progress" not in (head := json.loads(head)):
            return head | {"scene": scene}


def ask(client, **message):
    client.send(json.dumps({"lesson": "svm", "version": 1, "id": 1} | message))
    return answer(client)


def test_a_gesture_gives_what_its_link_gives_afresh(client):
    got = ask(client, link="seed=3", changes={"noise": 0.52, "points": {"3": [1, 2, 0]}})
    assert got["query"].startswith("view=soft&noise=0.5&seed=3&points=")
    texts = dict(pair.split("=") for pair in got["query"].split("&"))
    assert got["scene"] == scene_json(SOFT.scene(Settings(SOFT.controls, texts)))
    assert ask(client, link=got["query"])["digest"] == got["digest"]


@pytest.mark.parametrize("slug", ["svm", "pca", "roc"])
def test_a_draft_is_small_and_has_the_numbers_of_its_frame(client, slug):
    whole, draft = (ask(client, lesson=slug, moving=True, draft=at)["scene"] for at in (None, 7))
    assert len(draft) < 0.6 * len(whole)
    for name, number in json.loads(whole)["numbers"].items():
        text = number["text"] if isinstance(number["text"], str) else number["text"]["each"][7]
        assert json.loads(draft)["numbers"][name]["text"] == text


def test_the_newest_request_wins(client):
    for number in range(1, 41):
        client.send(
            json.dumps({"lesson": "svm", "version": 1, "id": number, "link": f"seed={number + 50}"})
        )
    numbers = [0]
    while numbers[-1] < 40:
        numbers.append(answer(client)["id"])
    assert numbers == sorted(numbers)
    assert len(numbers) < 30


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ("[1]", "JSON object"),
        ("[" * 9000, "JSON object"),
        ('{"a":"' + "x" * 128_000 + '"}', "128,000 bytes"),
        ("{}", "version 1"),
        ('{"version": 2, "lesson": "svm"}', "Reload"),
        ('{"version": 1}', "lesson"),
        ('{"version": 1, "lesson": "svn"}', "svm"),
        ('{"version": 1, "lesson": "svm", "link": 3}', "link"),
        ('{"version": 1, "lesson": "svm", "changes": {"noise": NaN}}', "noise"),
        ('{"version": 1, "lesson": "svm", "changes": {"noise": "x"}}', "noise"),
        ('{"version": 1, "lesson": "svm", "changes": {"points": {"1": [1, 2, 9]}}}', "points"),
        ('{"version": 1, "lesson": "svm", "changes": {"points": {"x": null}}}', "points"),
        ('{"version": 1, "lesson": "svm", "changes": {"data": "none"}}', "data"),
    ],
    ids=lambda text: text[-40:],
)
def test_a_bad_message_is_refused_and_the_socket_goes_on(client, message, cause):
    client.send(message)
    assert cause in answer(client)["error"]
    assert ask(client)["view"] == "soft"


def test_another_sites_page_is_turned_away(host):
    with pytest.raises(InvalidStatus, match="403"):
        connect(f"ws://{host}/chalk/line", origin="http://elsewhere.invalid")
    posted = Request(f"http://{host}/chalk/line", b"{}", {"Origin": "http://elsewhere.invalid"})
    with pytest.raises(HTTPError, match="403"):
        urlopen(posted)


def test_a_posted_request_gets_the_same_answer(host, client):
    with urlopen(f"http://{host}/chalk/line", b'{"version": 1, "lesson": "svm"}') as reply:
        assert reply.read().decode().partition("\n")[2] == ask(client)["scene"]


def test_too_many_messages_or_connections_are_refused(host, client, monkeypatch):
    monkeypatch.setattr(sockets, "RATE", 0)
    for _ in range(sockets.BURST + 1):
        client.send("[]")
    assert "Too many" in [answer(client) for _ in range(sockets.BURST + 1)][-1]["error"]
    with pytest.raises(ConnectionClosed):
        client.recv(60)
    monkeypatch.setattr(sockets, "MAX_CONNECTIONS", 0)
    with connect(f"ws://{host}/chalk/line") as another:
        assert "full" in answer(another)["error"]


def test_only_its_token_reaches_an_upload_and_it_keeps_none_alive(client):
    upload = upload_source("mine.csv", read_table(CSV))
    token = token_for(upload)
    assert "secret a" in ask(client, link="data=upload", upload=token)["scene"]
    assert "secret" not in json.dumps(ask(client, link="data=upload"))
    assert "Upload it again" in ask(client, link="data=upload", upload=token[::-1])["error"]
    assert "secret a" in ask(client, action={"open": "data=upload"}, upload=token)["scene"]
    assert ask(client, upload=token[::-1])["view"] == "soft"
    del upload
    gc.collect()
    assert "Upload it again" in ask(client, link="data=upload", upload=token)["error"]
