import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.pages import download, exported, rows_of, settle, type_into, visit, wait_for_map

pytestmark = [pytest.mark.real, pytest.mark.browser]


def test_from_a_ranked_word_to_its_sentences(app, new_page):
    page = new_page(f"{app.url}/compare?corpus=years&words=breakfast,+loan,+bank")
    expect(page.locator(".sa-list button")).to_have_text(["bank", "breakfast", "loan"])
    expect(page.locator(".sa-list tr").last).to_contain_text("too few uses")
    expect(page.get_by_role("progressbar")).to_have_count(0)
    ranking = json.loads(exported(page, "Ranking as JSON"))
    expect(page.locator(".sa-list tr").nth(1)).to_contain_text(f"{ranking[0]['change']:.2f}")
    expect(page.locator(".sa-list tr").nth(1)).to_contain_text("senses shifted")
    assert b"bert-base-uncased" in exported(page, "Methods paragraph")
    assert rows_of(exported(page, "Ranking as CSV"))[0]["word"] == "bank"
    expect(page.get_by_text("Gained ")).to_contain_text("Lost ")
    bars = page.locator(".barlayer .point path")
    max(bars.all(), key=lambda bar: bar.bounding_box()["width"]).click(force=True)
    expect(page).to_have_url(re.compile("group=.*sense="))
    settle(page)
    rows = rows_of(download(page, "Sentences as CSV"))
    assert (len(rows), len({(row["group"], row["sense"]) for row in rows})) == (30, 1)
    expect(page.locator(".sa-sentences li").first).to_contain_text(rows[0]["sentence"])
    expect(page.locator(".sa-sentences li small").first).to_contain_text(rows[0]["group"])
    page.get_by_role("button", name="breakfast").click()
    expect(page.locator(".sa-sentences mark").first).to_have_text("breakfast")


def test_one_group_is_refused_without_naming_a_flag(app, new_page):
    page = new_page(f"{app.url}/compare?corpus=years&only=1850&words=bank")
    expect(page.get_by_role("alert")).to_contain_text("only one group")
    expect(page.get_by_role("alert")).not_to_contain_text("--")


PASTE = """(box) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text", "bank\\r\\nbreakfast\\r\\n");
  box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
}"""


def test_a_pasted_column_is_compared_and_mended_senses_come_back(app, new_page):
    page = new_page(f"{app.url}/compare?corpus=years")
    expect(page.get_by_role("button", name="Compare frequent words")).to_be_visible()
    settle(page)
    box = page.get_by_role("textbox", name="Words")
    box.click()
    box.evaluate(PASTE)
    box.press("Enter")
    expect(page.locator(".sa-list button")).to_have_text(["bank", "breakfast"])
    page.get_by_role("link", name="Mend them").click()
    wait_for_map(page, 60)
    type_into(page, "Name", "mine")
    expect(page.get_by_role("button", name="Undo")).to_be_enabled()
    visit(page, "Compare")
    expect(page.locator(".legend", has_text="mine")).to_be_visible()


def test_every_use_is_counted_over_time_and_a_dot_opens_its_sentences(app, new_page):
    page = new_page(f"{app.url}/compare?corpus=years&words=bank")
    page.get_by_text("Count every use").click()
    expect(page.get_by_text("Click a dot for its sentences")).to_be_visible()
    settle(page)
    rows = rows_of(download(page, "Counts as CSV"))
    assert sorted(row["count"] for row in rows) == ["0", "0", "30", "30"]
    dots = page.locator(".scatterlayer .point")
    min(dots.all(), key=lambda dot: dot.bounding_box()["y"]).click(force=True)
    expect(page.locator(".sa-sentences li")).to_have_count(20)

    page.goto(f"{app.url}/?word=bank&corpus=years&tab=Charts&count_by=year")
    expect(page.get_by_text("Click a dot for its sentences")).to_be_visible()
    settle(page)
    assert rows_of(download(page, "Counts as CSV")) == rows
