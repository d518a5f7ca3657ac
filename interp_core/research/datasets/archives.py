"""Read whichever sense-tagged corpora an archive or a folder holds."""

import shutil
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

from interp_core.foundations.errors import SenseAtlasError
from interp_core.research.datasets import elexis, mucow, wiktionaries
from interp_core.research.datasets.tagged import TaggedUse

_READERS = {
    elexis.PATTERN: elexis.read_elexis,
    mucow.PATTERN: mucow.read_mucow,
    wiktionaries.SWEDISH_PATTERN: wiktionaries.read_swewic,
    wiktionaries.FRENCH_PATTERN: wiktionaries.read_superwikt,
}


def read_tagged_archive(path: Path) -> list[TaggedUse]:
    """Read ELEXIS-WSD, MuCoW, SweWiC or SuperWikt, packed or not."""
    with TemporaryDirectory() as scratch:
        folder = path if path.is_dir() else _unpacked(path, Path(scratch))
        uses: list[TaggedUse] = []
        for pattern, read in _READERS.items():
            for file in sorted(folder.rglob(pattern)):
                uses += read(file)
    if not uses:
        raise SenseAtlasError(
            f"{path.name} holds no sense-tagged corpus. Give ELEXIS-WSD, MuCoW, SweWiC or "
            "SuperWikt, as docs/data.md describes them."
        )
    return uses


def _unpacked(path: Path, folder: Path) -> Path:
    try:
        if tarfile.is_tarfile(path):
            shutil.unpack_archive(path, folder, "tar", filter="data")
        else:
            shutil.unpack_archive(path, folder, "zip")
    except (shutil.ReadError, tarfile.TarError) as error:
        raise SenseAtlasError(f"{path.name} is no zip or tar file. Download it again.") from error
    return folder
