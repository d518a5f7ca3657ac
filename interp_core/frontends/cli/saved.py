"""List, change, remove, export and import what a user has saved."""

import sys
from dataclasses import replace
from pathlib import Path

import click

from interp_core.corpora.readers.options import ReadOptions
from interp_core.foundations import drafts
from interp_core.foundations.paths import typed_path
from interp_core.foundations.storage import json_line
from interp_core.foundations.workspace import Workspace
from interp_core.frontends import transfer
from interp_core.frontends.cli import options
from interp_core.frontends.cli.terminal import ProgressLine, print_bytes, print_rows, print_table
from interp_core.frontends.resolve import any_form_of
from interp_core.labelling import corrections
from interp_core.labelling.catalogue import Catalogue
from interp_core.labelling.own_axes.saved import (
    own_axes_by_name,
    remove_own_axes,
    rename_own_axes,
    summarise_axes,
)
from interp_core.senses.saved.importing import as_saved, read_senses
from interp_core.senses.saved.library import SenseLibrary
from interp_core.tasks.profile import store
from interp_core.text.matching import Matcher

SENSES = click.Group("senses", help="Manage saved senses.")
OWN_AXES = click.Group("axes", help="Manage your own axes.")
CORRECTIONS = click.Group("corrections", help="Manage corrected labels.")
DRAFTS = click.Group("drafts", help="Manage text typed in the app.")
LABELLED = click.Group("labelled", help="Manage labelled corpora.")
WORK = click.Group("work", help="Move all your saved work to another computer.")
COMMANDS = (SENSES, OWN_AXES, CORRECTIONS, DRAFTS, LABELLED, WORK)
_FORMATS = options.formats("table", "json", "csv")
_ZIP = options.output("Write it here, and do not print it.")


@SENSES.command("list")
@_FORMATS
@click.pass_obj
def list_senses(report: ProgressLine, format: str) -> None:
    """List them."""
    library = SenseLibrary(Workspace.local())
    in_use = library.in_use().values()
    rows = [saved.summary() | {"in_use": saved in in_use} for saved in library.all()]
    print_rows(rows, format, report, "No senses are saved. Edit some on the word map.")


@SENSES.command("use")
@click.argument("name")
def use_senses(name: str) -> None:
    """Apply them to their word from now on."""
    library = SenseLibrary(Workspace.local())
    library.choose(library.open(name))


@SENSES.command("remove")
@click.argument("name")
def remove_senses(name: str) -> None:
    """Delete them."""
    SenseLibrary(Workspace.local()).remove(name)


@SENSES.command("rename")
@click.argument("name")
@click.argument("new")
def rename_senses(name: str, new: str) -> None:
    """Rename them."""
    library = SenseLibrary(Workspace.local())
    library.rename(library.open(name), new)


@SENSES.command("export")
@click.argument("name")
def export_senses(name: str) -> None:
    """Print them as a file that can be imported."""
    print_bytes(SenseLibrary(Workspace.local()).open(name).to_bytes() + b"\n")


@SENSES.command("import")
@click.argument("file", type=typed_path)
@click.option("--name", help="Save them under this name.")
@click.option("--word", help="Which word the examples are of.")
@options.ENCODING
@click.pass_obj
def import_senses(
    report: ProgressLine, file: Path, name: str | None, word: str | None, encoding: str | None
) -> None:
    """Save exported senses, an exported table, or a few examples of each sense."""
    reading = ReadOptions(encoding=encoding, name=file.name)
    matcher = any_form_of(word) if word else Matcher([])
    with file.open("rb") as stream:
        saved = as_saved(read_senses(stream, reading, word, matcher), word or "", matcher)
    added = SenseLibrary(Workspace.local()).add(replace(saved, name=name or saved.name))
    print_table([added.summary()], report)


@OWN_AXES.command("list")
@_FORMATS
@click.pass_obj
def list_axes(report: ProgressLine, format: str) -> None:
    """List them."""
    rows = list(map(summarise_axes, own_axes_by_name(Workspace.local()).values()))
    print_rows(rows, format, report, "You have no axes. `sense-atlas fit` makes some.")


@OWN_AXES.command("remove")
@click.argument("name")
def remove_axes(name: str) -> None:
    """Delete them."""
    remove_own_axes(Workspace.local(), name)


@OWN_AXES.command("rename")
@click.argument("name")
@click.argument("new")
def rename_axes(name: str, new: str) -> None:
    """Rename them."""
    rename_own_axes(Workspace.local(), name, new)


@OWN_AXES.command("export")
@click.argument("name")
@_ZIP
def export_own_axes(name: str, output: options.Output) -> None:
    """Print them as a zip that can be imported."""
    output.check()
    with output.opened() as file:
        transfer.export_axes(Workspace.local(), name, file)


@CORRECTIONS.command("list")
@_FORMATS
@click.pass_obj
def list_corrections(report: ProgressLine, format: str) -> None:
    """List them."""
    stored = corrections.load_corrections(Workspace.local())
    rows = corrections.correction_rows(Workspace.local(), stored)
    print_rows(rows, format, report, "You have corrected no labels.")


@CORRECTIONS.command("remove")
@click.argument("ids", nargs=-1, required=True)
def remove_some_corrections(ids: tuple[str, ...]) -> None:
    """Delete some, by the ids that `corrections list` gives."""
    corrections.remove_corrections(Workspace.local(), ids)


@CORRECTIONS.command("change")
@click.argument("id")
@click.argument("label")
def change_correction(id: str, label: str) -> None:
    """Give one another label."""
    corrections.change_label(Workspace.local(), id, label)


@CORRECTIONS.command("export")
def export_corrections() -> None:
    """Print them as a file that can be imported."""
    stored = corrections.load_corrections(Workspace.local())
    sys.stdout.write(json_line(corrections.stored_form(stored)))


@DRAFTS.command("list")
@_FORMATS
@click.pass_obj
def list_drafts(report: ProgressLine, format: str) -> None:
    """List them."""
    kept = drafts.load_drafts(Workspace.local()).items()
    rows = [{"box": box, "text": d.text, "earlier texts": len(d.earlier)} for box, d in kept]
    print_rows(rows, format, report, "No typed text is kept.")


@DRAFTS.command("clear")
def clear() -> None:
    """Delete all."""
    drafts.clear_drafts(Workspace.local())


@LABELLED.command("list")
@_FORMATS
@click.pass_obj
def list_labels(report: ProgressLine, format: str) -> None:
    """List them."""
    catalogue = Catalogue(Workspace.local())
    rows = [each.summary(catalogue) for each in store.list_labelled(Workspace.local())]
    print_rows(rows, format, report, "None yet. `sense-atlas profile` labels a corpus.")


@LABELLED.command("remove")
@click.argument("id")
def remove_labels(id: str) -> None:
    """Delete one."""
    store.remove_labelled(Workspace.local(), id)


@WORK.command("export")
@_ZIP
def export_all(output: options.Output) -> None:
    """Print all of it as one zip."""
    output.check()
    with output.opened() as file:
        transfer.export_work(Workspace.local(), file)


@click.command("import")
@click.argument("file", type=typed_path)
def import_exported(file: Path) -> None:
    """Take in an exported file. Nothing that is here is replaced."""
    with file.open("rb") as stream:
        notes = transfer.import_work(stream, ReadOptions(name=file.name), Workspace.local())
    print("\n".join(notes) or "It holds no saved work.")


for _group in (OWN_AXES, CORRECTIONS, WORK):
    _group.add_command(import_exported)
