import re

import pytest
from playwright.sync_api import expect

from chalkplot.core.models.svm import soft_margin
from chalkplot.pages.margins_and_trees.svm import SOFT, SOFT_DATA
from chalkplot.ui.settings import Settings

DATA = SOFT_DATA.recipe(Settings(SOFT.controls, {})).run()
FIT = soft_margin(DATA.X, DATA.y, C=1)
FARTHEST = DATA.X[FIT.signed.argmax()]
LAYOUT = "[data-panel={}] .js-plotly-plot"


def test_play_pause_step_and_keys_never_reach_the_server(visitor):
    me, sent = visitor(), []
    me.page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    me.open("svm?at=5")
    assert sent
    sent.clear()
    for key, frame in [("ArrowRight", 6), ("PageDown", 7), ("PageUp", 6), ("ArrowLeft", 5)]:
        me.page.keyboard.press(key)
        me.at(frame)
    me.page.keyboard.press("Space")
    expect(me.stage).not_to_have_attribute("data-frame", "5")
    me.press("Pause")
    paused = int(me.stage.get_attribute("data-frame"))
    me.page.wait_for_timeout(600)
    me.press("Step back")
    me.at(paused - 1)
    me.press("Step forward")
    me.at(paused)
    me.page.get_by_title("Change the speed").click()
    me.press("Play")
    me.at(24)
    assert sent == []


def test_dragging_a_point_across_the_margin_makes_it_a_misclassified_support_vector(visitor):
    me = visitor().open("svm")
    moved = DATA.X.copy()
    moved[FIT.signed.argmax()] = target = (-0.6 * FARTHEST).round(1)
    refit = soft_margin(moved, DATA.y, C=1)
    assert refit.support.sum() != FIT.support.sum()
    me.drag("plane", FARTHEST, target)
    expect(me.readout("support")).to_have_text(str(refit.support.sum()))
    expect(me.readout("wrong")).to_have_text(str(refit.wrong.sum()))
    me.press("Undo my changes to the points")
    expect(me.readout("support")).to_have_text(str(FIT.support.sum()))


def test_points_are_added_and_removed_however_fast_the_clicks_come(visitor):
    me = visitor().open("svm")
    me.press("Add a point to A")
    for x in (-2, -1, 0, 1):
        me.click("plane", (x, 2))
    me.press("Remove points")
    me.click("plane", FARTHEST)
    me.click("plane", (1, 2))
    expect(me.page.locator("[data-caption]")).to_contain_text(f"of the {len(DATA.y) + 2} points")


def test_a_finger_drags_a_point_and_the_page_stays_still(visitor):
    me = visitor(width=390, height=800, has_touch=True, is_mobile=True).open("svm")
    touch = me.page.context.new_cdp_session(me.page)
    path = [me.pixel("plane", share * FARTHEST) for share in (1, 0.5, 0, -0.6)]

    def swipe():
        for kind, (x, y) in zip(["touchStart", *["touchMove"] * 3], path, strict=True):
            touch.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]}
            )
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    me.changing(swipe)
    expect(me.readout("wrong")).not_to_have_text(str(FIT.wrong.sum()))
    assert me.page.get_by_test_id("stMain").evaluate("e => e.scrollTop") == 0


def test_the_threshold_is_dragged_on_the_plot(visitor):
    me = visitor().open("roc")
    me.drag("scores", (0.5, 0), (0.8, 0))
    me.at(80)


def test_a_click_places_the_start_and_the_tuning(visitor):
    me = visitor().open("gradient-descent?view=map")
    me.changing(lambda: me.click("land", (1, -2)))
    me.changing(lambda: me.click("map", (0.1, 0.3)))
    expect(me.page).to_have_url(
        re.compile(r"x0=1&y0=-2&rate_momentum=0\.(1|099|101)&momentum=0.3$")
    )


def test_a_prior_is_dragged(visitor):
    me = visitor().open("lda")
    me.drag("priors", (1 / 3, -1), (0.7, -1))
    expect(me.page).to_have_url(re.compile(r"of=2&prior=0\.(69|7|71)$"))


def test_frame_and_zoom_outlast_a_change_of_setting(visitor):
    me = visitor().open("svm")
    me.scrub(7)
    me.drag("plane", (-2.9, 2.2), (0, 0))
    plot, span = me.page.locator(LAYOUT.format("plane")), "e => e._fullLayout.xaxis.range"
    expect(me.page.get_by_role("button", name="Reset the view")).to_be_visible()
    zoomed = plot.evaluate(span)
    assert zoomed[1] < 1
    me.nudge("Noise")
    me.at(7)
    assert plot.evaluate(span) == pytest.approx(zoomed)
    me.press("Reset the view")
    assert plot.evaluate(span)[1] > 2


def test_the_camera_outlasts_scrubbing_and_a_change_of_setting(visitor):
    me = visitor().open("gradient-descent?solid=1&run=gd")
    surface = me.page.locator("[data-panel=solid] .stage-picture canvas").first
    first, box = surface.evaluate("e => e.toDataURL()"), surface.bounding_box()
    me.page.mouse.move(box["x"] + 200, box["y"] + 200)
    me.page.mouse.down()
    me.page.mouse.move(box["x"] + 300, box["y"] + 220, steps=4)
    me.page.mouse.up()
    turned = surface.evaluate("e => e.toDataURL()")
    assert turned != first
    me.scrub(3)
    me.nudge("Plain")
    assert surface.evaluate("e => e.toDataURL()") == turned
    me.press("Reset the view")
    assert surface.evaluate("e => e.toDataURL()") == first
    middle = box["x"] + box["width"] / 2, box["y"] + 0.6 * box["height"]
    me.changing(lambda: me.page.mouse.click(*middle))  # a click on the surface moves the start
