import pytest
from playwright.sync_api import expect

from tests.support.pages import settle, wait_for_map
from tests.support.texts import write_csv

pytestmark = [pytest.mark.real, pytest.mark.browser]


def test_an_uploaded_dictionary_defines_the_cards_until_it_is_put_away(app, new_page, tmp_path):
    definition = "a firm that keeps and lends *money*"
    path = write_csv(tmp_path / "pocket.csv", [("headword", "definition"), ("bank", definition)])
    page = new_page(f"{app.url}/?word=bank&corpus=banks")
    wait_for_map(page, 60)
    page.get_by_role("button", name="Choose definitions").click()
    page.get_by_test_id("stPopoverBody").locator("input[type=file]").set_input_files(path)
    expect(page.get_by_text(definition).first).to_be_visible()
    page.reload()
    wait_for_map(page, 60)
    page.get_by_role("button", name="Choose definitions").click()
    page.get_by_role("button", name="Use WordNet again").click()
    expect(page.get_by_text("sloping land").first).to_be_visible()
    settle(page)
    expect(page.get_by_text(definition)).to_have_count(0)
