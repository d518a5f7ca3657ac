"""What the web server adds to Streamlit: Plotly's script, visitors' cookies, and error pages."""

import logging
import re
import secrets
from collections.abc import Callable
from importlib import resources
from typing import ParamSpec

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from interp_core.foundations.errors import SenseAtlasError, describe_os_error
from interp_core.foundations.workspace import Workspace
from interp_core.frontends.launch import is_forwarded, is_shared_at
from interp_core.frontends.ui import recent
from interp_core.frontends.ui.text import inert

PLOTLY_ROUTE = "sense-atlas/plotly.js"
FAILURE = "failure"
# A message names the flag that would help, which means nothing on a page.
_FLAG = re.compile(
    r" \(--[a-z-]+\)|(?<=`sense-atlas fit) --model [^`]+|(?<=`sense-atlas doctor) --[a-z-]+"
)
NO_TOOLS = {"displayModeBar": False}
_Arguments = ParamSpec("_Arguments")
_COOKIE = "sense_atlas_visitor"
_COOKIE_SECONDS = 365 * 24 * 3600


def _is_open_to_others() -> bool:
    """Ask Streamlit for the address, so that this holds however the server was started."""
    return is_shared_at(st.get_option("server.address") or "")


def is_shared() -> bool:
    """Whether this page's user is a visitor, and not the machine's owner."""
    return _is_open_to_others() or is_forwarded(st.context.headers)


def session_id() -> str:
    """A secret name for this tab."""
    return str(st.session_state.setdefault("session_id", secrets.token_hex(16)))


def workspace() -> Workspace:
    """The owner's workspace, or else this visitor's."""
    if not is_shared():
        return Workspace.local()
    return Workspace.of_visitor(st.context.cookies.get(_COOKIE) or session_id())


class _VisitorCookie:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = HTTPConnection(scope) if scope["type"] == "http" else None
        is_visitor = request and (_is_open_to_others() or is_forwarded(request.headers))
        needs_cookie = request and is_visitor and _COOKIE not in request.cookies

        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if headers.get("content-type", "").startswith("text/html"):
                    rules = f"Max-Age={_COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax"
                    headers.append("set-cookie", f"{_COOKIE}={secrets.token_hex(24)}; {rules}")
            await send(message)

        await self._app(scope, receive, send_with_cookie if needs_cookie else send)


class _BrowsersHost:
    """Puts back the Host that a proxy rewrote, or Streamlit would refuse the page's connection.

    Another site's script cannot set a header on a WebSocket, so it gains nothing by this.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            headers = MutableHeaders(scope=scope)
            if forwarded := headers.get("x-forwarded-host"):
                headers["host"] = forwarded.partition(",")[0].strip()
        await self._app(scope, receive, send)


def _plotly_script(_: Request) -> Response:
    """Sent whole: in chunks it takes seconds while another thread is busy."""
    script = (resources.files("plotly") / "package_data" / "plotly.min.js").read_bytes()
    return Response(
        script, media_type="text/javascript", headers={"Cache-Control": "max-age=86400"}
    )


ROUTES = [Route(f"{base}/{PLOTLY_ROUTE}", _plotly_script) for base in ("", "/{base:path}")]
MIDDLEWARE = [Middleware(_BrowsersHost), Middleware(_VisitorCookie)]


def action(
    step: Callable[_Arguments, object], *arguments: _Arguments.args, **named: _Arguments.kwargs
) -> Callable[[], None]:
    """Make a callback whose refusal is shown on the page, and does not take the page's place."""

    def attempt() -> None:
        recent.catch_up()
        try:
            step(*arguments, **named)
        except (SenseAtlasError, OSError) as error:
            st.session_state[FAILURE] = error

    return attempt


def show_error(error: BaseException) -> bool:
    """A message in place of a traceback. Also the app's handler for anything uncaught."""
    if isinstance(error, SenseAtlasError):
        st.warning(inert(_FLAG.sub("", str(error))))
    elif isinstance(error, OSError):
        st.error(inert(_FLAG.sub("", describe_os_error(error, show_path=not is_shared()))))
    else:
        logging.getLogger(__name__).error("A page failed", exc_info=error)
        st.error(
            "Something went wrong inside Sense Atlas; nothing you saved is lost. Reload the page. "
            "If it happens again, `sense-atlas doctor` and the server's log say more."
        )
    return True
