import re
import shutil
import threading

import pytest
from playwright.sync_api import expect

from interp_core.foundations import choices
from tests.support import texts
from tests.support.app_server import running_app
from tests.support.commands import offline, output, wait_until
from tests.support.pages import (
    visit,
    wait_for_map,
)
from tests.support.wikipedia import serve_wikipedia

pytestmark = [pytest.mark.real, pytest.mark.browser]


def test_a_failed_download_says_so_and_other_pages_still_work(new_page, tmp_path):
    with running_app(tmp_path / "empty", env=offline(tmp_path)) as app:
        page = new_page(app.url)
        expect(page.get_by_role("alert").first).to_contain_text("Could not download")
        expect(page.get_by_role("button", name="Try again").first).to_be_visible()
        visit(page, "Evidence")
        expect(page.get_by_text("Made by").first).to_be_visible()


def test_a_map_of_a_first_part_says_so_and_gives_way_to_the_whole(new_page, downloads, tmp_path):
    (home := tmp_path / "first").mkdir()
    (home / "models").symlink_to(downloads / "models", target_is_directory=True)
    (news := tmp_path / "nltk" / "corpora" / "reuters" / "test").mkdir(parents=True)
    for number, (text, _) in enumerate(texts.bank_sentences()):
        (news / str(number)).write_text(f"HEADLINE\n{text}")
    with running_app(home, env=offline(tmp_path) | {"NLTK_DATA": str(tmp_path / "nltk")}) as app:
        page = new_page(f"{app.url}/?word=bank&limit=70")
        wait_for_map(page, 60)
        expect(page.get_by_text("Drawn from a first part")).to_be_visible()
        shutil.rmtree(home / "data")
        (home / "data").symlink_to(downloads / "data", target_is_directory=True)
        wait_for_map(page, 70)
        expect(page.get_by_text("Drawn from a first part")).to_have_count(0)


def test_a_missing_word_is_mapped_from_wikipedia_while_it_arrives(new_page, home, file_server):
    articles = [f"She sent a tweet about match number {n}." for n in range(1200)]
    env, is_open = serve_wikipedia(file_server, "en", articles, 2, 100), threading.Event()
    # The listing, and a shard's footer and first row group, come at once. The rest is held back.
    file_server.before_sending = lambda: len(file_server.requests) > 7 and is_open.wait(300)
    with running_app(home, env=env) as app:
        page = new_page(f"{app.url}/?word=tweet&limit=40")
        expect(page.get_by_text("MB to download")).to_be_visible()
        page.get_by_role("button", name="Find more uses in Wikipedia").click()
        wait_for_map(page, 40)
        expect(page.get_by_text("Drawn from the first")).to_be_visible()
        expect(page.locator(".sa-card a").first).to_have_attribute(
            "href", re.compile("en.wikipedia.org/wiki/T")
        )
        expect(page.get_by_role("button", name="Pause")).to_be_visible()
    with running_app(home, env=env) as app:  # after a kill
        page = new_page(f"{app.url}/?word=tweet&limit=40&corpus=wikipedia-en")
        wait_for_map(page, 40)
        is_open.set()
        expect(page.get_by_role("button", name="Pause")).to_have_count(0)
        wait_until(lambda: "unfinished" not in output("corpus", "list"))
        page.get_by_role("button", name="Refresh").click()
        expect(page.locator(".sa-counts")).to_contain_text("1,200 uses")


def test_the_large_model_is_announced_and_can_be_declined_for_good(new_page, home, tmp_path):
    downloaded = (home / "models").resolve()
    (home / "models").unlink()
    (home / "models").mkdir()
    for model in downloaded.glob("*base*"):
        (home / "models" / model.name).symlink_to(model)
    (home / choices.FILE_NAME).unlink()
    sentences = [text for text, _ in texts.german_sentences()]
    output("corpus", "add", "de", texts.write_jsonl(tmp_path / "de.jsonl", sentences))
    with running_app(home, env=offline(tmp_path)) as app:
        page = new_page(f"{app.url}/?word=Schloss&corpus=de")
        expect(page.get_by_role("button", name="Download xlm-roberta-large (2,")).to_be_visible()
        page.get_by_role("button", name="Use the quick model instead").click()
        wait_for_map(page, 16)
        expect(page.get_by_text("read by xlm-roberta-base")).to_be_visible()
    assert "quick" in output("model")
