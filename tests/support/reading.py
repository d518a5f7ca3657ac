"""Read a file's content as an upload is read."""

import io

from interp_core.corpora.readers.documents import read_passages
from interp_core.corpora.readers.options import ReadOptions


def read(name, content, **options):
    stream = io.BytesIO(content if isinstance(content, bytes) else content.encode())
    return list(read_passages(stream, ReadOptions(name=name, **options)))


def texts(name, content):
    return [passage.text for passage in read(name, content)]
