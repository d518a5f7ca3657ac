"""Lay the Evidence page out."""

from interp_core.frontends.ui.address import Address
from interp_core.frontends.ui.evidence import labels, papers, senses
from interp_core.frontends.ui.evidence.choosing import EvidenceView, Results
from interp_core.frontends.ui.text import introduce
from interp_core.research.evaluation.results import load_results


def show_page() -> None:
    """Show a tab for each kind of result."""
    introduce(
        "Evidence",
        "How often Sense Atlas is right, and how it compares with the two papers. Each result "
        "names its command.",
    )
    contents = {
        "Senses": senses.show_senses_tab,
        "Change": senses.show_change_tab,
        "Labels in English": labels.show_english_tab,
        "Labels in other languages": labels.show_languages_tab,
        "Ficsor and Berend": papers.show_ficsor_tab,
        "Coenen et al.": papers.show_coenen_tab,
    }
    address = Address(EvidenceView)
    results = Results(address, load_results())
    tabs = address.tabs("tab", list(contents))
    with tabs[address.view.tab]:
        contents[address.view.tab](results)
