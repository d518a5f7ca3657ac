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
from interp_core.foundations import choices, drafts, limits, paths
from interp_core.foundations.assets import Asset, find_assets, open_asset, save_asset
from interp_core.foundations.database import copy_database
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.spreadsheets import unguard
from interp_core.foundations.storage import (
    as_record,
    new_id,
    parse_json,
    replacing,
    scratch_file,
    write_json,
)
from interp_core.foundations.wording import counted
from interp_core.foundations.workspace import Workspace, free_name
from interp_core.labelling import corrections
from interp_core.labelling.axes import AXES, BUILT_IN, identity_of
from interp_core.labelling.corrections import Correction
from interp_core.labelling.own_axes.saved import (
    as_fitted,
    own_axes_by_name,
    own_axes_named,
    save_own_axes,
)
from interp_core.labelling.placement import folder_for
from interp_core.research.evaluation.results import open_result
from interp_core.senses.saved.answers import add_answers, all_answers, load_answers
from interp_core.senses.saved.library import SenseLibrary, open_senses
from interp_core.senses.saved.records import KIND as SENSES_KIND
from interp_core.senses.saved.records import SavedSenses
from interp_core.tasks.dictionary.decisions import DictionaryLibrary, open_checked
from interp_core.tasks.profile import store

FORMAT_VERSION = 2
_MANIFEST = "sense-atlas-work.json"
_WHOLE = b"whole"  # written last: a zip is closed properly even in the middle of its last file
# The archive is laid out as a workspace is.
_SENSES = "senses/*.json"
_AXES = ("bases/*/*.json", "bases/*/*.safetensors")
_CORPORA = ("corpora/*.sqlite", "labelled/*.sqlite")
_DICTIONARIES = "dictionaries/*.json"
_RESULTS = ("evidence/*.json", "evidence/trials/*.json")
_SMALL = ("answers/*.json", "corrections.json", "drafts.json", choices.FILE_NAME)
_PATTERNS = (_SENSES, _DICTIONARIES, *_AXES, *_CORPORA, *_RESULTS, *_SMALL)


def _write(target: IO[bytes], workspace: Workspace, files: Iterable[Path]) -> None:
    """The manifest comes first, so that an archive that was cut short shows what it lacks."""
    named = {file.relative_to(workspace.root).as_posix(): file for file in files}
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        manifest = {"format_version": FORMAT_VERSION, "contents": list(named)}
        archive.writestr(_MANIFEST, json.dumps(manifest))
        for name, file in named.items():
            if file.suffix != ".sqlite":
                archive.write(file, name)
                continue
            with scratch_file(paths.cache_dir("reading")) as copy:
                copy_database(file, copy)  # an import or a labelling may be writing it
                archive.write(copy, name)
        archive.comment = _WHOLE


def _files_of(assets: Iterable[Asset]) -> list[Path]:
    return [path for asset in assets for path in (asset.path, asset.arrays_path)]


def export_work(workspace: Workspace, target: IO[bytes]) -> None:
    """Write all of a workspace's saved work, with its corpora and their labels."""
    SenseLibrary(workspace).choose()  # the files' times do not travel
    patterns = (pattern for pattern in _PATTERNS if pattern not in _AXES)
    others = chain(*(sorted(workspace.root.glob(pattern)) for pattern in patterns))
    _write(target, workspace, [*_files_of(find_assets(workspace.bases)), *others])


def export_axes(workspace: Workspace, name: str, target: IO[bytes]) -> None:
    """Write one set of the user's axes, for every model that it was fitted for."""
    _write(target, workspace, _files_of(own_axes_named(workspace, name)))


def _unpack(file: IO[bytes], options: ReadOptions, folder: Path) -> None:
    with naming_damage(options.name), zipfile.ZipFile(file) as archive:
        if _MANIFEST not in archive.namelist():
            raise SenseAtlasError(
                f"{options.name} was not exported by Sense Atlas. Export your work again."
            )
        manifest = parse_json(archive.read(_MANIFEST), options.name, FORMAT_VERSION)
        listed = as_record(manifest.get("contents", []), list[str], options.name)
        missing = [name for name in listed if name not in archive.namelist()]
        if missing or (listed and archive.comment != _WHOLE):
            raise SenseAtlasError(
                f"{options.name} was cut short, and lacks {(missing or listed[-1:])[0]}. Nothing "
                "was imported. Make room on the disk, and export your work again."
            )
        entries = archive.infolist()
        size = sum(entry.file_size for entry in entries)
        limits.check_limit("files", len(entries), limits.MAX_ARCHIVE_MEMBERS, "Export less.")
        limits.check_limit("bytes when unpacked", size, options.most_unpacked, "Export less.")
        for entry in entries:
            if any(PurePosixPath("/", entry.filename).match(f"/{each}") for each in _PATTERNS):
                archive.extract(entry, folder)


def _take_senses(sent: Workspace, workspace: Workspace) -> Iterator[str]:
    own = SenseLibrary(workspace)
    in_use = SenseLibrary(sent).in_use().values()
    sets = map(open_senses, sorted(sent.root.glob(_SENSES)))
    # A word's first set is the one that comes into use.
    for saved in sorted(sets, key=lambda saved: saved not in in_use):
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
            own.add(dictionary, checked.decisions, id=checked.id)
            yield f"Added the dictionary '{dictionary.name}'."


def _is_a_fit(asset: Asset) -> bool:
    """Whether `fit` made it for a model, rather than from the user's own examples."""
    return asset.kind != AXES or asset.name in BUILT_IN


def _what_they_are(axes: Asset) -> tuple[object, ...]:
    """Two sets of axes may have the same arrays. A copy with a new id knows its first."""
    id = axes.info.get("copy_of") or axes.info.get("id") or identity_of(axes)
    return id, axes.checksum, tuple(axes.info["labels"])


def _take_axes(sent: Workspace, workspace: Workspace) -> Iterator[str]:
    by_name = defaultdict(list)
    for asset in map(open_asset, sorted(sent.root.glob(_AXES[0]))):
        if not _is_a_fit(asset):
            by_name[asset.name].append(asset)
    for name, assets in by_name.items():
        own = own_axes_by_name(workspace)
        here = list(chain(*own.values()))
        if set(map(_what_they_are, assets)) <= set(map(_what_they_are, here)):
            yield f"The axes '{name}' were here already."
            continue
        fitted = [as_fitted(asset) for asset in assets]
        if identity_of(assets[0]) in map(identity_of, here):  # another fit of axes that are here
            ids = {"id": new_id(), "copy_of": _what_they_are(assets[0])[0]}
            fitted = [replace(axes, info={**axes.info, **ids}) for axes in fitted]
        free = free_name(name, [*own, *BUILT_IN])
        save_own_axes(fitted, free, workspace)
        yield f"Added the axes '{free}'."


def _take_fits_and_results(sent: Workspace, workspace: Workspace) -> Iterator[str]:
    """A model's parts rest on one another, so a model that has any here keeps just those."""
    here = list(filter(_is_a_fit, find_assets(workspace.bases)))
    for asset in filter(_is_a_fit, map(open_asset, sorted(sent.root.glob(_AXES[0])))):
        if any(each.model.matches(asset.model) for each in here):
            yield f"Your fits for {asset.model.name} were kept, and '{asset.name}' was not added."
        else:
            path = folder_for(workspace.bases, asset.model) / asset.path.name
            save_asset(path, asset.kind, asset.model, asset.arrays(), asset.info)
            yield f"Added '{asset.name}' for {asset.model.name}."
    for file in chain(*(sorted(sent.root.glob(pattern)) for pattern in _RESULTS)):
        path = workspace.root / file.relative_to(sent.root)
        if not path.exists():
            write_json(path, open_result(file))
            yield f"Added the result {path.stem}."


def _take_answers_and_choice(sent: Workspace, workspace: Workspace) -> Iterator[str]:
    for given in all_answers(sent):
        own = load_answers(workspace, given.word, given.lang).answers
        add_answers(workspace, replace(given, answers=(*given.answers, *own)))
        yield f"Added the answers on '{given.word}'."
    care = choices.load_choices(sent).care
    if care != choices.load_choices(workspace).care == choices.Choices().care:
        choices.change_choices(workspace, lambda own: replace(own, care=care))
        yield f"Senses are now found by the {care} model."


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
    if not head.strip():
        raise SenseAtlasError(f"{options.name} is empty. Export your work again.")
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
        notes += _take_answers_and_choice(sent, workspace)
        if not workspace.is_visitor:  # who could use neither
            notes += _take_fits_and_results(sent, workspace)
        if typed := drafts.load_drafts(sent):
            drafts.add_drafts(workspace, typed)
            notes.append("Added the typed text.")
    return notes
