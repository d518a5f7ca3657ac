"""`sense-atlas vocabulary` and `sense-atlas dictionary`."""

import contextlib
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import click

from interp_core.corpora.query import Drawing
from interp_core.corpora.readers.options import ReadOptions
from interp_core.corpora.readers.word_lists import read_word_list
from interp_core.corpora.sources import forget_temporary, opened_corpora
from interp_core.foundations.chat import ChatModel
from interp_core.foundations.choices import change_choices, load_choices
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.paths import typed_path
from interp_core.foundations.wording import counted
from interp_core.foundations.workspace import Workspace
from interp_core.frontends import saved_work
from interp_core.frontends.cli import options
from interp_core.frontends.cli.terminal import ProgressLine, print_rows, tell
from interp_core.labelling.labeller import open_dictionary
from interp_core.senses.dictionaries.documents import format_of
from interp_core.senses.references import library as references
from interp_core.senses.references.wiktionary import WIKTIONARY, edition_of
from interp_core.tasks.dictionary.checking import check_dictionary, most_in_need_first
from interp_core.tasks.dictionary.decisions import Decision, DictionaryLibrary
from interp_core.tasks.dictionary.drafting import draft_entries
from interp_core.tasks.dictionary.findings import KINDS
from interp_core.tasks.dictionary.lemmas import DEFAULT_TOP, commonest_lemmas
from interp_core.tasks.dictionary.survey import DEFAULT_USES, ENTRY_USES, SurveyRequest, survey
from interp_core.tasks.dictionary.vocabulary import VocabularyWord, most_divided_first
from interp_core.text.languages import parse_language

DICTIONARY = click.Group(
    "dictionary", help="Draft a dictionary, check one, or take one's definitions."
)
_FORMATS = options.formats("table", "json", "csv")
_EACH = "Most uses of each word."


@dataclass(frozen=True)
class WordOptions:
    """Which words to take."""

    words: Path | None
    top: int | None

    def listed(self, encoding: str | None) -> list[str]:
        """Read the list of words, if one was given."""
        if self.words and self.top:
            raise SenseAtlasError("Give --words or --top, not both.")
        return read_word_list(self.words, encoding) if self.words else []

    def commonest(self, request: SurveyRequest) -> list[str]:
        """Choose the corpus's commonest lemmas."""
        wordnet = open_dictionary(request.senses.labels)
        return commonest_lemmas(request.corpora, self.top or DEFAULT_TOP, wordnet)


_WORDS = options.bundle(
    "chosen",
    WordOptions,
    click.option("--words", type=typed_path, metavar="FILE", help="One lemma a line."),
    options.count("--top", f"The N commonest lemmas.  [default: {DEFAULT_TOP}]"),
)


@contextlib.contextmanager
def _surveying(
    sources: tuple[str, ...],
    drawing: Drawing,
    reader: options.ModelOptions,
    reading: ReadOptions,
    report: ProgressLine,
) -> Iterator[SurveyRequest]:
    with opened_corpora(sources, reading, report) as corpora:
        yield SurveyRequest(corpora, reader.request(corpora, report), drawing)
        forget_temporary(corpora)


@click.command()
@click.argument("corpus")
@_WORDS
@options.drawing(DEFAULT_USES, _EACH)
@options.MODEL
@options.READING
@options.SAVED
@options.SCHEDULER
@_FORMATS
@click.pass_obj
def vocabulary(
    report: ProgressLine,
    *,
    corpus: str,
    chosen: WordOptions,
    drawing: Drawing,
    reader: options.ModelOptions,
    reading: ReadOptions,
    use_saved: bool,
    format: str,
) -> None:
    """Rank the words of CORPUS by how divided their senses are."""
    words = chosen.listed(reading.encoding)
    with _surveying((corpus,), drawing, reader, reading, report) as request:
        words = words or chosen.commonest(request)
        saved = saved_work.senses_for(list(map(request.query, words)), {}, use_saved=use_saved)
        found = survey(request, words, saved, report)
        ranked = most_divided_first(map(VocabularyWord.of, found))
        record = {"provenance": request.provenance().to_dict()}
    rows = [asdict(word) | record if format == "json" else word.to_row() for word in ranked]
    print_rows(rows, format, report, "The corpus has no content words.")


@DICTIONARY.command()
@click.argument("corpus")
@_WORDS
@options.output("Such as draft.docx.", required=True)
@options.drawing(ENTRY_USES, _EACH)
@options.MODEL
@options.READING
@options.DETAIL
@options.SENSES
@options.SAVED
@options.SCHEDULER
@click.pass_obj
def draft(
    report: ProgressLine,
    *,
    corpus: str,
    chosen: WordOptions,
    output: options.Output,
    drawing: Drawing,
    reader: options.ModelOptions,
    reading: ReadOptions,
    detail: int,
    senses: str | None,
    use_saved: bool,
) -> None:
    """Write entries for the words of CORPUS: as .docx, .xml (Lex-0), .lift, .md or .json."""
    format = format_of(str(output.path))
    output.check(corpus, chosen.words)
    words = chosen.listed(reading.encoding)
    with _surveying((corpus,), drawing, reader, reading, report) as request:
        words = words or chosen.commonest(request)
        queries = list(map(request.query, words))
        given = saved_work.senses_given(queries, senses, reading.encoding, use_saved=use_saved)
        entries, notes = draft_entries(replace(request, detail=detail), words, given, report)
        with output.opened() as file:
            file.write(format.write(entries))
    report.close()
    tell(" ".join([*notes, f"Wrote {counted(len(entries), 'headword')} to {output.path}."]))


@DICTIONARY.command()
@click.argument("name", metavar="DICTIONARY")
@options.CORPORA
@options.drawing(DEFAULT_USES, _EACH)
@options.MODEL
@options.READING
@options.output("Write the mended dictionary.")
@click.option(
    "--accept", multiple=True, type=click.Choice(KINDS), help="Mend all of this kind too."
)
@options.SAVED
@options.SCHEDULER
@_FORMATS
@click.pass_obj
def check(
    report: ProgressLine,
    *,
    name: str,
    sources: tuple[str, ...],
    drawing: Drawing,
    reader: options.ModelOptions,
    reading: ReadOptions,
    output: options.Output,
    accept: tuple[str, ...],
    use_saved: bool,
    format: str,
) -> None:
    """Rank the entries of DICTIONARY, a table, TEI or LIFT, by what needs attention."""
    if accept and not output.path:
        raise SenseAtlasError("--accept mends a copy of the dictionary. Name it with --output.")
    output.check(name, *sources)
    checked = saved_work.dictionary_to_check(name, reading.encoding, use_saved=use_saved)
    if output.path:
        checked.dictionary.check_ending(output.path.name)
    with _surveying(sources, drawing, reader, reading, report) as request:
        found = check_dictionary(request, checked, report)
        ranked = most_in_need_first(found)
        record = {"provenance": request.provenance().to_dict()}
    if output.path:
        findings = (each for entry in ranked for each in entry.findings if each.kind in accept)
        accepted = tuple(Decision.on(finding, is_accepted=True) for finding in findings)
        with output.opened() as file:
            file.write(replace(checked, decisions=checked.decisions + accepted).mended())
    rows = [entry.to_dict() | record if format == "json" else entry.to_row() for entry in ranked]
    print_rows(rows, format, report, "")


@DICTIONARY.command("list")
@_FORMATS
@click.pass_obj
def list_dictionaries(report: ProgressLine, format: str) -> None:
    """List the dictionaries that you are checking in the app."""
    rows = [checked.summary() for checked in DictionaryLibrary(Workspace.local()).all()]
    print_rows(rows, format, report, "No dictionary is saved. Add one on the Dictionary page.")


@DICTIONARY.command("remove")
@click.argument("name")
def remove_dictionary(name: str) -> None:
    """Delete the app's copy of one, with your decisions."""
    library = DictionaryLibrary(Workspace.local())
    library.remove(library.named(name).id)


@DICTIONARY.command()
@click.argument("name")
@_FORMATS
@click.pass_obj
def decisions(report: ProgressLine, name: str, format: str) -> None:
    """List what you decided about one."""
    checked = DictionaryLibrary(Workspace.local()).named(name)
    print_rows([each.to_row() for each in checked.decisions], format, report, "Nothing is decided.")


@DICTIONARY.command()
@click.argument("name")
@click.argument("id")
def undo(name: str, id: str) -> None:
    """Take back one decision, by the id that `dictionary decisions` gives."""
    library = DictionaryLibrary(Workspace.local())
    library.take_back(library.named(name).id, id)


@DICTIONARY.command()
@click.argument("source", metavar="FILE|wiktionary|none", required=False)
@click.option("--lang", help="The language of its words, such as de.")
@options.ENCODING
@click.pass_obj
def use(report: ProgressLine, source: str | None, lang: str | None, encoding: str | None) -> None:
    """Choose the dictionary that defines a language's cards, or list those chosen."""
    if source:
        if not lang:
            raise SenseAtlasError("Say which language's dictionary it is, such as --lang de.")
        code = parse_language(lang)
        path = typed_path(source)
        if source.lower() == references.NONE:
            references.use_none(code)
        elif source.lower() == WIKTIONARY and not path.is_file():
            edition = edition_of(code)
            tell(f"Downloading {edition.size / 1e6:,.0f} MB from {edition.url}.")
            references.use_wiktionary(edition, code, report)
        else:
            references.use_file(path, code, encoding, report)
    rows = [each.summary() for each in references.all_references(Workspace.local())]
    print_rows(rows, "table", report, "Every language takes its definitions from WordNet.")


@DICTIONARY.command()
@click.argument("url", metavar="URL|none", required=False)
@click.argument("name", default="")
def writer(url: str | None, name: str) -> None:
    """Name a language model that drafts the definitions that no dictionary gives."""
    if url:
        chosen = None if url.lower() == references.NONE else ChatModel(url, name)
        change_choices(Workspace.local(), lambda choices: replace(choices, chat_model=chosen))
    chat_model = load_choices(Workspace.local()).chat_model
    print(chat_model.notice if chat_model else "No language model is used, and nothing is sent.")
