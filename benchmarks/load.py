"""What the benchmarks of a room share: a classroom server, a browser's fetching, and its memory."""

import asyncio
import sys
from collections.abc import Awaitable, Iterator, Sequence
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

import numpy as np
import psutil
from websockets.asyncio.client import connect

from tools.harness import ROOT, Server, chromium, new_page, serving

from .timing import wait_for_the_warm_up

PATIENCE = 30  # seconds


@contextmanager
def classroom() -> Iterator[Server]:
    command = [sys.executable, str(ROOT / "launch.py"), "--classroom", "--server.address=127.0.0.1"]
    with serving(command) as server:
        wait_for_the_warm_up()
        yield server


def socket(server: Server, path: str) -> connect:
    url = f"{server.url.replace('http', 'ws', 1)}/{path}"
    return connect(url, max_size=None, proxy=None, open_timeout=PATIENCE, ping_interval=None)


def fetched_cold(server: Server, path: str, ready: str) -> list[str]:
    """All that a new Chromium asks for, until `ready` is on the page."""
    with chromium() as browser:
        page, asked = new_page(browser, 390, 800), list[str]()
        page.on("request", lambda request: asked.append(request.url))
        page.goto(f"{server.url}/{path}")
        page.wait_for_selector(ready)
        page.wait_for_timeout(2000)
    return [url.removeprefix(server.url) for url in asked if url.startswith(server.url)]


async def fetch(server: Server, paths: Sequence[str]) -> None:
    """Over six connections, as a browser does. It is bare, so that it leaves the cores alone."""
    waiting, address = list(reversed(paths)), urlsplit(server.url)

    async def one() -> None:
        reader, writer = await asyncio.open_connection(address.hostname, address.port, limit=2**22)
        while waiting:
            head = f"GET {waiting.pop()} HTTP/1.1\r\nHost: {address.netloc}\r\n"
            writer.write(f"{head}Accept-Encoding: gzip\r\n\r\n".encode())
            answer = (await reader.readuntil(b"\r\n\r\n")).lower()
            if answer.split()[1] >= b"500":
                raise RuntimeError("The server failed.")
            await reader.readexactly(int(answer.partition(b"content-length:")[2].split()[0]))
        writer.close()

    await asyncio.gather(*(one() for _ in paths[:6]))


async def peak_megabytes(server: Server, work: Awaitable[object]) -> int:
    """Of the server and its helpers, while the work goes on."""
    task, process, most = asyncio.ensure_future(work), psutil.Process(server.pid), 0
    while not task.done():
        with suppress(psutil.NoSuchProcess):
            family = [process, *process.children(recursive=True)]
            most = max(most, sum(each.memory_info().rss for each in family))
        await asyncio.wait([task], timeout=1)
    task.result()
    return most // 2**20


def spread(seconds: Sequence[float]) -> str:
    """The median and the 95th percentile, as two cells of a table."""
    return " | ".join(f"{np.quantile(seconds or [np.nan], share):.2f}" for share in (0.5, 0.95))
