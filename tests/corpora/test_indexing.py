from interp_core.corpora.query import Drawing, Query
from interp_core.foundations.passages import Passage
from tests.support.maps import corpus_of


def test_a_licence_at_the_start_does_not_decide_the_language():
    licence = ["Permission is granted to any person who obtains a copy of this work."] * 80
    german = [f"Am {day}. Tag kam die Flut viel früher als erwartet." for day in range(900)]
    assert corpus_of(licence + german).lang == "de"


def test_a_word_in_a_corpuss_second_language_has_that_languages_forms():
    english = [Passage("The road is closed.", lang="en", fields={"lang": "en"})] * 3
    german = Passage("Die Häuser sind alt.", lang="de", fields={"lang": "de"})
    query = Query("Haus", (corpus_of([*english, german]),), None, Drawing(inflections=True))
    uses = list(query.every_use())
    assert ([use.word for use in uses], query.language_of(uses)) == (["Häuser"], "de")
