"""A stand-in for NCBI's E-utilities on a local port, with the real service's limits and faults.

    with StandIn(records) as server:
        monkeypatch.setenv("DOCCLUST_EUTILS_URL", server.url)

A term matches the records whose title or abstract holds each of its words, or else the PMIDs given
for it in `searches`. `all[sb]` matches everything. As a command, it serves the evaluation data's
searches by name: `python -m tests.standin --port 8600`.
"""

import argparse
import gzip
import json
import re
import threading
import time
from collections import defaultdict, deque
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit
from xml.sax.saxutils import escape

from docclust.records import Record

WINDOW = 9999
PROLOG = '<?xml version="1.0" encoding="UTF-8" ?>\n'


@dataclass
class Reply:
    """A reply to send. Without a body it is the true one, which `cut` or `stall` may spoil."""

    body: str | None = None
    status: int = 200
    headers: dict = field(default_factory=dict)
    cut: str = ""  # "connection" closes it half way; "xml" sends half as if it were all
    stall: float = 0


@dataclass
class Request:
    utility: str
    method: str
    url: str
    form: dict
    time: float


def error(utility, message, status=200):
    root = {"esearch": "eSearchResult", "efetch": "eFetchResult"}[utility]
    doctype = f'<!DOCTYPE {root} SYSTEM "{utility}.dtd">'
    return Reply(f"{PROLOG}{doctype}<{root}><ERROR>{escape(message)}</ERROR></{root}>", status)


def tag(name, text, attributes=""):
    return f"<{name}{attributes}>{escape(str(text))}</{name}>" if text else ""


def heading_xml(heading):
    names = [
        tag(
            "QualifierName" if place else "DescriptorName",
            name.lstrip("*"),
            f' MajorTopicYN="{"Y" if name.startswith("*") else "N"}"',
        )
        for place, name in enumerate(heading.split("/"))
    ]
    return f"<MeshHeading>{''.join(names)}</MeshHeading>"


def author_xml(name):
    family, _, initials = name.rpartition(" ")
    if family and initials.isupper():
        return f"<Author>{tag('LastName', family)}{tag('Initials', initials)}</Author>"
    return f"<Author>{tag('CollectiveName', name)}</Author>"


def article_xml(record, version=1, abbreviation=""):
    r = record
    date = tag("MedlineDate", r.date) or tag("Year", r.year)
    ids = tag("ArticleId", r.doi, ' IdType="doi"') + tag("ArticleId", r.pmcid, ' IdType="pmc"')
    return (
        f'<PubmedArticle><MedlineCitation><PMID Version="{version}">{r.pmid}</PMID><Article>'
        f"<Journal><JournalIssue>{tag('Volume', r.volume)}{tag('Issue', r.issue)}"
        f"<PubDate>{date}</PubDate></JournalIssue>{tag('Title', r.journal)}"
        f"{tag('ISOAbbreviation', abbreviation)}</Journal>{tag('ArticleTitle', r.title)}"
        f"<Pagination>{tag('MedlinePgn', r.pages)}</Pagination>"
        f"<Abstract>{tag('AbstractText', r.abstract)}</Abstract>"
        f"<AuthorList>{''.join(map(author_xml, r.authors))}</AuthorList>"
        f"{''.join(tag('Language', each) for each in r.language)}<PublicationTypeList>"
        f"{''.join(tag('PublicationType', each) for each in r.pubtypes)}</PublicationTypeList>"
        f"</Article><MeshHeadingList>{''.join(map(heading_xml, r.mesh))}</MeshHeadingList>"
        f"<KeywordList>{''.join(tag('Keyword', each) for each in r.keywords)}</KeywordList>"
        f"</MedlineCitation><PubmedData><ArticleIdList>{ids}</ArticleIdList></PubmedData>"
        "</PubmedArticle>\n"
    )


def set_xml(records, deleted=()):
    """A PubmedArticleSet of records, or of articles that are already XML."""
    articles = "".join(r if isinstance(r, str) else article_xml(r) for r in records)
    pmids = "".join(tag("PMID", pmid) for pmid in deleted)
    deletions = f"<DeleteCitation>{pmids}</DeleteCitation>" if pmids else ""
    return f"{PROLOG}<PubmedArticleSet>\n{articles}{deletions}</PubmedArticleSet>\n"


class StandIn:
    def __init__(self, records, searches=None, port=0, delay=0.0):
        records = (r if isinstance(r, Record) else Record(**r) for r in records)
        self.records = {record.pmid: record for record in records}
        self.searches = {name.lower(): pmids for name, pmids in (searches or {}).items()}
        self.delay = delay  # seconds before every reply
        self.withheld = set()  # PMIDs that are found but never sent
        self.faults = defaultdict(deque)  # by utility, the next replies; None is a true one
        self.requests = []
        self._closing = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", port), Handler)
        self._server.standin = self
        self._server.handle_error = lambda *_: None  # a client that gave up
        self.url = f"http://127.0.0.1:{self._server.server_port}/"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()

    def fetched(self):
        """Every PMID that has been asked for, repeats included."""
        asked = (r.form["id"].split(",") for r in self.requests if r.utility == "efetch")
        return [pmid for pmids in asked for pmid in pmids]

    def answer(self, request):
        self.requests.append(request)
        faults = self.faults[request.utility]
        fault = (faults.popleft() if faults else None) or Reply()
        self._closing.wait(fault.stall + self.delay)
        if fault.body is not None:
            return fault
        if request.form.get("api_key") == "":
            return Reply('{"error":"API key invalid","api-key":"","type":"invalid"}', 400)
        reply = {"esearch": self._search, "efetch": self._fetch}[request.utility](request.form)
        reply.cut = fault.cut
        return reply

    def _fetch(self, form):
        if not form.get("id"):
            return error("efetch", "ID list is empty! Possibly it has no correct IDs.", 400)
        pmids = [p for p in form["id"].split(",") if p in self.records and p not in self.withheld]
        return Reply(set_xml(self.records[pmid] for pmid in sorted(pmids)))

    def _search(self, form):
        term, start = form.get("term", ""), int(form.get("retstart", 0))
        if start >= WINDOW:
            return error("esearch", "Search Backend failed: 'retstart' cannot be larger than 9998.")
        if term.count("(") != term.count(")"):
            return error("esearch", "Search Backend failed: Search is temporarily unavailable.")
        unknown = []
        tokens = re.findall(r'(?:"[^"]*"|(?!\b(?:AND|OR|NOT)\b)[^()])+|[()]|AND|OR|NOT', term)
        found = self._evaluate(deque(filter(None, map(str.strip, tokens))), unknown)
        if "mindate" in form:
            found &= self._matches(f"{form['mindate'][:4]}:{form['maxdate'][:4]}[dp]")
        pmids = sorted(found, key=int, reverse=True)
        if form.get("sort") == "relevance":
            pmids = [pmid for pmid in self.records if pmid in found]
        elif form.get("sort") == "pub_date":
            pmids.sort(key=lambda pmid: -(self.records[pmid].year or 0))
        page = pmids[start : min(start + int(form.get("retmax", 20)), WINDOW)]
        return Reply(
            f"{PROLOG}<eSearchResult><Count>{len(pmids)}</Count><RetMax>{len(page)}</RetMax>"
            f"<RetStart>{start}</RetStart><IdList>{''.join(tag('Id', p) for p in page)}</IdList>"
            f"<TranslationSet/>{tag('QueryTranslation', term + '[All Fields]')}"
            f"<ErrorList>{''.join(tag('PhraseNotFound', t) for t in unknown)}</ErrorList>"
            f"<WarningList>{tag('OutputMessage', '' if pmids else 'No items found.')}"
            "</WarningList></eSearchResult>"
        )

    def _evaluate(self, tokens, unknown):
        found, combine = set(), set.union
        while tokens and (token := tokens.popleft()) != ")":
            if token in ("AND", "OR", "NOT"):
                combine = {"AND": set.intersection, "OR": set.union, "NOT": set.difference}[token]
                continue
            operand = self._evaluate(tokens, unknown) if token == "(" else self._matches(token)
            if not operand and token != "(" and "[" not in token:
                unknown.append(token)
            found, combine = combine(found, operand), set.intersection
        return found

    def _matches(self, term):
        text, _, name = term.lower().removesuffix("]").partition("[")
        words = [text.strip('" *')] if '"' in text else text.replace("*", "").split()
        text = " ".join(words)
        low, _, high = text.partition(":")
        records = self.records.items()
        if text in self.searches and not name:
            return set(self.searches[text]) & self.records.keys()
        if name == "sb":
            return set(self.records)
        if name in ("uid", "pmid"):
            if not high:
                return {low} & self.records.keys()
            return {pmid for pmid in self.records if int(low) <= int(pmid) <= int(high)}
        if name in ("dp", "pdat"):
            return {p for p, r in records if int(low) <= (r.year or 0) <= int(high or low)}
        if name.startswith(("mh", "mesh", "majr")):
            return {
                p
                for p, r in records
                if any(h.split("/")[0].lstrip("*").lower() == text for h in r.mesh)
            }
        texts = ((pmid, f"{r.title} {r.abstract}".lower()) for pmid, r in records)
        return {pmid for pmid, whole in texts if all(word in whole for word in words)}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self._reply(urlsplit(self.path).query)

    def do_POST(self):
        self._reply(self.rfile.read(int(self.headers["Content-Length"])).decode())

    def _reply(self, encoded):
        utility = Path(urlsplit(self.path).path).stem
        form = dict(parse_qsl(encoded, keep_blank_values=True))
        request = Request(utility, self.command, self.path, form, time.monotonic())
        reply = self.server.standin.answer(request)
        body = reply.body.encode()
        headers = {"Content-Type": "text/xml; charset=UTF-8", **reply.headers}
        if reply.cut == "xml":
            body = body[: len(body) // 2]
        if "gzip" in self.headers.get("Accept-Encoding", "") and reply.status == 200:
            body, headers["Content-Encoding"] = gzip.compress(body, 1), "gzip"
        self.send_response(reply.status)
        for name, value in (headers | {"Content-Length": len(body)}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if reply.cut == "connection" else body)

    def log_message(self, *_):
        pass


def evaluation_searches(folder):
    """The records of the evaluation data's searches, and each search's PMIDs."""
    searches = json.loads((folder / "searches.json").read_text())
    wanted = {pmid for pmids in searches.values() for pmid in pmids}
    records = []
    for path in sorted(folder.glob("records-*.jsonl.gz")):
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            records += [record for record in map(json.loads, lines) if record["pmid"] in wanted]
    return records, searches


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=0)
    parser.add_argument("--delay", type=float, default=0.0, help="seconds before every reply")
    beside = Path(__file__).resolve().parents[2] / "shared" / "data" / "medline"
    parser.add_argument("--data", type=Path, default=beside)
    options = parser.parse_args()
    with StandIn(*evaluation_searches(options.data), options.port, options.delay) as server:
        print(f"DOCCLUST_EUTILS_URL={server.url}", *server.searches, sep="\n", flush=True)
        threading.Event().wait()
