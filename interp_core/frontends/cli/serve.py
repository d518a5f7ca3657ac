"""`sense-atlas app`."""

import contextlib
import os
import runpy
import socket
import sys
import threading
import time
import webbrowser

import click

from interp_core.foundations import paths
from interp_core.foundations.errors import SenseAtlasError
from interp_core.frontends.cli import options
from interp_core.frontends.launch import LAUNCH, is_shared_at

_USUAL_PORTS = range(8501, 8601)
_WAIT_TENTHS = 1200
_SCREEN_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")


def _check_address(host: str, port: int) -> None:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        socket.create_server((host, port), family=family).close()
    except (OSError, OverflowError) as error:
        raise SenseAtlasError(
            f"The app cannot listen on {host}, port {port} ({error}). Choose another --port, "
            "or a --host that belongs to this machine."
        ) from error


def _free_port(host: str) -> int:
    for port in _USUAL_PORTS:
        with contextlib.suppress(SenseAtlasError):
            _check_address(host, port)
            return port
    return _USUAL_PORTS[0]


def _open_when_up(host: str, port: int) -> None:
    """Streamlit opens no browser for an app with routes of its own."""
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    for _ in range(_WAIT_TENTHS):
        with contextlib.suppress(OSError), socket.create_connection((host, port)):
            webbrowser.open(f"http://{f'[{host}]' if ':' in host else host}:{port}")
            return
        time.sleep(0.1)


@click.command()
@options.count("--port", "Listen here.  [default: 8501, or the next free one]")
@click.option("--host", default="127.0.0.1", help="0.0.0.0 shares the app with your network.")
@options.flag("--shared", "Treat every user as a visitor, even on loopback.")
@options.flag("--no-browser", "Do not open a browser.")
@options.RUNTIME
def app(
    *, port: int | None, host: str, shared: bool, no_browser: bool, runtime: str | None
) -> None:
    """Open the app. This is the default command."""
    port = port or _free_port(host)
    _check_address(host, port)
    LAUNCH.is_shared = shared
    LAUNCH.runtime = runtime
    if is_shared_at(host):
        # Torch's idle threads spin, which triples the wait when several users want the cores.
        os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    # Without a screen, Linux would start a text browser in this very terminal.
    has_screen = sys.platform != "linux" or any(map(os.environ.get, _SCREEN_VARIABLES))
    if has_screen and not no_browser:
        threading.Thread(target=_open_when_up, args=(host, port), daemon=True).start()
    settings = [f"--server.address={host}", f"--server.port={port}", "--server.headless=true"]
    # In this process, so that Ctrl+C and a kill reach the server on every system.
    sys.argv = ["streamlit", "run", str(paths.app_dir() / "app.py"), *settings]
    runpy.run_module("streamlit", run_name="__main__")
