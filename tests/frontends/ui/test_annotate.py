import json
import re

import pytest
from playwright.sync_api import expect

from interp_core.foundations.workspace import Workspace
from interp_core.labelling.corrections import load_corrections
from tests.support.pages import choose, download, exported, rows_of, settle, visit, word, write

pytestmark = [pytest.mark.real, pytest.mark.browser]


@pytest.fixture
def page(app, new_page):
    page = new_page(f"{app.url}/annotate")
    expect(word(page, "hot dog")).to_contain_text("noun.food")
    return page


def test_labels_follow_the_typing_and_text_stays_text(page):
    write(page, "<b>Bread</b> costs $5 and $6.")
    expect(word(page, "Bread").locator(".sa-best, .sa-runner-up")).to_have_count(3)
    assert "".join(page.locator(".sa-form").all_inner_texts()) == "<b>Bread</b>costs$5and$6."
    expect(page.locator(".sa-text b")).to_have_count(0)
    write(page, "word " * 30_000)
    expect(page.get_by_role("alert")).to_contain_text("limit is 100,000")


def test_a_word_is_explained_from_the_keyboard(page):
    word(page, "hot dog").press("Enter")
    expect(page.locator(".sa-card")).to_contain_text("hot_dog%1:13")
    expect(page.get_by_text("Similar labelled examples")).to_be_visible()
    expect(page.get_by_role("link", name="Open its word map")).to_have_attribute(
        "href", "./?word=hot+dog&corpus=starter"
    )


def test_a_correction_survives_a_page_change_and_a_reload_and_is_exported(page):
    write(page, "The crane stood in the field.")
    word(page, "crane").click()
    choose(page, "Correct the label", "noun.shape")
    expect(word(page, "crane")).to_contain_text("shapes ✎")
    visit(page, "Evidence")
    expect(page.get_by_role("heading", name="Evidence")).to_be_visible()
    page.get_by_role("link", name="Annotate").click()
    expect(word(page, "crane")).to_contain_text("shapes ✎")
    page.reload()
    expect(word(page, "crane")).to_contain_text("shapes ✎")
    page.get_by_role("button", name="Export").click()
    assert json.loads(download(page, "JSON Lines"))["words"][1]["label"] == "noun.shape"


def test_arabic_runs_right_to_left_beside_its_translation(page):
    page.get_by_text("Two texts").click()
    page.get_by_text("العربية").click()
    expect(word(page, "doctor")).to_contain_text("noun.person")
    assert word(page, "شرب").bounding_box()["x"] > word(page, "الطبيب").bounding_box()["x"]
    expect(page.locator(".legend")).to_contain_text("Second text")


def test_an_uploaded_file_and_the_papers_basis(page, tmp_path):
    (path := tmp_path / "a.txt").write_text("Der Bäcker schläft.", encoding="utf-16")
    page.get_by_role("button", name="Options").click()
    page.locator("input[type=file]").set_input_files(path)
    expect(word(page, "Bäcker")).to_contain_text("%")
    choose(page, "Axes", "hellinger-sparse")
    page.get_by_text("Use the dictionary").click()
    expect(word(page, "Bäcker")).not_to_contain_text("%")


def test_an_uploaded_table_is_exported_with_its_rows_and_columns(page, tmp_path):
    (path := tmp_path / "a.csv").write_text(
        "text,stars\nThe soup was cold.,1\nWe loved it all.,5\n"
    )
    page.get_by_role("button", name="Options").click()
    page.locator("input[type=file]").set_input_files(path)
    expect(word(page, "soup")).to_be_visible()
    page.keyboard.press("Escape")
    stars = {row["word"]: row["stars"] for row in rows_of(exported(page, "CSV"))}
    assert (stars["soup"], stars["loved"]) == ("1", "5")


def test_an_example_or_an_empty_upload_loses_no_typed_text(page, tmp_path):
    box, own = page.get_by_role("textbox", name="Text", exact=True), "My aunt grows leeks."
    write(page, own)
    expect(word(page, "leeks")).to_be_visible()
    page.get_by_text("Deutsch").click()
    expect(word(page, "Kuchen")).to_be_visible()
    page.get_by_role("button", name="Bring back earlier text").click()
    expect(box).to_have_value(own)
    (path := tmp_path / "empty.txt").write_text(" ")
    page.get_by_role("button", name="Options").click()
    page.locator("input[type=file]").set_input_files(path)
    expect(page.get_by_role("alert")).to_contain_text("empty.txt")
    expect(box).to_have_value(own)


def test_a_correction_leads_its_card_follows_an_edit_and_can_be_found_again(page):
    write(page, "The old crane stood in the wet field.")
    word(page, "crane").click()
    box = page.get_by_role("combobox", name="Correct the label")
    box.fill("food")
    page.get_by_role("option", name="Add: food").click()
    page.get_by_role("button", name="Use food and drink").click()
    expect(page.locator(".sa-card p").first).to_contain_text("(noun.food) ✎ your label")
    word(page, "field").click()
    expect(page.locator(".sa-card b").first).to_have_text("field")
    choose(page, "Correct the label", "no label")
    expect(word(page, "field")).to_contain_text("no label ✎")
    write(page, "The old crane stood in the wet field today.")
    expect(word(page, "today")).to_be_visible()
    expect(word(page, "crane")).to_contain_text("food and drink ✎")
    visit(page, "Saved")
    page.get_by_role("tab", name="Corrections").click()
    expect(page.locator(".sa-sentences mark")).to_have_text(["field", "crane"])
    page.get_by_role("button", name="Remove").first.click()
    page.get_by_role("button", name="Delete “field” for good").click()
    expect(page.locator(".sa-sentences mark")).to_have_text(["crane"])


def test_exports_of_two_texts_say_which_text_a_row_is_from(page):
    page.get_by_text("Two texts").click()
    page.get_by_text("Deutsch").click()
    expect(word(page, "cake")).to_be_visible()
    texts = {row["word"]: row["id"] for row in rows_of(exported(page, "CSV"))}
    assert (texts["Kuchen"], texts["cake"]) == ("Text", "Second text")
    assert b"# id = Second text" in exported(page, "CoNLL-U")


def test_on_a_phone_the_words_panel_opens_in_view(app, new_page):
    page = new_page(f"{app.url}/annotate", viewport={"width": 390, "height": 700}, has_touch=True)
    word(page, "chef").tap()
    settle(page)
    expect(page.locator(".sa-card")).to_be_in_viewport(ratio=1)


def test_a_minimal_pair_keeps_its_own_labels_and_a_right_label_can_be_confirmed(app, page):
    write(page, "She devoured the novel.")
    word(page, "devoured").click()
    choose(page, "Correct the label", "noun.shape")
    expect(word(page, "devoured")).to_contain_text("✎")
    write(page, "She devoured the soup.")
    expect(word(page, "soup")).to_be_visible()
    expect(word(page, "devoured")).not_to_contain_text("✎")
    page.get_by_role("button", name="It is right").click()
    expect(word(page, "devoured")).to_contain_text("✎")
    page.goto(f"{app.url}/saved?tab=Corrections&search=shapes")
    expect(page.locator(".sa-sentences li")).to_have_text([re.compile("the novel")])
    stored = load_corrections(Workspace(app.home))
    assert [each.label for each in stored] == ["noun.shape", "verb.consumption"]


def test_saved_opens_the_second_text(app, page):
    page.get_by_text("Deutsch").click()
    expect(word(page, "Kuchen")).to_be_visible()
    page.goto(f"{app.url}/saved?tab=Typed+text")
    page.get_by_role("link", name="Open").nth(1).click()
    expect(word(page, "cake")).to_be_visible()
