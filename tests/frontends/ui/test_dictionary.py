"""The Dictionary page."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.pages import exported, rows_of, settle, type_into, type_slowly, wait_for_map
from tests.support.texts import bank_dictionary

pytestmark = [pytest.mark.real, pytest.mark.browser]


def test_the_vocabulary_opens_a_map_and_a_collocate_opens_its_sentences(app, new_page):
    page = new_page(f"{app.url}/dictionary?corpus=banks")
    type_into(page, "Words", "farmer, bank")
    expect(page.locator(".sa-list tbody tr")).to_have_count(2)
    expect(page.get_by_role("progressbar")).to_have_count(0)
    assert [row["word"] for row in rows_of(exported(page, "List as CSV"))] == ["bank", "farmer"]
    page.get_by_role("button", name="bank", exact=True).click()
    wait_for_map(page, 60)
    page.go_back()
    expect(page.get_by_role("textbox", name="Words")).to_have_value("farmer, bank")
    expect(page.locator(".sa-list tbody tr")).to_have_count(2)

    entry = f"{app.url}/dictionary?corpus=banks&tab=Entry&word=bank"
    page.goto(f"{entry}&where=sense=river&entry_limit=20")
    expect(page.get_by_text("Only some uses are read: sense=river.")).to_be_visible()
    expect(page.locator(".sa-card")).to_have_count(1)
    assert json.loads(exported(page, re.compile("^JSON")))["senses"][0]["predicted"] == 20

    page.goto(entry)
    expect(page.locator(".sa-card")).to_have_count(2)
    last = page.locator(".sa-list tbody tr").last
    expect(last).to_be_visible()
    collocate, _, count, _ = last.locator("td").all_inner_texts()
    last.click()
    sentences = page.locator(".sa-sentences").last.locator("li")
    expect(sentences.filter(has_text=collocate)).to_have_count(int(count))


def test_a_finding_is_accepted_in_the_users_words_and_that_is_remembered(app, new_page, tmp_path):
    page = new_page(f"{app.url}/dictionary?corpus=banks&tab=Check a dictionary")
    page.locator("input[type=file]").set_input_files(bank_dictionary(tmp_path))
    expect(page.get_by_text("No sense covers 30 uses")).to_be_visible()
    page.get_by_role("textbox", name="Name").click(click_count=3)
    type_slowly(page, "edge")
    page.get_by_role("button", name="Add the sense").click()
    expect(page.get_by_text("1 accepted")).to_be_visible()
    settle(page)
    page.get_by_role("button", name="Dismiss", exact=True).click()
    expect(page.get_by_text("1 dismissed")).to_be_visible()

    page.reload()
    expect(page.get_by_text("Nothing is left to decide in 2")).to_be_visible()
    senses = [row["sense"] for row in rows_of(exported(page, "The mended dictionary"))]
    assert list(dict.fromkeys(senses)) == ["money", "tilt", "edge", "grower"]
    page.get_by_role("button", name="1 accepted, 1 dismissed").click()
    page.get_by_role("button", name="Take back").first.click()
    expect(page.get_by_role("button", name="1 accepted, 0 dismissed")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.get_by_test_id("stForm")).to_contain_text("“tilt” was not seen in 60 uses")
