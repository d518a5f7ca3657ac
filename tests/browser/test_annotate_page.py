import json

import pytest
from playwright.sync_api import expect

from tests.support.pages import choose, download, word

pytestmark = [pytest.mark.real, pytest.mark.browser]


@pytest.fixture
def page(app, new_page):
    page = new_page(f"{app.url}/annotate")
    expect(word(page, "hot dog")).to_contain_text("noun.food")
    return page


def write(page, text):
    page.get_by_role("textbox", name="Text", exact=True).fill(text)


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
    page.get_by_role("link", name="Evidence").click()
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
    choose(page, "Basis", "hellinger-sparse")
    page.get_by_text("Use the dictionary").click()
    expect(word(page, "Bäcker")).not_to_contain_text("%")
