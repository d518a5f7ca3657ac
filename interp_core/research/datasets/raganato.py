"""The English all-words test sets of Raganato, Camacho-Collados and Navigli (2017)."""

import os
import zipfile
from pathlib import Path, PurePosixPath

from interp_core.foundations import paths
from interp_core.foundations.downloads.resumable import Remote, download
from interp_core.foundations.errors import DownloadError, SenseAtlasError
from interp_core.foundations.passages import Passage, Target
from interp_core.foundations.progress import Report, silent
from interp_core.foundations.storage import write_bytes
from interp_core.foundations.supersenses import normalise_pos, supersense_of_key
from interp_core.foundations.xml import Element, XmlError, parse_xml
from interp_core.text.detokenise import detokenise

DEVELOPMENT_SET = "semeval2007"
_URL = "http://lcl.uniroma1.it/wsdeval/data/WSD_Unified_Evaluation_Datasets.zip"
_DATA = ".data.xml"
_KEY = ".gold.key.txt"


def fetch_raganato(report: Report = silent) -> Path:
    """Give the folder of the test sets, and download them if need be."""
    folder = paths.data_dir() / "raganato"
    if not (folder / f"ALL{_DATA}").exists():
        remote = Remote("the Raganato test sets", os.environ.get("SENSE_ATLAS_RAGANATO_URL", _URL))
        path = paths.cache_dir("downloads") / "raganato.zip"
        try:
            with zipfile.ZipFile(download(remote, path, report)) as archive:
                members = {PurePosixPath(name).name: name for name in archive.namelist()}
                for name in (f"ALL{_KEY}", f"ALL{_DATA}"):
                    write_bytes(folder / name, archive.read(members[name]))
        except (DownloadError, zipfile.BadZipFile, KeyError) as error:
            raise DownloadError(
                "Could not download the Raganato test sets. Get them from "
                "lcl.uniroma1.it/wsdeval and give their folder: `sense-atlas evaluate FOLDER`."
            ) from error
        finally:
            path.unlink(missing_ok=True)
    return folder


def read_raganato(path: Path) -> list[Passage]:
    """A `.data.xml` file, or a folder of them. `source` names each sentence's test set."""
    files = sorted(path.rglob(f"*{_DATA}")) if path.is_dir() else [path]
    files = [file for file in files if file.name == f"ALL{_DATA}"][:1] or files
    if not files:
        raise SenseAtlasError(
            f"{path} holds no *{_DATA} file. Give the folder of the Raganato test sets, "
            "or a labelled .jsonl file."
        )
    return [passage for file in files for passage in _read_file(file)]


def _read_file(path: Path) -> list[Passage]:
    name = path.name.removesuffix(_DATA)
    key_path = path.with_name(name + _KEY)
    if not key_path.exists():
        raise SenseAtlasError(f"{path.name} has no answers. Put {key_path.name} beside it.")
    try:
        rows = map(str.split, key_path.read_text(encoding="utf-8-sig").splitlines())
        keys = {row[0]: tuple(row[1:]) for row in rows if row}
        return [
            _sentence(node, keys, name) for node in parse_xml(path.read_bytes()).iter("sentence")
        ]
    except (XmlError, KeyError, IndexError, ValueError) as error:
        raise SenseAtlasError(
            f"{path.name} and {key_path.name} are not a matching pair in the Raganato format "
            f"({type(error).__name__}: {error}). Each instance needs a line of WordNet 3.0 keys."
        ) from error


def _sentence(node: Element, keys: dict[str, tuple[str, ...]], name: str) -> Passage:
    text, spans = detokenise(token.text or "" for token in node)
    targets = []
    for token, span in zip(node, spans, strict=True):
        if token.tag == "instance":
            senses = keys[token.attrib["id"]]
            labels = tuple(supersense_of_key(sense) for sense in senses or [""])
            pos = normalise_pos(token.get("pos"))
            targets.append(Target(*span, token.get("lemma"), pos, labels, senses))
    source = node.attrib["id"].partition(".")[0] if name == "ALL" else name
    return Passage(text, tuple(targets), "en", source)
