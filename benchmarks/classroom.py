"""Browser users on one shared server on loopback, each mapping their own words and annotating."""

import asyncio
import itertools
import os
import re
import shutil
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import numpy as np
import psutil
from playwright.async_api import async_playwright, expect

from benchmarks.timing import arguments
from interp_core.foundations import paths
from tests.support.app_server import QUIET_FLAGS, running_app

WORDS = (
    "bank class lie spring light play run fire head line match point rock board case charge court "
    "field figure form ground interest key mark order park plant power press race right round"
).split()
READING_SECONDS = 8


async def visit(browser, url, number, options, waits):
    deadline = time.monotonic() + options.seconds
    context = await browser.new_context(reduced_motion="reduce")
    mapper, writer = await context.new_page(), await context.new_page()
    await writer.goto(f"{url}/annotate")
    await mapper.goto(f"{url}/?word=&limit={options.limit}")

    async def wait(name, since, assertion):
        await assertion
        waits[name].append(time.monotonic() - since)

    async def annotate():
        for turn in itertools.takewhile(lambda _: time.monotonic() < deadline, itertools.count()):
            mark = f"{number}x{turn}"
            await writer.get_by_role("textbox", name="Text").fill(f"Pupil {mark} ate some bread.")
            forms = expect(writer.locator(".sa-form"))
            await wait(
                "annotation",
                time.monotonic(),
                forms.to_have_text(["Pupil", mark, "ate", "some", "bread", "."]),
            )
            await asyncio.sleep(2 * READING_SECONDS)

    async def map_words():
        for word in WORDS[number :: options.users]:
            if time.monotonic() > deadline:
                break
            box = mapper.get_by_role("textbox", name="Word", exact=True)
            await box.fill(word)
            await box.press("Enter")
            since, own = time.monotonic(), re.compile(f"^{word}$", re.IGNORECASE)
            await wait(
                "first picture",
                since,
                expect(mapper.locator(".sa-card mark").first).to_have_text(own),
            )
            await wait(
                "whole map", since, expect(mapper.get_by_role("progressbar")).to_have_count(0)
            )
            assert all(map(own.match, await mapper.locator(".sa-card mark").all_text_contents()))
            assert not await mapper.get_by_role("alert").count()
            await asyncio.sleep(READING_SECONDS)

    await asyncio.gather(annotate(), map_words())
    assert not await writer.get_by_role("alert").count()


async def run_class(app, options):
    expect.set_options(timeout=900_000)
    waits, memory = defaultdict(list), []
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=QUIET_FLAGS
        )
        teacher = await browser.new_page()  # the teacher's first look loads the models
        await teacher.goto(f"{app.url}/annotate")
        await expect(teacher.locator(".sa-labelled").first).to_be_visible()
        await teacher.close()
        users = asyncio.gather(
            *(visit(browser, app.url, n, options, waits) for n in range(options.users))
        )
        while not users.done():
            memory.append(psutil.Process(app.pid).memory_info().rss / 1e9)
            await asyncio.sleep(1)
        await users
    for name, seconds in waits.items():
        print(
            f"{name}: {len(seconds)} waits, median {np.median(seconds):.1f} s, 95th percentile "
            f"{np.percentile(seconds, 95):.1f} s"
        )
    print(
        "peak memory in each fifth of the run, GB:",
        [round(max(part), 2).item() for part in np.array_split(memory, 5)],
    )
    print("No user saw an error or another user's result.")


def main():
    options = arguments(__doc__, users=10, seconds=300, limit=1000)
    print("NUMBA_THREADING_LAYER:", os.environ.get("NUMBA_THREADING_LAYER", "default"))
    with tempfile.TemporaryDirectory() as home:  # an empty cache, with the downloads borrowed
        for name in ("models", "data"):
            Path(home, name).symlink_to(paths.home() / name, target_is_directory=True)
        with running_app(home, "--shared") as app:
            asyncio.run(run_class(app, options))


if __name__ == "__main__":
    main()
