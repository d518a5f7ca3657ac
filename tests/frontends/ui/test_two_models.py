"""The Two models page."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.pages import download, lasso, rows_of, settle

pytestmark = [pytest.mark.real, pytest.mark.browser]


def test_two_layers_are_scored_and_a_selection_shows_in_both(app, new_page):
    page = new_page(f"{app.url}/two_models?corpus=banks&right=automatic&right_layer=0")
    expect(page.get_by_text("On 60 uses, the senses agree")).to_be_visible()
    settle(page)
    differing = [row for row in rows_of(download(page, "All as CSV")) if row["differ"] == "yes"]
    expect(page.get_by_text(f"They differ on {len(differing)} uses")).to_be_visible()
    assert len(differing) > 10  # the embedding knows no context

    plots = page.locator(".js-plotly-plot")
    page.get_by_role("heading", name="Two models").scroll_into_view_if_needed()
    lasso(page, plots.first)
    heading = page.get_by_text(re.compile(r"^\d+ selected"))
    expect(heading).to_be_visible()
    settle(page)
    count = "plot => plot.data.flatMap(trace => trace.selectedpoints ?? []).length"
    assert plots.nth(1).evaluate(count) == int(heading.inner_text().split()[0])
