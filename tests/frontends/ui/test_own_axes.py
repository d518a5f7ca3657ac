import re

import pytest
from playwright.sync_api import expect

from tests.support import texts
from tests.support.pages import (
    choose,
    type_into,
    visit,
    word,
)

pytestmark = [pytest.mark.real, pytest.mark.browser]


def test_own_axes_work_on_all_three_pages(app, new_page, tmp_path):
    page = new_page(f"{app.url}/own_axes")
    page.locator("input[type=file]").set_input_files(texts.bank_examples(tmp_path))
    expect(page.get_by_text("Right answers on examples")).to_be_visible()
    visit(page, "Saved")
    page.go_back()  # the fit is not saved yet, and must still be there
    type_into(page, "Name", "banks")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Choose it as the axes")).to_be_visible()
    plotted = new_page(f"{app.url}/axes?x=noun.food&y=noun.time&view=Three+bases")
    plotted.get_by_role("button", name="Basis").click()
    choose(plotted, "Axes", "banks")
    expect(plotted.get_by_text("Your own axes have one basis")).to_be_visible()
    expect(plotted.locator(".legend").first).to_contain_text("river, right")
    expect(plotted.get_by_role("alert")).to_have_count(0)
    expect(word(new_page(f"{app.url}/annotate?basis=banks"), "chef")).to_contain_text(
        re.compile("river|money")
    )
    expect(
        new_page(f"{app.url}/?word=bank&limit=50&colour=axes:+banks").locator(".legend")
    ).to_contain_text("money")
