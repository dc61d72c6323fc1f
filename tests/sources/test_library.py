import gzip
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from docclust.errors import DocclustError, InputError
from docclust.records import Record, Search
from docclust.sources import library_files, sample
from docclust.sources.library import Library
from docclust.sources.search import search
from tests.standin import article_xml, set_xml


class Cancel(BaseException):
    pass


@pytest.fixture
def write(tmp_path):
    def write(name, records, deleted=()):
        content = set_xml(records, deleted).encode()
        (tmp_path / name).write_bytes(gzip.compress(content) if name.endswith(".gz") else content)
        return tmp_path / name

    return write


@pytest.fixture
def files(write):
    return [
        write("pubmed26n0001.xml.gz", [Record(str(n), "first") for n in (1, 2, 3)]),
        write("pubmed26n1335.xml.gz", [Record("2", "second"), Record("4", "second")], ["3", "9"]),
    ]


def found(query):
    result = search(Search(query, "library", limit=None))
    assert result.origin.matched == len(result)
    return sorted(int(record.pmid) for record in result)


def many(start, count=300):
    return [
        Record(str(n), f"paper p{n}", "words " * 20 + "end") for n in range(start, start + count)
    ]


def check_index():
    with closing(sqlite3.connect(Library().path)) as database:
        database.execute("INSERT INTO words (words) VALUES ('integrity-check')")
        assert database.execute("PRAGMA integrity_check").fetchone() == ("ok",)


def test_updates_replace_and_delete_in_number_order(files):
    added = Library().add(reversed(files))
    assert (added.files, added.added, added.replaced, added.deleted) == (2, 4, 1, 1)
    assert (found("first"), found("second"), Library().count()) == ([1], [2, 4], 3)
    assert Library().add(files).skipped == 2
    check_index()


def test_an_older_file_added_later_undoes_nothing(files):
    for path in reversed(files):
        Library().add([path])
    assert (found("first"), found("second")) == ([1], [2, 4])


def test_other_names_apply_as_given(write):
    paths = [write("b.xml", [Record("1", "first")]), write("a.xml", [Record("1", "second")])]
    Library().add(paths)
    write("b.xml", [Record("1", "first, edited")])
    Library().add(paths)
    assert [record.title for record in Library().records()] == ["second"]


def test_the_highest_version_stays(write):
    for name, version in (("a.xml", 2), ("b.xml", 1)):
        Library().add([write(name, [article_xml(Record("1", f"v{version}"), version)])])
    assert [record.title for record in Library().records()] == ["v2"]


def test_a_folder_as_downloaded(files, tmp_path):
    (tmp_path / "pubmed26n0001.xml.gz.md5").write_text("MD5")
    assert Library().add([tmp_path]).files == 2


def test_an_export_adds_records_and_fills_gaps_only(write, tmp_path):
    export = tmp_path / "mine.csv"
    export.write_text("pmid,title,abstract\n1,Short,Filled in\n,No PMID,Gout\n")
    Library().add([write("a.xml", [Record("1", "The whole title")]), export])
    export.touch()
    Library().add([export])
    stored = [(record.title, record.abstract) for record in Library().records()]
    assert stored == [("The whole title", "Filled in"), ("No PMID", "Gout")]
    assert search(Search("gout", "library"))[0].title == "No PMID"


def test_pieces_on_several_cores_give_the_same_records(write, monkeypatch):
    monkeypatch.setattr(library_files, "PIECE_BYTES", 5000)
    Library().add([write("a.xml.gz", many(1), ["7"]), write("b.xml", many(301))])
    assert list(Library().records()) == [r for r in many(1, 600) if r.pmid != "7"]


@pytest.mark.parametrize("name", ["pubmed26n0002.xml", "pubmed26n0002.xml.gz"])
def test_a_cut_file_adds_nothing_and_keeps_those_before_it(files, write, monkeypatch, name):
    monkeypatch.setattr(library_files, "PIECE_BYTES", 50_000)
    cut = write(name, many(100))
    cut.write_bytes(cut.read_bytes()[:-100])
    with pytest.raises(InputError, match=f"{name} is damaged"):
        Library().add([*files, cut])
    assert Library().count() == 3


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"absent\.xml"):
        Library().add([tmp_path / "absent.xml"])


KILLED = """
import os, sys
from docclust.sources import library, library_files
library_files.PIECE_BYTES = 5000
def die(stage, done, total):
    if total and done > total * 0.75:
        os._exit(9)
library.Library().add(sys.argv[1:], die)
"""


def test_a_killed_run_leaves_a_sound_library_and_no_workers(write):
    paths = [write("a.xml", many(1)), write("b.xml", many(301))]
    # The pipes close, and so the call returns, only when the workers have gone too.
    run = subprocess.run([sys.executable, "-c", KILLED, *paths], capture_output=True, timeout=120)
    assert run.returncode == 9
    assert found("paper") == list(range(1, 301))
    assert Library().add(paths).skipped == 1
    assert found("paper") == list(range(1, 601))
    check_index()


def test_a_newer_format_is_refused(files):
    Library().add(files)
    with closing(sqlite3.connect(Library().path)) as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(DocclustError, match="newer docclust"):
        Library().count()


def test_a_damaged_library_gets_a_message():
    Library().path.write_bytes(b"not a database" * 100)
    with pytest.raises(DocclustError, match="move it away"):
        found("anything")


def test_a_long_search_can_be_cancelled(write):
    def cancel(*_):
        raise Cancel

    Library().add([write("a.xml", many(1, 3000))])
    with pytest.raises(Cancel):
        Library().find("paper", "paper", 10, cancel)


@pytest.fixture
def small_sample(write, monkeypatch):
    paths = [write(name, many(1 + 300 * place)) for place, name in enumerate(sample.NAMES)]
    monkeypatch.setattr(sample, "files", lambda: paths)


def test_sessions_that_start_together_load_the_sample_once(small_sample):
    with ThreadPoolExecutor(3) as sessions:
        assert [len(pmids) for pmids in sessions.map(found, ["paper"] * 3)] == [600] * 3
    assert Library().files() == list(sample.NAMES)


def test_a_cancelled_load_is_finished_by_the_next_search(small_sample):
    def cancel(*_):
        if Library().count():
            raise Cancel

    with pytest.raises(Cancel):
        search(Search("paper", "library"), cancel)
    assert Library().count() == 300
    assert len(found("paper")) == 600


def test_the_sample_stays_out_of_a_users_own_library(small_sample, files):
    Library().add(files)
    assert found("paper") == []


def test_the_real_sample():
    pytest.importorskip("pubmed_parser")
    assert sample.library().count() == 50_783  # 50,788 entries, five of them older versions
    titled = [r for r in Library().records() if "asthma" in r.title.lower().split()]
    assert {int(record.pmid) for record in titled} <= set(found("asthma[ti]"))
    assert len(titled) > 50
