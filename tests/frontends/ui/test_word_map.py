import json
import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.support.pages import (
    choose,
    download,
    exported,
    lasso,
    rows_of,
    settle,
    type_into,
    wait_for_map,
)

pytestmark = [pytest.mark.real, pytest.mark.browser]
PLACES = "document.querySelector('.sa-plot').data.flatMap(trace => trace.x)"


@pytest.fixture
def page(app, new_page):
    page = new_page(f"{app.url}/?limit=100")
    wait_for_map(page, 100)
    return page


def test_it_opens_on_hot_with_labels_cards_and_marked_sentences(page):
    expect(page.get_by_role("textbox", name="Word", exact=True)).to_have_value("hot")
    label = page.locator(".sa-card b").first.inner_text()
    expect(page.locator(".sa-plot .annotation").get_by_text(label, exact=True)).to_be_visible()
    page.locator(".sa-plot .point").first.hover(force=True)
    expect(page.locator(".hovertext [style*=bold]").first).to_have_text(
        re.compile("hot", re.IGNORECASE)
    )


def test_no_layout_can_put_a_point_under_the_controls(page):
    area = page.locator(".sa-plot .nsewdrag").bounding_box()
    toolbar = page.locator(".sa-plot .modebar").bounding_box()
    assert toolbar["y"] + toolbar["height"] <= area["y"] + 1
    assert area["y"] + area["height"] <= page.locator(".sa-layers").bounding_box()["y"] + 1


def test_the_slider_and_play_move_the_points(page):
    before = page.evaluate(PLACES)
    page.get_by_role("slider", name="Layer").press("Home")
    expect(page.locator(".sa-map")).to_have_attribute("data-layer", "0")
    assert page.evaluate(PLACES) != before
    page.get_by_role("button", name="Play").click()
    expect(page.locator(".sa-map")).to_have_attribute("data-layer", "2")


def test_the_lasso_and_the_search_list_sentences(page):
    # The loop goes through a wide gap, since a mouse moves by whole pixels.
    gaps = list(pairwise(sorted(page.evaluate(PLACES))))[20:-20]
    edge = sum(max(gaps, key=lambda gap: gap[1] - gap[0])) / 2
    inside = sum(x < edge for x in page.evaluate(PLACES))
    lasso(page, page.locator(".sa-plot"), edge)
    expect(page.get_by_text(f"{inside} selected")).to_be_visible()
    expect(page.get_by_text("Nearest neighbours")).to_be_visible()
    expect(page.get_by_role("heading", name="Concordance")).to_be_visible()
    type_into(page, "Search the sentences", "water")
    expect(page.locator(".st-key-listed li").first).to_contain_text("water")


def test_your_own_sentence_lands_and_stays_text(page):
    page.get_by_role("tab", name="Your sentence").click()
    type_into(page, "A sentence with the word", "It is cold.")
    expect(page.get_by_text("does not contain")).to_be_visible()
    type_into(page, "A sentence with the word", "<i>Hot</i> tea is $5 and $6.")
    expect(page.locator(".sa-plot .point")).to_have_count(101)
    expect(page.get_by_text("lands among")).to_be_visible()
    # The star lies on top of other points, which a real pointer might pick instead.
    hover = "plot => Plotly.Fx.hover(plot, [{curveNumber: plot.data.length - 1, pointNumber: 0}])"
    settle(page)
    page.locator(".sa-plot").evaluate(hover)
    expect(page.locator(".hovertext")).to_have_text("<i>Hot</i> tea is $5 and $6.")


def test_a_shared_link_holds_the_view(page, new_page):
    type_into(page, "Word", "spring")
    expect(page.locator(".sa-card mark").first).to_have_text(re.compile("spring", re.IGNORECASE))
    wait_for_map(page, 100)
    page.get_by_role("slider", name="Layer").fill("7")
    page.get_by_role("button", name="Colour and detail").click()
    choose(page, "Colour by", "part of speech")
    expect(page.locator(".legend")).to_contain_text("noun")
    settle(page)
    other = new_page(page.url)
    wait_for_map(other, 100)
    expect(other.locator(".sa-layers output")).to_have_text("Layer 7")
    expect(other.locator(".legend")).to_contain_text("verb")
    assert other.evaluate(PLACES) == pytest.approx(page.evaluate(PLACES))


def test_exports_hold_the_layer_and_the_selection(page, new_page, tmp_path):
    page.get_by_role("slider", name="Layer").fill("6")
    expect(page.locator(".sa-map")).to_have_attribute("data-layer", "6")
    places = page.evaluate(PLACES)
    lasso(page, page.locator(".sa-plot"))
    expect(page.get_by_text(f"{(inside := sum(x < 0.5 for x in places))} selected")).to_be_visible()
    assert "layer 6 of bert-base-uncased" in download(page, "SVG").decode()
    listed = rows_of(download(page, "Concordance as CSV"))
    rows = rows_of(exported(page, "Points as CSV"))
    assert (len(rows), {row["layer"] for row in rows}, len(listed)) == (100, {"6"}, inside)
    ids = sorted(row["id"] for row in listed)
    assert sorted(row["id"] for row in rows if row["selected"] == "yes") == ids
    view = json.loads(exported(page, "Map as JSON"))["view"]
    assert (view["layer"], sorted(view["selected"])) == (6, ids)
    (path := tmp_path / "map.html").write_bytes(exported(page, "Figure as HTML"))
    expect((saved := new_page(path.as_uri())).locator(".point")).to_have_count(100)
    traces = saved.evaluate("document.querySelector('.js-plotly-plot')._fullData")
    assert sum(len(trace["selectedpoints"]) for trace in traces) == inside
    assert [x for trace in traces for x in trace["x"]] == pytest.approx(places, abs=1e-3)


def test_zoom_and_selection_outlast_other_changes_but_not_another_word(app, new_page):
    page = new_page(f"{app.url}/?limit=100&zoom=0.1,0.9,0.2,0.8")
    expect(page.get_by_text("100 uses, read by")).to_be_visible()
    expect(page.locator(".sa-plot .point").first).to_be_attached()
    lasso(page, page.locator(".sa-plot"), 0.9)
    selected = page.get_by_text(re.compile(r"^\d+ selected")).inner_text()
    page.set_viewport_size({"width": 1250, "height": 760})
    page.get_by_role("button", name="Colour and detail").click()
    choose(page, "Colour by", "part of speech")
    expect(page.locator(".legend")).to_contain_text("adj")
    assert page.evaluate("document.querySelector('.sa-plot').layout.xaxis.range") == [0.1, 0.9]
    page.get_by_role("button", name="Options").click()
    choose(page, "Projection", "PCA")
    wait_for_map(page, 100)
    page.keyboard.press("Escape")
    expect(page.get_by_text(selected)).to_be_visible()
    type_into(page, "Search the sentences", "water")
    expect(page).to_have_url(re.compile("search=water"))
    type_into(page, "Word", "spring.")
    expect(page.get_by_role("textbox", name="Search the sentences")).to_have_value("")
    expect(page.get_by_role("heading", name="Concordance")).to_have_count(0)
    page.go_back()
    settle(page)
    expect(page.get_by_role("textbox", name="Word", exact=True)).to_have_value("hot")
    expect(page.get_by_role("textbox", name="Search the sentences")).to_have_value("water")


def test_a_loop_outlasts_a_redraw_that_comes_while_it_is_drawn(page):
    layers = iter("4567")
    size = page.viewport_size

    def redraw():
        page.get_by_role("slider", name="Layer").fill(next(layers))
        size["width"] += 4
        page.set_viewport_size(size)
        page.wait_for_timeout(400)

    lasso(page, page.locator(".sa-plot"), 0.9, at_each_corner=redraw)
    expect(page.get_by_text(re.compile(r"^\d+ selected"))).to_be_visible()
    expect(page.locator(".sa-map")).to_have_attribute("data-layer", "7")


def test_a_missing_corpus_and_a_long_paste_are_named(app, new_page):
    page = new_page(f"{app.url}/?limit=100&corpus=gone")
    expect(page.get_by_role("alert")).to_contain_text("'gone', which is not there")
    type_into(page, "Word", "hot " * 80)
    expect(page.get_by_role("alert").last).to_contain_text("limit is 200")


def test_predicted_senses_have_no_raw_keys_in_the_legend(app, new_page):
    page = new_page(f"{app.url}/?limit=100&colour=predicted+sense")
    expect(page.locator(".legend")).to_contain_text("heat")
    expect(page.locator(".legend")).not_to_contain_text("%")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_on_a_phone_labels_can_be_read_and_a_swipe_scrolls(app, new_page):
    phone = {"viewport": {"width": 390, "height": 700}, "has_touch": True, "is_mobile": True}
    wait_for_map(page := new_page(f"{app.url}/?limit=100", **phone), 100)
    layout = page.evaluate("document.querySelector('.sa-plot').layout")
    assert layout["dragmode"] is False
    assert min(label["font"]["size"] for label in layout["annotations"]) >= 12


def test_helpful_messages(page):
    type_into(page, "Word", "")
    expect(page.get_by_role("alert")).to_contain_text("Type a word")
    type_into(page, "Word", "hot fudge")
    expect(page.get_by_role("alert")).to_contain_text(re.compile("has only [12] use"))
    type_into(page, "Word", "<b>$5 and $6 *x*")
    expect(page.get_by_role("alert")).to_contain_text("'<b>$5 and $6 *x*' is not in")
    type_into(page, "Word", "sprinng")
    page.locator("[class*=st-key-suggestion]").get_by_text("spring", exact=True).click()
    wait_for_map(page, 100)


def test_cards_give_counts_and_uses_between_senses_are_listed(app, new_page):
    page = new_page(f"{app.url}/?word=spring&limit=100")
    wait_for_map(page, 100)
    expect(page.locator(".sa-counts")).to_have_text(
        re.compile(r"\d senses · 4\d\d uses, [\d.]+ per")
    )
    expect(page.locator(".sa-card header").first).to_have_text(re.compile(r"\d+% \(\d+–\d+%\)"))
    page.goto(f"{app.url}/?word=hot&limit=100&tab=Sentences")  # its senses shade into one another
    button = page.get_by_role("button", name="between senses")
    count = re.search(r"\d+", button.inner_text())[0]
    button.click()
    expect(page.get_by_text(f"{count} selected")).to_be_visible()


def test_one_sense_is_said_plainly(app, new_page):
    page = new_page(f"{app.url}/?word=oxygen&limit=60")
    wait_for_map(page, 60)
    expect(page.locator(".sa-counts")).to_contain_text("One sense")


def test_a_sentence_is_followed_through_the_layers_beside_another(page):
    page.get_by_role("tab", name="Your sentence").click()
    type_into(page, "A sentence with the word", "Hot soup is a hot topic in the bush trade.")
    expect(page.locator(".sa-plot .point")).to_have_count(102)
    page.get_by_text("Follow it through the layers").click()
    type_into(page, "A second sentence", "The bush grew in the hot sand.")
    expect(page.locator(".st-key-own .js-plotly-plot")).to_have_count(3)
    choose(page, "Word to follow", "bush")
    expect(page.locator(".st-key-own mark")).to_have_text(["bush", "bush"])
    expect(page.locator(".st-key-own .legend").first).to_contain_text("Bush, a name")


def test_forms_are_offered_counted_and_dropped(app, new_page):
    page = new_page(f"{app.url}/?word=sing&limit=30")
    page.get_by_role("button", name="Include all inflections").click()
    page.locator("[class*=st-key-dropped]").get_by_text("sung").click()
    expect(page).to_have_url(re.compile("without=sung"))
    expect(page.locator("[class*=st-key-dropped]")).to_contain_text("sang")
    expect(page.locator("[class*=st-key-dropped]")).not_to_contain_text("sung")


def test_your_sentence_is_kept_and_exported_but_enters_the_link_only_when_asked(page):
    page.get_by_role("tab", name="Your sentence").click()
    type_into(page, "A sentence with the word", "A hot secret.")
    expect(page.get_by_text("lands among")).to_be_visible()
    page.reload()
    expect(page.get_by_text("lands among")).to_be_visible()
    assert "secret" not in page.url
    assert rows_of(exported(page, "Points as CSV"))[-1]["sentence"] == "A hot secret."
    assert json.loads(exported(page, "Map as JSON"))["own_sentences"][0]["word"] == "hot"
    page.get_by_role("button", name="Put it in the link").click()
    expect(page).to_have_url(re.compile("secret"))


def test_a_hidden_group_stays_hidden_and_a_star_out_of_view_is_named(app, new_page):
    page = new_page(f"{app.url}/?word=bank&corpus=banks&colour=column:+sense&tab=Sentences")
    wait_for_map(page, 60)
    page.locator(".sa-plot .legendtoggle").first.click()
    expect(page.locator(".sa-plot .point")).to_have_count(30)
    type_into(page, "Search the sentences", "farmer")
    expect(page.get_by_text("10 selected")).to_be_visible()
    settle(page)
    expect(page.locator(".sa-plot .point")).to_have_count(30)
    page.goto(f"{app.url}/?word=bank&corpus=banks&sentence=A+bank.&zoom=0,0.01,0,0.01")
    page.get_by_role("button", name="Marked use out of view").click()
    expect(page.locator(".sa-plot .point")).to_have_count(61)
