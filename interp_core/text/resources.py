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


def capitalises_nouns(lang: str | None) -> bool:
    """Whether every noun has a capital, so that one marks no name."""
    return lang in ("de", "lb")
