"""A teacher's evening and their hour, with a few phones."""

import csv
import re
import subprocess
import sys
from io import BytesIO

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from chalkplot.ui.tours.format import read_tour
from tools import harness

LAUNCH = [sys.executable, str(harness.ROOT / "launch.py")]
PHONE = {"width": 390, "height": 700, "has_touch": True}
LECTURE = """
format = 1
title = "Margins"

[[step]]
link = "svm?view=soft&at=22&only=noise"
say = "The margin is {width} wide. <b>Not bold</b>"
note = "my private note"

[[step]]
link = "svm?view=soft&ask=1"

[[step]]
link = "svm?view=hard&at=10"
show = ["plane:points", "-bar"]
question = "=Where is the line?"
place = "line"
reveal = ["widest"]

[[step]]
link = "svm?view=hard&at=10"
show = ["plane", "gap"]
say = "Turn it until the gap is over 1.7."
goal = "gap > 1.7"
"""
TABLE = "age,pulse,heart\n" + "".join(
    f"{40 + i % 23},{70 + i % 9 + 9 * (i % 2)},{'ab'[i % 2]}\n" for i in range(60)
)


def on_step(number, *visitors):
    for each in visitors:
        harness.step_shown(each.page, number)


def downloaded(me, label):
    with me.page.expect_download() as download:
        me.press(label)
    return download.value.path().read_bytes()


def test_an_hour_with_two_phones_and_a_restart(visitor, tmp_path):
    (file := tmp_path / "margins.toml").write_text(LECTURE)
    command = [*LAUNCH, "serve", "--classroom", "--server.address=127.0.0.1", f"--lecture={file}"]
    port, frames = harness.free_port(), []
    with harness.serving(command, port=port) as server:
        address = harness.printed(server, r"Teacher: (\S+)")
        teacher, ann, bo = (
            visitor(server.url),
            visitor(server.url, **PHONE),
            visitor(server.url, **PHONE),
        )
        for each in (teacher, ann):
            each.page.on(
                "websocket",
                lambda s, own=each: s.on("framereceived", lambda f: frames.append((own, f))),
            )
        teacher.page.goto(address)
        on_step(1, teacher)
        join = teacher.page.locator("[data-join]").get_attribute("data-join")
        assert address.partition("#")[2] not in teacher.page.url + teacher.page.content() + join
        teacher.page.keyboard.press("q")
        code = teacher.page.locator(".room-large svg").screenshot()
        assert zxingcpp.read_barcode(Image.open(BytesIO(code)).resize((160, 160))).text == join
        teacher.page.keyboard.press("q")
        ann.page.goto(join)
        bo.page.goto(f"{server.url}/join")
        bo.page.get_by_role("textbox").fill(join[-6:].lower())
        bo.press("Join")
        on_step(1, ann, bo)
        expect(ann.page.locator("[data-say]")).to_contain_text("<b>Not bold</b>")

        teacher.page.keyboard.press("PageDown")
        ann.at(23)
        ann.changing_here(lambda: teacher.page.get_by_role("slider", name="Noise").press("End"))
        expect(ann.readout("width")).to_have_text(teacher.readout("width").inner_text())
        teacher.press("Let them play")
        ann.changing_here(lambda: ann.page.get_by_role("slider", name="Noise").press("Home"))
        expect(ann.readout("wrong")).to_have_text("0")
        teacher.press("Call them back")
        expect(ann.readout("wrong")).to_have_text(teacher.readout("wrong").inner_text())

        teacher.press("Next")
        votes = teacher.page.locator("[data-votes]")
        for phone, answer in ((ann, "It falls"), (ann, "It rises"), (bo, "It falls")):
            phone.press(answer)
            expect(phone.page.get_by_text("Your answer is in")).to_be_visible()
        expect(votes).to_have_attribute("data-votes", "2")
        expect(teacher.page.locator("[data-tally]")).to_have_count(0)
        teacher.press("Show the tally")
        teacher.press("Ask again")
        ann.press("It falls")
        expect(votes).to_have_attribute("data-votes", "1")
        assert not any(
            '"right"' in text or "Dear slack" in text for who, text in frames if who is ann
        )

    expect(teacher.page.get_by_text("not answering").first).to_be_visible()
    bo.press("It falls")
    with harness.serving(command, port=port):
        expect(votes).to_have_attribute("data-votes", "2")
        teacher.page.reload()
        expect(votes).to_have_attribute("data-votes", "2")
        teacher.press("Reveal")
        teacher.at(24)
        ann.at(24)
        expect(teacher.page.locator("[data-tally]")).to_have_text(
            ["1 (50%)", "0 (0%)", "1 (50%)", "2 (100%)", "0 (0%)", "0 (0%)"]
        )
        expect(ann.page.locator(".question-result")).to_contain_text("Right.")

        teacher.page.keyboard.press("PageDown")
        on_step(3, ann, teacher)
        knob = ann.page.locator(".js-plotly-plot").evaluate(
            "e => [e._fullLayout.xaxis.range, e._fullLayout.yaxis.range]"
        )
        (left, right), (low, high) = knob
        ann.drag("plane", (left + 0.2 * (right - left), (low + high) / 2), (-2, 2))
        expect(votes).to_have_attribute("data-votes", "1")
        teacher.press("Reveal")
        expect(teacher.page.locator("figcaption")).to_contain_text(
            re.compile("widest.*the room's answers")
        )

        teacher.press("Next")
        bo.page.reload()
        on_step(4, bo)
        best = bo.page.get_by_role("slider", name="Angle")
        best.fill("68")
        expect(teacher.page.locator("[data-reached]")).to_have_text("1")
        teacher.page.get_by_text("More", exact=True).click()
        rows = list(
            csv.reader(downloaded(teacher, "Download the tallies").decode("utf-8-sig").splitlines())
        )
        assert [row[2:6] for row in rows if row[3] == "It falls"] == [
            ["1", "It falls", "yes", "1"],
            ["2", "It falls", "yes", "2"],
        ]
        assert [row[1] for row in rows if row[0] == "3"] == ["'=Where is the line?"]
        assert not any("private note" in text for _, text in frames)


def test_a_lecture_is_made_checked_taught_and_exported_with_no_toml_typed(visitor, tmp_path):
    me = visitor().open("svm")
    me.use_own_table("heart.csv", TABLE.encode())
    me.scrub(5)
    readouts = me.readouts()
    me.teach()
    me.press("Add to lecture")
    me.press("The room may see it")
    expect(me.page.get_by_text("Added as step 1")).to_be_visible()
    me.page.get_by_role("link", name="Open the lecture").click()
    me.page.get_by_label("Words", exact=True).fill("It is {widht} wide.")
    expect(me.page.locator(".lecture-form")).to_contain_text("Did you mean “width”?")
    me.page.get_by_label("Words", exact=True).fill("It is {width} wide.")
    me.page.get_by_label("The class will").select_option("Choose an answer")
    for label, text in {
        "Question": "Wide?",
        "Answer 1": "Yes",
        "Answer 2": "No",
        "Private note": "hush",
    }.items():
        me.page.get_by_label(label, exact=True).fill(text)
    me.page.get_by_label("Answer 2 is right").check()
    me.page.get_by_label("Take steps from a tour").select_option("svm")
    me.press("Take these steps")
    steps = me.page.locator(".lecture-steps li")
    expect(steps).to_have_count(10)
    me.press("Remove step 10")
    me.press("Move step 1 down")
    me.press("Move step 2 up")
    me.press("New")
    me.press("Bring my lecture back")
    me.page.reload()
    expect(steps).to_have_count(9)
    me.page.get_by_text("What is on show").click()

    raw = downloaded(me, "Download")
    tour = read_tour(raw)
    assert (tour.steps[0].right, tour.steps[0].note, tour.table["csv"]) == ("No", "hush", TABLE)
    me.upload("bad.toml", raw.replace(b"gap > 0.55", b"gapp > 0.55"))
    expect(me.page.get_by_role("alert")).to_contain_text("Step 3: There is no number “gapp”")
    me.upload("good.toml", raw)
    expect(me.page.get_by_role("button", name="Bring my lecture back")).to_be_visible()
    me.press("Preview")
    on_step(1, me)
    assert me.readouts() == readouts
    me.press("Close")

    me.press("Start the class")
    with me.page.context.expect_page() as opened:
        me.page.get_by_role("link", name="Open the class").click()
    projector, phone = opened.value, visitor(**PHONE)
    phone.page.goto(projector.locator("[data-join]").get_attribute("data-join"))
    on_step(1, phone)
    assert phone.readouts() == readouts
    projector.get_by_role("button", name="Let them play").click()
    phone.changing_here(
        lambda: phone.page.get_by_label("Across", exact=True).select_option("pulse")
    )
    projector.get_by_text("More", exact=True).click()
    with me.page.context.expect_page() as opened:
        projector.get_by_role("button", name="My notes").click()
    expect(opened.value.get_by_text("hush")).to_be_visible()
    assert "hush" not in projector.content() + phone.page.content()
    for page in (opened.value, projector):
        page.close()

    (tmp_path / "mine.toml").write_bytes(raw)
    subprocess.run(
        [*LAUNCH, "export", tmp_path / "mine.toml", "-o", tmp_path / "mine.html"], check=True
    )
    assert b"hush" not in (tmp_path / "mine.html").read_bytes() + downloaded(me, "Offline page")
    me.page.context.set_offline(True)
    me.page.goto((tmp_path / "mine.html").as_uri())
    me.hosts.discard("")
    on_step(1, me)
    assert me.readouts() == readouts
    me.press("No")
    expect(me.page.locator(".question-result")).to_contain_text("Right.")
    me.press("Next")
    on_step(2, me)
    me.page.context.set_offline(False)
    me.page.goto(f"{me.url}/join")
