import pytest
from playwright.sync_api import expect

from interp_core.research.evaluation import tables
from interp_core.research.evaluation.results import load_results

pytestmark = [pytest.mark.real, pytest.mark.browser]


def saved(study, data, model="xlm-roberta-base"):
    wanted = (study, data, model)
    return next(r for r in load_results() if (r["study"], r["data"], r["model"]["name"]) == wanted)


def raw_text_figure():
    row = tables.row_of(saved("accuracy", "raganato"), "calibrated", tables.RAW)
    return f"about {row['top1']['ALL-dev']:.0f} labels in 100"


FIGURES = {
    "Senses": lambda: saved("senses", "russe")["b_cubed"],
    "Change": lambda: saved("change", "dwug", "bert-base-uncased")["spearman"],
    "Labels in English": raw_text_figure,
    "Labels in other languages": lambda: saved("accuracy", "de+es+ja")["rows"][0]["top1"]["de"],
    "Ficsor and Berend": lambda: saved("ficsor", "raganato")["table2"]["sparse"]["ALL-dev"],
    "Coenen et al.": lambda: saved("coenen", "raganato", "bert-base-uncased")["any_pos"],
}


@pytest.mark.parametrize("tab", FIGURES)
def test_each_tab_shows_its_saved_figures_and_their_command(app, new_page, tab):
    page = new_page(f"{app.url}/evidence?tab={tab}")
    expect(page.get_by_text("Made by").first).to_be_visible()
    expect(page.get_by_text(str(FIGURES[tab]())).first).to_be_attached()
    expect(page.get_by_role("alert")).to_have_count(0)
