"""Random mends of any dictionary, and what must hold after them."""

from lxml import etree

from interp_core.foundations.xml import parse_xml
from interp_core.senses.dictionaries.contents import Contents
from interp_core.senses.dictionaries.mending import Mending
from interp_core.senses.inventory import ListedExample, ListedSense


def random_mendings(dictionary, chance, may_be_mended=lambda _: True):
    words = [word for word in dictionary.entries if may_be_mended(word)]
    mendings = {}
    for word in chance.sample(words, min(60, len(words) // 2 + 1)):
        senses = dictionary.entries[word]
        places = range(len(senses))
        one = chance.choice(places)
        alike = [place for place in places if senses[place].pos == senses[one].pos]
        example = ListedExample(f"{word} <anew> & so")
        new = ListedSense(f"new {word}", "a, new; one", (example,), chance.choice(["noun", "verb"]))
        mendings[word] = Mending(
            added=(new,) * chance.randint(0, 1),
            removed=tuple(chance.sample(places, chance.randint(0, min(2, len(senses))))),
            orders=(tuple(chance.sample(alike, len(alike))),) * chance.randint(0, 1),
            notes={one: "Not seen."} if chance.random() < 0.3 else {},
        )
    return mendings


def expected_senses(senses, mending):
    return mending.arranged([*senses, *mending.added])


def _senses(root, dialect):
    contents = Contents.of(dialect.articles(root))
    for word, senses in contents.entries.items():
        for element, sense in zip(contents.places[word], senses, strict=True):
            yield word, element, sense


def _pieces(dictionary, left_out):
    """Each element outside some senses, with its text and all but what a mend may have to set."""
    root, dialect = dictionary._parsed()
    skipped = set()
    for word, element, sense in _senses(root, dialect):
        if left_out(word, sense):
            nested = {part for entry in element.iter("{*}entry") for part in entry.iter()}
            skipped |= set(element.iter()) - nested
    for element in (each for each in root.iter() if each not in skipped):
        if element.get("type") != "corpus" and not element.xpath("ancestor::*[@type='corpus']"):
            set_anew = ("dateModified", "n", "order", "ref", "target")
            kept = sorted(pair for pair in element.items() if pair[0] not in set_anew)
            yield str(element.tag), (element.text or "").strip(), kept


def _dangling(content):
    root = parse_xml(content)
    ids = set(root.xpath("//@id | //@xml:id"))
    return {each.lstrip("#") for each in root.xpath("//@ref | //@target")} - ids


def check_xml(dictionary, mendings, mended):
    """All that lies outside the removed and the added senses is as it was."""
    removed = [(w, dictionary.entries[w][n]) for w, each in mendings.items() for n in each.removed]

    def is_removed(word, sense):
        is_named = (word, sense) in removed
        if is_named:
            removed.remove((word, sense))
        return is_named

    before = sorted(_pieces(dictionary, is_removed))
    assert sorted(_pieces(mended, lambda word, sense: sense.name == f"new {word}")) == before
    assert _dangling(mended.content) <= _dangling(dictionary.content)
    assert (b"\r\n" in mended.content) == (b"\r\n" in dictionary.content)

    def unmended(each):
        root, dialect = each._parsed()
        senses = _senses(root, dialect)
        return [
            etree.tostring(e, with_tail=False)
            for word, e, _ in senses
            if word not in mendings and not e.xpath(".//@ref | .//@target")
        ]

    assert sorted(unmended(mended)) == sorted(unmended(dictionary))
