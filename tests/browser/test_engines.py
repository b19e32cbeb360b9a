"""The main journeys in Firefox and in WebKit, which every iPhone uses."""

import json
import os

import pytest
from selenium.common import WebDriverException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait
from websockets.sync.client import connect

from chalkplot.core.models.svm import soft_margin
from chalkplot.pages.margins_and_trees.svm import SOFT, SOFT_DATA
from chalkplot.ui.classroom.codes import code_of, new_secret
from chalkplot.ui.settings import Settings
from tools import engines

PIXEL = """const plot = document.querySelector("[data-panel=plane] .js-plotly-plot");
const { xaxis, yaxis } = plot._fullLayout, { left, top } = plot.getBoundingClientRect();
const [x, y] = arguments;
return [left + xaxis._offset + xaxis.d2p(x), top + yaxis._offset + yaxis.d2p(y)];"""
PICTURE = (
    "return [...document.querySelectorAll('[data-panel=space] canvas')].map((c) => c.toDataURL())"
)


class Window:
    def __init__(self, driver, url):
        self.driver, self.url = driver, url

    def until(self, holds):
        waiting = WebDriverWait(
            self.driver, int(os.environ.get("PATIENCE", 120_000)) / 1000, 0.1, [WebDriverException]
        )
        return waiting.until(lambda _: holds())

    def find(self, selector):
        return self.until(lambda: self.driver.find_element("css selector", selector))

    def open(self, path):
        self.driver.get(f"{self.url}/{path}")
        self.find("[data-frames]")

    def shows(self, selector, text):
        self.until(lambda: text in self.find(selector).get_attribute("textContent"))

    def press(self, name):
        path = f'//button[normalize-space()="{name}"]'
        self.until(lambda: self.driver.find_element("xpath", path).click() or True)


@pytest.fixture(scope="module", params=engines.NEEDS)
def me(request, server):
    if missing := [name for name in engines.NEEDS[request.param] if not engines.program(name)]:
        pytest.skip(f"{', '.join(missing)} is not installed. See .ci/run.")
    with getattr(engines, request.param)() as driver:
        driver.set_window_size(1366, 880)
        yield Window(driver, server.url)


def test_a_lesson_a_tour_and_a_class(me, drawn):
    me.open("svm")
    data = SOFT_DATA.recipe(Settings(SOFT.controls, {})).run()
    fit = soft_margin(data.X, data.y, C=1)
    me.shows("[data-readout=support]", str(fit.support.sum()))
    far = data.X[fit.signed.argmax()]
    for place, then in ((far, "pointer_down"), (0.3 * far, "pause"), (-0.6 * far, "pause")):
        actions = ActionChains(me.driver)
        pointer = actions.w3c_actions.pointer_action
        pointer.move_to_location(*map(round, me.driver.execute_script(PIXEL, *place.tolist())))
        getattr(pointer, then)()
        actions.perform()
    moved = data.X.copy()
    moved[fit.signed.argmax()] = -0.6 * far
    wrong = soft_margin(moved, data.y, C=1).wrong.sum()
    assert wrong != fit.wrong.sum()
    me.shows("[data-readout=wrong]", str(wrong))  # while the button is still down
    ActionChains(me.driver).release().perform()
    me.until(lambda: "points=" in me.driver.current_url)
    me.find("[data-control=noise]").send_keys(Keys.ARROW_LEFT)
    me.shows(".chalk-code", "0.95")
    me.find("[data-stage]").send_keys("p")
    me.find(".stage-presenting [data-control=noise]")

    me.open("kernels?at=0")
    flat = me.driver.execute_script(PICTURE)
    me.find(".stage-bar input").send_keys(Keys.END)
    me.until(lambda: me.driver.execute_script(PICTURE) != flat)

    me.open("svm?tour=2")
    me.press("Hint")
    me.press("Show me")
    me.shows(".tour-task", "Done")
    me.press("Next")
    me.press("Nothing at all")
    me.shows(".question-result", "Right.")
    me.driver.back()
    me.find('[data-step="2"]')

    code = code_of(secret := new_secret())
    with connect(
        f"{me.url.replace('http', 'ws')}/chalk/room/{code}/teacher", max_queue=None
    ) as teacher:
        lecture = "format = 1\n[[step]]\nlink = 'svm?ask=1'"
        teacher.send(json.dumps({"secret": secret, "lecture": lecture}))
        me.open(f"join/{code}")
        me.press("It falls")
        me.shows(".tour-activity", "Your answer is in")
        teacher.send('{"do": "reveal"}')
        me.shows(".question-result", "Right.")
        me.shows("[data-readout=support]", drawn(SOFT).texts(24)["support"])
