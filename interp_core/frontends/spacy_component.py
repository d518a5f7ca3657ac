"""A spaCy component, `sense_atlas`, that gives each token its supersense and its WordNet sense."""

from collections.abc import Iterable, Iterator

from spacy.language import Language
from spacy.tokens import Doc, Token
from spacy.util import minibatch

from interp_core.frontends.api import annotate
from interp_core.labelling.annotation import Annotation

_ATTRIBUTES = ("supersense", "sense")
_ANY_LANGUAGE = "xx"


class SenseComponent:
    """Sets `token._.supersense` and `token._.sense`. A function word has None for both."""

    def __init__(self, lang: str | None, model: str | None) -> None:
        self._lang = None if lang == _ANY_LANGUAGE else lang
        self._model = model
        for name in _ATTRIBUTES:
            if not Token.has_extension(name):
                Token.set_extension(name, default=None)

    def __call__(self, doc: Doc) -> Doc:
        """Label one text."""
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 64) -> Iterator[Doc]:
        """Label texts, some at a time."""
        for batch in minibatch(docs, batch_size):
            annotations = annotate([doc.text for doc in batch], lang=self._lang, model=self._model)
            yield from map(_labelled, batch, annotations)


def _labelled(doc: Doc, annotation: Annotation) -> Doc:
    """Each token of a multiword, such as "hot dog", gets the whole's."""
    for word in annotation.labelled_words:
        for token in doc.char_span(word.start, word.end, alignment_mode="expand") or ():
            token._.supersense = word.label
            token._.sense = word.sense
    return doc


@Language.factory(
    "sense_atlas",
    default_config={"model": None},
    assigns=[f"token._.{name}" for name in _ATTRIBUTES],
)
def make_component(nlp: Language, name: str, model: str | None) -> SenseComponent:
    """Make the component for a pipeline's language."""
    return SenseComponent(nlp.lang, model)
