"""Find or fetch the NLTK data sets: the user's own copy, then NLTK's index, then conda-forge."""

import asyncio
import contextlib
import os
import shutil
import sys
import tarfile
import zipfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path, PurePosixPath
from typing import IO

import requests
import urllib3

from interp_core.foundations import paths
from interp_core.foundations.downloads.resumable import Remote, download, explain, failure, get
from interp_core.foundations.errors import DownloadError
from interp_core.foundations.progress import Progress, Report, silent
from interp_core.foundations.storage import locked, rename
from interp_core.foundations.xml import XmlError, parse_xml

DICTIONARY_SETS = ("wordnet", "omw-1.4", "extended_omw", "stopwords")
TEXT_SETS = (
    *("semcor", "masc_tagged", "gutenberg", "abc", "reuters"),
    *("movie_reviews", "inaugural", "state_union"),
)
_TITLE = "WordNet and the starter texts"
_CONDA_VERSION = "2022.05.27"
_GAP_BYTES = 300_000  # so far past a data set's last file, the package holds no more of it
_CONDA_PREFIX = ("lib", "nltk_data", "corpora")


def _own_folder() -> Path:
    return paths.data_dir() / "nltk"


def _user_folders() -> list[Path]:
    # NLTK's own search path, without the seconds that importing it takes.
    listed = [Path(part) for part in os.environ.get("NLTK_DATA", "").split(os.pathsep) if part]
    roots = [Path.home(), Path(sys.prefix), Path(sys.prefix, "share"), Path(sys.prefix, "lib")]
    roots += map(Path, filter(None, [os.environ.get("APPDATA"), "/usr/share", "/usr/local/share"]))
    return [folder / "corpora" for folder in listed + [root / "nltk_data" for root in roots]]


def find_data_set(name: str) -> Path | None:
    """The folder of a data set, if it is on this machine."""
    if (own := _own_folder() / name).is_dir():
        return own
    return next((root / name for root in _user_folders() if (root / name).is_dir()), None)


def fetch_data_sets(names: Sequence[str], report: Report = silent) -> dict[str, Path]:
    """Fetch what is missing, and give the folder of each data set.

    A folder appears only once it is whole.
    """
    if not all(map(find_data_set, names)):
        report(Progress(f"Looking up {_TITLE}"))
        with locked(_own_folder()):
            try:
                for name in names:
                    if not find_data_set(name):
                        _from_zip(name, report)
            except DownloadError:
                _from_conda(names, report)
    found = {name: folder for name in names if (folder := find_data_set(name))}
    if len(found) < len(names):
        raise failure(_TITLE, f"the package lacks {', '.join(set(names) - set(found))}")
    return found


def fetch_quickly(name: str, folder: Path, report: Report = silent) -> Path:
    """One data set that lies near the start of the conda package, while the rest is fetched."""
    if found := find_data_set(name):
        return found
    with contextlib.suppress(DownloadError, zipfile.BadZipFile):
        shutil.unpack_archive(download(_nltk_remote(name), folder / f"{name}.zip", report), folder)
        return folder / name
    try:
        with (
            get(_conda_remote().url) as reply,
            tarfile.open(fileobj=reply.raw, mode="r|bz2") as archive,
        ):
            last_seen = None
            for member in archive:
                report(Progress("Fetching a first part of the text", reply.raw.tell(), 0, "bytes"))
                parts = PurePosixPath(member.name).parts
                if parts[:4] == (*_CONDA_PREFIX, name) and member.isfile():
                    _save(archive.extractfile(member), folder, parts[3:])
                    last_seen = reply.raw.tell()
                elif last_seen and reply.raw.tell() > last_seen + _GAP_BYTES:
                    break
    except (
        requests.RequestException,
        urllib3.exceptions.HTTPError,
        tarfile.TarError,
        EOFError,
    ) as error:
        raise failure(_TITLE, explain(error)) from error
    return folder / name


def _from_zip(name: str, report: Report) -> None:
    places = (folder / f"{name}.zip" for folder in _user_folders())
    own = next(filter(zipfile.is_zipfile, places), None)
    path = own or download(_nltk_remote(name), paths.cache_dir("downloads") / f"{name}.zip", report)
    staging = _staging()
    try:
        with zipfile.ZipFile(path) as archive:
            for member in archive.infolist():
                if not member.is_dir():
                    _save(archive.open(member), staging, PurePosixPath(member.filename).parts)
    except zipfile.BadZipFile as error:
        raise failure(name, "the file is not a whole zip archive") from error
    finally:
        if not own:
            path.unlink()
    _publish(staging)


def _nltk_remote(name: str) -> Remote:
    address = os.environ.get("SENSE_ATLAS_NLTK_INDEX")
    if not address:
        from nltk.downloader import Downloader

        address = Downloader.DEFAULT_URL
    try:
        reply = get(address, timeout=10)
        reply.raise_for_status()
        package = parse_xml(reply.content).find(f".//package[@id='{name}']")
    except (requests.RequestException, XmlError) as error:
        raise failure(name, explain(error)) from error
    if package is None:
        raise failure(name, "NLTK's index does not list it")
    size = int(package.get("size", 0))
    return Remote(
        f"the data set {name}", package.attrib["url"], size, package.get("sha256_checksum")
    )


def _conda_remote() -> Remote:
    from rattler import Gateway

    channel = os.environ.get("SENSE_ATLAS_CONDA_CHANNEL", "conda-forge")
    gateway = Gateway(cache_dir=paths.cache_dir("conda"))
    # The package holds only data, so the Linux build fits any system.
    query = gateway.query(
        [channel], ["linux-64"], [f"nltk_data =={_CONDA_VERSION}"], recursive=False
    )
    try:
        with ThreadPoolExecutor(1) as apart:  # a notebook's own thread already runs a loop
            record = apart.submit(asyncio.run, query).result()[0][0]
    except Exception as error:  # rattler's errors share no base class
        raise failure(_TITLE, "neither NLTK's server nor conda-forge could be reached") from error
    return Remote(
        _TITLE, record.url, record.size or 0, record.sha256.hex() if record.sha256 else None
    )


def _from_conda(names: Sequence[str], report: Report) -> None:
    path = paths.cache_dir("downloads") / f"nltk_data-{_CONDA_VERSION}.tar.bz2"
    if not path.exists():
        download(_conda_remote(), path, report)
    # Unpacking is one slow pass, so it also takes all that the app will want.
    wanted = {name for name in (*names, *DICTIONARY_SETS, *TEXT_SETS) if not find_data_set(name)}
    staging = _staging()
    size = path.stat().st_size
    with path.open("rb") as file, tarfile.open(fileobj=file, mode="r:bz2") as archive:
        for member in archive:
            report(Progress(f"Unpacking {_TITLE}", file.tell(), size, "bytes"))
            parts = PurePosixPath(member.name).parts
            if parts[:3] == _CONDA_PREFIX and parts[3:4] and parts[3] in wanted and member.isfile():
                _save(archive.extractfile(member), staging, parts[3:])
    _publish(staging)
    path.unlink()


def _staging() -> Path:
    staging = _own_folder() / ".unpacking"
    shutil.rmtree(staging, ignore_errors=True)
    staging.mkdir(parents=True)
    return staging


def _save(source: IO[bytes] | None, staging: Path, parts: Sequence[str]) -> None:
    path = staging.joinpath(*parts).resolve()
    if source and path.is_relative_to(staging.resolve()):
        path.parent.mkdir(parents=True, exist_ok=True)
        with source, path.open("wb") as file:
            shutil.copyfileobj(source, file)


def _publish(staging: Path) -> None:
    for folder in staging.iterdir():
        if folder.is_dir() and not (_own_folder() / folder.name).exists():
            rename(folder, _own_folder() / folder.name)
    shutil.rmtree(staging)
