"""Stands before every request: pages, uploads, downloads and the app's web socket alike."""

import asyncio
import hmac
import secrets
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from patent_atlas.app.web.server import is_loopback

SIGN_IN = Path(__file__).with_name("sign-in.html").read_text("utf-8")
MOST_FORM_BYTES = 4_096
PAUSE_SECONDS = 1.0
POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; frame-ancestors 'none'"
"""The browser itself then refuses anything from another site."""


class Gate:
    def __init__(self, app: ASGIApp, password: str) -> None:
        self._app = app
        self._password = password
        self._token = secrets.token_urlsafe(32)
        # Cookies ignore ports, so two apps on one machine need two names.
        self._cookie = f"patent-atlas-{secrets.token_hex(4)}"
        self._guessing = asyncio.Lock()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message)["Content-Security-Policy"] = POLICY
            await send(message)

        answer = self._app if scope["type"] == "lifespan" else await self._answer(scope, receive)
        await answer(scope, receive, with_policy)

    async def _answer(self, scope: Scope, receive: Receive) -> ASGIApp:
        connection = HTTPConnection(scope)
        foreign = self._is_foreign(connection)
        signed_in = not self._password or _same(connection.cookies.get(self._cookie, ""), self._token)
        if signed_in and not foreign:
            return self._app
        if scope["type"] == "websocket":
            return WebSocketClose()
        if foreign:
            return PlainTextResponse("Open the app at the address that `patent-atlas app` printed.", 403)
        return await self._sign_in(Request(scope, receive))

    def _is_foreign(self, connection: HTTPConnection) -> bool:
        """Another site's script, or another site's name pointed at this machine."""
        host, origin = connection.headers.get("host", ""), connection.headers.get("origin")
        try:
            if origin and urlsplit(origin).netloc != host:
                return True
            return not self._password and not is_loopback(urlsplit(f"//{host}").hostname or "")
        except ValueError:
            return True

    async def _sign_in(self, request: Request) -> Response:
        length = request.headers.get("content-length", "")
        if request.method != "POST" or not length.isdecimal() or int(length) > MOST_FORM_BYTES:
            return HTMLResponse(SIGN_IN.replace("{problem}", ""), 401)
        given = parse_qs((await request.body()).decode(errors="replace")).get("password", [""])[0]
        async with self._guessing:
            if not _same(given, self._password):
                await asyncio.sleep(PAUSE_SECONDS)
                return HTMLResponse(SIGN_IN.replace("{problem}", "That is not the password."), 401)
        response = RedirectResponse(f"/{request.url.path.lstrip('/')}?{request.url.query}".rstrip("?"), 303)
        response.set_cookie(self._cookie, self._token, httponly=True, secure=request.url.scheme == "https")
        return response


def _same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(), secret.encode())
