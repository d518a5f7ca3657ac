import re

import pytest
from playwright.sync_api import expect

from interp_core.corpora.library import add_corpus
from interp_core.foundations.passages import Passage
from interp_core.foundations.workspace import Workspace
from tests.support.pages import choose, download, exported, rows_of, settle, wait_for_map
from tests.support.texts import bank_sentences

pytestmark = [pytest.mark.real, pytest.mark.browser]


def test_labelling_stops_resumes_and_leads_from_a_key_label_to_its_sentences(app, new_page):
    passages = [
        Passage(f"{text[:-1]} on day {day}.", fields={"side": side})
        for day in range(8)
        for text, side in bank_sentences()
    ]
    add_corpus("long", passages, Workspace(app.home))
    page = new_page(f"{app.url}/profile?corpus=long")
    choose(page, "Set against", "each other, by side")
    settle(page)
    page.get_by_role("button", name="Label it").click()
    expect(page.get_by_text(re.compile(r"[1-9]\d+ of 480 sentences"))).to_be_visible()
    page.get_by_role("button", name="Stop", exact=True).click()
    expect(page.get_by_text("Unfinished")).to_be_visible()
    page.get_by_role("button", name="Go on labelling").click()
    expect(page.get_by_text("Unfinished")).to_have_count(0)
    expect(page.get_by_role("button", name="Stop", exact=True)).to_have_count(0)
    choose(page, "Group", "river")
    expect(page.locator(".sa-list button").first).to_have_text("natural objects")
    first = next(r for r in rows_of(exported(page, "Profile as CSV")) if r["group"] == "river")
    expect(page.locator(".sa-list tr").nth(1)).to_contain_text(first["count"])
    page.locator(".st-key-label-words").get_by_role("button", name="river", exact=True).click()
    expect(page.locator(".sa-sentences mark").first).to_have_text("river")
    assert len(rows_of(download(page, "Concordance as CSV"))) == 48
    page.get_by_role("link", name="Open its word map").click()
    wait_for_map(page, 48)
    page.goto(f"{app.url}/axes?sample=false")
    page.get_by_role("button", name="Words to plot").click()
    choose(page, "A corpus labelled on Profile", "long")
    expect(page.locator(".legend")).to_contain_text("a sample of long")

    page.goto(f"{app.url}/saved")
    page.get_by_role("tab", name="Labelled corpora").click()
    page.get_by_role("link", name="Open").locator("visible=true").first.click()
    expect(page.get_by_role("combobox", name="Corpus")).to_have_value("long")
    expect(page.locator(".sa-list button").first).to_be_visible()
    expect(page.get_by_role("button", name="Label it")).to_have_count(0)
