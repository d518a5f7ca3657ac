"""Each page that holds a user's work shows and exports the same, whatever happens to the tab."""

import contextlib
import re

import pytest
from playwright.sync_api import expect

from tests.support import pages
from tests.support.app_server import add_corpora, running_app
from tests.support.commands import free_port
from tests.support.relay import relay_to

pytestmark = [pytest.mark.real, pytest.mark.browser]
CONNECTION = "data-test-connection-state"
SHORT_MEMORY = {"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "1"}


def map_work(page):
    pages.wait_for_map(page, 60)
    pages.type_into(page, "Name", "mine")
    expect(page.get_by_role("button", name="Undo")).to_be_enabled()
    page.get_by_role("slider", name="Layer").fill("4")
    expect(page.locator(".sa-map")).to_have_attribute("data-layer", "4")
    pages.lasso(page, page.locator(".sa-plot"), 0.9)
    expect(page.get_by_role("heading", name="Concordance")).to_be_visible()
    return ".sa-layers output, .sa-card header b, .st-key-edit li", "Points as CSV"


def annotate_work(page):
    page.get_by_text("Deutsch").click()
    expect(pages.word(page, "Kuchen")).to_be_visible()
    pages.write(page, "My aunt grows leeks.")
    pages.word(page, "leeks").click()
    pages.choose(page, "Correct the label", "noun.shape")
    expect(pages.word(page, "leeks")).to_contain_text("✎")
    return ".sa-word, .sa-card", "CSV"


def compare_work(page):
    page.get_by_role("button", name="breakfast").click()
    expect(page.locator(".sa-sentences mark").first).to_have_text("breakfast")
    expect(page.get_by_role("progressbar")).to_have_count(0)
    return ".sa-list tr, .sa-sentences li", "Ranking as CSV"


def profile_work(page):
    page.get_by_role("button", name="Label it").click()
    page.get_by_role("button", name="natural objects").click()
    expect(page.locator(".sa-sentences mark").first).to_have_text("bank")
    return ".sa-list tr, .sa-sentences li", "Profile as CSV"


def axes_work(page):
    page.get_by_text("places · time").click()
    expect(page.locator(".xtitle")).to_contain_text("places")
    pages.settle(page)
    pages.lasso(page, page.locator(".js-plotly-plot"))
    expect(page.get_by_text("of them mistakes")).to_be_visible()
    return ".xtitle, .sa-sentences li", "Coordinates as CSV"


WORK = {
    "?word=bank&corpus=banks&tab=Edit": map_work,
    "annotate": annotate_work,
    "compare?corpus=years&words=bank,breakfast": compare_work,
    "profile?corpus=banks&against=nothing": profile_work,
    "axes": axes_work,
}


class Tab:
    def __init__(self, page, work):
        self.page, (self.shown, self.button) = page, work(page)
        self.export = pages.exported(page, self.button)
        self.texts = page.locator(self.shown).all_text_contents()

    def check(self, page=None):
        page = page or self.page
        expect(page.get_by_test_id("stApp")).to_have_attribute(CONNECTION, "CONNECTED")
        expect(page.locator(self.shown)).to_have_text(self.texts)
        pages.settle(page)
        assert pages.exported(page, self.button) == self.export, page.url


def test_reload_back_a_new_tab_a_dropped_connection_and_a_restart(new_page, home, tmp_path):
    add_corpora(home, tmp_path)
    with relay_to(port := free_port()) as line, contextlib.ExitStack() as server:
        server.enter_context(running_app(home, env=SHORT_MEMORY, port=port))
        tabs = [Tab(new_page(f"{line.url}/{path}"), work) for path, work in WORK.items()]
        for tab in tabs:
            tab.page.reload()
            tab.check()
            pages.visit(tab.page, "Saved")
            tab.page.go_back()
            tab.check()
            tab.check(other := new_page(tab.page.url))
            other.close()

        def cut():
            line.is_up = False
            for tab in tabs:
                expect(tab.page.get_by_test_id("stApp")).not_to_have_attribute(
                    CONNECTION, "CONNECTED"
                )
            tabs[0].page.wait_for_timeout(2500)

        cut()
        line.is_up = True
        for tab in tabs:
            tab.check()

        cut()
        server.close()
        typing = tabs.pop(1).page
        typing.get_by_role("dialog").get_by_role("button", name="Close").click()
        pages.write(typing, "Typed while the server was away.")
        line.is_up = True
        server.enter_context(running_app(home, port=port))
        for tab in tabs:
            tab.check()
        expect(pages.word(typing, "server")).to_be_visible()
        assert re.search(b"Typed while .*,server,", pages.exported(typing, "CSV"))
