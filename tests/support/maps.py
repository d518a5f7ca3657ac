"""Corpora, word maps and edited senses, for the tests of what lies below the front ends."""

from dataclasses import replace

from interp_core.corpora import library
from interp_core.corpora.query import Drawing
from interp_core.foundations.passages import Passage
from interp_core.foundations.workspace import Workspace
from interp_core.frontends import resolve
from interp_core.senses.inventory import ASIDE
from interp_core.senses.saved.editing import Editor
from interp_core.senses.saved.records import SavedSenses
from interp_core.tasks.wordmap.word_map import analysis_of, with_senses
from tests.support.texts import bank_sentences

NO_SENSES = SavedSenses("bank", "bank", "en")


def corpus_of(passages, name="test", workspace=None):
    passages = [Passage(item) if isinstance(item, str) else item for item in passages]
    return library.add_corpus(name, passages, workspace or Workspace.local())


def corpus_of_banks(name="banks"):
    passages = (Passage(text, fields={"sense": sense}) for text, sense in bank_sentences())
    return corpus_of(passages, name)


def request_for(word, corpus, model=None, *, exact=False, **drawing):
    senses = resolve.sense_model([corpus.lang], model, exact=exact)
    return resolve.map_request(word, (corpus,), senses, Drawing(**drawing))


def shown(word_map, saved):
    """The senses that a user would see."""
    return (with_senses(word_map, saved.listing) if saved.senses else word_map).division()


def editor_of(word_map, saved=NO_SENSES):
    return Editor(analysis_of(word_map), shown(word_map, saved), saved)


def names_by_id(word_map, saved):
    division = shown(word_map, saved)
    names = map(division.label_of, division.assignment)
    return dict(zip((use.id for use in word_map.uses), names, strict=True))


def edited_senses(word_map):
    """Rows 0 and 1 are "mine", and row 0 is starred. Row 2 is set aside."""
    editor = editor_of(word_map)
    mine = editor.new_sense("mine")
    editor.move([0, 1], mine)
    editor.move([2], ASIDE)
    editor.define(mine, "=1 <b>*x*</b> \x07")
    editor.star([0])
    return replace(editor.result(), id="0123456789ab")
