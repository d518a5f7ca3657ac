"""The app behind nginx, with the settings that docs/running.md gives."""

import contextlib
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.app_server import PUBLIC_HOST, answers
from tests.support.commands import free_port, wait_until
from tests.support.pages import visit, wait_for_map

pytestmark = [pytest.mark.real, pytest.mark.browser]
MANUAL = Path(__file__).parents[3] / "docs" / "running.md"


@contextlib.contextmanager
def nginx_before(app, folder):
    program = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if not (program or os.environ.get("SENSE_ATLAS_REQUIRE_BROWSER")):
        pytest.skip("nginx is not installed")
    (location,) = re.findall(r"```nginx\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
    location = location.replace("http://127.0.0.1:8501", app.url)
    port = free_port()
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    server = f"server {{ listen 127.0.0.1:{port}; {location} }}"
    settings = f"pid pid; events {{}} http {{ access_log off; {scratch} {server} }}"
    (folder / "nginx.conf").write_text(f"daemon off; master_process off; {settings}")
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as proxy:
        try:
            wait_until(lambda: answers(f"http://127.0.0.1:{port}/atlas"))
            yield f"http://{PUBLIC_HOST}:{port}/atlas"
        finally:
            proxy.terminate()


def test_a_map_is_drawn_under_a_sub_path_behind_a_rewritten_host(app, new_page, tmp_path):
    with nginx_before(app, tmp_path) as url:
        page = new_page(f"{url}/?word=bank&corpus=banks")
        wait_for_map(page, 60)
        visit(page, "Corpora")
        page.reload()
        page.get_by_text("banks").first.wait_for()
        assert page.url.startswith(f"{url}/corpora")
        assert not page.get_by_text("File or folder on this computer").count()
