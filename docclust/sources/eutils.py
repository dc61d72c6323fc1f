"""NCBI's E-utilities, through Biopython: one request, with its retries and its errors.

Nothing that the server says reaches a message with the API key still in it, and no error is
raised while another is being handled, because that one would travel along with it.
"""

import re
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from io import BytesIO
from typing import Any

from lxml import etree

from docclust.errors import DocclustError, InputError
from docclust.records import Record
from docclust.settings import credentials
from docclust.sources import eutils_http as http
from docclust.sources.formats import pubmed_xml

PAUSES = (1.0, 2.0, 4.0, 8.0)
"""Seconds before each new attempt."""
PATIENCE = 45.0
"""No new attempt starts this many seconds after the first, unless NCBI asked for the wait."""
MAX_REFUSALS = 10
LONGEST_WAIT = 120.0

_NO_IDS = re.compile(r"ID list is empty|id parameter is empty", re.I)
_WARNINGS = {
    "PhraseNotFound": "PubMed found nothing for: {}",
    "QuotedPhraseNotFound": "PubMed's phrase index does not have: {}",
    "FieldNotFound": "PubMed does not know the field tag: {}",
    "PhraseIgnored": "PubMed ignored: {}",
    "OutputMessage": "PubMed says: {}",
}


class Unreachable(DocclustError):
    """PubMed is not answering, or keeps failing. The local library still works."""


class _Retry(Exception):
    """A failure that may pass."""

    def __init__(self, reason: str, wait: float | None = None) -> None:
        self.reason = reason
        self.wait = wait  # as the server asked


class _Backoff:
    """How long one request waits after each failure. Being told to wait is not a failure."""

    def __init__(self) -> None:
        self._pauses = iter(PAUSES)
        self._deadline = time.monotonic() + PATIENCE
        self._refusals = 0

    def pause(self, asked: float | None) -> float | None:
        """Seconds until the next attempt, or None to give up."""
        if asked is None:
            return next(self._pauses, None) if time.monotonic() < self._deadline else None
        self._refusals += 1
        if self._refusals > MAX_REFUSALS or asked > LONGEST_WAIT:
            return None
        self._deadline += asked
        http.LIMITER.hold(asked)
        return asked


@dataclass(frozen=True)
class Hits:
    count: int
    pmids: list[str]
    translation: str
    warnings: tuple[str, ...]


class Client:
    """The requests of one job. They block, so the job runs them on threads and watches `status`."""

    def __init__(self) -> None:
        self._credentials = credentials()
        self.stopped = threading.Event()
        self.status = ""  # why the job is waiting, if it is
        self._answered = False

    def search(self, term: str, **options: object) -> Hits:
        return self._call("esearch", self._hits, term=term, **options)

    def fetch(self, pmids: list[str]) -> list[Record]:
        """PubMed leaves out, without a word, the PMIDs that it does not know."""
        return self._call("efetch", _records, id=pmids, retmode="xml")

    def _call[T](self, utility: str, read: Callable[[bytes], T], **parameters: object) -> T:
        backoff = _Backoff()
        while True:
            try:
                result = read(self._body(utility, parameters))
            except _Retry as retry:
                reason, asked = retry.reason, retry.wait
            else:
                self.status = ""
                return result
            pause = backoff.pause(asked)
            self.status = f"PubMed {reason}; trying again"
            if pause is None or self.stopped.wait(pause):
                raise Unreachable(
                    f"PubMed {reason}. Try again later, or search the local library. "
                    "Any records already fetched are kept for the next try."
                )

    def _body(self, utility: str, parameters: dict[str, object]) -> bytes:
        reply = http.request(utility, parameters, self._credentials, self.stopped)
        if isinstance(reply, http.Failure):
            if reply.connected or self._answered:
                raise _Retry(self._safe(reply.reason))
            raise Unreachable(
                f"PubMed {self._safe(reply.reason)}. Check the network, or search the local "
                "library, which needs none."
            )
        self._answered = True
        if reply.status == 429:
            raise _Retry("is limiting the rate of requests", reply.retry_after)
        if reply.status >= 500 or reply.status == 408:
            raise _Retry(f"is failing (HTTP {reply.status})")
        if reply.status != 200 or b"<ERROR>" in reply.body[:2000]:
            return self._refusal(reply)
        return reply.body

    def _refusal(self, reply: http.Reply) -> bytes:
        """Raise for an error reply, unless it only says that none of the PMIDs exists."""
        if b"API key invalid" in reply.body:
            raise InputError(
                "NCBI does not accept the API key. Correct or remove it on the Settings page, "
                "or in NCBI_API_KEY."
            )
        root = _root(reply.body)
        said = self._safe(root.findtext("ERROR", "") if root is not None else "")[:400].rstrip(".")
        if _NO_IDS.search(said):
            return b"<PubmedArticleSet/>"
        if reply.status in (200, 400):  # NCBI sends its own passing faults with either
            hint = " (a faulty query can cause this too)" if "Backend" in said else ""
            raise _Retry(f"answered “{said}”{hint}" if said else "sent a broken reply")
        raise Unreachable(
            f"PubMed refused the request: {said or f'HTTP {reply.status}'}. "
            "Check the query and any proxy, or search the local library."
        )

    def _hits(self, body: bytes) -> Hits:
        root = _root(body)
        if root is None or not root.findtext("Count", "").strip().isdecimal():
            raise _Retry("sent a broken reply")
        warnings = []
        for tag, wording in _WARNINGS.items():
            said = [self._safe(each.text or "") for each in root.iterfind(f"*/{tag}")]
            if said := [text for text in dict.fromkeys(said) if text != "No items found."]:
                warnings.append(wording.format("; ".join(said)))
        return Hits(
            int(root.findtext("Count")),
            [each.text.strip() for each in root.iterfind("IdList/Id") if each.text],
            self._safe(root.findtext("QueryTranslation", "")),
            tuple(warnings),
        )

    def _safe(self, text: str) -> str:
        key = self._credentials.api_key
        return " ".join((text.replace(key, "(the API key)") if key else text).split())


def _root(body: bytes) -> Any:
    try:
        return etree.fromstring(body, etree.XMLParser(**pubmed_xml.SAFE))
    except etree.XMLSyntaxError:
        return None


def _records(body: bytes) -> list[Record]:
    try:
        return [item for item in pubmed_xml.parse(BytesIO(body)) if isinstance(item, Record)]
    except InputError:
        raise _Retry("sent a broken reply") from None
