"""A user acts again before the server's answer arrives. Each act counts, and counts once."""

import re

import pytest
from playwright.sync_api import expect

from interp_core.foundations.workspace import Workspace
from interp_core.senses.saved.library import SenseLibrary
from tests.support.pages import choose, settle, type_into, wait_for_map, word, write
from tests.support.relay import relay_to

pytestmark = [pytest.mark.real, pytest.mark.browser]
COUNT_WORD_BOXES = """() => {
  window.mostSeen = 0;
  new MutationObserver(() => {
    const boxes = document.querySelectorAll("input[aria-label=Word]");
    mostSeen = Math.max(mostSeen, [...boxes].filter((each) => each.checkVisibility()).length);
  }).observe(document.body, { subtree: true, childList: true });
}"""


@pytest.fixture
def line(app):
    with relay_to(int(app.url.rpartition(":")[2])) as relay:
        yield relay


def before_any_answer(line, page, *acts):
    settle(page)
    line.holds_answers = True
    for act in acts:
        act()
        page.wait_for_timeout(1000)
    line.holds_answers = False


def test_changes_to_the_view_all_hold_and_back_undoes_them(line, new_page):
    wait_for_map(page := new_page(f"{line.url}/?word=bank&corpus=banks"), 60)
    own_sentence = page.get_by_role("tab", name="Your sentence")
    before_any_answer(
        line,
        page,
        own_sentence.click,
        lambda: type_into(page, "A sentence with the word", "The bank is shut."),
        page.get_by_role("tab", name="Sentences").click,
    )
    expect(page).to_have_url(re.compile("tab=Sentences"))
    expect(page.locator(".sa-plot .point")).to_have_count(61)
    settle(page)
    page.go_back()
    expect(own_sentence).to_have_attribute("aria-selected", "true")


def test_an_example_word_does_not_replace_the_word_typed_after_it(line, new_page):
    wait_for_map(page := new_page(f"{line.url}/?word=bank&corpus=banks"), 60)
    before_any_answer(
        line,
        page,
        page.get_by_text("class", exact=True).click,
        lambda: type_into(page, "Word", "breakfast"),
        page.get_by_role("tab", name="Sentences").click,
    )
    expect(page).to_have_url(re.compile("tab=Sentences"))
    assert "word=breakfast" in page.url


def test_an_example_text_undoes_neither_a_switch_before_it_nor_text_typed_after_it(line, new_page):
    expect(word(page := new_page(f"{line.url}/annotate"), "hot dog")).to_be_visible()
    before_any_answer(
        line,
        page,
        page.get_by_text("Two texts").click,
        page.get_by_text("Deutsch").click,
        lambda: write(page, "My aunt grows leeks."),
    )
    expect(word(page, "leeks")).to_be_visible()
    settle(page)
    expect(word(page, "cake")).to_be_visible()
    assert "two=true" in page.url


def test_a_correction_is_made_once_and_the_next_word_opens(line, new_page):
    word(page := new_page(f"{line.url}/annotate"), "chef").click()
    expect(page.locator(".sa-card b").first).to_have_text("chef")
    before_any_answer(
        line,
        page,
        lambda: choose(page, "Correct the label", "noun.shape"),
        word(page, "hot dog").click,
    )
    expect(page.locator(".sa-card b").first).to_have_text("hot dog")
    expect(word(page, "chef")).to_contain_text("shapes ✎")
    expect(page.get_by_text("✎")).to_have_count(1)


def test_a_renamed_sense_is_saved_once(app, line, new_page):
    wait_for_map(page := new_page(f"{line.url}/?word=bank&corpus=banks&tab=Edit"), 60)
    before_any_answer(
        line,
        page,
        lambda: type_into(page, "Name", "mine"),
        page.get_by_role("tab", name="Sentences").click,
        page.get_by_role("tab", name="Senses").click,
    )
    expect(page.locator(".sa-card header b").first).to_contain_text("mine")
    settle(page)
    expect(page.get_by_role("alert")).to_have_count(0)
    (saved,) = (library := SenseLibrary(Workspace(app.home))).all()
    library.undo(saved)
    assert "mine" not in [sense.name for sense in library.open(saved.name).senses]


def test_back_never_shows_two_word_boxes(app, new_page):
    wait_for_map(page := new_page(f"{app.url}/?word=bank&corpus=banks"), 60)
    type_into(page, "Word", "class")
    expect(page).to_have_url(re.compile("word=class"))
    settle(page)
    page.evaluate(COUNT_WORD_BOXES)
    page.go_back()
    wait_for_map(page, 60)
    expect(page.get_by_role("textbox", name="Word", exact=True)).to_have_value("bank")
    assert page.evaluate("mostSeen") == 1
