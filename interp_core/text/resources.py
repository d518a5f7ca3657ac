"""What a language has. Code asks here, and never compares a language's name."""

ENGLISH = "en"


def has_wordnet(lang: str | None) -> bool:
    """Whether WordNet lists the language's own lemmas and phrases, with counts from tagged text.

    Other languages reach WordNet's senses only through translations.
    """
    return lang == ENGLISH


def has_tagger(lang: str | None) -> bool:
    """Whether parts of speech can be told without a model, and a grammar over them is there."""
    return lang == ENGLISH


def has_starter(lang: str | None) -> bool:
    """Whether the starter corpus and the quickest model are in this language."""
    return lang == ENGLISH


def joins_particles(lang: str | None) -> bool:
    """Whether a verb's lemma begins with a particle that may stand apart: aufheben, hob … auf."""
    return lang in ("de", "nl", "af", "lb", "hu", "yi")


def writes_apostrophes_in_words(lang: str | None) -> bool:
    """Whether an apostrophe between letters is a letter itself, and not the end of a word.

    That holds for most of the world's languages. These elide words, or attach endings, with one.
    """
    eliding = "en fr it ca oc co rm pt gl es de nl af lb da no nb nn sv fi et tr az tk pl cs sk sl"
    return (
        lang is not None
        and lang not in f"{eliding} hr hu ro sq el grc la ga gd cy br mt ht".split()
    )


def capitalises_nouns(lang: str | None) -> bool:
    """Whether every noun has a capital, so that one marks no name."""
    return lang in ("de", "lb")
