"""`sense-atlas setup` and `sense-atlas doctor`."""

from dataclasses import replace
from typing import get_args

import click

from interp_core.corpora.library import fetch_starter
from interp_core.encoders.models import CAREFUL_MODEL, DEFAULT_MODELS, fetch_model, find_model
from interp_core.foundations import storage
from interp_core.foundations.choices import Care, change_choices, load_choices
from interp_core.foundations.workspace import Workspace
from interp_core.frontends.cli import options
from interp_core.frontends.cli.terminal import ProgressLine
from interp_core.labelling.placement import overrides, set_overrides_aside
from interp_core.wordnet.dictionary import fetch_wordnet


@click.command()
@click.pass_obj
def setup(report: ProgressLine) -> None:
    """Fetch the default models and data now."""
    for name in DEFAULT_MODELS:
        fetch_model(name, report)
    if load_choices(Workspace.local()).care == "careful":
        fetch_model(CAREFUL_MODEL, report)
    fetch_wordnet(report)
    fetch_starter(report)
    report.close()
    print("Everything is downloaded. Sense Atlas now works offline.")
    if load_choices(Workspace.local()).care == "automatic" and not find_model(CAREFUL_MODEL):
        print(
            "For senses outside English, choose `sense-atlas model quick`, or `careful` and repeat."
        )


@click.command()
@options.flag("--clear-cache", "Delete the cache; corpora, axes and corrections stay.")
@options.flag("--clear-leftovers", "Delete what a killed process left half-written.")
@options.flag("--restore-shipped", "Set aside your fits and results that replace shipped ones.")
def doctor(*, clear_cache: bool, clear_leftovers: bool, restore_shipped: bool) -> int:
    """Check the installation."""
    from interp_core.frontends import health

    if clear_cache:
        print(f"Freed {health.clear_cache() / 1e6:,.0f} MB.")
    elif clear_leftovers:
        found = health.leftovers()
        storage.clear_leftovers(found)
        print(f"Deleted {len(found)} files.")
    elif restore_shipped:
        print(f"Moved {len(overrides())} of your files to {set_overrides_aside()}.")
    else:
        has_problems = False
        for finding in health.examine():
            has_problems |= finding.is_problem
            print(
                f"{'PROBLEM' if finding.is_problem else 'ok':8}{finding.subject}: {finding.detail}"
            )
        return int(has_problems)
    return 0


@click.command()
@click.argument("care", type=click.Choice(get_args(Care)), required=False)
def model(care: Care | None) -> None:
    """Choose a quick or a careful model for senses, or show the choice."""
    if care:
        change_choices(Workspace.local(), lambda choices: replace(choices, care=care))
    print(load_choices(Workspace.local()).care)
