"""Nothing that the learner made is lost, and what they save is what they saw."""

import csv
import re
from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tools import harness

RANGE = "e => e._fullLayout.xaxis.range"
PLANE = "[data-panel=plane] .js-plotly-plot"


@pytest.mark.parametrize("reload", [False, True], ids=["at once", "after a reload"])
def test_points_and_frame_come_back_after_an_experiment_and_a_slider(visitor, reload):
    me = visitor().open("svm")
    me.press("Add a point to A")
    me.changing(lambda: me.click("plane", (0, 2)))
    me.scrub(3)
    expect(me.page).to_have_url(re.compile("points=.*at=3$"))
    mine = me.page.url
    me.press("Make a prediction")
    me.press("It falls")
    me.at(24)
    expect(me.page.get_by_title("Play")).to_be_visible()
    me.scrub(20)
    expect(me.page.locator(".experiment")).to_contain_text("The picture has moved on")
    expect(me.page.locator(".experiment")).not_to_contain_text("Cheap slack")
    me.nudge("Noise")
    if reload:
        expect(me.page).to_have_url(re.compile("noise=0.95&at=20$"))
        expect(me.page.locator(".experiment")).to_have_count(0)
        me.page.reload()
    me.page.locator(".lesson-ways-back").get_by_text("Back to my settings").click()
    expect(me.page).to_have_url(mine)
    me.at(3)


def test_a_zoom_and_a_pin_travel_in_the_link_and_the_files(visitor, tmp_path):
    me = visitor().open("svm")
    me.drag("plane", (-2.9, 2.2), (0, 0))
    expect(me.page).to_have_url(re.compile("look="))
    zoomed = pytest.approx(me.page.locator(PLANE).evaluate(RANGE), abs=0.02)
    assert visitor().open(me.page.url).page.locator(PLANE).evaluate(RANGE) == zoomed
    me.teach()
    me.press("Pin as A")
    me.nudge("Noise")
    rows = list(csv.reader(me.saved("Numbers (CSV)").decode("utf-8-sig").splitlines()))
    assert all(row[1] for row in rows)
    assert {row[0][:2] for row in rows} >= {"A:", "B:"}
    both = me.page.locator(".js-plotly-plot").evaluate_all(f"all => all.map({RANGE})")
    assert both[0] == pytest.approx(both[1])
    assert both[0][1] < 1
    (tmp_path / "copy.html").write_bytes(me.saved("Page that works offline (HTML)"))
    me.page.goto((tmp_path / "copy.html").as_uri())
    me.hosts.discard("")
    expect(me.page.locator("[data-panel=pinned] .js-plotly-plot")).to_be_visible()
    assert me.page.locator(".js-plotly-plot").first.evaluate(RANGE)[1] < 1


def test_a_turned_camera_travels_in_the_link(visitor):
    me = visitor().open("kernels")
    surface = ".stage-solid > canvas, .stage-solid .stage-picture > canvas"
    box = me.page.locator(surface).first.bounding_box()
    me.page.mouse.move(box["x"] + 200, box["y"] + 200)
    me.page.mouse.down()
    me.page.mouse.move(box["x"] + 300, box["y"] + 220, steps=4)
    me.page.mouse.up()
    # The address lags behind a drag, so it may hold a camera from along the way first.
    expect(me.page).to_have_url(re.compile(r"look=space,-2\.62\d*,0\.38"))
    mine, theirs, usual = (
        np.asarray(Image.open(BytesIO(each.page.locator(surface).first.screenshot())), float)
        for each in (me, visitor().open(me.page.url), visitor().open("kernels"))
    )
    assert np.abs(mine - theirs).mean() < np.abs(mine - usual).mean() / 4


def test_training_goes_on_in_sight(visitor):
    me = visitor().open("neural-network")
    frames = int(me.stage.get_attribute("data-frames"))
    me.scrub(3)
    me.changing(lambda: me.press("Train on"))
    longer = int(me.stage.get_attribute("data-frames"))
    assert longer >= frames
    me.at(longer - 1)


def test_on_a_phone_a_question_and_its_picture_are_on_screen_together(visitor):
    me = visitor(width=360, height=640).open("svm?view=hard")
    picture = Image.open(BytesIO(me.saved("Picture (PNG)")))
    assert picture.height / 2 > me.page.locator(".stage-panels").bounding_box()["height"]
    me.press("Make a prediction")
    for press in (lambda: None, me.page.locator(".question-answer").first.click):
        press()
        harness.settled(me.page)
        expect(me.page.locator(".experiment")).to_be_in_viewport(ratio=1)
        expect(me.page.locator("[data-panel]").first).to_be_in_viewport(ratio=0.95)


def test_sharing_and_saving_work_through_a_question_and_its_reveal(visitor):
    me = visitor().open("svm?view=soft&ask=1&present=1")
    me.page.keyboard.press("Space")
    me.press("Share")
    me.press("Close")
    me.at(0)
    me.press("Reveal")
    me.at(24)
    assert me.page.evaluate("!!document.activeElement.closest('[data-stage]')")
    assert Image.open(BytesIO(me.saved("Picture (PNG)"))).height > 500
    me.page.locator(".stage-menu summary", has_text="Save").click()
    me.page.keyboard.press("Escape")
    expect(me.page.get_by_role("button", name="Picture (PNG)")).to_be_hidden()
    expect(me.page.locator(".stage-presenting [data-control=noise]")).to_be_visible()
    me.page.route("**/chalk/offline", lambda request: request.abort(), times=1)
    me.page.locator(".stage-menu summary", has_text="Save").click()
    me.press("Page that works offline (HTML)")
    expect(me.page.locator(".stage-status")).to_contain_text("was not saved")
