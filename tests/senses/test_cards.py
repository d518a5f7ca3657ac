import json
from dataclasses import replace

import pytest
from sklearn.metrics import adjusted_rand_score

import interp_core
from interp_core.foundations.use import Use
from interp_core.frontends.resolve import sense_model
from interp_core.labelling.candidates import Mention, look_up
from interp_core.senses.dictionaries.built_in import as_listed
from interp_core.senses.division import OTHER_USES, Sense
from interp_core.senses.phrases import find_phrases, is_idiom
from interp_core.senses.titles import possible_titles
from interp_core.wordnet.dictionary import fetch_wordnet
from tests.support.texts import bank_corpus, bank_sentences, german_sentences, write_jsonl

pytestmark = pytest.mark.real


def test_senses_are_named_by_what_could_stand_in_their_place(tmp_path):
    clusters = interp_core.word_map("bank", corpus=bank_corpus(tmp_path)).clustering().clusters
    by_kind = {cluster.supersense: cluster for cluster in clusters}
    assert "shore" in by_kind["noun.object"].substitutes
    assert "shore" not in by_kind["noun.group"].substitutes
    assert all(cluster.label.startswith(cluster.substitutes[0]) for cluster in clusters)
    assert all(sum(p.size for p in cluster.patterns) == cluster.size for cluster in clusters)


def test_a_card_lists_only_patterns_that_its_own_sentences_have():
    result = interp_core.word_map("hot").to_dict()
    named = 0
    for cluster in result["clusters"]:
        points = [point for point in result["points"] if point["cluster"] == cluster["id"]]
        for pattern in cluster["patterns"]:
            if pattern["label"] == OTHER_USES:
                continue
            texts = [point["text"].lower() for point in points if point["pattern"] == pattern["id"]]
            having = [text for text in texts if all(map(text.count, pattern["label"].split()))]
            assert len(having) >= 2, (cluster["label"], pattern["label"])
            named += 1
    assert named >= 8


def test_the_head_of_a_class_has_that_class_and_its_gloss():
    texts = [f"The animal {verb} in the forest." for verb in ("slept", "hunted", "fed", "howled")]
    (cluster,) = interp_core.word_map("animal", corpus=texts).clustering().clusters
    assert (cluster.supersense, cluster.gloss[:17]) == ("noun.animal", "a living organism")


def test_a_name_is_shown_as_a_name():
    clusters = interp_core.word_map("bush", limit=100).clustering().clusters
    (name,) = (cluster for cluster in clusters if cluster.is_name)
    assert (name.label, name.supersense, name.gloss) == ("Bush, a name", "noun.person", None)
    assert len({cluster.label for cluster in clusters}) == len(clusters) > 1


@pytest.mark.parametrize("word", ["crane", "wood"])
def test_a_surname_shares_no_card_with_the_common_word(word):
    clusters = interp_core.word_map(word, limit=100, inflections=True).clustering().clusters
    kinds = {(cluster.is_name, cluster.supersense) for cluster in clusters}
    assert (True, "noun.person") in kinds
    assert kinds & {(False, "noun.artifact"), (False, "noun.substance")}


@pytest.mark.parametrize("model", ["bert-base-uncased", "xlm-roberta-base"])
def test_inflection_capitals_and_position_make_no_sense(tmp_path, model):
    money = [text for text, sense in bank_sentences() if sense == "money"]
    variants = [
        *(text.replace("the bank", "the banks") for text in money[::2]),
        *(text.upper() for text in money[1::2]),
        *(f"{who} borrowed the money from a bank" for who in "He She We They I You".split()),
    ]
    path = write_jsonl(tmp_path / "a.jsonl", money + variants)
    word_map = interp_core.word_map("bank", corpus=path, inflections=True, model=model)
    assert len(word_map.clustering().clusters) == 1


def test_a_fixed_phrase_has_a_card_of_its_own():
    people = "He She We They I You Anna Tom Nobody Everyone".split()
    frames = ("{} ate a hot dog at the game.", "{} put hot sauce on it.", "{} hated the hot day.")
    texts = [frame.format(who) for frame in frames for who in people]
    clusters = interp_core.word_map("hot", corpus=texts).clustering().clusters
    assert [cluster.size for cluster in clusters] == [10, 10, 10]
    (hot_dog,) = (cluster for cluster in clusters if cluster.label == "hot dog")
    assert (hot_dog.is_phrase, hot_dog.supersense) == (True, "noun.food")


@pytest.mark.parametrize(
    ("text", "word", "lemma"),
    [
        ("The shop broke even in May.", "broke", "break even"),
        ("Two hot dogs, please.", "dogs", "hot dog"),
        ("The central bank raised its rates.", "bank", None),
        ("The bank robber fled.", "bank", None),
        ("It was hot, dog or no dog.", "hot", None),
    ],
)
def test_only_a_phrase_with_a_meaning_of_its_own_counts(text, word, lemma):
    start = text.index(word)
    found = find_phrases([Use(text, start, start + len(word))], fetch_wordnet(), frozenset())
    assert found == [lemma]


def test_german_senses_have_titles_of_whole_words():
    castles = [
        "Der König wohnte im Sommer in einem Schloss am See.",
        "Das Schloss wurde im Barock erbaut und hat hundert Zimmer.",
        "Touristen besichtigen das Schloss und seinen Park.",
        "Im Schloss findet heute ein Konzert statt.",
    ]
    locks = [
        "Der Schlüssel steckt noch im Schloss.",
        "Der Dieb hat das Schloss am Fahrrad geknackt.",
        "Wir müssen das Schloss der Haustür austauschen.",
        "Das Schloss klemmt, die Tür geht nicht auf.",
    ]
    word_map = interp_core.word_map("Schloss", corpus=castles + locks)
    clustering = word_map.clustering()
    gold = [use.text in castles for use in word_map.contexts]
    assert adjusted_rand_score(gold, clustering.assignment) == 1
    words = [word for cluster in clustering.clusters for word in cluster.substitutes]
    assert words
    assert all(look_up(Mention(word, "de"), fetch_wordnet()).senses for word in words)


def test_near_copies_of_two_german_senses_get_exactly_two_cards():
    texts, truth = zip(*german_sentences(), strict=True)
    word_map = interp_core.word_map("Schloss", corpus=list(texts))
    gold = [truth[use.record] for use in word_map.contexts]
    assert adjusted_rand_score(gold, word_map.clustering().assignment) == 1


@pytest.mark.parametrize(
    ("lemma", "expected"),
    [("hot dog", True), ("bank account", False), ("break even", False)],
)
def test_only_a_compound_that_is_no_kind_of_its_words_is_an_idiom(lemma, expected):
    wordnet = fetch_wordnet()
    assert is_idiom(lemma, wordnet) == expected


def test_a_phrase_gets_no_gloss_that_its_uses_contradict():
    things = ("cars", "buses", "trains", "engines", "ferries")
    fuels = [f"These {thing} run on {fuel}." for thing in things for fuel in ("diesel", "gas")]
    clusters = interp_core.word_map("run", corpus=fuels).clustering().clusters
    assert [(cluster.label, cluster.gloss) for cluster in clusters] == [("run on", None)]


def test_an_adverbial_is_a_phrase_and_no_sense_of_its_noun():
    people = ("crew", "captain", "passengers", "cook", "doctor")
    aboard = [f"At dawn the {who} came on board." for who in people]
    meeting = [f"The board of the {what} met today." for what in ("bank", "firm", "school", "club")]
    clusters = interp_core.word_map("board", corpus=aboard + meeting).clustering().clusters
    assert (clusters[0].label, clusters[0].size) == ("on board", 5)
    assert clusters[0].gloss == "on a ship, train, plane or other vehicle"


def test_a_model_without_a_fit_titles_no_card_with_function_words():
    request = sense_model([], "bert-base-uncased")
    bare = replace(request, labels=replace(request.labels, axes=None)).without_branch()
    texts = [f"Over bank {word} hill we go." for word in ("of", "and", "to", "in", "or")]
    encoded = bare.reader.encode([Use(text, 5, 9) for text in texts])
    (division,) = bare.induce(bare.analyse(encoded, "en"))
    substitutes = {word for sense in division.senses for word in sense.substitutes}
    assert substitutes
    assert substitutes.isdisjoint({"the", "and", "a", "in", "of", "this"})


def test_no_example_speaks_against_its_cards_gloss():
    wars = [f"When the {what} broke out, they fled." for what in ("war", "fire", "riot", "plague")]
    escapes = ["The prisoners broke out of the jail and ran."]
    word_map = interp_core.word_map("broke", corpus=wars + escapes)
    (card,) = word_map.clustering().clusters
    assert (card.label, card.is_phrase) == ("break out", True)
    assert card.gloss
    assert {word_map.contexts[row].text for row in card.typical} <= set(wars)


@pytest.mark.parametrize(
    ("word", "opposites"),
    [("light", {"dark", "darkness", "heavy"}), ("hot", {"cold", "colder", "cool", "cooler"})],
)
def test_no_title_has_the_opposite_of_the_word(word, opposites):
    clusters = interp_core.word_map(word, limit=100).clustering().clusters
    substitutes = {each for cluster in clusters for each in cluster.substitutes}
    assert substitutes
    assert substitutes.isdisjoint(opposites)


def test_a_noun_before_a_noun_is_no_verb():
    texts = [f"They published the draft {noun}." for noun in ("report", "bill", "treaty", "budget")]
    clusters = interp_core.word_map("draft", corpus=texts).clustering().clusters
    assert {cluster.supersense.partition(".")[0] for cluster in clusters} == {"noun"}


def test_only_a_dictionary_vouches_for_a_title():
    collocates = ("деревянные балки", "потолок", "железные балки")
    card = Sense(id=1, label="", size=9, collocates=collocates, substitutes=("гора", "овраг"))
    assert next(possible_titles(card, "балка")) == "Sense 2: деревянные балки, потолок"
    ravine = as_listed(fetch_wordnet().sense("ravine%1:17:00::"), "ru", fetch_wordnet())
    assert next(possible_titles(replace(card, gloss=ravine), "балка")) == "овраг"
    glossed = replace(card, gloss=ravine, substitutes=("гора",))
    assert next(possible_titles(glossed, "балка")) == "‘ravine’"


def test_a_compound_is_no_sense_of_its_first_word():
    texts = [
        "Growers picked their table grapes early this year.",
        "The price of table grapes has fallen.",
        "A new table grape ripens in January.",
        "China buys most of our table grapes.",
    ]
    (card,) = interp_core.word_map("table", corpus=texts).clustering().clusters
    assert (card.label, card.gloss, card.is_compound) == ("table grape", None, True)


def test_a_sense_from_a_translated_wordnet_is_the_headwords_own():
    texts = [
        "La batalla duró tres días y murieron miles de soldados.",
        "El ejército perdió la batalla junto al río.",
        "El general ganó muchas batallas durante la guerra.",
        "Tras la batalla, las tropas enemigas se retiraron.",
        "El rey murió en la batalla contra los invasores.",
    ]
    entry = interp_core.word_map("batalla", corpus=texts, inflections=True).entry("json")
    (sense,) = json.loads(entry)["senses"]
    assert "military forces" in sense["definition"]
    assert sense["section"] is None


def test_a_broad_sense_is_not_mixed_and_keeps_its_gloss():
    texts = [
        "Compró un vestido de color azul.",
        "El color del mar cambia con la luz.",
        "Las flores son de color amarillo.",
        "No me gusta el color de esta pared.",
        "La televisión en color llegó tarde al pueblo.",
        "El pintor mezcla un color con otro.",
        "Nadie debe ser juzgado por el color de su piel.",
        "El vino tiene un color oscuro.",
    ]
    (cluster,) = interp_core.word_map("color", corpus=texts).clustering().clusters
    assert not cluster.is_mixed
    assert cluster.gloss.startswith("a visual attribute")
