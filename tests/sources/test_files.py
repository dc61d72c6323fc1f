"""Merging, the import report, limits and refusals."""

import gzip
import io
import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from docclust.errors import InputError, TooLargeError
from docclust.sources import files
from docclust.sources.files import read, read_uploads
from tests.sources.test_file_formats import SAME_PAPER, article, load, workbook, xml

PAPER = {"title": "Inhaled steroids and the growth of children", "year": 2020}


def merged(*lists):
    texts = ("".join(json.dumps(record) + "\n" for record in records) for records in lists)
    return read_uploads([(f"{n}.jsonl", io.BytesIO(t.encode())) for n, t in enumerate(texts, 1)])


@pytest.mark.parametrize(
    ("first", "second", "count"),
    [
        ({"pmid": 1, "title": "A"}, {"pmid": "1", "title": "B"}, 1),
        ({"doi": "10.1000/AB"}, {"doi": "https://doi.org/10.1000/ab", "title": "A"}, 1),
        ({"doi": "10.1000/a", "pmid": 1}, {"doi": "10.1000/a", "pmid": 2}, 2),
        (PAPER, {"title": "INHALED STÉROIDS, and the growth of children.", "year": 2020}, 1),
        (PAPER | {"pmid": 1}, PAPER | {"doi": "10.1000/a"}, 1),
        (PAPER | {"pmid": 1}, PAPER | {"pmid": 2}, 2),
        (PAPER | {"doi": "10.1000/a"}, PAPER | {"doi": "10.1000/b"}, 2),
        (PAPER, PAPER | {"year": 2021}, 2),
        (PAPER | {"volume": 56}, PAPER | {"volume": 396}, 2),
        (PAPER | {"volume": 56}, PAPER | {"volume": "56 Suppl 1"}, 1),
        (PAPER | {"pages": "1"}, PAPER | {"pages": "101-3"}, 2),
        (
            PAPER | {"pages": "1-9", "abstract": "Same"},
            PAPER | {"pages": "e7", "abstract": "Same"},
            1,
        ),
        ({"doi": "10.1000/a."}, {"doi": "10.1000/A"}, 1),
        (
            {"doi": "10.1000/a", "title": "Diet and blood pressure", "authors": ["Author A"]},
            {"doi": "10.1000/a", "title": "Salt and blood pressure", "authors": ["Writer B"]},
            2,
        ),
        (PAPER | {"authors": ["Author A"]}, PAPER | {"authors": ["Writer B"]}, 2),
        (
            {"title": "Reply", "year": 2020, "volume": 1},
            {"title": "Reply", "year": 2020, "volume": 2},
            2,
        ),
        (
            {"doi": "10.1000/supplement", "title": "On lungs", "authors": ["Author A"]},
            {"doi": "10.1000/supplement", "title": "Kidney stones", "authors": ["Writer B"]},
            2,
        ),
    ],
)
def test_what_counts_as_one_paper(first, second, count):
    assert len(merged([first], [second])) == len(merged([second], [first])) == count


def test_one_file_is_merged_by_identifier_but_not_by_title():
    assert len(merged([PAPER, PAPER, {"pmid": 1}, {"pmid": 1}])) == 3


def test_a_third_record_joins_two_and_nothing_is_lost():
    (record,) = merged(
        [{"pmid": 1, "abstract": "Cut sh...", "label": "x", "pubtypes": ["Review"]}],
        [
            {
                "doi": "10.1000/a",
                "abstract": "Cut short once.",
                "pubtypes": ["Retracted Publication"],
            }
        ],
        [{"pmid": 1, "doi": "10.1000/a", "title": "A", "note": "y"}],
    )
    assert (record.title, record.abstract, record.retracted) == ("A", "Cut short once.", True)
    assert record.extra == {"label": "x", "note": "y"}


@given(
    st.lists(st.lists(st.tuples(st.integers(1, 6), st.sampled_from("pdb")), min_size=1), min_size=1)
)
def test_merging_equals_counting_by_hand(lists):
    """A paper's PMID and DOI are one record if some record has both, and two if none has."""

    def record(paper, has):
        return {"pmid": (has != "d" and paper) or None, "doi": f"10.1000/{paper}" * (has != "p")}

    seen = {pair for pairs in lists for pair in pairs}
    expected = {(paper, "b" if (paper, "b") in seen else has) for paper, has in seen}
    found = merged(*([record(*pair) for pair in pairs] for pairs in lists))
    assert len(found) == len(expected)
    assert f"merged {sum(map(len, lists)) - len(expected)} as" in found.origin.notes[0]


def test_the_report_gives_counts_causes_and_places(tmp_path):
    (tmp_path / "a.jsonl").write_text(
        '{"pmid": 1, "abstract": "A"}\n\n{broken\n[1]\n{"year": 2020}\n'
    )
    (tmp_path / "b.txt").write_text("PMID- 2\nAB  - B\n\nPMID- 1\n")
    assert read(tmp_path / "a.jsonl", tmp_path / "b.txt").origin.notes == (
        "Read 3 records, merged 1 as duplicates and skipped 3; 2 kept.",
        "a.jsonl: 1 record read as JSON Lines.",
        "a.jsonl: skipped 1 because it is not valid JSON, or is nested too deeply: line 3.",
        "a.jsonl: skipped 1 because it is not a JSON object: line 4.",
        "a.jsonl: skipped 1 because there is no title, abstract, PMID or DOI: line 5.",
        "b.txt: 2 records read as MEDLINE.",
        "b.txt: merged 1 by PMID: line 4 (with a.jsonl line 1).",
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b"%PDF-1.7\n", "PDF"),
        (gzip.compress(b"title\nOne\n")[:-6], "cut off"),
        (workbook({"A1": "Title"})[:200], "cut off"),
        (xml(article(1, "A"), article(2, "B"))[:-40], "cut off"),
        (bytes(range(256)) * 4, "not text"),
        (b"<html><p>Sign in</p></html>", "not PubMed's"),
        (b"name,age\nx,3\n", "column named Title"),
        (b"1,2,3\n4,5,6\n", "not known"),
        (b"Title\nA paper\nAbstract\nIts text\n", "not known"),
        (b"title,abstract\n", "no records"),
        (b"[" * 100_000 + b"{", "not known"),
        (b'[{"a":' * 100_000, "not valid JSON"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_refusals_name_the_file_and_the_cause(content, cause):
    with pytest.raises(InputError, match=rf"export\.dat: .*{cause}"):
        load(content)


def test_a_missing_file_and_a_folder(tmp_path):
    for path in (tmp_path / "absent.ris", tmp_path):
        with pytest.raises(InputError, match="Cannot open"):
            read(path)


def test_limits_count_unpacked_bytes_and_records(monkeypatch):
    monkeypatch.setattr(files, "MAX_BYTES", 1000)
    monkeypatch.setattr(files, "MAX_RECORDS", 3)
    with pytest.raises(TooLargeError, match="unpacked"):
        load(gzip.compress(b"title\n" + b"x" * 1000))
    with pytest.raises(TooLargeError, match="unpacked"):
        merged([{"title": "x" * 600}], [{"title": "y" * 600}])
    with pytest.raises(TooLargeError, match="at most 3 records"):
        load("1\n2\n3\n4\n")
    assert len(load("1\n2\n3\n3\n")) == 3


@given(st.data())
@pytest.mark.parametrize("kind", SAME_PAPER)
def test_a_damaged_file_is_read_or_refused_and_never_crashes(kind, data):
    content = bytearray(SAME_PAPER[kind].encode() * 2)
    for _ in range(data.draw(st.integers(1, 4))):
        at = data.draw(st.integers(0, len(content)))
        noise = st.binary(max_size=3) | st.sampled_from([b'"', b"\n\n", b"{", b"}", b"\\", b". "])
        content[at : at + data.draw(st.integers(0, 40))] = data.draw(noise)
    try:
        assert all(r.title or r.abstract or r.pmid or r.doi for r in load(bytes(content)))
    except InputError as error:
        assert "export.dat" in str(error)


def test_json_lines_loads_no_heavy_library(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"title": "One"}\n')
    code = (
        "import sys; from docclust.sources.files import read; read(sys.argv[1]); "
        "print({'pandas', 'numba', 'Bio', 'numpy'} & set(sys.modules))"
    )
    printed = subprocess.check_output([sys.executable, "-c", code, tmp_path / "a.jsonl"], text=True)
    assert printed.strip() == "set()"


def test_paths_may_come_in_a_list_or_from_a_glob(tmp_path):
    (tmp_path / "a.jsonl").write_text(json.dumps(PAPER))
    assert len(read([tmp_path / "a.jsonl"])) == len(read(tmp_path.glob("*.jsonl"))) == 1
    with pytest.raises(InputError, match="paths"):
        read(io.BytesIO())
