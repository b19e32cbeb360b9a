from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tools import harness

expect.set_options(timeout=30_000)


class Visitor:
    """One browser window, with short names for what a learner does."""

    def __init__(self, page, url):
        self.page, self.url = page, url
        self.stage = page.locator("[data-stage]")
        self.errors, self.hosts = [], set()
        page.on("pageerror", lambda error: self.errors.append(f"{error} {error.stack}"))
        page.on("request", lambda request: self._asked(request.url))
        page.on("websocket", lambda socket: self._asked(socket.url))

    def _asked(self, url):
        if not url.startswith(("data:", "blob:")):
            self.hosts.add(urlsplit(url).netloc)

    def open(self, path):
        self.page.goto(path if path.startswith("http") else f"{self.url}/{path}")
        harness.settled(self.page)
        return self

    def follow(self, title):
        """Go to another page by the sidebar."""
        self.page.get_by_test_id("stSidebarNav").get_by_role("link", name=title).click()
        expect(self.page.get_by_role("heading", level=1)).to_have_text(
            title.replace("Home", "Chalkplot")
        )

    def readout(self, name):
        return self.page.locator(f"[data-readout={name}]")

    def readouts(self):
        return self.page.locator("[data-readout]").all_inner_texts()

    def scrub(self, frame):
        self.stage.locator("input[type=range]").fill(str(frame))
        self.at(frame)

    def at(self, frame):
        expect(self.stage).to_have_attribute("data-frame", str(frame))

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).first.click()

    def changing(self, act):
        """Do something, and wait for the new scene."""
        digest = self.stage.get_attribute("data-digest")
        act()
        expect(self.stage).not_to_have_attribute("data-digest", digest)
        self.page.wait_for_timeout(150)
        harness.settled(self.page)

    def nudge(self, label):
        slider = self.page.locator("[data-testid=stSlider]", has_text=label).get_by_role("slider")
        self.changing(lambda: slider.press("ArrowLeft"))

    def choose(self, label, option):
        box = self.page.get_by_role("combobox", name=label)
        box.click()
        box.fill(option[:12])
        self.page.get_by_role("option", name=option).first.click()

    def upload(self, name, raw):
        file = {"name": name, "mimeType": "text/csv", "buffer": raw}
        self.page.locator("input[type=file]").last.set_input_files(file)

    def pixel(self, panel, place):
        return harness.pixel_of(self.page, panel, *place)

    def drag(self, panel, start, end):
        self.page.mouse.move(*self.pixel(panel, start))
        self.page.mouse.down()
        self.page.mouse.move(*self.pixel(panel, end), steps=2)
        self.page.mouse.up()

    def click(self, panel, place):
        self.page.mouse.click(*self.pixel(panel, place))


@pytest.fixture(scope="session")
def browser():
    if harness.chromium_path() is None:
        pytest.skip(harness.NO_CHROMIUM)
    with harness.chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def server(browser):
    with harness.serving() as running:
        yield running


@pytest.fixture
def visitor(browser, server):
    """Makes visitors. None may meet an error, and no page may ask another host for anything."""
    made = []

    def make(url=server.url, **options):
        made.append(Visitor(harness.new_page(browser, **options), url))
        return made[-1]

    yield make
    for each in made:
        tracebacks = each.page.get_by_test_id("stException").count()
        each.page.context.close()
        assert (each.errors, tracebacks) == ([], 0), each.errors
        assert each.hosts == {urlsplit(each.url).netloc}
