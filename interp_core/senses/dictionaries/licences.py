"""Name the licence that a dictionary's header states."""

import re

UNSTATED = "licence not stated"
_COMMONS = re.compile(
    r"(?:creativecommons.org/licenses/|CC[ -]|Creative Commons )"
    r"((?:by|Attribution)[a-z -]*)[ /](\d\.\d)",
    re.IGNORECASE,
)
_TERMS = {"NC": "non ?-?commercial|\\bnc", "SA": "share ?-?alike|\\bsa", "ND": "no ?-?deriv|\\bnd"}
_GNU = re.compile(
    r"GNU (?:Lesser |Affero )?(?:General Public|Free Documentation) Licen[sc]e|\bGPL\b"
)


def licence_in(header: str) -> str:
    """Give the usual short name of the first licence that a text mentions."""
    text = " ".join(header.split())
    if found := _COMMONS.search(text):
        terms = [short for short, words in _TERMS.items() if re.search(words, found[1].lower())]
        return f"CC {'-'.join(['BY', *terms])} {found[2]}"
    found = _GNU.search(text)
    return found[0] if found else UNSTATED
