import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.app_server import launch_chromium, running_app

expect.set_options(timeout=120_000)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        try:
            chromium = launch_chromium(playwright)
        except Exception as error:
            if os.environ.get("SENSE_ATLAS_REQUIRE_BROWSER"):
                raise
            pytest.skip(
                "no Chromium was found or could be installed; set SENSE_ATLAS_CHROMIUM "
                f"({type(error).__name__})"
            )
        yield chromium
        chromium.close()


@pytest.fixture(scope="package")
def app(browser, make_real_home):
    with running_app(make_real_home()) as server:
        yield server


@pytest.fixture
def new_page(browser):
    """Opens pages as separate users. None may meet a script error or call another machine."""
    contexts, faults = [], []

    def open_page(url):
        contexts.append(browser.new_context(viewport={"width": 1366, "height": 800}))
        page = contexts[-1].new_page()
        page.set_default_timeout(120_000)
        page.on("pageerror", lambda error: faults.append(str(error)))
        local = ("http://127.0.0.1", "data:", "blob:", "file:")
        page.on(
            "request", lambda request: request.url.startswith(local) or faults.append(request.url)
        )
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
