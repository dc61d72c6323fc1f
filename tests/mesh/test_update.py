import gzip
import threading
from datetime import date
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from docclust.errors import DocclustError
from docclust.mesh import thesaurus as tables
from docclust.mesh import update as updating
from docclust.mesh.entries import Entry
from docclust.mesh.thesaurus import installed_path, pack, thesaurus
from docclust.mesh.update import update
from docclust.representations.concepts import concepts
from docclust.representations.corpus import Corpus

YEAR = date.today().year
XML = b"""<?xml version="1.0"?>
<!DOCTYPE DescriptorRecordSet SYSTEM "nlmdescriptorrecordset_20310101.dtd">
<DescriptorRecordSet LanguageCode="eng">
<DescriptorRecord DescriptorClass="1">
 <DescriptorUI>D900001</DescriptorUI>
 <DescriptorName><String>Fever, Placeholder</String></DescriptorName>
 <PharmacologicalActionList><PharmacologicalAction><DescriptorReferredTo>
  <DescriptorUI>D900002</DescriptorUI><DescriptorName><String>Other</String></DescriptorName>
 </DescriptorReferredTo></PharmacologicalAction></PharmacologicalActionList>
 <TreeNumberList><TreeNumber>C01.999</TreeNumber></TreeNumberList>
 <ConceptList><Concept PreferredConceptYN="N">
  <TermList><Term><String>Sample Ague</String></Term></TermList>
 </Concept></ConceptList>
</DescriptorRecord>
<DescriptorRecord DescriptorClass="1">
 <DescriptorUI>D900003</DescriptorUI><DescriptorName><String>Remdesivir</String></DescriptorName>
</DescriptorRecord>
</DescriptorRecordSet>"""
PACKED = gzip.compress(XML)


@pytest.fixture
def served(monkeypatch):
    """A local server's replies by file name: (status, body, claimed length). Like NLM's, it
    answers for any other file with a web page."""
    replies = {}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, body, length = replies.get(self.path[1:], (200, b"<html></html>", 13))
            self.send_response(status)
            self.send_header("Content-Length", str(length))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        monkeypatch.setenv("DOCCLUST_MESH_URL", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        yield replies
        server.shutdown()


@pytest.fixture
def file(tmp_path):
    (tmp_path / "mesh.xml").write_bytes(XML)
    return tmp_path / "mesh.xml"


@pytest.mark.parametrize("content", [XML, PACKED], ids=["xml", "gzip"])
def test_a_file_replaces_the_descriptors_and_keeps_the_drugs(file, content):
    file.write_bytes(content)
    before = Corpus(["asthma"], [""])
    assert before.concepts.names == ["Asthma"]
    assert update(file) == thesaurus().edition == "2031"
    found = concepts("sample ague, asthma, remdesivir, tocilizumab")
    assert found == ["Fever, Placeholder", "Remdesivir", "tocilizumab"]
    assert before.in_facet("diseases").tolist() == [True]
    assert Corpus(["tocilizumab"], [""]).concept_tree[1] == ["tocilizumab"]


def test_nlms_own_sample_is_read(shared):
    update(shared / "data/eutils/desc-sample.xml")
    assert concepts("A23187") == ["Calcimycin"]


def test_a_download_falls_back_to_the_newest_year_on_offer(served, monkeypatch):
    monkeypatch.setattr(updating, "FEWEST_DOWNLOADED", 2)
    served[f"desc{YEAR + 1}.gz"] = 404, b"", 0
    served[f"desc{YEAR - 1}.gz"] = 200, PACKED, len(PACKED)
    assert update() == str(YEAR - 1)
    assert concepts("placeholder fever") == ["Fever, Placeholder"]


@pytest.mark.parametrize(
    "reply",
    [
        (200, b"<html></html>", 13),
        (200, b"", 0),
        (500, b"", 0),
        (200, PACKED[:200], len(PACKED)),
        (200, PACKED[:200], 200),
        (200, PACKED, len(PACKED)),
    ],
    ids=["web page", "empty", "server error", "broken off", "cut-off archive", "too few headings"],
)
def test_a_failed_or_false_download_changes_nothing(served, reply):
    served[f"desc{YEAR}.gz"] = reply
    with pytest.raises(DocclustError, match="unchanged"):
        update()
    assert not installed_path().exists()


def test_a_bad_file_leaves_the_installed_edition(file):
    update(file)
    good = installed_path().read_bytes()
    for bad in (b"", b"%PDF-1.7", b"<PubmedArticleSet/>", XML[:-30], PACKED[:-5]):
        file.write_bytes(bad)
        with pytest.raises(DocclustError, match="unchanged"):
            update(file)
    with pytest.raises(DocclustError, match="Cannot read"):
        update(file.with_name("absent.gz"))
    assert installed_path().read_bytes() == good


def test_too_large_a_file_is_refused(file, monkeypatch):
    monkeypatch.setattr(updating, "MAX_BYTES", 100)
    with pytest.raises(DocclustError, match="at most"):
        update(file)


def test_cancelling_changes_nothing(file):
    def cancel(*_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        update(file, cancel)
    assert not installed_path().exists()


def test_an_edition_indexed_by_older_rules_is_indexed_afresh(monkeypatch):
    entries = [Entry("D1", "Sample Ague", [], [])]
    with monkeypatch.context() as older:
        older.setattr(tables, "RULES", 0)
        stale = tables.index_of([Entry("D1", "Other Wording", [], [])])
        older.setattr(tables, "index_of", lambda _: stale)
        installed_path().write_bytes(pack(entries, "2031"))
    assert concepts("sample ague") == ["Sample Ague"]


def test_a_newer_or_damaged_table_is_refused_with_the_remedy(monkeypatch):
    with monkeypatch.context() as newer:
        newer.setattr(tables, "FORMAT", 99)
        content = pack([Entry("D1", "Sample Ague", [], [])], "2031")
    installed_path().write_bytes(content)
    with pytest.raises(DocclustError, match="newer docclust"):
        thesaurus()
    installed_path().unlink()
    installed_path().write_bytes(content[:100])
    with pytest.raises(DocclustError, match="mesh update"):
        thesaurus()
