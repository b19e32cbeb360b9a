"""Firefox and WebKit, driven by Selenium. Playwright can drive only its own builds of them."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.remote.webdriver import WebDriver

os.environ |= {"SE_OFFLINE": "true", "SE_AVOID_STATS": "true"}
NEEDS = {"firefox": ("firefox-esr", "geckodriver"), "webkit": ("WebKitWebDriver", "Xvfb")}
# With a proxy that is not there, Firefox reaches nothing but 127.0.0.1, for which it uses none.
QUIET = {
    "network.proxy.type": 1,
    **{f"network.proxy.{kind}": "127.0.0.1" for kind in ("http", "ssl")},
    **{f"network.proxy.{kind}_port": 9 for kind in ("http", "ssl")},
    "network.proxy.failover_direct": False,
    "network.proxy.allow_bypass": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disablePrefetch": True,
    "network.trr.mode": 5,
}


def program(name: str) -> str | None:
    return shutil.which(name) or shutil.which(name, path=Path(sys.prefix) / "gecko" / "bin")


@contextmanager
def firefox() -> Iterator[WebDriver]:
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.binary_location = program("firefox-esr") or ""
    for name, value in QUIET.items():
        options.set_preference(name, value)
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit() -> Iterator[WebDriver]:
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            own = {
                "DISPLAY": f":{next(iter(screen.stdout or ())).strip()}",
                "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            }
            options = webdriver.WebKitGTKOptions()
            options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
            options.add_argument("--automation")
            service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=os.environ | own)
            with webdriver.WebKitGTK(options, service) as driver:
                yield driver
        finally:
            screen.terminate()
