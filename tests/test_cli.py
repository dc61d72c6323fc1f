import csv
import io
import json
import subprocess
import sys
from collections import namedtuple

import pytest

import docclust
from docclust.algorithms.registry import ALGORITHMS
from docclust.cli import main
from docclust.sources.export import export
from tests.papers import papers
from tests.standin import StandIn

Outcome = namedtuple("Outcome", "status out err")


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "papers.jsonl").write_bytes(b"".join(export(papers(), "jsonl")))

    def running(*arguments):
        monkeypatch.setattr(sys, "argv", ["docclust", *arguments])
        with pytest.raises(SystemExit) as ended:
            main()
        return Outcome(ended.value.code, *capsys.readouterr())

    return running


@pytest.fixture
def pubmed(monkeypatch):
    with StandIn(papers()) as server:
        monkeypatch.setenv("DOCCLUST_EUTILS_URL", server.url)
        yield


def test_help_loads_nothing_heavy():
    code = "import sys, docclust.cli; print({'numpy', 'streamlit', 'rich'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_help_lists_each_algorithm_and_parameter(run):
    shown = run("cluster", "--help").out
    for algorithm in ALGORITHMS.values():
        assert f"  {algorithm.name} " in shown
        assert all(f"{parameter.name}=" in shown for parameter in algorithm.parameters)


def test_a_search_pipes_into_clustering(run, pubmed, monkeypatch):
    found = run("search", "asthma", "--max", "100")
    assert "240 matched, 100 fetched" in found.err
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(found.out.encode())))
    result = json.loads(run("cluster", "-", "-k", "4", "--format", "json").out)
    assert result["pmids"] == [json.loads(line)["pmid"] for line in found.out.splitlines()]
    assert sum(cluster["size"] for cluster in result["clusters"]) == 100


def test_the_library_takes_files_and_answers_searches(run):
    assert run("library", "add", "papers.jsonl").status == 0
    found = run("search", "ozone[tiab]", "--source", "library", "--to", "pmids")
    expected = {p.pmid for p in papers() if "ozone" in f"{p.title} {p.abstract}".lower()}
    assert set(found.out.split()) == expected


def test_the_extension_chooses_the_format(run, tmp_path):
    assert run("convert", "papers.jsonl", "-o", "out.RIS").out == ""
    assert (tmp_path / "out.RIS").read_text("utf-8-sig").startswith("TY  - ")
    assert [r.title for r in docclust.read("out.RIS")] == [p.title for p in papers()]


def test_an_extension_is_honoured_or_refused(run, tmp_path):
    run("cluster", "papers.jsonl", "-o", "out.csv.gz")
    assert "cluster" in docclust.read(tmp_path / "out.csv.gz")[0].extra
    assert "cannot write .xlsx" in run("convert", "papers.jsonl", "-o", "out.xlsx").err
    assert run("convert", "papers.jsonl", "-o", "-").out.count("\n") == len(papers())
    assert sorted(path.name for path in tmp_path.glob("[o-]*")) == ["out.csv.gz"]


def test_a_pmid_list_is_completed_only_when_asked(run, pubmed, tmp_path):
    (tmp_path / "ids.txt").write_text("1000\n1001\n")
    assert "--complete" in run("cluster", "ids.txt").err
    lines = run("convert", "ids.txt", "--complete").out.splitlines()
    assert [json.loads(line)["abstract"] for line in lines] == [p.abstract for p in papers(2)]


def test_each_format_gives_the_clusters_of_the_api(run):
    labels = [cluster.label for cluster in docclust.cluster(papers(), k=4).clusters]
    for form in ("table", "json", "html"):
        shown = run("cluster", "papers.jsonl", "-k", "4", "--format", form).out
        assert all(label in shown for label in labels)
    table = run("cluster", "papers.jsonl", "-k", "4", "--format", "csv").out
    rows = list(csv.DictReader(io.StringIO(table)))
    assert {row["cluster"] for row in rows} == set(labels)
    assert len({(row["cluster"], row["theme"]) for row in rows}) == 4


def test_compare_scores_against_a_column(run):
    chosen = "--algorithm", "kmeans", "--algorithm", "average"
    compared = run("compare", "papers.jsonl", "--key", "theme", *chosen, "--format", "json")
    assert "covers 240 of 240" in compared.err
    assert [(r["k"], r["misclassification"]) for r in json.loads(compared.out)] == [(4, 0)] * 2
    assert "Silhouette ↑" in run("compare", "papers.jsonl", "-k", "3", *chosen).out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["cluster", "absent.ris"], "absent.ris"),
        (["cluster", "papers.jsonl", "-k", "many"], "whole number or auto"),
        (["cluster", "papers.jsonl", "--algorithm", "kmeans", "--set", "starts=x"], "1 to 100"),
        (["convert", "papers.jsonl", "-o", "no/folder.csv"], "no/folder.csv"),
        (["compare", "papers.jsonl", "--key", "colour"], "colour"),
        (["search", "asthma"], "cannot be reached"),
        (["search", " "], "query"),
        (["mesh", "update", "papers.jsonl"], "MeSH"),
        (["study", "reuters", "papers.jsonl"], "reuters21578.tar.gz"),
    ],
)
def test_a_failure_is_one_message_and_no_result(run, arguments, message):
    status, out, err = run(*arguments)
    assert (status, out, err.count("Error: ")) == (1, "", 1)
    assert message in err.partition("Error: ")[2]
