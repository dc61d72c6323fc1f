"""What every request passes through: the checks on its Host and Origin, and the visitor's cookie.

A page on another site can make the user's browser call a server on their own machine, directly or
by pointing its own name at 127.0.0.1. The Origin header gives away the first, Host the second.
"""

from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from docclust.ui import visitor

COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow; each visit renews it
REFUSAL = (
    "docclust does not answer to this address. To serve it under this name, add the name to "
    "DOCCLUST_HOSTS, and have any proxy pass on the Host header unchanged."
)


class Gate:
    """ASGI middleware that refuses foreign requests and tells visitors apart."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        request = HTTPConnection(scope)
        if not admits(request.headers.get("host", ""), request.headers.get("origin")):
            is_page = scope["type"] == "http"
            refusal = PlainTextResponse(REFUSAL, 403) if is_page else WebSocketClose()
            return await refusal(scope, receive, send)
        if "text/html" in request.headers.get("accept", "") and visitor.is_guest(request.headers):
            send = _with_cookie(request, send)
        return await self.app(scope, receive, send)


def admits(host: str, origin: str | None) -> bool:
    """Whether a request is for a name that this server has, from one of its own pages."""
    try:
        name = urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return False
    if origin is not None and origin.partition("://")[2].lower() != host.lower():
        return False
    if visitor.is_loopback(name):
        return True
    names = visitor.public_names()
    return name in names if names else visitor.listens_beyond_loopback()


def _with_cookie(request: HTTPConnection, send: Send) -> Send:
    carrier = Response()
    carrier.set_cookie(
        visitor.COOKIE,
        visitor.token(request.cookies),
        max_age=COOKIE_SECONDS,
        secure=request.url.scheme == "https",
        httponly=True,
    )

    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            headers.append("set-cookie", carrier.headers["set-cookie"])
            headers["cache-control"] = "no-store"  # a proxy must not give the cookie to others
        await send(message)

    return sending
