"""The user's own sentence: a star on the map, and its way through the layers."""

from dataclasses import replace
from functools import lru_cache

import streamlit as st

from interp_core.foundations.errors import SenseAtlasError
from interp_core.frontends.figures.senses import nearness_figure
from interp_core.frontends.ui import waiting
from interp_core.frontends.ui.drafted import drafted_text
from interp_core.frontends.ui.server import NO_TOOLS, show_error
from interp_core.frontends.ui.text import inert, sentence_list
from interp_core.frontends.ui.wordmap.view import MapAddress
from interp_core.tasks.wordmap.builder import build_map
from interp_core.tasks.wordmap.own_sentence import (
    Landing,
    land,
    nearness_by_layer,
    other_content_words,
)
from interp_core.tasks.wordmap.word_map import WordMap

OWN_SENTENCE_BOX = "sentence with "
SECOND_SENTENCE_BOX = "second sentence with "
"""Each word has its own two drafts, whose names end in the word."""
_OTHER_WORDS_USES = 200
_LONGEST = 1000
_land = lru_cache(maxsize=6)(land)


def _landings(word_map: WordMap, sentence: str) -> list[Landing]:
    try:
        return _land(word_map, sentence) if sentence.strip() else []
    except SenseAtlasError as error:
        show_error(error)
        return []


def _map_of_another(word_map: WordMap, word: str) -> WordMap | None:
    query = word_map.request.query
    drawing = replace(query.drawing, limit=_OTHER_WORDS_USES, without=())
    request = replace(word_map.request, query=replace(query, text=word, drawing=drawing))
    job = waiting.job_for("follow", request.key, lambda own: build_map(request, own.report))
    found: WordMap | None = waiting.outcome("follow", job)
    return found


def _through_the_layers(
    address: MapAddress, word_map: WordMap, sentence: str, detail: int
) -> list[Landing]:
    """Chart how near each sense a word comes, layer by layer. Give the second sentence's stars."""
    options = [word_map.word, *other_content_words(word_map, sentence)]
    word = address.select("Word to follow", "follow", options)
    box = SECOND_SENTENCE_BOX + word_map.request.query.headword
    second = drafted_text(address, "A second sentence", "second", box, most=_LONGEST)
    followed = word_map if word == word_map.word else _map_of_another(word_map, word)
    if followed is None:
        return []
    labels = [sense.label for sense in followed.division(detail).senses]
    if not labels:
        st.caption("Every use on the map is set aside, so there is no sense to come near.")
        return []
    of_second = _landings(followed, second)
    for number, landing in enumerate([*_landings(followed, sentence), *of_second], 1):
        st.html(sentence_list([landing.use], [f"★{number}"]))
        figure = nearness_figure(nearness_by_layer(followed, landing, detail), labels)
        st.plotly_chart(figure, config=NO_TOOLS, key=f"way:{number}")
    st.caption(
        "Layer 0 knows nothing of the context. Above 0, the use is nearer to that sense "
        "than to the average of the senses."
    )
    return of_second if followed is word_map else []


def show_own_sentence(address: MapAddress, word_map: WordMap, detail: int) -> list[Landing]:
    """Show the "Your sentence" tab, and give the stars to draw."""
    box = OWN_SENTENCE_BOX + word_map.request.query.headword
    sentence = drafted_text(address, "A sentence with the word", "sentence", box, most=_LONGEST)
    if not sentence.strip():
        st.caption("Press Enter, and a ★ shows where the model puts it.")
    landings = _landings(word_map, sentence)
    if not landings:
        return []
    division = word_map.division(detail)
    among = (f"**{inert(division.label_of(each.sense(division)))}**" for each in landings)
    st.markdown(f"The ★ lands among {', then among '.join(among)}.")
    if address.toggle("Follow it through the layers", "way"):
        return landings + _through_the_layers(address, word_map, sentence, detail)
    nearest = [word_map.uses[row] for row in landings[0].neighbours]
    st.html("<b>Nearest to it</b>" + sentence_list(nearest, (use.source for use in nearest)))
    return landings
