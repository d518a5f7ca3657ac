"""What a user does on the pages."""

import csv
import io

from playwright.sync_api import expect

from app import PAGES


def settle(page):
    page.wait_for_timeout(300)
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")


def wait_for_map(page, sentences):
    expect(page.get_by_text(f"{sentences} uses, read by")).to_be_visible()
    expect(page.locator(".sa-plot .point")).to_have_count(sentences)
    settle(page)
    expect(page.locator(".sa-map[aria-busy=true]")).to_have_count(0)  # the points still glide


def type_into(page, label, text):
    box = page.get_by_role("textbox", name=label, exact=True)
    box.fill(text)
    box.press("Enter")


def type_slowly(page, text):
    """At a person's pace, into whatever has the focus, without waiting for the page."""
    for letter in text:
        page.keyboard.press("Tab" if letter == "\t" else letter, delay=90)


def choose(page, label, option):
    box = page.get_by_role("combobox", name=label)
    box.click()
    box.fill(option)
    page.get_by_role("option").filter(has_text=option).first.click()


def lasso(page, plot, right_edge=0.5, at_each_corner=lambda: None):
    """Draw a loop around the left part of a plot."""
    # In one step, since each redraw replaces the area.
    plot.locator(".nsewdrag").wait_for()
    box = plot.evaluate("plot => plot.querySelector('.nsewdrag').getBoundingClientRect().toJSON()")
    corners = [(0.01, 0.01), (right_edge, 0.01), (right_edge, 0.99), (0.01, 0.99), (0.01, 0.05)]
    places = [(box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in corners]
    page.mouse.move(*places[0])
    page.mouse.down()
    for place in places[1:]:
        page.mouse.move(*place, steps=4)
        at_each_corner()
    page.mouse.up()


def download(page, button):
    with page.expect_download() as started:
        page.get_by_role("button", name=button).click()
    return started.value.path().read_bytes()


def rows_of(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def exported(page, button):
    """From the Export menu, which is left closed."""
    settle(page)
    page.get_by_role("button", name="Export").first.click()
    content = download(page, button)
    page.keyboard.press("Escape")
    return content


def visit(page, title):
    heading = next(heading for heading, titles in PAGES.items() if title in titles.values())
    if heading:
        page.get_by_role("button", name=heading).click()
    page.get_by_role("menuitem" if heading else "link", name=title, exact=True).click()
    expect(page.get_by_role("heading", name=title, exact=True)).to_be_visible()
    settle(page)


def write(page, text):
    page.get_by_role("textbox", name="Text", exact=True).fill(text)


def word(page, text):
    return page.locator(".sa-word").filter(has=page.get_by_text(text, exact=True)).first


def upload_corpus(page, path):
    page.locator("input[type=file]").set_input_files(path)
    expect(page.locator(".sa-preview")).to_be_visible()
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("Imported")).to_be_visible()
