"""Every form of a word is found: by a corpus's own lemmas, or by lists that the model sifts."""

import pytest

import interp_core
from interp_core.corpora.library import open_corpus
from interp_core.corpora.query import Drawing, Query
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.workspace import Workspace
from interp_core.tasks.dictionary.lemmas import commonest_lemmas
from interp_core.text.matching import Matcher
from interp_core.wordnet.forms import forms_of
from tests.support.commands import json_output, run
from tests.support.maps import corpus_of, request_for
from tests.support.reading import read
from tests.support.texts import TAGGED, as_conllu


def as_vertical(sentences):
    def lines(sentence):
        tokens = (token.split("/") for token in sentence.split())
        return "".join(f"{form}\t{tag}\t{lemma}\n" for form, lemma, tag in tokens)

    return "<doc>\n" + "".join(f"<s>\n{lines(each)}</s>\n" for each in sentences) + "</doc>\n"


def as_tei(sentences):
    def words(sentence):
        tokens = (token.split("/") for token in sentence.split())
        return " ".join(f'<w lemma="{lemma}" pos="{tag}">{form}</w>' for form, lemma, tag in tokens)

    body = "".join(f"<p><s>{words(each)}</s></p>" for each in sentences)
    return f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>{body}</body></text></TEI>'


def places(word, corpus, **drawing):
    query = Query(word, (corpus,), None, Drawing(inflections=True, **drawing))
    return sorted((use.record, use.start, use.word) for use in query.every_use())


@pytest.mark.parametrize(
    ("name", "write"), [("a.conllu", as_conllu), ("a.vert", as_vertical), ("a.xml", as_tei)]
)
def test_a_lemmas_uses_are_exactly_the_tokens_that_have_it(name, write):
    corpus = corpus_of(read(name, write(TAGGED)))
    assert places("contar", corpus) == [(0, 5, "cuenta"), (2, 3, "cuento"), (3, 7, "contar")]
    assert places("cuento", corpus) == [(2, 13, "cuento")]
    assert places("contar", corpus, pos="noun") == []


def test_a_separated_verb_is_found_by_its_parse(tmp_path):
    path = tmp_path / "a.conllu"
    sentences = [
        "Er/er/PRON/2/nsubj machte/machen/VERB/0/root es/es/PRON/2/obj zu/zu/ADP/2/compound:prt",
        "Er/er/PRON/2/nsubj machte/machen/VERB/0/root Tee/Tee/NOUN/2/obj",
    ]
    path.write_text(as_conllu(sentences), "utf-8")
    interp_core.add_corpus("parsed", path, lang="de")
    corpus = open_corpus("parsed", Workspace.local())
    assert places("zumachen", corpus) == [(0, 3, "machte")]
    assert places("machen", corpus) == [(0, 3, "machte"), (1, 3, "machte")]


@pytest.mark.parametrize(
    ("typed", "text", "lang"),
    [
        ("Fluss", "Der Fluß ist breit.", "de"),
        ("आँख", "उसकी आंख लाल है।", "hi"),
        ("हिंदी", "वह हिन्दी बोलता है।", "hi"),
        ("सम्बन्ध", "उनका संबंध पुराना है।", "hi"),
        ("संबंध", "उनका सम्बन्ध पुराना है।", "hi"),
        ("му́ка", "Это была мука.", "ru"),
    ],
)
def test_spellings_that_writers_exchange_are_one_word(typed, text, lang):
    assert len(Matcher([typed], lang).find(text)) == 1


def test_words_that_differ_stay_apart():
    assert not Matcher(["Masse"], "de").find("Die Maße stimmen.")


def test_a_list_of_forms_serves_a_language_with_no_lemmatiser(tiny, tmp_path):
    path = tmp_path / "a.txt"
    lines = (f"Mi {form} long haus namba {n}." for n in range(5) for form in ("kisim", "kisimim"))
    path.write_text("\n".join(lines))
    mapping = ("map", "kisim", "--corpus", path, "--lang", "tpi", "--model", tiny["bpe"])
    assert json_output(*mapping)["forms"] == {"kisim": 5}
    assert json_output(*mapping, "--with", "kisimim")["forms"] == {"kisim": 5, "kisimim": 5}


def test_a_map_says_which_likely_forms_it_left_out(tiny, tmp_path):
    path = tmp_path / "a.txt"
    lines = (f"Er sah {form} am Tag {n}." for n in range(5) for form in ("den Hund", "die Hunde"))
    path.write_text("\n".join(lines))
    mapping = ("map", "Hund", "--corpus", path, "--lang", "de", "--model", tiny["bpe"])
    assert json_output(*mapping)["forms_left_out"] == {"hunde": 5}
    assert "hunde" in run(*mapping).stderr.lower()


def test_words_with_combining_marks_are_in_the_vocabulary():
    corpus = corpus_of([f"किताब मेज़ पर रखी है {number}।" for number in range(20)])
    assert "किताब" in commonest_lemmas((corpus,), 10, None)


@pytest.mark.real
def test_a_script_that_the_model_cannot_read_is_refused():
    texts = [f"ᎠᏍᎦᏯ ᎠᎹ {word} ᎤᏩᏌ" for word in ("ᎦᏙ", "ᏅᏯ", "ᎠᏥᎳ", "ᏒᏃᏱ", "ᎢᎦ")]
    with pytest.raises(SenseAtlasError, match="cannot read this text"):
        interp_core.word_map("ᎠᎹ", corpus=texts)


def left_after_sifting(word, texts):
    request = request_for(word, corpus_of(texts), inflections=True)
    analysis = request.senses.read(request.query.draw_uses(), request.query)
    return {use.text for use in analysis.uses}


@pytest.mark.real
def test_the_model_sifts_a_form_that_is_also_another_word():
    verbs = [
        "Mi abuela siempre cuenta historias de su pueblo.",
        "El niño cuenta las monedas una por una.",
        "Nadie me contó lo que había pasado.",
        "Vamos a contar los votos esta noche.",
        "Ellos contaron un chiste muy viejo.",
    ]
    nouns = ["El camarero nos trajo la cuenta del restaurante.", "Abrió una cuenta en el banco."]
    assert left_after_sifting("contar", verbs + nouns) == set(verbs)


@pytest.mark.real
def test_a_verb_with_a_german_nouns_letters_is_sifted_out():
    nouns = [
        "Sie hat eine neue Stelle bei der Stadt gefunden.",
        "An dieser Stelle ist der Fluss besonders tief.",
        "Die Firma streicht hundert Stellen.",
        "ich habe endlich eine feste stelle bekommen.",
    ]
    verbs = ["Ich stelle die Vase auf den Tisch.", "Diese Frage stelle ich mir jeden Tag."]
    assert left_after_sifting("Stelle", nouns + verbs) == set(nouns)


@pytest.mark.parametrize(("typed", "plural"), [("haus", "häuser"), ("maus", "mäuse")])
def test_a_german_noun_that_is_typed_in_small_letters_has_its_own_forms(typed, plural):
    forms = {form.lower() for form in forms_of(typed, "de", None)}
    assert plural in forms
    assert forms == {form.lower() for form in forms_of(typed.capitalize(), "de", None)}
