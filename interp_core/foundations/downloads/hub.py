"""Ask the Hugging Face hub what a repository holds and where its files are."""

import logging
from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from typing import Any

from interp_core.foundations.downloads.resumable import Remote, explain, failure, waiting_if_asked
from interp_core.foundations.errors import DownloadError
from interp_core.foundations.progress import Report, silent

_TIMEOUT_SECONDS = 60
_SHA256_LENGTH = 64


def _status(error: Exception) -> int | None:
    return getattr(getattr(error, "response", None), "status_code", None)


def _authorisation() -> dict[str, str]:
    """The header that the hub's library would send, which heeds the user's settings."""
    from huggingface_hub.utils import build_hf_headers  # type: ignore[attr-defined]

    return {name: value for name, value in build_hf_headers().items() if name == "authorization"}


def _ask(repo: str, question: Callable[..., Any], report: Report) -> tuple[Any, dict[str, str]]:
    """Give the answer, and the headers that got it. A stale token bars even a public model."""
    from huggingface_hub import constants

    constants.HF_HUB_DISABLE_TELEMETRY = True  # it may have been imported before we were
    headers = _authorisation()
    try:
        return waiting_if_asked(repo, partial(question, timeout=_TIMEOUT_SECONDS), report), headers
    except Exception as error:
        if not headers or _status(error) != HTTPStatus.UNAUTHORIZED:
            raise
    anonymous = partial(question, timeout=_TIMEOUT_SECONDS, token=False)
    return waiting_if_asked(repo, anonymous, report), {}


def list_files(
    repo: str, repo_type: str = "model", report: Report = silent
) -> tuple[str, list[str]]:
    """The newest revision and the names of its files."""
    import huggingface_hub
    from huggingface_hub import errors

    question = partial(huggingface_hub.HfApi().repo_info, repo, repo_type=repo_type)
    try:
        info, headers = _ask(repo, question, report)
    except Exception as error:  # the hub's HTTP library, and so its errors, vary by version
        # The hub answers 401 for a name that does not exist as well as for a private one.
        is_unauthorised = _status(error) == HTTPStatus.UNAUTHORIZED
        if is_unauthorised and _authorisation():
            raise DownloadError(
                f"The Hugging Face hub refused your token, and has no public {repo_type} named "
                f"'{repo}'. Renew HF_TOKEN, or check the spelling."
            ) from error
        is_unknown = _status(error) == HTTPStatus.NOT_FOUND
        if is_unauthorised or is_unknown or isinstance(error, errors.HFValidationError):
            raise DownloadError(
                f"There is no {repo_type} named '{repo}' on the Hugging Face hub, or it is "
                "private. Check the spelling, or set HF_TOKEN for a private one."
            ) from error
        raise failure(repo, explain(error)) from error
    if _authorisation() and not headers:
        logging.getLogger(__name__).warning("The hub refused your HF_TOKEN, so it was not used.")
    return info.sha, [file.rfilename for file in info.siblings]


def remote_file(repo: str, revision: str, name: str, repo_type: str = "model") -> Remote:
    """Ask where one file of a repository is, and how large."""
    import huggingface_hub

    url = huggingface_hub.hf_hub_url(repo, name, repo_type=repo_type, revision=revision)
    try:
        file, headers = _ask(repo, partial(huggingface_hub.get_hf_file_metadata, url), silent)
    except Exception as error:
        raise failure(repo, explain(error)) from error
    checksum = file.etag if len(file.etag or "") == _SHA256_LENGTH else None  # only large files'
    return Remote(repo, url, file.size or 0, checksum, headers)
