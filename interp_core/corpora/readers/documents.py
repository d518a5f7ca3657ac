"""Choose the reader for each file, count what comes out, and turn rows into passages."""

import contextlib
import logging
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from importlib import import_module
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

from interp_core.corpora.readers.archives import Member, Readable, Walk, members, naming_damage
from interp_core.corpora.readers.decoding import lines_of
from interp_core.corpora.readers.formats import FORMATS
from interp_core.corpora.readers.formats.conllu import labelled_row
from interp_core.corpora.readers.metadata import columns_by_file, is_table
from interp_core.corpora.readers.options import ReadOptions
from interp_core.corpora.readers.records import passages_of
from interp_core.corpora.readers.tables import Row
from interp_core.foundations import limits
from interp_core.foundations.errors import SenseAtlasError, TooLargeError
from interp_core.foundations.passages import ConlluLines, Passage
from interp_core.text.languages import parse_language, stated_language

FORMAT_NAMES = ", ".join(each.title for each in FORMATS[:-1])
_NOT_READ = ".doc .odt .ods .xls .rtf .pptx .tar .tgz .xz .7z .rar".split()
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_NAMED_FILES = 5
_NAMED_TIERS = 10


def describe_skipped(notes: Sequence[str]) -> str:
    """Say in one message which files were left out, and why."""
    more = f" And {len(notes) - _NAMED_FILES} more." if len(notes) > _NAMED_FILES else ""
    named = " ".join(notes[:_NAMED_FILES])
    return f"Some files were left out, whole or from a fault on. {named}{more}"


def read_passages(
    source: Readable,
    options: ReadOptions = ReadOptions(),
    skipped: Callable[[str], None] | None = None,
) -> Iterator[Passage]:
    """Every record in a file, folder, archive or stream.

    An odd file among others stops nothing: `skipped`, or else the log, hears what is wrong with it.
    """
    lang = parse_language(options.lang) if options.lang else None
    faults: list[SenseAtlasError] = []

    @contextlib.contextmanager
    def guard(name: str, *, alone: bool) -> Iterator[None]:
        try:
            with naming_damage(name):
                yield
        except SenseAtlasError as error:
            if alone or isinstance(error, TooLargeError):
                raise
            faults.append(error)

    has_text = False
    tiers: dict[str | None, None] = {}
    tables, columns = _metadata(source, options)
    for member in members(source, options, Walk(guard, lambda name: name not in tables)):
        with guard(member.name, alone=member.alone):
            given = columns.get(member.name)
            own_lang = stated_language(given.get("lang")) if given else None
            for each in _passages(member):
                has_text = True
                tiers[each.fields.get("tier") if each.original is None else None] = None
                yield replace(
                    each,
                    source=each.source or member.name,
                    lang=each.lang or own_lang or lang,
                    fields={**each.fields, **given} if given else each.fields,
                )
    if faults and not has_text:
        raise _most_telling(faults, source.name if isinstance(source, Path) else options.name)
    _tell([] if options.text_column else list(filter(None, tiers)), faults, skipped)


def _tell(
    tiers: Sequence[str], faults: Sequence[SenseAtlasError], skipped: Callable[[str], None] | None
) -> None:
    log = logging.getLogger(__name__)
    if tiers:
        log.warning(f"Tiers read: {', '.join(tiers[:_NAMED_TIERS])}. --text-column names another.")
    if skipped:
        for fault in faults:
            skipped(str(fault))
    elif faults:
        log.warning(describe_skipped(list(map(str, faults))))


def _metadata(source: Readable, options: ReadOptions) -> tuple[set[str], dict[str, dict[str, str]]]:
    """Find the tables that only describe the files beside them, and each file's columns."""
    tables = set()
    columns: dict[str, dict[str, str]] = {}
    if isinstance(source, Path):
        can_read_twice = source.is_dir() or (source.is_file() and source.suffix.lower() == ".zip")
    else:
        can_read_twice = isinstance(source, Sequence) or source.seekable()

    @contextlib.contextmanager
    def quiet(name: str, *, alone: bool) -> Iterator[None]:
        # A fault is told when the file is read for its text.
        with contextlib.suppress(SenseAtlasError), naming_damage(name):
            yield

    for member in members(source, options, Walk(quiet, is_table)) if can_read_twice else ():
        with quiet(member.name, alone=False):
            rows = (item for item in _items(member) if isinstance(item, Mapping))
            if not member.alone and (described := columns_by_file(rows, member.beside)):
                tables.add(member.name)
                columns |= {name: columns.get(name, {}) | own for name, own in described.items()}
    return tables, columns


def _passages(member: Member) -> Iterator[Passage]:
    items = _items(member)
    first = list(islice(items, 1))
    found: Any = chain(first, items)
    if first and isinstance(first[0], Mapping):
        found = passages_of(found, member.name, member.options.text_column)
    yield from found


def _most_telling(faults: Sequence[SenseAtlasError], name: str) -> SenseAtlasError:
    """Choose what to say when no file gave any text."""
    for fault in faults:
        if not isinstance(fault, _UnknownFormatError):
            return fault if name in str(fault) else SenseAtlasError(f"In {name}: {fault}")
    return SenseAtlasError(f"{name} holds no text: {faults[0]} Give one of these: {FORMAT_NAMES}.")


def _naming_damage(name: str, *, alone: bool) -> contextlib.AbstractContextManager[None]:
    return naming_damage(name)


def read_rows(source: Path | IO[bytes], options: ReadOptions = ReadOptions()) -> Iterator[Row]:
    """The rows of the tables in a file, by heading."""
    for member in members(source, options, Walk(_naming_damage)):
        passed_over = () if member.alone else (_UnknownFormatError,)
        with naming_damage(member.name), contextlib.suppress(*passed_over):
            for item in _items(member):
                if isinstance(item, Mapping):
                    yield item
                elif isinstance(item.original, ConlluLines):
                    yield labelled_row(item.text, item.original)


def read_lines(source: Path | IO[bytes], options: ReadOptions = ReadOptions()) -> list[str]:
    """Read a text file's lines, without their ends."""
    files = members(source, options, Walk(_naming_damage))
    with naming_damage(source.name if isinstance(source, Path) else options.name):
        return [line.rstrip("\n") for member in files for line in lines_of(member)]


class _UnknownFormatError(SenseAtlasError):
    pass


def _module_for(member: Member) -> str:
    """By what the file holds, where that is telling; else by its name."""
    head = member.head[:4096].removeprefix(b"\xef\xbb\xbf")
    named = next((each for each in FORMATS if member.suffix in each.endings.split()), None)
    for each in FORMATS:
        is_plausible = member.alone or named or not member.suffix
        begins_so = is_plausible and each.begins and re.match(each.begins, head)
        if begins_so or each.is_zipped_as(member.holds):
            return each.module
    if head.startswith(_OLD_OFFICE) or (named and named.holds and named.module != "excel"):
        raise SenseAtlasError(
            f"{member.name} is in an old format, has a password, or is not what its name says. "
            "Open it, and save it again as .docx, .xlsx or text."
        )
    if named and not member.holds:
        return "delimited" if named.module == "excel" else named.module  # a renamed CSV
    if not member.holds and member.suffix not in _NOT_READ and (member.alone or not member.suffix):
        return "plain"
    advice = f" Save it as one of these: {FORMAT_NAMES}." if member.alone else ""
    raise _UnknownFormatError(f"{member.name} is not in a format that can be read.{advice}")


def _items(member: Member) -> Iterator[Row | Passage]:
    """The limits are counted here, on the text that comes out, for every format alike."""
    module = import_module(f"{__package__}.formats.{_module_for(member)}")
    for number, item in enumerate(module.read(member), 1):
        texts = [item.text] if isinstance(item, Passage) else item.values()
        sizes = [len(text) for text in texts if isinstance(text, str | bytes)]
        member.budget.spend(sum(sizes), "characters")
        if (longest := max(sizes, default=0)) > limits.MAX_RECORD_CHARACTERS:
            remedy = f"Break record {number} of {member.name} into smaller ones."
            limits.check_limit("characters", longest, limits.MAX_RECORD_CHARACTERS, remedy)
        yield item
