"""PubMed over HTTP, against the stand-in."""

import json
import logging
import socket
import threading
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from types import SimpleNamespace

import pytest
from Bio import Entrez

from docclust.errors import DocclustError, InputError, TooLargeError
from docclust.records import Collection, Record, Search
from docclust.sources import eutils, eutils_http, pubmed, pubmed_cache
from docclust.sources.eutils import Unreachable
from docclust.sources.search import complete, matching, search, with_years
from tests.standin import Reply, StandIn, error, set_xml

KEY = "0123456789abcdef"
RECORDS = [
    Record(str(n), f"{'Asthma' if n % 2 else 'Gout'} paper {n}", "Text.", year=year, date=str(year))
    for n in range(1, 1001)
    for year in [2000 + n % 20]
]
ASTHMA = RECORDS[::2]


class Cancel(BaseException):
    pass


@pytest.fixture(autouse=True)
def hurry(monkeypatch):
    """No waiting for the rate or between attempts, Biopython's own throttle included."""
    monkeypatch.setattr(eutils, "PAUSES", (0.01,) * 4)
    monkeypatch.setattr(eutils_http, "LIMITER", eutils_http.Limiter())
    monkeypatch.setattr(eutils_http, "SPACING", 0)
    monkeypatch.setattr(eutils_http, "SPACING_WITH_KEY", 0)
    monkeypatch.setattr(Entrez, "time", SimpleNamespace(time=lambda: 0, sleep=lambda _: None))


@pytest.fixture
def server(monkeypatch):
    with StandIn(RECORDS) as standin:
        monkeypatch.setenv("DOCCLUST_EUTILS_URL", standin.url)
        yield standin


@pytest.fixture
def large(server):
    """25,000 matches: some scattered, and a block of neighbours larger than the window."""
    pmids = [*range(2000, 39_002_000, 3000), *range(40_000_000, 40_012_000)]
    server.records = {str(pmid): Record(str(pmid), "x") for pmid in pmids}
    server.searches = {"a": list(server.records)[::2], "b": list(server.records)[1::2]}
    return server


def test_a_search_keeps_pubmeds_order_and_says_which_part_it_took(server):
    found = search(Search("asthma", limit=450))
    assert found.records == ASTHMA[:450]
    assert found.partial
    assert (found.origin.matched, found.origin.translation) == (500, "asthma[All Fields]")
    assert found.origin.notes == ("Took the 450 best matches of 500 records.",)
    assert all(r.form["tool"] == "docclust" and "api_key" not in r.form for r in server.requests)


def test_years_and_date_order(server):
    asked = Search("asthma", order="date", first_year=2015)
    years = [record.year for record in search(asked)]
    assert years == [2019] * 50 + [2017] * 50 + [2015] * 50
    assert matching(with_years(asked), "pubmed", ["15", "13"]) == (150, {"15"})


def test_no_hits_is_an_empty_result_with_pubmeds_warning(server):
    found = search(Search("zzz"))
    assert (len(found), found.origin.matched) == (0, 0)
    assert found.origin.notes == ("PubMed found nothing for: zzz",)


def test_a_long_pasted_query(server):
    lines = [f"“word {n}”[tiab]\u00a0OR\r\n" for n in range(300)]
    assert len(search(Search("".join(lines) + "“asthma paper”"))) == 500
    sent = server.requests[0].form["term"]
    assert len(sent) > 5000
    assert sent.startswith('"word 0"[tiab] OR "word 1"')


def test_every_record_past_the_window(large):
    found = search(Search("a OR b", limit=None))
    assert sorted(r.pmid for r in found) == sorted(large.records)
    assert (found.partial, found.origin.notes) == (False, ())


def test_a_part_past_the_window(large):
    with pubmed.PubMed(lambda *_: None) as job:
        asked = Search("a OR b", limit=10_500)
        pmids = job.beyond(asked, job.first(asked), 10_500)
    assert pmids == list(large.records)[:9999] + list(large.records)[:-502:-1]


def test_matching_past_the_window(large):
    assert matching("b", "pubmed", ["2000", "5000", "7"]) == (12_500, {"5000"})


def test_a_result_over_the_limit_is_refused_before_any_fetch(server):
    server.faults["esearch"].extend(
        [Reply("<eSearchResult><Count>600000</Count></eSearchResult>")] * 2
    )
    with pytest.raises(TooLargeError, match="600,000"):
        search(Search("asthma", limit=None))
    assert not server.fetched()


def test_a_clamped_list_is_read_on(server):
    short = "<eSearchResult><Count>500</Count><IdList><Id>1</Id></IdList></eSearchResult>"
    server.faults["esearch"].append(Reply(short))
    assert search(Search("asthma")).records == ASTHMA


FAULTS = {
    "backend failed": ("esearch", error("esearch", "Search Backend failed: no database")),
    "history lost": ("efetch", error("efetch", "Unable to obtain query #1")),
    "timeout as 400": ("efetch", error("efetch", "Empty Response. Status: Timeout", 400)),
    "timeout as 200": ("efetch", error("efetch", "Empty Response. Status: Timeout")),
    "proxy stream": ("efetch", error("efetch", "proxy_stream(): failed", 400)),
    "connection cut": ("efetch", Reply(cut="connection")),
    "records cut": ("efetch", Reply(cut="xml")),
    "list cut": ("esearch", Reply(cut="xml")),
    "empty set": ("efetch", Reply(set_xml([]))),
    "5xx": ("esearch", Reply("<html>Bad gateway</html>", 502)),
    "page as 200": ("esearch", Reply("<html>Sign in</html>")),
    "plain text": ("efetch", Reply("Sorry", headers={"Content-Type": "text/plain"})),
    "429": ("efetch", Reply('{"error":"API rate limit exceeded"}', 429, {"Retry-After": "0"})),
}


@pytest.mark.parametrize(("utility", "fault"), FAULTS.values(), ids=FAULTS)
def test_a_passing_fault_loses_nothing(server, utility, fault):
    server.faults[utility].extend([fault] * 2)
    found = search(Search("asthma"))
    assert (found.records, found.origin.notes) == (ASTHMA, ())


@pytest.mark.parametrize(("utility", "fault"), FAULTS.values(), ids=FAULTS)
def test_a_lasting_fault_is_never_no_results(server, utility, fault):
    server.faults[utility].extend([fault] * 50)
    with pytest.raises(Unreachable, match="local library"):
        search(Search("asthma", limit=10))


def test_a_fault_that_the_query_causes_is_shown_after_a_few_tries(server):
    with pytest.raises(Unreachable, match=r"Search Backend failed.*faulty query"):
        search(Search("((asthma"))
    assert len(server.requests) == 5


def test_a_stall_is_given_up_and_asked_again(server, monkeypatch):
    monkeypatch.setattr(eutils_http, "SILENCE_SECONDS", 0.5)
    server.faults["efetch"].append(Reply(stall=600))
    assert search(Search("asthma", limit=10)).records == ASTHMA[:10]


def test_retry_after_is_obeyed_and_reported(server):
    server.faults["esearch"].append(Reply("{}", 429, {"Retry-After": "1"}))
    stages = []
    search(Search("asthma", limit=1), lambda stage, *_: stages.append(stage))
    assert server.requests[1].time - server.requests[0].time >= 1
    assert "PubMed is limiting the rate of requests; trying again" in stages


@pytest.mark.parametrize("fault", [Reply(stall=600), Reply("{}", 429, {"Retry-After": "100"})])
def test_cancel_works_while_waiting(server, fault):
    def cancel(*_):
        if server.requests:
            raise Cancel

    server.faults["esearch"].append(fault)
    with pytest.raises(Cancel):
        search(Search("asthma"), cancel)
    assert len(server.requests) == 1


def test_records_left_out_are_named(server):
    server.withheld = {"3", "5"}
    found = search(Search("asthma"))
    assert (len(found), found.partial) == (498, True)
    assert "Incomplete" in found.origin.notes[0]
    assert "PMID 3, 5." in found.origin.notes[0]
    assert found.shows_trends and not search(Search("asthma", limit=499)).shows_trends


def test_an_empty_id_list_is_not_retried(server):
    server.faults["efetch"].extend([error("efetch", "ID list is empty!", 400)] * 9)
    done = complete(Collection([Record("0")]), "pubmed")
    assert "Not found there: PMID 0" in done.origin.notes[0]
    assert len(server.requests) == 2  # once, and once more as for any record left out


def test_a_closed_port_is_reported_at_the_first_try(monkeypatch):
    monkeypatch.setattr(eutils, "PAUSES", (3600,))
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        monkeypatch.setenv("DOCCLUST_EUTILS_URL", f"http://127.0.0.1:{unused.getsockname()[1]}")
        with pytest.raises(Unreachable, match=r"cannot be reached.*local library"):
            search(Search("asthma"))


def test_a_connection_that_hangs_is_given_up(server, monkeypatch):
    over = threading.Event()

    def hang(*_):
        over.wait()
        raise OSError

    monkeypatch.setattr(eutils_http, "CONNECT_SECONDS", 0.1)
    monkeypatch.setattr(socket, "getaddrinfo", hang)
    with pytest.raises(Unreachable, match="cannot be reached"):
        search(Search("asthma"))
    over.set()


@pytest.mark.parametrize(
    "fault",
    [
        Reply(json.dumps({"error": "API key invalid", "api-key": KEY}), 400),
        Reply(json.dumps({"api-key": KEY}), 429, {"Retry-After": "0"}),
        error("esearch", f"Search Backend failed: api_key={KEY}"),
        error("esearch", f"No entry for {KEY}", 403),
        Reply(f"<html>{KEY}", 500),
    ],
)
def test_the_key_is_sent_and_never_shown(server, monkeypatch, caplog, fault):
    monkeypatch.setenv("NCBI_API_KEY", KEY)
    caplog.set_level(logging.DEBUG)
    server.faults["esearch"].extend([fault] * 20)
    stages = []
    with pytest.raises(DocclustError) as raised:
        search(Search("asthma"), lambda stage, *_: stages.append(stage))
    assert server.requests[0].form["api_key"] == KEY
    assert raised.value.__context__ is raised.value.__cause__ is None
    shown = [*traceback.format_exception(raised.value), *stages, caplog.text]
    assert KEY not in "".join(shown + [request.url for request in server.requests])


def test_users_share_one_rate(server, monkeypatch):
    """Twelve requests need eleven gaps, however the threads are scheduled."""
    monkeypatch.setattr(eutils_http, "SPACING", 0.05)
    started = time.monotonic()
    with ThreadPoolExecutor(6) as users:
        list(users.map(lambda n: search(Search(f"{n}[uid]")), range(1, 7)))
    assert len(server.requests) == 12
    times = sorted(request.time for request in server.requests)
    assert all(when >= started + 0.05 * place for place, when in enumerate(times))


def test_a_failed_download_resumes(server, monkeypatch):
    monkeypatch.setattr(pubmed, "AT_ONCE", 1)
    server.faults["efetch"].extend([None, *[Reply("", 500)] * 5])
    with pytest.raises(Unreachable):
        search(Search("asthma"))
    server.requests.clear()
    reports = []
    assert search(Search("asthma"), lambda *report: reports.append(report)).records == ASTHMA
    assert server.fetched() == [record.pmid for record in ASTHMA[200:]]
    amounts = [done for stage, done, _ in reports if stage == "Fetching records"]
    assert amounts[-1] == 300
    assert all(a <= b for a, b in pairwise(amounts))


def test_a_repeat_fetches_only_the_new_and_the_stale(server, monkeypatch):
    search(Search("asthma", limit=5))
    server.requests.clear()
    search(Search("asthma", limit=6))
    assert server.fetched() == ["11"]
    server.records["1"] = Record("1", "Asthma, corrected")
    monkeypatch.setattr(pubmed_cache, "FRESH_SECONDS", -1)
    assert search(Search("asthma", limit=6))[0].title == "Asthma, corrected"


def test_the_cache_is_bounded(monkeypatch):
    monkeypatch.setattr(pubmed_cache, "CAPACITY", 10)
    cache = pubmed_cache.Cache()
    cache.put(RECORDS[:25])
    assert cache.get([record.pmid for record in RECORDS]) == RECORDS[15:25]


def test_complete_fills_gaps_and_keeps_the_users_columns(server):
    mine = [Record("2", extra={"group": "a"}), Record(title="No PMID"), Record("99999")]
    done = complete(Collection(mine), "pubmed")
    assert (done[0].title, done[0].extra) == ("Gout paper 2", {"group": "a"})
    assert done[1:] == mine[1:]
    assert mine[0].title == ""
    assert done.origin.notes == ("Completed 1 of 2 from PubMed. Not found there: PMID 99999.",)


@pytest.mark.parametrize(
    "asked",
    [
        Search(" \n"),
        Search("a" * 30_000),
        Search("a", limit=0),
        Search("a", first_year=2020, last_year=2010),
        Search("a", first_year=20),
        Search("a", source="scopus"),
    ],
)
def test_a_bad_search_is_refused_without_a_request(server, asked):
    with pytest.raises(InputError):
        search(asked)
    assert not server.requests


def test_recorded_replies(server, shared):
    def recorded(name):
        return Reply((shared / "data" / "eutils" / f"{name}.xml").read_text(encoding="utf-8"))

    server.faults["esearch"].extend(
        map(recorded, ["esearch-error-backend-unavailable-reconstructed", "esearch-ordinary"])
    )
    server.faults["esearch"].append(recorded("esearch-phrase-not-found-with-hits"))
    server.faults["efetch"].extend(
        map(recorded, ["efetch-error-backend-timeout-reconstructed", "efetch-retracted"])
    )
    client = eutils.Client()
    hits = client.search("biopython")
    assert (hits.count, len(hits.pmids), hits.translation) == (63, 20, '"biopython"[All Fields]')
    assert "2-ethyl-5-oxyhexyl" in client.search("long").warnings[0]
    assert client.fetch(["9500320"])[0].retracted
