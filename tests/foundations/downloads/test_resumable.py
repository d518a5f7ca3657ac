import hashlib
import ssl
import sys
import threading

import numpy as np
import pytest
import trustme

from interp_core.foundations.downloads.resumable import Remote, download
from interp_core.foundations.errors import DownloadError
from tests.support.file_server import FileServer


def test_a_truncated_download_goes_on_from_where_it_stopped(file_server, tmp_path):
    content = np.random.default_rng(0).bytes(400_000)
    file_server.files["/f"], file_server.cut_at["/f"] = content, 200_000
    remote = Remote(
        "the file", f"{file_server.url}/f", len(content), hashlib.sha256(content).hexdigest()
    )
    with pytest.raises(DownloadError, match="try again"):
        download(remote, tmp_path / "f")
    assert not (tmp_path / "f").exists()
    file_server.cut_at.clear()
    assert download(remote, tmp_path / "f").read_bytes() == content
    assert file_server.requests[-1][1] > 100_000
    with pytest.raises(DownloadError, match="checksum"):
        download(Remote("the file", remote.url, len(content), "0" * 64), tmp_path / "g")


@pytest.mark.skipif(
    sys.platform != "linux", reason="only here can a test add to the system's store"
)
def test_the_systems_certificates_are_trusted_and_no_others(tmp_path, monkeypatch):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    with FileServer() as server:
        server.socket, server.files["/f"] = (
            context.wrap_socket(server.socket, server_side=True),
            b"x",
        )
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        remote = Remote("the file", f"https://127.0.0.1:{server.server_port}/f")
        with pytest.raises(DownloadError, match="does not trust"):
            download(remote, tmp_path / "f")
        authority.cert_pem.write_to_path(tmp_path / "ca.pem")
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))  # which requests ignores
        assert download(remote, tmp_path / "f").read_bytes() == b"x"
        server.shutdown()
