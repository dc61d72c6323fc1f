"""What Biopython's Entrez lacks: timeouts, a rate limit that holds across threads, and a mirror.

Entrez builds and sends each request. The function that it opens URLs with is replaced, for our own
calls only, by one that reports failures as values, so that Entrez's own retries never start.
"""

import gzip
import os
import threading
import time
import urllib.request
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import wait
from contextvars import ContextVar
from dataclasses import dataclass, field
from http.client import HTTPException, HTTPMessage
from types import SimpleNamespace
from typing import Any
from urllib.error import HTTPError
from urllib.parse import parse_qsl, urlencode, urlsplit

from docclust.errors import InputError
from docclust.parallel import in_background
from docclust.settings import Credentials

NCBI = "https://eutils.ncbi.nlm.nih.gov/entrez/eutils/"
CONNECT_SECONDS = 5.0
SILENCE_SECONDS = 20.0
REPLY_SECONDS = 300.0
SPACING = 0.37  # exactly a third of a second still draws 429s
SPACING_WITH_KEY = 0.115


@dataclass(frozen=True)
class Reply:
    status: int
    body: bytes = field(repr=False)  # may echo the API key
    retry_after: float


@dataclass(frozen=True)
class Failure:
    reason: str
    connected: bool


class Limiter:
    """Lets requests go one at a time, evenly spaced."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._next = 0.0

    def take(self, spacing: float, stopped: threading.Event) -> bool:
        """Wait for a turn, or return False if the job stops first."""
        while not stopped.is_set():
            with self._lock:
                now = time.monotonic()
                if (remaining := self._next - now) <= 0:
                    self._next = now + spacing
                    return True
            stopped.wait(remaining)
        return False

    def hold(self, seconds: float) -> None:
        """Keep every user's requests back, as a 429 asks."""
        with self._lock:
            self._next = max(self._next, time.monotonic() + seconds)


LIMITER = Limiter()
_OPENER: ContextVar[Callable[[urllib.request.Request], object]] = ContextVar("opener")


def base_url() -> str:
    url = os.environ.get("DOCCLUST_EUTILS_URL", "").strip() or NCBI
    if not url.lower().startswith(("http://", "https://")):
        raise InputError("DOCCLUST_EUTILS_URL must start with http:// or https://.")
    return url.rstrip("/") + "/"


def request(
    utility: str, parameters: dict[str, object], who: Credentials, stopped: threading.Event
) -> Reply | Failure:
    from Bio import Entrez

    def send(built: urllib.request.Request) -> Reply | Failure:
        # Always a POST, which keeps the key out of every URL. Empty values are dropped.
        form = built.data.decode() if isinstance(built.data, bytes) else built.selector
        body = urlencode(parse_qsl(form.rpartition("?")[2])).encode()
        if not LIMITER.take(SPACING_WITH_KEY if who.api_key else SPACING, stopped):
            return Failure("was not asked", connected=True)
        return _exchange(f"{base_url()}{utility}.fcgi", body)

    def open_url(built: urllib.request.Request) -> SimpleNamespace:
        headers = HTTPMessage()
        headers.set_type("text/xml")  # Entrez would wrap anything that it takes for plain text
        return SimpleNamespace(headers=headers, outcome=send(built))

    Entrez.urlopen = _urlopen  # type: ignore[attr-defined, assignment]
    token = _OPENER.set(open_url)
    try:
        identity = {"tool": "docclust", "email": who.email, "api_key": who.api_key}
        return getattr(Entrez, utility)(db="pubmed", **identity, **parameters).outcome
    finally:
        _OPENER.reset(token)


def _urlopen(built: urllib.request.Request) -> Any:
    return _OPENER.get(urllib.request.urlopen)(built)


def _exchange(url: str, body: bytes) -> Reply | Failure:
    """Give up early on a host that cannot be reached, and later on a slow one.

    A socket has one timeout for both, and none for looking up a name. But the body is only asked
    for once there is a connection, which tells the two apart.
    """
    connected = threading.Event()

    def sending() -> Iterator[bytes]:
        connected.set()
        yield body

    headers = {"Content-Length": str(len(body)), "Accept-Encoding": "gzip"}
    post = urllib.request.Request(url, sending(), headers)
    future = in_background(lambda: _send(post, connected))
    wait([future], CONNECT_SECONDS)
    if not future.done() and not connected.is_set():
        return Failure("cannot be reached (no connection)", connected=False)
    wait([future], REPLY_SECONDS)
    return future.result() if future.done() else Failure("is too slow", connected=True)


def _send(post: urllib.request.Request, connected: threading.Event) -> Reply | Failure:
    local = urlsplit(post.full_url).hostname in ("localhost", "127.0.0.1", "::1")
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({} if local else None))
    try:
        try:
            response = opener.open(post, timeout=SILENCE_SECONDS)
        except HTTPError as error:
            response = error
        with response:
            body = response.read()
        if response.headers.get("Content-Encoding") == "gzip":
            body = gzip.decompress(body)
    except TimeoutError:
        return Failure("stopped answering", connected.is_set())
    except (OSError, HTTPException, EOFError, zlib.error) as error:
        if connected.is_set():
            return Failure("broke off its reply", connected=True)
        cause = getattr(error, "reason", error)
        return Failure(f"cannot be reached ({getattr(cause, 'strerror', None) or cause})", False)
    asked = response.headers.get("Retry-After", "").strip()
    return Reply(response.status, body, float(asked) if asked.isdecimal() else 2.0)
