"""Downloads that go on from where they stopped and never leave a short file in place."""

import re
import ssl
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from http import HTTPStatus
from pathlib import Path
from typing import Any, TypeVar

import requests
import truststore
from requests.adapters import HTTPAdapter

from interp_core.foundations.errors import DownloadError
from interp_core.foundations.progress import Progress, Report, silent
from interp_core.foundations.storage import file_sha256, locked, rename

TIMEOUT_SECONDS = (10, 300)  # to connect; between bytes, as a mirror may fetch the file first
_ATTEMPTS = 3
_BUSY = (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE)
_USUAL_WAIT = 10  # seconds, where the server names none
_LONGEST_WAIT = 300  # the hub counts requests in windows of five minutes

T = TypeVar("T")


@dataclass(frozen=True)
class Remote:
    """A file on a server. A `size` of 0 is not known."""

    title: str
    url: str
    size: int = 0
    sha256: str | None = None
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)


class _SystemTrust(HTTPAdapter):
    """requests' own list of authorities lacks those of a company's proxy."""

    def init_poolmanager(self, *args: Any, **options: Any) -> None:
        super().init_poolmanager(*args, **options, ssl_context=_system_context())

    def proxy_manager_for(self, proxy: str, **options: Any) -> Any:
        return super().proxy_manager_for(proxy, **options, ssl_context=_system_context())


def _system_context() -> ssl.SSLContext:
    return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def get(
    url: str, headers: Mapping[str, str] | None = None, timeout: Any = TIMEOUT_SECONDS
) -> requests.Response:
    """Ask for a streamed reply. It follows redirects, as to a renamed model."""
    session = requests.Session()
    session.mount("https://", _SystemTrust())
    return session.get(url, headers=headers, stream=True, timeout=timeout)


def asked_wait(error: Exception) -> int | None:
    """The seconds that a busy server asks for. None if the error is of another kind."""
    response = getattr(error, "response", None)
    if response is None or response.status_code not in _BUSY:
        return None
    stated = f"{response.headers.get('RateLimit', '')};t={response.headers.get('Retry-After', '')}"
    match = re.search(r";\s*t=(\d+)", stated)
    return int(match[1]) if match else _USUAL_WAIT


def waiting_if_asked(title: str, action: Callable[[], T], report: Report = silent) -> T:
    """Do something, and do it again after the wait that a busy server asks for."""
    for _ in range(_ATTEMPTS - 1):
        try:
            return action()
        except Exception as error:
            if (seconds := asked_wait(error)) is None or seconds > _LONGEST_WAIT:
                raise
        for waited in range(seconds):
            report(Progress(f"Waiting, as the server of {title} asks", waited, seconds, "seconds"))
            time.sleep(1)
    return action()


def failure(title: str, reason: str) -> DownloadError:
    """The error for a download that gave up."""
    return DownloadError(
        f"Could not download {title}: {reason}. Check the internet connection and any proxy, "
        "then try again. The download goes on from where it stopped."
    )


def explain(error: Exception) -> str:
    """Say in a few plain words why a request failed."""
    response = getattr(error, "response", None)
    if (seconds := asked_wait(error)) is not None:
        return f"the server is busy, and asks for a wait of {seconds} seconds"
    if response is not None and response.status_code in (401, 403):
        return "the server refused (a private or gated model needs HF_TOKEN)"
    if "CERTIFICATE_VERIFY_FAILED" in str(error):
        return "this system does not trust the server's certificate"
    if response is not None:
        return f"the server answered {response.status_code}"
    return "the connection failed or was cut"


def _size(part: Path) -> int:
    return part.stat().st_size if part.exists() else 0


def download(remote: Remote, path: Path, report: Report = silent) -> Path:
    """Fetch a file to `path`, unless it is there already. An attempt that advances is free."""
    with locked(path):
        if path.exists():
            return path
        part = path.with_name(path.name + ".part")
        furthest = _size(part)
        failures = 0
        while failures < _ATTEMPTS:
            try:
                waiting_if_asked(remote.title, partial(_continue, remote, part, report), report)
                reason = _fault(remote, part)
            except requests.RequestException as error:
                reason = explain(error)
                if asked_wait(error) is not None:  # it has been waited for already
                    break
            if reason is None:
                return rename(part, path)
            failures = 0 if _size(part) > furthest else failures + 1
            furthest = max(furthest, _size(part))
        raise failure(remote.title, reason or "")


def _fault(remote: Remote, part: Path) -> str | None:
    if _size(part) < remote.size:
        return "the file was cut short"
    if remote.sha256 and file_sha256(part) != remote.sha256:
        part.unlink()
        return "the file did not match its checksum"
    return None


def _continue(remote: Remote, part: Path, report: Report) -> None:
    done = _size(part)
    if done and done == remote.size:
        return
    headers = {**remote.headers, "Accept-Encoding": "identity"}
    if done:
        headers["Range"] = f"bytes={done}-"
    with get(remote.url, headers) as reply:
        if reply.status_code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
            part.unlink(missing_ok=True)
        reply.raise_for_status()
        if reply.status_code != HTTPStatus.PARTIAL_CONTENT:
            done = 0
        total = remote.size or done + int(reply.headers.get("Content-Length", 0))
        with part.open("ab" if done else "wb") as file:
            for block in reply.iter_content(1 << 16):
                done += file.write(block)
                report(Progress(f"Downloading {remote.title}", done, total, "bytes"))
