"""A class over real sockets, as its pages use them and as a stranger might."""

import json
import time
from contextlib import ExitStack
from urllib.request import urlopen

import pytest
from websockets.sync.client import connect

from chalkplot.core import InputError
from chalkplot.core.data import read_table
from chalkplot.pages.catalog import LECTURES, PAGES
from chalkplot.ui.classroom import connections, polls, rooms
from chalkplot.ui.classroom.codes import code_of, new_secret
from chalkplot.ui.classroom.drafts import DraftService
from chalkplot.ui.classroom.routes import room_routes
from chalkplot.ui.hosts.server.scenes import cached_scene, token_for
from chalkplot.ui.settings import Settings
from chalkplot.ui.sources import upload_source
from chalkplot.ui.tours.format import read_tour
from chalkplot.ui.tours.steps import Script

ENTRIES = {entry.slug: entry for entry in PAGES}
LECTURE = """
format = 1
[[step]]
question = "Which?"
answers = ["a", "b"]
right = "b"
because = "the reason"
note = "hush"
[[step]]
link = "svm?view=hard"
show = ["plane:points"]
question = "Where?"
place = "point"
reveal = ["widest"]
"""


class End:
    def __init__(self, socket, **hello):
        self.socket, self.heard = socket, []
        self.say(**hello)

    def say(self, **message):
        self.socket.send(json.dumps(message))
        return self

    def wait(self, kind, holds=lambda _: True):
        while True:
            self.heard.append(message := json.loads(self.socket.recv(60)))
            if kind in message and holds(message[kind]):
                return message[kind]


class School:
    def __init__(self, host, open_rooms, stack):
        self.host, self.open, self.stack = host, open_rooms, stack

    def end(self, code, who, **hello):
        address = f"ws://{self.host}/chalk/room/{code}/{who}"
        return End(self.stack.enter_context(connect(address, max_queue=None)), **hello)

    def start(self, **hello):
        code = code_of(secret := new_secret())
        teacher = self.end(code, "teacher", **{"secret": secret, "lecture": LECTURE} | hello)
        teacher.code, teacher.secret = code, secret
        return teacher

    def begun(self):
        (teacher := self.start()).wait("showing")
        return teacher

    def phone(self, teacher, token):
        (phone := self.end(teacher.code, "phone", phone=token)).wait("mine")
        return phone


@pytest.fixture
def school(listening):
    own = rooms.Rooms(ENTRIES, {})
    with listening(room_routes(own, {})) as host, ExitStack() as stack:
        yield School(host, own.open, stack)


def test_a_phone_has_one_vote_until_reveal_and_learns_the_answer_only_then(school):
    teacher, other = school.begun(), school.begun()
    phones = [school.phone(teacher, token) for token in ("x", "x", "y")]
    for phone, vote in zip(phones, (0, 1, 1), strict=True):
        assert phone.say(step=1, round=1, vote=vote).wait("mine")["vote"] == vote
    school.phone(other, "x").say(step=1, round=1, vote=0).wait("mine")
    assert "reason" not in json.dumps(phones[0].heard)
    assert teacher.say(do="reveal").wait("showing")["tallies"] == [[0, 2]]
    assert other.say(do="tally").wait("showing")["tallies"] == [[1, 0]]
    assert phones[0].wait("showing")["step"]["key"]["right"] == 1
    assert "closed" in phones[0].say(step=1, round=1, vote=0).wait("error")
    assert "hush" not in json.dumps([teacher.heard, phones[0].heard])


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ({"step": 1, "round": 1, "vote": 2}, "not an answer"),
        ({"step": 1, "round": 1, "vote": True}, "not an answer"),
        ({"step": 1, "round": 2, "vote": 0}, "closed"),
        ({"step": 2, "round": 1, "vote": 0}, "moved on"),
        ({"step": 1, "do": "reveal"}, "nothing of that kind"),
        ({"step": 1, "vote": "x" * 1000}, "1,000 bytes"),
    ],
)
def test_a_phone_can_neither_cheat_nor_steer(school, message, cause):
    teacher = school.begun()
    assert cause in school.phone(teacher, "x").say(**message).wait("error")
    assert (
        vars(school.open[teacher.code].room.poll).items()
        >= {"phase": "open", "rounds": [{}]}.items()
    )


def test_the_true_place_is_not_in_the_picture_before_reveal(school):
    teacher = school.begun()

    def picture(**order):
        name = teacher.say(**order).wait("showing")["picture"]["scene"]
        with urlopen(f"http://{school.host}/chalk/room/{teacher.code}/picture/{name}") as reply:
            return reply.read()

    assert b'"widest"' not in picture(do="step", to=2)
    phone = school.phone(teacher, "x")
    assert "not an answer" in phone.say(step=2, round=1, vote=[1, float("nan")]).wait("error")
    phone.say(step=2, round=1, vote=[1, 2.5]).wait("mine", lambda mine: mine["vote"])
    assert b'"widest"' in picture(do="reveal")
    assert phone.wait("showing")["tallies"] == [[[1, 2.5]]]


def test_only_the_secret_opens_a_code_before_or_after_a_restart(school):
    teacher = school.begun()
    school.phone(teacher, "x").say(step=1, round=1, vote=1)
    kept = teacher.wait("counts", lambda counts: counts["polls"]["1"]["rounds"][0])
    for _ in ("while it is open", "once it is forgotten"):
        stranger = school.end(teacher.code, "teacher", secret=new_secret(), lecture=LECTURE)
        assert "Only the teacher" in stranger.wait("error")
        school.open.clear()
    assert "No class" in school.end(teacher.code, "phone", phone="x").wait("error")
    back = school.end(teacher.code, "teacher", secret=teacher.secret, lecture=LECTURE, kept=kept)
    back.wait("showing")
    assert school.phone(teacher, "x").heard[-1]["mine"]["vote"] == 1


def test_each_limit_is_a_clear_refusal(school, monkeypatch):
    teacher = school.begun()
    for module, name in ((connections, "MAX_PHONES"), (polls, "MAX_PHONES"), (rooms, "MAX_ROOMS")):
        monkeypatch.setattr(module, name, 1)
    (first := school.phone(teacher, "x")).say(step=1, round=1, vote=1).wait("mine")
    assert "full" in school.end(teacher.code, "phone", phone="y").wait("error")
    first.socket.close()
    teacher.wait(
        "counts", lambda counts: counts["polls"]["1"]["rounds"][0] and not counts["phones"]
    )
    assert "limit" in school.phone(teacher, "y").say(step=1, round=1, vote=1).wait("error")
    assert "limit" in school.start().wait("error")
    for _ in range(polls.MAX_ROUNDS):
        teacher.say(do="again")
    assert "5 times" in teacher.wait("error")
    assert "no such step" in teacher.say(do="step", to=3).wait("error")


@pytest.mark.parametrize(
    ("hello", "cause"),
    [
        ({"lecture": "#" * 1_000_001}, "1 MB"),
        ({"lecture": None}, "does not hold"),
        ({"kept": [1]}, "cannot be read"),
    ],
)
def test_a_class_that_cannot_open_says_why(school, hello, cause):
    assert cause in school.start(**hello).wait("error")
    assert not school.open


def test_a_room_is_freed_once_its_teacher_has_long_gone(school, monkeypatch):
    monkeypatch.setattr(rooms, "AWAY", 0.2)
    teacher = school.begun()
    phone = school.phone(teacher, "x")
    time.sleep(0.4)
    assert teacher.code in school.open
    teacher.socket.close()
    assert phone.wait("ended")
    assert not school.open


@pytest.mark.sweep
@pytest.mark.parametrize("name", LECTURES)
def test_a_ready_lecture_goes_through_the_lecture_page(name):
    drafts = DraftService(ENTRIES, LECTURES)
    started = drafts.answer({"do": "start", "lecture": drafts.answer({"do": "take", "name": name})})
    assert read_tour(started["lecture"]) == read_tour(LECTURES[name].read_bytes())


@pytest.mark.sweep
@pytest.mark.parametrize("slug", ["svm", "boosting", "feature-importance"])
def test_a_carried_table_gives_the_picture_that_the_upload_gave(shared, slug):
    upload = upload_source("heart.csv", read_table(next(shared.rglob("heart.csv")).read_bytes()))
    drafts, entry = DraftService(ENTRIES, {}), ENTRIES[slug]
    table, view = (
        drafts.answer({"do": "table", "upload": token_for(upload)}),
        entry.lesson().view(entry.table_view),
    )
    lecture = {
        "format": 1,
        "table": table,
        "step": [{"link": f"{slug}?view={view.key}&data=upload"}],
    }
    carried = Script(read_tour(drafts.answer({"do": "write", "lecture": lecture})), ENTRIES).step(1)
    assert (
        carried["start"]["digest"]
        == cached_scene(entry, view, Settings(view.controls, {"data": "upload"}, upload)).digest
    )


def test_a_large_table_is_not_carried():
    upload = upload_source("big.csv", read_table(b"a,b\n" + b"1.25,2.125\n" * 60_000))
    with pytest.raises(InputError, match="500 kB"):
        DraftService(ENTRIES, {}).answer({"do": "table", "upload": token_for(upload)})
