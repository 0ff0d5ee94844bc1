"""Lets in only the author's own window: the right host, the right origin and the token."""

from secrets import compare_digest

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from turnto.resources import LANGUAGES, catalogue

TOKEN_HEADER = "x-turnto-token"
_HEADERS = {
    # A page that needs more says so itself.
    "content-security-policy": "default-src 'none'; frame-ancestors 'self'",
    # The token is in the address.
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
    "x-frame-options": "SAMEORIGIN",
    "cache-control": "no-store",
}


class Guard:
    """The token is never a cookie, which every other server on this computer would be sent."""

    def __init__(self, app: ASGIApp, token: str, port: int) -> None:
        self._app = app
        self._token = token.encode()
        names = ("127.0.0.1", "localhost")
        self._hosts = {f"{name}:{port}" for name in names} | set(names if port == 80 else ())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        if scope["type"] == "lifespan" or self._admits(HTTPConnection(scope)):
            await self._app(scope, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            text = "\n\n".join(catalogue(each, "ide-shell")["refused"] for each in LANGUAGES)
            await PlainTextResponse(text, 403)(scope, receive, send_with_headers)

    def _admits(self, connection: HTTPConnection) -> bool:
        headers = connection.headers
        host = headers.get("host", "").lower()
        token = headers.get(TOKEN_HEADER) or connection.query_params.get("token", "")
        return (
            host in self._hosts
            and headers.get("origin", f"http://{host}") == f"http://{host}"
            and compare_digest(token.encode(errors="replace"), self._token)
        )
