"""A user's saved work, or one kind of it, as a zip that another computer can take in.

Taking it in never replaces anything: what is here already stays, and a taken name gets a number.
"""

import json
import shutil
import tempfile
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path, PurePosixPath
from typing import IO

from interp_core.corpora import library
from interp_core.corpora.corpus import STARTER, Corpus
from interp_core.corpora.readers.archives import naming_damage
from interp_core.corpora.readers.documents import read_rows
from interp_core.corpora.readers.options import ReadOptions
from interp_core.corpora.readers.tables import cell_text, fold
from interp_core.foundations import drafts, limits, paths
from interp_core.foundations.assets import Asset, open_asset
from interp_core.foundations.database import copy_database
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.spreadsheets import unguard
from interp_core.foundations.storage import new_id, parse_json, replacing, scratch_file
from interp_core.foundations.wording import counted
from interp_core.foundations.workspace import Workspace, free_name
from interp_core.labelling import corrections
from interp_core.labelling.axes import BUILT_IN, identity_of
from interp_core.labelling.corrections import Correction
from interp_core.labelling.own_axes.saved import (
    as_fitted,
    own_axes_by_name,
    own_axes_named,
    save_own_axes,
)
from interp_core.senses.saved.library import SenseLibrary, open_senses
from interp_core.senses.saved.records import KIND as SENSES_KIND
from interp_core.senses.saved.records import SavedSenses
from interp_core.tasks.dictionary.decisions import DictionaryLibrary, open_checked
from interp_core.tasks.profile import store

FORMAT_VERSION = 1
_MANIFEST = "sense-atlas-work.json"
# The archive is laid out as a workspace is.
_SENSES = "senses/*.json"
_AXES = ("bases/*/*.json", "bases/*/*.safetensors")
_CORPORA = ("corpora/*.sqlite", "labelled/*.sqlite")
_DICTIONARIES = "dictionaries/*.json"
_PATTERNS = (_SENSES, _DICTIONARIES, *_AXES, *_CORPORA, "corrections.json", "drafts.json")


def _write(target: IO[bytes], workspace: Workspace, files: Iterable[Path]) -> None:
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(_MANIFEST, json.dumps({"format_version": FORMAT_VERSION}))
        for file in files:
            name = file.relative_to(workspace.root).as_posix()
            if file.suffix != ".sqlite":
                archive.write(file, name)
                continue
            with scratch_file(paths.cache_dir("reading")) as copy:
                copy_database(file, copy)  # an import or a labelling may be writing it
                archive.write(copy, name)


def _files_of(assets: Iterable[Asset]) -> list[Path]:
    return [path for asset in assets for path in (asset.path, asset.arrays_path)]


def export_work(workspace: Workspace, target: IO[bytes]) -> None:
    """Write all of a workspace's saved work, with its corpora and their labels."""
    own_axes = chain(*own_axes_by_name(workspace).values())
    patterns = (pattern for pattern in _PATTERNS if pattern not in _AXES)
    others = chain(*(sorted(workspace.root.glob(pattern)) for pattern in patterns))
    _write(target, workspace, [*_files_of(own_axes), *others])


def export_axes(workspace: Workspace, name: str, target: IO[bytes]) -> None:
    """Write one set of the user's axes, for every model that it was fitted for."""
    _write(target, workspace, _files_of(own_axes_named(workspace, name)))


def _unpack(file: IO[bytes], options: ReadOptions, folder: Path) -> None:
    with naming_damage(options.name), zipfile.ZipFile(file) as archive:
        if _MANIFEST not in archive.namelist():
            raise SenseAtlasError(
                f"{options.name} was not exported by Sense Atlas. Export your work again."
            )
        parse_json(archive.read(_MANIFEST), options.name, FORMAT_VERSION)
        entries = archive.infolist()
        size = sum(entry.file_size for entry in entries)
        limits.check_limit("files", len(entries), limits.MAX_ARCHIVE_MEMBERS, "Export less.")
        limits.check_limit("bytes when unpacked", size, options.most_unpacked, "Export less.")
        for entry in entries:
            if any(PurePosixPath("/", entry.filename).match(f"/{each}") for each in _PATTERNS):
                archive.extract(entry, folder)


def _take_senses(sent: Workspace, workspace: Workspace) -> Iterator[str]:
    own = SenseLibrary(workspace)
    for saved in map(open_senses, sorted(sent.root.glob(_SENSES))):
        if any(replace(saved, name=each.name, id=each.id) == each for each in own.all()):
            yield f"The senses '{saved.name}' were here already."
        else:
            name = own.free_name(saved.name) if own.has(saved.name) else saved.name
            yield f"Added the senses '{own.add(replace(saved, name=name)).name}'."


def _take_dictionaries(sent: Workspace, workspace: Workspace) -> Iterator[str]:
    own = DictionaryLibrary(workspace)
    for checked in map(open_checked, sorted(sent.root.glob(_DICTIONARIES))):
        dictionary = checked.dictionary
        if own.with_decisions(dictionary).decisions:
            yield f"You have decisions on '{dictionary.name}' here already, and they were kept."
        else:
            own.add(dictionary, checked.decisions)
            yield f"Added the dictionary '{dictionary.name}'."


def _take_axes(sent: Workspace, workspace: Workspace) -> Iterator[str]:
    by_name = defaultdict(list)
    for asset in map(open_asset, sorted(sent.root.glob(_AXES[0]))):
        by_name[asset.name].append(asset)
    for name, assets in by_name.items():
        own = own_axes_by_name(workspace)
        here = list(chain(*own.values()))
        if {asset.checksum for asset in assets} <= {asset.checksum for asset in here}:
            yield f"The axes '{name}' were here already."
            continue
        fitted = [as_fitted(asset) for asset in assets]
        if identity_of(assets[0]) in map(identity_of, here):  # another fit of axes that are here
            fitted = [replace(axes, info={**axes.info, "id": new_id()}) for axes in fitted]
        free = free_name(name, [*own, *BUILT_IN])
        save_own_axes(fitted, free, workspace)
        yield f"Added the axes '{free}'."


def _take_corrections(found: list[Correction], workspace: Workspace) -> Iterator[str]:
    if not found:
        return
    before = len(corrections.load_corrections(workspace))
    refused = corrections.add_corrections(workspace, found)
    added = len(corrections.load_corrections(workspace)) - before
    yield f"Added {counted(added, 'correction')}."
    if refused:
        words = ", ".join(f"'{each.word}'" for each in refused[:5])
        yield f"Yours were kept in place of {len(refused):,} that differ, such as {words}."


def _take_corpora(sent: Workspace, workspace: Workspace) -> Iterator[str]:
    found = [Corpus.open(path) for path in sorted(sent.root.glob(_CORPORA[0]))]
    if workspace.is_visitor:  # a database from a stranger is never opened for searching
        yield from (f"On a shared server, add '{each.name}' from its files." for each in found)
        return
    for corpus in found:
        own = library.list_corpora(workspace)
        if corpus.id in (each.id for each in own):
            yield f"The corpus '{corpus.name}' was here already."
        else:
            name = free_name(corpus.name, [STARTER, *(each.name for each in own)])
            library.adopt_corpus(corpus, name, workspace)
            yield f"Added the corpus '{name}'."
    for labelled in store.list_labelled(sent):
        path = store.folder_of(workspace) / labelled.path.name
        if not path.exists():
            with replacing(path) as scratch:
                shutil.copyfile(labelled.path, scratch)
            yield f"Added the labels of '{labelled.title}'."


def _corrections_in_table(file: IO[bytes], options: ReadOptions) -> list[Correction]:
    found = []
    for number, row in enumerate(read_rows(file, options), 1):
        cells = {fold(heading): unguard(cell_text(cell)) for heading, cell in row.items()}
        try:
            place = (cells["sentence"], int(cells["start"]), int(cells["end"]))
            found.append(
                Correction(*place, cells["label"] or None, cells.get("axes id", cells["axes"]))
            )
        except (KeyError, ValueError) as error:
            raise SenseAtlasError(
                f"Row {number} of {options.name} is not an exported correction: it needs a "
                "sentence, start, end, label and axes. Export your work again."
            ) from error
    return found


def import_work(file: IO[bytes], options: ReadOptions, workspace: Workspace) -> list[str]:
    """Take in anything that was exported, and say what became of each part."""
    head = file.read(200)
    file.seek(0)
    if SENSES_KIND.encode() in head:
        library_of_senses = SenseLibrary(workspace)
        saved = SavedSenses.parse(file.read(), options.name)
        added = library_of_senses.add(replace(saved, name=library_of_senses.free_name(saved.name)))
        return [f"Added the senses '{added.name}'."]
    if b'"corrections"' in head:
        return list(
            _take_corrections(corrections.parse_corrections(file.read(), options.name), workspace)
        )
    if not head.startswith(b"PK") or options.name.lower().endswith(".xlsx"):
        return list(_take_corrections(_corrections_in_table(file, options), workspace))
    with tempfile.TemporaryDirectory() as folder:
        sent = Workspace(Path(folder))
        _unpack(file, options, sent.root)
        notes = [*_take_senses(sent, workspace), *_take_axes(sent, workspace)]
        notes += _take_corrections(corrections.load_corrections(sent), workspace)
        notes += _take_dictionaries(sent, workspace)
        notes += _take_corpora(sent, workspace)
        if typed := drafts.load_drafts(sent):
            drafts.add_drafts(workspace, typed)
            notes.append("Added the typed text.")
    return notes
