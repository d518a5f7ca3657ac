import json
import math
import unicodedata
from dataclasses import replace

import pytest
from hypothesis import given, settings

import interp_core
from interp_core.encoders.encoder import Encoder
from interp_core.foundations.passages import Passage
from interp_core.frontends.resolve import annotation_request
from interp_core.labelling.annotator import Annotator
from interp_core.labelling.axes import BUILT_IN
from interp_core.tasks.annotate import export
from tests.support.commands import output
from tests.support.texts import awkward_text, write_jsonl

pytestmark = pytest.mark.real


@pytest.fixture
def annotator():
    return Annotator(annotation_request())


def labels(text, **options):
    return {word.text: word.label for word in interp_core.annotate(text, **options).words}


def check_offsets(annotation):
    assert all(
        annotation.text[word.start : word.end] == word.text != "" for word in annotation.words
    )
    assert all(
        a.end <= b.start for a, b in zip(annotation.words, annotation.words[1:], strict=False)
    )
    assert all(math.isfinite(score) for word in annotation.words for _, score in word.top)
    assert (
        json.loads(export.as_jsonl([(Passage(annotation.text), annotation)]))["text"]
        == annotation.text
    )


def test_content_words_multiwords_and_function_words():
    found = labels("The chef ate a hot dog while the parade took place.")
    assert (found["chef"], found["ate"], found["hot dog"]) == (
        "noun.person",
        "verb.consumption",
        "noun.food",
    )
    assert found["took place"].startswith("verb.")
    assert {found[word] for word in ("The", "a", "while", ".")} == {None}


@pytest.mark.parametrize(
    ("text", "sense"),
    [
        ("She sat on the bank of the river.", "bank%1:17:01::"),
        ("The bank refused my loan.", "bank%1:14:00::"),
    ],
)
def test_context_chooses_the_sense(text, sense):
    assert next(w.sense for w in interp_core.annotate(text).words if w.text == "bank") == sense


@pytest.mark.parametrize("model", ["xlm-roberta-base", "bert-base-uncased"])
def test_context_outweighs_the_counts_of_another_part_of_speech(model):
    assert labels("We went for a long walk.", model=model)["walk"] == "noun.act"


def test_the_head_of_a_class_keeps_its_sense_and_the_papers_basis_its_filing():
    food = interp_core.annotate("The food was good.").words[1]
    assert (food.label, food.sense[:7]) == ("noun.food", "food%1:")
    person = interp_core.annotate("One person came.").words[1]
    assert (person.label, person.sense) == ("noun.person", "person%1:03:00::")
    assert labels("One person came.", basis="hellinger-sparse")["person"] == "noun.Tops"


def test_words_that_only_look_like_a_multiword_stay_apart():
    assert labels("The thought of it made one woman cry.").keys() >= {"thought", "woman"}
    assert "thought of" in labels("Nobody thought of that.")


def test_unfinished_and_shouted_sentences_are_labelled_to_their_end():
    assert labels("the dog")["dog"] == "noun.animal"
    assert labels("THE DOG ATE MY HOMEWORK")["ATE"] == "verb.consumption"


def test_context_wins_for_a_word_or_a_use_that_wordnet_lacks():
    assert labels("We ate blorf with rice for dinner.")["blorf"] == "noun.food"
    assert labels("Could you zoom me tomorrow, or whatsapp me the news?")["whatsapp"].startswith(
        "verb."
    )
    assert labels("They will friend you if you ask them.")["friend"].startswith("verb.")
    assert labels("Please text me the address.")["text"] == "verb.communication"


@pytest.mark.parametrize(
    ("text", "word", "label", "function_word"),
    [
        ("Der Hund frisst das Brot.", "Brot", "noun.food", "das"),
        ("El caballo bebe en el río.", "caballo", "noun.animal", "en"),
        ("A tanár kenyeret vett.", "tanár", "noun.person", "A"),
        ("花子は京都に住んでいる。", "京都", "noun.location", "は"),
        ("شرب الطبيب القهوة في البيت.", "الطبيب", "noun.person", "في"),
    ],
)
def test_other_languages(text, word, label, function_word):
    found = labels(text)
    assert (found[word], found[function_word]) == (label, None)


def test_composed_and_decomposed_accents_get_the_same_labels():
    text = "El médico compró azúcar en la estación y un café"
    composed, decomposed = (
        interp_core.annotate(unicodedata.normalize(form, text)) for form in ("NFC", "NFD")
    )
    assert [word.top for word in composed.words] == [word.top for word in decomposed.words]


def test_offsets_hold_for_any_text(annotator):
    @settings(max_examples=40)
    @given(awkward_text)
    def check(text):
        check_offsets(annotator.annotate([Passage(text)])[0])

    check()


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("👩🏽‍🍳 The co\u00adok\x07 ate\u200b soup 🍲", "soup"),
        ("Ｔｈｅ ｄｏｇ ａｔｅ", "ｄｏｇ"),
        ("แมวกินปลา", "ปลา"),
        ("the dog ate bread and " * 600 + "cheese", "cheese"),
    ],
    ids=["emoji and controls", "full width", "Thai", "3,000 words"],
)
def test_hard_text(text, word):
    annotation = interp_core.annotate(text)
    check_offsets(annotation)
    assert next(w.label for w in annotation.words if w.text == word)


@pytest.mark.parametrize("model", ["xlm-roberta-base", "google-bert/bert-base-uncased"])
@pytest.mark.parametrize("basis", BUILT_IN)
def test_every_shipped_basis_ranks_by_its_coordinates(model, basis):
    annotation = interp_core.annotate(
        "The teacher said nothing.", model=model, basis=basis, lexicon=False
    )
    word = annotation.words[2]
    assert word.label == annotation.labels[word.coordinates.argmax()] == "verb.communication"
    assert word.sense is None


def test_a_given_lemma_and_part_of_speech_are_obeyed(tmp_path):
    targets = [
        {"start": 2, "end": 5, "lemma": "see", "pos": "VERB"},
        {"start": 2, "end": 5, "lemma": "saw", "pos": "NOUN"},
    ]
    path = write_jsonl(tmp_path / "a.jsonl", [{"text": "I saw it.", "targets": targets}])
    words = json.loads(output("annotate", path, "--format", "jsonl"))["words"]
    assert [word["sense"][:5] for word in words] == ["see%2", "saw%1"]


def test_only_changed_sentences_are_encoded_again(annotator, monkeypatch):
    annotator.annotate([Passage("The dog slept. The cat ate.")])
    encoded = []
    encode = Encoder.encode_with_branch

    def noting(self, passages, branch):
        encoded.extend(passages)
        return encode(self, passages, branch)

    monkeypatch.setattr(Encoder, "encode_with_branch", noting)
    check_offsets(annotator.annotate([Passage("A small dog slept. The cat ate.")])[0])
    assert [passage.text for passage in encoded] == ["A small dog slept."]


def test_the_branch_changes_english_scores_and_no_others(annotator):
    request = annotator.request
    bare = Annotator(replace(request, labels=replace(request.labels, branch=None)))
    passages = [Passage("They ran the bank.", lang="en"), Passage("Die Bank steht.", lang="de")]
    english, german = annotator.annotate(passages, remember=False)
    bare_english, bare_german = bare.annotate(passages)
    assert [word.top for word in english.words] != [word.top for word in bare_english.words]
    assert [word.top for word in german.words] == [word.top for word in bare_german.words]
