import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.app_server import PUBLIC_HOST, add_corpora, launch_chromium, running_app
from tests.support.replaced_elements import wait_for_replaced_elements

PATIENCE_MS = int(os.environ.get("SENSE_ATLAS_TEST_PATIENCE", 120)) * 1000
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright, pytest.MonkeyPatch.context() as patch:
        wait_for_replaced_elements(patch)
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
def app(browser, make_real_home, tmp_path_factory):
    with running_app(make_real_home()) as server:
        add_corpora(server.home, tmp_path_factory.mktemp("corpora"))
        yield server


@pytest.fixture(autouse=True)
def nothing_saved_by_other_tests(request):
    if "app" in request.fixturenames:
        home = request.getfixturevalue("app").home
        for name in ("senses", "dictionaries", "answers", "references"):
            shutil.rmtree(home / name, ignore_errors=True)
        for name in ("drafts.json", "corrections.json"):
            (home / name).unlink(missing_ok=True)


@pytest.fixture
def new_page(browser):
    """Opens pages as separate users. None may meet a script error or call another machine."""
    contexts, faults = [], []

    def open_page(url, **device):
        size = {"viewport": {"width": 1366, "height": 800}}
        contexts.append(browser.new_context(**size | device))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: faults.append(str(error)))
        local = ("http://127.0.0.1", f"http://{PUBLIC_HOST}", "data:", "blob:", "file:")
        page.on(
            "request", lambda request: request.url.startswith(local) or faults.append(request.url)
        )
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
