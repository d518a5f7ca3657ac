"""WordNet's 45 supersenses, in the order of their numbers in sense keys, with plain names."""

PLAIN_NAMES = {
    "adj.all": "adjectives",
    "adj.pert": "relational adjectives",
    "adv.all": "adverbs",
    "noun.Tops": "very general things",
    "noun.act": "actions",
    "noun.animal": "animals",
    "noun.artifact": "made things",
    "noun.attribute": "qualities",
    "noun.body": "body parts",
    "noun.cognition": "ideas and knowledge",
    "noun.communication": "language and messages",
    "noun.event": "events",
    "noun.feeling": "feelings",
    "noun.food": "food and drink",
    "noun.group": "groups",
    "noun.location": "places",
    "noun.motive": "motives",
    "noun.object": "natural objects",
    "noun.person": "people",
    "noun.phenomenon": "natural phenomena",
    "noun.plant": "plants",
    "noun.possession": "money and property",
    "noun.process": "processes",
    "noun.quantity": "amounts",
    "noun.relation": "relations",
    "noun.shape": "shapes",
    "noun.state": "states",
    "noun.substance": "materials",
    "noun.time": "time",
    "verb.body": "bodily care",
    "verb.change": "changing",
    "verb.cognition": "thinking",
    "verb.communication": "saying",
    "verb.competition": "competing",
    "verb.consumption": "eating and using",
    "verb.contact": "touching",
    "verb.creation": "making",
    "verb.emotion": "feeling emotion",
    "verb.motion": "moving",
    "verb.perception": "perceiving",
    "verb.possession": "having and giving",
    "verb.social": "social acts",
    "verb.stative": "being",
    "verb.weather": "weather",
    "adj.ppl": "participial adjectives",
}
SUPERSENSES = tuple(PLAIN_NAMES)
SUPERSENSE_NUMBER = {name: number for number, name in enumerate(SUPERSENSES)}
PARTS_OF_SPEECH = ("noun", "verb", "adj", "adv")
POS_NAMES = {"noun": "noun", "verb": "verb", "adj": "adjective", "adv": "adverb"}

# WordNet files the word that heads a class under noun.Tops, and not in that class.
_HEADS = {
    "noun.act": "act deed human_action human_activity",
    "noun.animal": "animal animate_being beast brute creature fauna",
    "noun.artifact": "artifact artefact article",
    "noun.attribute": "attribute",
    "noun.cognition": "cognition knowledge noesis",
    "noun.communication": "communication",
    "noun.event": "event",
    "noun.feeling": "feeling",
    "noun.food": "food nutrient",
    "noun.group": "group grouping",
    "noun.location": "location",
    "noun.motive": "motivation motive need",
    "noun.object": "natural_object",
    "noun.person": "person individual someone somebody mortal soul",
    "noun.phenomenon": "phenomenon",
    "noun.plant": "plant flora plant_life",
    "noun.possession": "possession",
    "noun.process": "process physical_process",
    "noun.quantity": "measure quantity amount",
    "noun.relation": "relation social_relation",
    "noun.shape": "shape form",
    "noun.state": "state",
    "noun.substance": "substance matter",
    "noun.time": "time",
}
_CLASS_OF_HEAD = {lemma: label for label, lemmas in _HEADS.items() for lemma in lemmas.split()}
TOPS = "noun.Tops"

_POS_ALIASES = {
    **dict.fromkeys(("noun", "n", "propn", "nn", "nns", "nnp", "nnps"), "noun"),
    **dict.fromkeys(("verb", "v", "aux", "vb", "vbd", "vbg", "vbn", "vbp", "vbz"), "verb"),
    **dict.fromkeys(("adj", "a", "s", "j", "adjective", "jj", "jjr", "jjs"), "adj"),
    **dict.fromkeys(("adv", "r", "adverb", "rb", "rbr", "rbs"), "adv"),
}


def plain_name(label: str) -> str:
    """The everyday name of a supersense. A user's own label is its own name."""
    return PLAIN_NAMES.get(label, label)


def full_name(label: str) -> str:
    """A label as lists show it: "animals (noun.animal)"."""
    return f"{PLAIN_NAMES[label]} ({label})" if label in PLAIN_NAMES else label


def supersense_of_key(sense_key: str) -> str:
    """The supersense under which WordNet files a sense."""
    return SUPERSENSES[int(sense_key.rpartition("%")[2].split(":")[1])]


def class_of_key(sense_key: str) -> str:
    """The supersense, except that "food" is noun.food, "person" noun.person, and so on."""
    label = supersense_of_key(sense_key)
    return _CLASS_OF_HEAD.get(sense_key.partition("%")[0], label) if label == TOPS else label


def pos_of(supersense: str) -> str:
    """The part of speech that a supersense begins with."""
    return supersense.partition(".")[0]


def normalise_pos(tag: str | None) -> str | None:
    """Map a Universal, Penn or WordNet tag to noun, verb, adj or adv; None for any other."""
    return _POS_ALIASES.get((tag or "").lower())
