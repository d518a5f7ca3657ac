"""Ask the Hugging Face hub what a repository holds and where its files are."""

from functools import partial
from typing import Any

from interp_core.foundations.downloads.resumable import Remote, explain, failure, waiting_if_asked
from interp_core.foundations.errors import DownloadError
from interp_core.foundations.progress import Report, silent

_TIMEOUT_SECONDS = 60
_SHA256_LENGTH = 64


def list_files(
    repo: str, repo_type: str = "model", report: Report = silent
) -> tuple[str, list[str]]:
    """The newest revision and the names of its files."""
    import huggingface_hub
    from huggingface_hub import errors

    try:
        ask = partial(
            huggingface_hub.HfApi().repo_info, repo, repo_type=repo_type, timeout=_TIMEOUT_SECONDS
        )
        info: Any = waiting_if_asked(repo, ask, report)
    except Exception as error:  # the hub's HTTP library, and so its errors, vary by version
        # The hub answers 401 for a name that does not exist as well as for a private one.
        status = getattr(getattr(error, "response", None), "status_code", None)
        if status in (401, 404) or isinstance(error, errors.HFValidationError):
            raise DownloadError(
                f"There is no {repo_type} named '{repo}' on the Hugging Face hub, or it is "
                "private. Check the spelling, or set HF_TOKEN for a private one."
            ) from error
        raise failure(repo, explain(error)) from error
    return info.sha, [file.rfilename for file in info.siblings]


def remote_file(repo: str, revision: str, name: str, repo_type: str = "model") -> Remote:
    """Ask where one file of a repository is, and how large."""
    import huggingface_hub

    url = huggingface_hub.hf_hub_url(repo, name, repo_type=repo_type, revision=revision)
    try:
        file = waiting_if_asked(
            repo, partial(huggingface_hub.get_hf_file_metadata, url, timeout=_TIMEOUT_SECONDS)
        )
    except Exception as error:
        raise failure(repo, explain(error)) from error
    checksum = file.etag if len(file.etag or "") == _SHA256_LENGTH else None  # only large files'
    token = huggingface_hub.get_token()
    return Remote(
        repo, url, file.size or 0, checksum, {"Authorization": f"Bearer {token}"} if token else {}
    )
