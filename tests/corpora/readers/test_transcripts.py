"""A transcript gives what was said, whatever its tiers are called."""

import pytest

from interp_core.foundations.errors import SenseAtlasError
from tests.support.reading import read, texts

SPEECH = ["we left the boat there", "then the rain came"]
SOUNDS = ["wiː lɛft ðə bəʊt ðɛː", "ðɛn ðə ɹeɪn keɪm"]


def elan(tiers):
    """Each tier is a name, its parent and its values."""
    slots = "".join(f'<TIME_SLOT TIME_SLOT_ID="t{n}" TIME_VALUE="{n}000"/>' for n in range(30))
    written = []
    for name, parent, values in tiers:
        annotations = []
        for n, value in enumerate(values):
            kind = "REF_ANNOTATION" if parent else "ALIGNABLE_ANNOTATION"
            place = f'ANNOTATION_REF="{parent}{n}"' if parent else f'TIME_SLOT_REF1="t{n}"'
            annotations.append(
                f'<ANNOTATION><{kind} ANNOTATION_ID="{name}{n}" {place}>'
                f"<ANNOTATION_VALUE>{value}</ANNOTATION_VALUE></{kind}></ANNOTATION>"
            )
        below = f'PARENT_REF="{parent}"' if parent else ""
        written.append(f'<TIER TIER_ID="{name}" {below}>{"".join(annotations)}</TIER>')
    body = f"<TIME_ORDER>{slots}</TIME_ORDER>{''.join(written)}"
    return f"<ANNOTATION_DOCUMENT>{body}</ANNOTATION_DOCUMENT>"


TIERS = [
    ("hands", None, ["stroke", "hold"] * 6),
    ("ref", None, ["story-001", "story-002"]),
    ("empty", "ref", ["", ""]),
    ("ipa", "ref", SOUNDS),
    ("orth", "ref", SPEECH),
    ("free", "orth", ["wir ließen das Boot dort", "dann kam der Regen"]),
]


def test_elan_reads_the_tier_with_speech_and_says_which():
    passages = read("a.eaf", elan(TIERS))
    assert [passage.text for passage in passages] == SPEECH
    assert {passage.fields["tier"] for passage in passages} == {"orth"}


def test_another_tier_can_be_named():
    assert [passage.text for passage in read("a.eaf", elan(TIERS), text_column="IPA")] == SOUNDS
    with pytest.raises(SenseAtlasError, match=r"no tier 'nope'.*orth"):
        read("a.eaf", elan(TIERS), text_column="nope")


def test_gesture_labels_are_never_speech():
    with pytest.raises(SenseAtlasError, match=r"no tier that looks like speech.*hands"):
        read("a.eaf", elan(TIERS[:1]))


@pytest.mark.parametrize("name", ["Stone", "telephone caller", "Wordsworth"])
def test_a_textgrid_tier_is_not_judged_by_its_name(name):
    def tier(name, values):
        intervals = "".join(f'{n}\n{n + 1}\n"{value}"\n' for n, value in enumerate(values))
        return f'"IntervalTier"\n"{name}"\n0\n{len(values)}\n{len(values)}\n{intervals}'

    head = 'File type = "ooTextFile"\nObject class = "TextGrid"\n\n0\n2\n<exists>\n2\n'
    grid = head + tier(name, ["We left.", "It rained hard."]) + tier("x", ["H*", "L-L%"])
    assert texts("a.TextGrid", grid) == ["We left.", "It rained hard."]


def test_chat_loses_its_marks_within_words():
    lines = [
        "@UTF8",
        "@Begin",
        "@Participants:\tCHI Child",
        "*CHI:\tno: peanut+butter +...",
        "@End",
    ]
    assert texts("a.cha", "\n".join(lines)) == ["no peanut butter."]


def test_toolbox_gives_its_text_without_the_glosses():
    text = "\\_sh v3.0 400 Text\n\\id Boat\n\n\\ref 1\n\\tx mi go\n\\ge 1SG go\n\\tx long haus\n"
    assert texts("a.txt", text + "\\ft I go home\n\n\\ref 2\n\\tx em i kam\n") == [
        "mi go long haus",
        "em i kam",
    ]


def test_flextext_gives_its_text_without_the_glosses():
    words = "".join(
        f'<word><item type="txt" lang="tpi">{word}</item><item type="gls">x</item></word>'
        for word in ("em", "i", "kam")
    )
    phrase = f'<phrase><words>{words}</words><item type="gls">He comes.</item></phrase>'
    text = f"<paragraphs><paragraph><phrases>{phrase}</phrases></paragraph></paragraphs>"
    document = f"<document><interlinear-text>{text}</interlinear-text></document>"
    assert texts("a.flextext", document) == ["em i kam"]


def test_a_concordance_in_xml_marks_its_node():
    line = "<line refs='d1'><left>down the</left><kwic>bank</kwic><right>to it</right></line>"
    (passage,) = read("a.xml", f"<concordance><lines>{line}</lines></concordance>")
    assert (passage.text, list(passage.spans)) == ("down the bank to it", [(9, 13)])
