from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from interp_core.foundations.assets import find_assets
from interp_core.foundations.workspace import Workspace
from interp_core.frontends.transfer import export_axes
from interp_core.labelling.own_axes.saved import as_fitted, save_own_axes
from tests.support import texts
from tests.support.app_server import running_app
from tests.support.pages import (
    choose,
    settle,
    type_into,
    upload_corpus,
    wait_for_map,
    word,
    write,
)
from tests.support.relay import relay_to

pytestmark = [pytest.mark.real, pytest.mark.browser]


def test_the_app_listens_on_loopback_only(app):
    listening = [c for c in psutil.Process(app.pid).net_connections() if c.status == "LISTEN"]
    assert {connection.laddr.ip for connection in listening} == {"127.0.0.1"}


def test_visitors_are_kept_apart_and_away_from_the_servers_files(new_page, home, tmp_path):
    with running_app(home, "--shared") as app:
        first = new_page(f"{app.url}/corpora")
        upload_corpus(first, texts.bank_corpus(tmp_path))
        expect(first.get_by_text("File or folder on this computer")).to_have_count(0)
        first.reload()
        expect(first.get_by_role("button", name="Remove")).to_have_count(1)
        first.goto(f"{app.url}/annotate")
        word(first, "chef").click()
        choose(first, "Correct the label", "noun.shape")
        expect(word(first, "chef")).to_contain_text("✎")

        second = new_page(f"{app.url}/annotate")
        expect(word(second, "chef")).to_contain_text("noun.person")
        for corpus in ("bank", tmp_path / "bank.jsonl"):
            second.goto(f"{app.url}/?word=bank&limit=70&corpus={corpus}&model=some/model")
            wait_for_map(second, 70)  # the starter corpus: the upload has only 60
            expect(second.get_by_text("read by bert-base-uncased")).to_be_visible()
        second.get_by_role("button", name="Options").click()
        expect(second.get_by_text("Projection")).to_be_visible()
        expect(second.get_by_text("Another model")).to_have_count(0)
    assert not (home / "corrections.json").exists()


def work_as(page, url, name, tmp_path):
    """Leave a draft, a correction, senses and axes, each with the user's name in it."""
    page.goto(f"{url}/annotate")
    expect(word(page, "chef")).to_be_visible()
    write(page, f"The {name} sat down.")
    word(page, name).click()
    page.get_by_role("button", name="It is right").click()
    expect(word(page, name)).to_contain_text("✎")
    page.goto(f"{url}/?word=bank&corpus=banks&tab=Edit")
    wait_for_map(page, 60)
    type_into(page, "Name", name)
    expect(page.get_by_role("button", name="Undo")).to_be_enabled()
    page.goto(f"{url}/saved")
    page.get_by_role("button", name="Import").click()
    page.locator("input[type=file]").set_input_files(axes_called(name, tmp_path))
    expect(page.get_by_text(f"Added the axes '{name}'")).to_be_visible()


def axes_called(name, folder):
    (asset,) = find_assets(Path(__file__).parents[2] / "formats" / "1" / "bases")
    workspace = Workspace(folder / name)
    save_own_axes([as_fitted(asset)], name, workspace)
    with (folder / f"{name}.zip").open("wb") as file:
        export_axes(workspace, name, file)
    return folder / f"{name}.zip"


def test_behind_a_proxy_nobody_sees_anothers_work(app, new_page, tmp_path):
    with relay_to(int(app.url.rpartition(":")[2]), is_proxy=True) as proxy:
        urls = {"keeper": app.url, "pupil": proxy.url, "guest": proxy.url}
        pages = {name: new_page(f"{url}/saved") for name, url in urls.items()}
        for name, page in pages.items():
            work_as(page, urls[name], name, tmp_path)
        for name, page in pages.items():
            page.goto(f"{urls[name]}/saved")
            for tab in ("Senses", "Corrections", "Axes", "Typed text"):
                page.get_by_role("tab", name=tab).click()
                panel = page.get_by_role("tabpanel", name=tab)
                expect(panel).to_contain_text(name)
                settle(page)
                assert [each for each in urls if each in panel.inner_text()] == [name]
        pages["pupil"].goto(f"{proxy.url}/corpora")
        expect(pages["pupil"].get_by_text("Upload", exact=True).first).to_be_visible()
        expect(pages["pupil"].get_by_text("File or folder on this computer")).to_have_count(0)
