"""A room of visitors on 127.0.0.1. They arrive cold within ten seconds, and all drag at once."""

import argparse
import asyncio
import json
import math
import random
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from time import monotonic
from typing import Any

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection
from websockets.exceptions import WebSocketException

from chalkplot.ui.protocol.messages import VERSION
from tools.harness import Server

from .load import PATIENCE, classroom, fetch, fetched_cold, peak_megabytes, socket, spread

LESSONS = ("svm", "least-squares", "pca", "logistic-regression", "lda", "roc")
SLOW = "view=boundary&kernel=poly&degree=9&C=1000&n=200&seed={}"
ARRIVING, DRAGGING = 10, 20  # seconds


@dataclass
class Tally:
    arrivals: list[float] = field(default_factory=list)
    answers: list[float] = field(default_factory=list)
    failures: int = 0


async def whole_page(streamlit: ClientConnection, slug: str) -> None:
    message = BackMsg()
    message.rerun_script.page_name = slug
    await streamlit.send(message.SerializeToString())
    while True:
        answer = ForwardMsg.FromString(await streamlit.recv(decode=False))
        if answer.delta.new_element.HasField("exception"):
            raise RuntimeError("The page raised.")
        if answer.WhichOneof("type") == "script_finished":
            return


async def ask(line: ClientConnection, **request: Any) -> None:
    await line.send(json.dumps({"version": VERSION, **request}))
    while (answer := await line.recv(decode=False)).startswith(b'{"progress'):
        pass
    if b'"error"' in answer[:40]:
        raise RuntimeError("The request was refused.")


async def student(server: Server, files: Sequence[str], i: int, start: float, tally: Tally) -> None:
    """As the client does, each asks for the next picture as soon as it has the last."""
    rng, slug = random.Random(i), LESSONS[i % len(LESSONS)]
    await asyncio.sleep(rng.uniform(0, ARRIVING))
    try:
        began = monotonic()
        async with asyncio.timeout(ARRIVING + DRAGGING + PATIENCE):
            await fetch(server, files)
            async with (
                socket(server, "_stcore/stream") as page,
                socket(server, "chalk/line") as line,
            ):
                await whole_page(page, LESSONS[0])
                await ask(line, lesson=LESSONS[0], action={"open": ""})
                tally.arrivals.append(monotonic() - began)
                await asyncio.sleep(start - monotonic() + rng.random())
                while (began := monotonic()) < start + DRAGGING:
                    point = {"points": {"0": [math.sin(began + i), rng.uniform(-1, 1), 0]}}
                    values = {"noise": rng.uniform(0.5, 1.5)} if slug in ("lda", "roc") else point
                    link = f"seed={i % 100}"
                    await ask(line, lesson=slug, link=link, changes=values, moving=True, draft=12)
                    tally.answers.append(monotonic() - began)
    except (OSError, EOFError, RuntimeError, WebSocketException):
        tally.failures += 1


async def slow_visitor(server: Server, start: float) -> None:
    await asyncio.sleep(start - monotonic())
    async with socket(server, "chalk/line") as line:
        with suppress(TimeoutError):
            async with asyncio.timeout(DRAGGING):
                for seed in range(100):
                    await ask(line, lesson="kernels", link=SLOW.format(seed))


async def lecture(server: Server, files: Sequence[str], visitors: int, slow: bool) -> str:
    tally, start = Tally(), monotonic() + ARRIVING + 5
    room = [student(server, files, i, start, tally) for i in range(visitors)]
    room += [slow_visitor(server, start)] if slow else []
    memory = await peak_megabytes(server, asyncio.gather(*room))
    return f"{spread(tally.arrivals)} | {spread(tally.answers)} | {tally.failures} | {memory}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    usual = ["60", "60+slow", "90", "120"]
    parser.add_argument("runs", nargs="*", default=usual, help="visitors, perhaps with +slow")
    runs = parser.parse_args().runs
    print(
        "| visitors | arrival | 95% | answer | 95% | failed | MB |\n|---|---|---|---|---|---|---|"
    )
    with classroom() as server:
        files = fetched_cold(server, LESSONS[0], "[data-frames]")
        for run in runs:
            visitors = min(int(run.removesuffix("+slow")), 300)
            print(
                f"| {run} | {asyncio.run(lecture(server, files, visitors, 'slow' in run))} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
