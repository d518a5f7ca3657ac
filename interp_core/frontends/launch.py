"""How the server was started, and whether it has one user or many."""

import ipaddress
from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import urlsplit

# A proxy adds at least one of these, or else leaves the browser's own Host or Origin.
_FORWARDING_HEADERS = ("forwarded", "via", "x-real-ip", "cf-connecting-ip", "true-client-ip")


@dataclass
class Launch:
    """The options of `sense-atlas app`. Streamlit runs the pages in the same process."""

    is_shared: bool = False
    runtime: str | None = None


LAUNCH = Launch()


def is_loopback(host: str) -> bool:
    """Whether only this machine can be meant by an address."""
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def is_shared_at(address: str) -> bool:
    """Whether another machine could connect, or `--shared` says that one can."""
    return LAUNCH.is_shared or not is_loopback(address)


def is_forwarded(headers: Mapping[str, str]) -> bool:
    """Whether a request came through a proxy, and so perhaps from anywhere."""
    given = {name.lower(): value for name, value in headers.items()}
    if any(name in _FORWARDING_HEADERS or name.startswith("x-forwarded-") for name in given):
        return True
    try:
        host = urlsplit(f"//{given.get('host', 'localhost')}")
        origin = urlsplit(given["origin"]) if "origin" in given else host
        return not is_loopback(host.hostname or "") or origin.netloc != host.netloc
    except ValueError:
        return True
