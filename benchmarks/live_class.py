"""A live class on 127.0.0.1: phones join within 20 seconds, follow each step, and vote at once."""

import asyncio
import json
import random
import sys
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack
from time import monotonic
from typing import Any

from websockets.asyncio.client import ClientConnection

from chalkplot.pages.catalog import LECTURES
from chalkplot.ui.classroom.codes import code_of, new_secret
from tools.harness import Server

from .load import classroom, fetch, fetched_cold, peak_megabytes, socket, spread

LECTURE = LECTURES["lecture:line-to-kernel"].read_text("utf-8")
STEPS, QUESTION = 8, 4
JOINING, VOTING = 20, 2  # seconds


async def heard(end: ClientConnection, kind: str, holds: Callable[[Any], object] = bool) -> Any:
    async with asyncio.timeout(60):
        while not ((news := json.loads(await end.recv()).get(kind)) and holds(news)):
            pass
    return news


async def opened(server: Server, stack: AsyncExitStack, secret: str) -> ClientConnection:
    teacher = await stack.enter_async_context(
        socket(server, f"chalk/room/{code_of(secret)}/teacher")
    )
    await teacher.send(json.dumps({"secret": secret, "lecture": LECTURE}))
    await heard(teacher, "showing")
    return teacher


async def hour(server: Server, files: Sequence[str], count: int) -> str:
    code, rng = code_of(secret := new_secret()), random.Random(0)

    async def follow(phone: ClientConnection, number: int, since: float) -> float:
        """The seconds until it has the step's words and its scene."""
        showing = await heard(phone, "showing", lambda showing: showing["number"] == number)
        await fetch(server, [f"/chalk/room/{code}/picture/{showing['picture']['scene']}"])
        return monotonic() - since

    async def join(i: int) -> tuple[ClientConnection, float]:
        await asyncio.sleep(rng.uniform(0, JOINING))
        began = monotonic()
        await fetch(server, files)
        phone = await stack.enter_async_context(socket(server, f"chalk/room/{code}/phone"))
        await phone.send(json.dumps({"phone": str(i)}))
        return phone, await follow(phone, 1, began)

    async def vote(phone: ClientConnection, i: int) -> None:
        await asyncio.sleep(rng.uniform(0, VOTING))
        for answer in (0, i % 3):  # each changes its mind
            await phone.send(json.dumps({"step": QUESTION, "round": 1, "vote": answer}))
        await heard(phone, "mine", lambda mine: mine["vote"] == i % 3)

    async with AsyncExitStack() as stack:
        teacher, steps, counted = await opened(server, stack, secret), [], 0
        phones, joins = zip(*await asyncio.gather(*map(join, range(count))), strict=True)
        for number in range(2, STEPS + 1):
            await teacher.send(json.dumps({"do": "step", "to": number}))
            steps += await asyncio.gather(*(follow(phone, number, monotonic()) for phone in phones))
            if number == QUESTION:
                await asyncio.gather(*map(vote, phones, range(count)))
                await teacher.send('{"do": "tally"}')
                counted = sum(
                    (await heard(teacher, "showing", lambda s: s["tallies"]))["tallies"][0]
                )
            await asyncio.sleep(2)
    return f"{spread(joins)} | {spread(steps)} | {counted}"


async def report(server: Server, counts: Sequence[int]) -> None:
    async with AsyncExitStack() as stack:
        await opened(server, stack, secret := new_secret())
        asked = await asyncio.to_thread(
            fetched_cold, server, f"join/{code_of(secret)}", "[data-frames]"
        )
    files = [path for path in asked if "/picture/" not in path]
    print("| phones | joining | 95% | a step | 95% | votes counted | MB |\n" + "|---" * 7 + "|")
    for count in counts:
        memory = await peak_megabytes(
            server, row := asyncio.create_task(hour(server, files, count))
        )
        print(f"| {count} | {row.result()} | {memory} |", flush=True)


def main() -> None:
    """The arguments may be numbers of phones."""
    with classroom() as server:
        asyncio.run(report(server, [min(int(each), 500) for each in sys.argv[1:] or (200, 500)]))


if __name__ == "__main__":
    main()
