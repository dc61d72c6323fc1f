"""Files that are built when their link is followed.

Streamlit's deferred download buttons fail if the page reruns during the click, or if any two runs
end before the browser has fetched the file. These links hold for as long as their session.
"""

import secrets
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from urllib.parse import quote
from weakref import WeakValueDictionary

import streamlit as st
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response, StreamingResponse
from starlette.routing import Route

HEADERS = {
    "content-disposition": "attachment",  # the address ends in the name
    "cache-control": "no-store",  # an address serves whatever is now selected
    "x-content-type-options": "nosniff",
}
LAPSED = "This link has lapsed. Reload the page, and export again."


@dataclass(frozen=True)
class File:
    name: str
    mime: str
    build: Callable[[], bytes]


@dataclass
class _Offer:
    token: str = field(default_factory=lambda: secrets.token_hex(16))
    files: Mapping[str, File] = field(default_factory=dict)


_offers: WeakValueDictionary[str, _Offer] = WeakValueDictionary()


def links(place: str, files: Mapping[str, File]) -> dict[str, str]:
    """A relative address for each kind of file. They replace what this session offered there."""
    offer = st.session_state.setdefault(f"offer {place}", _Offer())
    offer.files, _offers[offer.token] = files, offer
    return {kind: f"download/{offer.token}/{kind}/{quote(f.name)}" for kind, f in files.items()}


async def _send(request: Request) -> Response:
    offer = _offers.get(request.path_params["token"])
    file = offer and offer.files.get(request.path_params["kind"])
    if not file:
        return PlainTextResponse(LAPSED, 404)
    return StreamingResponse(_content(file), headers=HEADERS, media_type=file.mime)


def _content(file: File) -> Iterator[bytes]:
    yield b""  # sends the headers, so that the browser shows the download while it is built
    yield file.build()


ROUTE = Route("/{base:path}download/{token}/{kind}/{name}", _send)
