import re

import pytest
from playwright.sync_api import expect

from tests.support.pages import (
    download,
    exported,
    lasso,
    rows_of,
    settle,
)

pytestmark = [pytest.mark.real, pytest.mark.browser]


def test_axes_plots_lassos_and_lays_words_over_the_sample(app, new_page):
    page = new_page(f"{app.url}/axes")
    expect(page.locator(".legend")).to_contain_text("people, wrong")
    settle(page)
    lasso(page, page.locator(".js-plotly-plot"))
    expect(page.locator(".sa-sentences li").first).to_contain_text("noun.")
    selected = rows_of(download(page, "Selection as CSV"))
    wrong = sum(row["gold"] != row["largest"] for row in selected)
    expect(page.get_by_text(f"{len(selected)} selected, {wrong} of them")).to_be_visible()
    expect(page.get_by_text(f"The first 60 of {len(selected)}")).to_be_visible()
    rows = rows_of(exported(page, "Coordinates as CSV"))
    assert sum(row["selected"] == "yes" for row in rows) == len(selected)
    assert (len(rows), "noun.food" in rows[0]) == (
        page.locator(".scatterlayer .point").count(),
        True,
    )
    page = new_page(f"{app.url}/axes?view=Three+bases&uses=cheese&text=The+lamb+was+tasty.")
    expect(
        page.locator(".legend").filter(has_text="uses of").filter(has_text="your text")
    ).to_have_count(3)


def test_three_bases_are_exported_as_drawn_and_an_empty_overlay_says_so(app, new_page):
    page = new_page(f"{app.url}/axes?view=Three+bases&mistakes=true&text=of+the")
    expect(page.locator(".js-plotly-plot")).to_have_count(3)
    expect(page.get_by_text("no content words")).to_be_visible()
    rows = rows_of(exported(page, "Coordinates as CSV"))
    assert len({(row["basis"], row["model"]) for row in rows}) == 3
    assert all(row["gold"] != row["largest"] for row in rows)


def test_a_confusion_cell_opens_its_pair(app, new_page):
    page = new_page(f"{app.url}/axes?view=Confusion")
    expect(page.locator(".scatterlayer .point")).to_have_count(45 * 45)
    settle(page)
    cell = page.locator(".scatterlayer .point").nth(5 * 45 + 18)
    cell.hover(force=True)
    expect(page.locator(".hovertext")).to_contain_text("noun.animal taken for noun.person")
    cell.click(force=True)
    expect(page.locator(".xtitle")).to_have_text(["animals (noun.animal)"])
    expect(page).to_have_url(re.compile("x=noun.animal"))
    page.go_back()
    expect(page.locator(".scatterlayer .point")).to_have_count(45 * 45)


def test_a_lasso_reports_the_mistakes_of_its_own_plot(app, new_page):
    page = new_page(f"{app.url}/axes?view=Three+bases")
    expect(page.locator(".js-plotly-plot")).to_have_count(3)
    expect(page.locator(".js-plotly-plot").last.locator(".nsewdrag")).to_be_visible()
    settle(page)
    lasso(page, page.locator(".js-plotly-plot").last, 0.9)
    expect(page.get_by_text("of them mistakes")).to_be_visible()
    with page.expect_download() as started:
        page.get_by_role("button", name="Selection as CSV").click()
    assert "calibrated" in started.value.suggested_filename
    selected = [row["largest"] for row in rows_of(started.value.path().read_bytes())]
    rows = rows_of(exported(page, "Coordinates as CSV"))
    own = [row for row in rows if (row["basis"], row["selected"]) == ("calibrated", "yes")]
    assert selected == [row["largest"] for row in own]
