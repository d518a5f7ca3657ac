"""Choose among the saved results, and say how each was made."""

from collections.abc import Sequence
from dataclasses import dataclass

import streamlit as st

from interp_core.encoders.models import MULTILINGUAL_MODEL
from interp_core.frontends.ui.address import Address, View
from interp_core.frontends.ui.text import inert
from interp_core.research.evaluation.tables import Result, Table


@dataclass(frozen=True)
class EvidenceView(View):
    """What the address holds."""

    tab: str = "Senses"
    run: str = ""

    CLEARS = {"tab": ("run",)}  # noqa: RUF012


@dataclass(frozen=True)
class Results:
    """All the saved results, and the page's view of them."""

    address: Address[EvidenceView]
    saved: Sequence[Result]

    def of(self, study: str, *, on_raganato: bool = False) -> list[Result]:
        """The runs of one study: those on the standard English test sets, or all the others.

        Those of the model that Annotate starts with come first.
        """
        of_study = (result for result in self.saved if result["study"] == study)
        found = [result for result in of_study if (result["data"] == "raganato") == on_raganato]
        if not found:
            st.info(f"The {study} study has not been run. `sense-atlas evaluate` adds it here.")
        found.sort(key=lambda result: result["model"]["name"])
        return sorted(found, key=lambda result: result["model"]["name"] != MULTILINGUAL_MODEL)

    def pick(self, runs: Sequence[Result]) -> Result | None:
        """Show a list of some runs, and give the chosen one."""
        by_name = {f"{run['model']['name']} on {run['data']}": run for run in runs}
        if not by_name:
            return None
        return by_name[self.address.select("Run", "run", list(by_name), width=380)]


def show_table(rows: Table) -> None:
    """Show all of a table's rows."""
    st.dataframe(rows, height="content", placeholder="–")


def made_by(*runs: Result) -> None:
    """Name the command behind each run."""
    lines = []
    for run in runs:
        told = f"Made by `{run['command']}`."
        if trained := run.get("training_data"):
            told += (
                f" Fitted on {trained['labelled_words']:,} words of SemCor, encoded in "
                f"{trained['encoded_in']}."
            )
        lines.append(inert(told))
    st.caption("  \n".join(dict.fromkeys(lines)))
