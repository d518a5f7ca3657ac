import io
import json
import re

import docx
import pytest
from lxml import etree
from playwright.sync_api import expect

from interp_core.foundations.workspace import Workspace
from interp_core.senses.saved.library import SenseLibrary
from tests.support.pages import (
    choose,
    download,
    exported,
    rows_of,
    settle,
    type_into,
    type_slowly,
    visit,
    wait_for_map,
)
from tests.support.texts import bank_sentences, write_csv

pytestmark = [pytest.mark.real, pytest.mark.browser]


@pytest.fixture
def page(app, new_page):
    wait_for_map(page := new_page(f"{app.url}/?word=bank&corpus=banks&tab=Edit"), 60)
    return page


def titles(page):
    return page.locator(".sa-card header b")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()
    settle(page)


def rename(page, name):
    type_into(page, "Name", name)
    expect(titles(page).first).to_have_text(name)
    settle(page)


def test_split_merge_and_undo(page):
    expect(titles(page)).to_have_count(2)
    rename(page, "<i>first</i>")
    press(page, "Split in two")
    expect(titles(page)).to_have_count(3)
    press(page, "Undo")
    expect(titles(page)).to_have_count(2)
    other = titles(page).last.text_content()
    page.get_by_role("button", name="Merge into").click()
    press(page, other)
    expect(titles(page)).to_have_text([other])
    press(page, "Undo")
    expect(titles(page)).to_have_text(["<i>first</i>", other])


def test_moved_uses_make_a_new_sense_and_one_key_settles_a_doubt(app, new_page):
    address = f"{app.url}/?word=bank&corpus=banks&tab=Edit&task=Selected&search=cheque"
    wait_for_map(page := new_page(address), 60)
    page.get_by_role("combobox", name="Move the 6 selected to").fill("branch")
    page.get_by_role("option", name="Add: branch").click()
    expect(titles(page).last).to_have_text("branch")
    page.get_by_text("Doubtful", exact=True).click()
    expect(page.get_by_text("You have decided 6.")).to_be_visible()
    settle(page)
    doubtful = page.locator(".sa-doubt li").inner_text()
    page.keyboard.press("0")
    expect(page.get_by_text("You have decided 7.")).to_be_visible()
    rows = [row for row in rows_of(exported(page, "Points as CSV")) if row["decided by"] == "user"]
    (aside,) = (row for row in rows if "cheque" not in row["sentence"])
    assert doubtful.startswith(aside["sentence"])
    assert {row["cluster"] for row in rows if row is not aside} == {"branch"}


def test_every_form_of_the_entry_holds_what_the_user_wrote(page):
    rename(page, "lender & co")
    page.get_by_role("textbox", name="Definition").fill("It keeps <money>.")
    press(page, "☆")  # straight from the box, so the two changes arrive together
    expect(page.get_by_role("button", name="★")).to_have_count(1)
    first = json.loads(exported(page, re.compile("^JSON")))["senses"][0]
    assert (first["name"], first["definition"]) == ("lender & co", "It keeps <money>.")
    assert (first["defined_by"], first["examples"][0]["chosen_by"]) == ("user", "user")
    paragraphs = docx.Document(io.BytesIO(exported(page, re.compile("^Word$")))).paragraphs
    assert [each.text for each in paragraphs[2:4]] == ["1. lender & co", "It keeps <money>."]
    assert (
        etree.fromstring(exported(page, "TEI Lex-0")).findtext(".//{*}def") == first["definition"]
    )
    assert b"## 1. lender \\& co" in exported(page, "Markdown")


def test_examples_from_a_file_label_a_second_corpus_and_all_its_uses(app, page, tmp_path):
    path = write_csv(tmp_path / "sides.csv", [("sentence", "sense"), *bank_sentences()[::7]])
    page.get_by_text("From a file").click()
    page.locator("input[type=file]").set_input_files(path)
    expect(titles(page)).to_have_text(["money", "river"])
    page.goto(f"{app.url}/?word=bank&corpus=years&limit=20")
    wait_for_map(page, 20)
    expect(page.locator(".sa-counts")).to_contain_text("Your senses, “sides”")
    page.get_by_role("button", name="Export").click()
    page.get_by_role("button", name="Label all 60 uses").click()
    rows = rows_of(download(page, "Every use as CSV"))
    assert {row["sentence"]: row["sense"] for row in rows} == dict(bank_sentences())


def test_saved_senses_are_exported_removed_and_imported(page, tmp_path):
    rename(page, "kept")
    visit(page, "Saved")
    (path := tmp_path / "bank.json").write_bytes(download(page, re.compile("^Export$")))
    page.get_by_role("button", name="Remove").click()
    press(page, "Delete “bank” for good")
    expect(page.get_by_text("None yet")).to_be_visible()
    page.get_by_role("button", name="Import").click()
    page.locator("input[type=file]").set_input_files(path)
    expect(page.get_by_text("bank: kept")).to_be_visible()


def test_a_definition_that_is_typed_straight_after_a_name_is_kept(app, page):
    page.get_by_role("textbox", name="Name", exact=True).click(click_count=3)
    type_slowly(page, "lender\tA firm that keeps money and lends it out.\t")
    expect(page.locator(".sa-gloss").first).to_have_text(
        "A firm that keeps money and lends it out."
    )
    expect(titles(page).first).to_have_text("lender")
    assert [saved.name for saved in SenseLibrary(Workspace(app.home)).all()] == ["bank"]


def test_the_models_senses_start_another_set_only_when_asked(app, page):
    rename(page, "kept")
    choose(page, "Senses shown", "The model")
    expect(page.get_by_role("button", name="Start another set")).to_be_visible()
    expect(page.get_by_role("button", name="☆")).to_have_count(0)
    press(page, "Start another set from these")
    expect(page.get_by_role("combobox", name="Senses shown")).to_have_value("Saved as “bank 2”")


def test_the_export_marks_the_search_and_not_the_doubtful_use(app, new_page):
    page = new_page(f"{app.url}/?word=bank&corpus=banks&tab=Edit&task=Doubtful&search=cheque")
    wait_for_map(page, 60)
    rows = rows_of(exported(page, "Points as CSV"))
    assert all((row["selected"] == "yes") == ("cheque" in row["sentence"]) for row in rows)


def test_a_blind_check_reports_agreement_and_outlasts_a_reload(app, page):
    truth = dict(bank_sentences())
    is_money_first = "financial" in page.locator(".sa-gloss").first.text_content()
    keys = dict(zip(("money", "river"), "12" if is_money_first else "21", strict=True))
    page.get_by_text("Check a sample").click()
    for number in range(10):
        expect(page.get_by_text(f"you have given {number}.")).to_be_visible()
        settle(page)
        asked = page.locator(".sa-doubt li").inner_text()
        sense = next(sense for text, sense in truth.items() if asked.startswith(text))
        page.keyboard.press(keys[sense] if number else "0")
    expect(page.get_by_text("You agree with")).to_contain_text("90% (")
    page.reload()
    expect(page.get_by_text("You agree with")).to_contain_text("of 10 uses")
    rows = rows_of(download(page, "Shares as CSV"))
    assert sum(float(row["corrected share"]) for row in rows) == pytest.approx(1, abs=1e-3)
    assert float(rows[-1]["corrected share"]) > 0
    assert not SenseLibrary(Workspace(app.home)).all()


def test_two_tabs_keep_each_others_edits_and_a_definition_needs_no_blur(app, page, new_page):
    rename(page, "first")
    wait_for_map(other := new_page(page.url), 60)
    page.get_by_role("textbox", name="Definition").click()
    type_slowly(page, "Kept.")
    expect(page.locator(".sa-gloss").first).to_have_text("Kept.")
    page.reload()
    expect(page.get_by_role("textbox", name="Definition")).to_have_value("Kept.")

    rename(other, "from the old tab")
    (saved,) = SenseLibrary(Workspace(app.home)).all()
    assert (saved.senses[0].name, saved.senses[0].definition) == ("from the old tab", "Kept.")

    type_into(other, "Name", titles(other).last.text_content())
    expect(other.get_by_role("textbox", name="Name", exact=True)).to_have_value("from the old tab")
