"""What ten times the entries cost, to check and to mend. Linear growth gives 10."""

import io

from benchmarks.timing import arguments, timed
from interp_core import check_dictionary
from interp_core.corpora.readers.options import ReadOptions
from interp_core.senses.dictionaries.dictionary import Dictionary
from interp_core.senses.dictionaries.mending import Mending
from interp_core.senses.inventory import ListedSense

FORMATS = {
    "csv": ("headword,definition\n{}", "{},a thing\n"),
    "lift": (
        '<lift version="0.13">{}</lift>',
        '<entry><lexical-unit><form lang="en"><text>{}</text></form></lexical-unit>'
        '<sense><gloss lang="en"><text>a thing</text></gloss></sense></entry>',
    ),
    "xml": (
        '<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>{}</body></text></TEI>',
        '<entry><form type="lemma"><orth>{}</orth></form><sense><def>a thing</def></sense></entry>',
    ),
}
AS_LETTERS = str.maketrans("0123456789", "bcdfghjklm")


def headwords(count):
    return [f"zo{number}o".translate(AS_LETTERS) for number in range(count)]


def check(count):
    """The headwords are absent, so that the model's own time hides nothing."""
    entries = [{"headword": word, "definition": "a thing"} for word in headwords(count)]
    check_dictionary(entries, corpus=[f"The corpus has {count} as its number."], progress=False)


def mend(count, ending):
    document, entry = FORMATS[ending]
    content = document.format("".join(map(entry.format, headwords(count)))).encode()
    dictionary = Dictionary.read(io.BytesIO(content), ReadOptions(name=f"a.{ending}"))
    added = Mending(added=(ListedSense("new", "another thing"),))
    dictionary.mended(dict.fromkeys(dictionary.entries, added))


def main():
    options = arguments(__doc__, entries=500)
    counts = (options.entries, 10 * options.entries)
    check(1)  # loads the model
    few, many = (timed(check, count)[1] for count in counts)
    print(f"check: {many / few:.1f} times as long")
    for ending in FORMATS:
        few, many = (timed(mend, count, ending)[1] for count in counts)
        print(f"mend {ending}: {many / few:.1f} times as long")


if __name__ == "__main__":
    main()
