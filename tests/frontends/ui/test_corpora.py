import pytest
from playwright.sync_api import expect

from tests.support import texts
from tests.support.commands import run_apart
from tests.support.pages import (
    choose,
    settle,
    upload_corpus,
    wait_for_map,
)

pytestmark = [pytest.mark.real, pytest.mark.browser]


@pytest.mark.parametrize(
    ("name", "sentences", "query"),
    [
        ("deutsch", texts.german_sentences(), "Schloss"),
        ("日本語", texts.japanese_sentences(), "手"),
    ],
    ids=["de", "ja"],
)
def test_an_uploaded_corpus_gives_a_map(app, new_page, tmp_path, name, sentences, query):
    path = texts.write_csv(
        tmp_path / f"{name}.csv", [("text", "genre"), *sentences], "utf-16", delimiter=";"
    )
    upload_corpus(new_page(f"{app.url}/corpora"), path)
    page = new_page(f"{app.url}/?corpus={name}&word={query}&by=genre&colour=genre")
    wait_for_map(page, 16)
    expect(page.get_by_text("read by xlm-roberta-base")).to_be_visible()
    expect(page.locator(".sa-plot .legend")).to_contain_text(sentences[0][1])
    page.get_by_role("tab", name="Charts").click()
    expect(page.get_by_text(f"{sentences[0][1]} (8)")).to_be_visible()


def test_a_confirmation_names_its_corpus_and_dies_with_it(app, new_page, tmp_path):
    for name in ("doomed", "doomed too"):
        env = {"SENSE_ATLAS_HOME": str(app.home)}
        run_apart("corpus", "add", name, texts.bank_corpus(tmp_path), env=env)
    page = new_page(f"{app.url}/corpora")
    page.get_by_role("button", name="Remove").first.wait_for()
    first = page.get_by_text("doomed").first
    name = first.inner_text()
    first.locator("xpath=following::button[contains(., 'Remove')][1]").click()
    page.get_by_role("button", name=f"Delete “{name}” for good").click()
    expect(page.get_by_text(name, exact=True)).to_have_count(0)
    settle(page)
    expect(page.get_by_role("button", name="Delete")).to_have_count(0)
    expect(page.get_by_text("doomed")).to_have_count(1)


def test_a_quick_double_tap_imports_once_under_the_typed_name(app, new_page, tmp_path):
    page = new_page(f"{app.url}/corpora")
    page.locator("input[type=file]").set_input_files(texts.bank_corpus(tmp_path))
    expect(page.locator(".sa-preview")).to_be_visible()
    page.get_by_role("textbox", name="Name").fill("नदी")
    page.get_by_role("button", name="Import").dblclick()
    expect(page.get_by_text("Imported 'नदी'")).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)
    expect(page.get_by_text("bank.jsonl")).to_have_count(0)
    page.reload()
    expect(page.get_by_text("नदी", exact=True)).to_be_visible()
    expect(page.get_by_text("Imported")).to_have_count(0)


def test_an_unclear_text_column_is_asked_for(app, new_page, tmp_path):
    page = new_page(f"{app.url}/corpora")
    rows = [("question", "answer"), ("Is the bank open today?", "It opens at <i>nine</i>.")]
    page.locator("input[type=file]").set_input_files(texts.write_csv(tmp_path / "a.csv", rows))
    choose(page, "Which column holds the text?", "answer")
    expect(page.locator(".sa-preview tr").nth(1).locator("td").first).to_have_text(rows[1][1])
