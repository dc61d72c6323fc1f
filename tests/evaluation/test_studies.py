import csv
import random
import tarfile
from dataclasses import replace

import pytest

from docclust.algorithms.registry import ALGORITHMS
from docclust.errors import InputError
from docclust.evaluation.studies import grid, medline, reuters, yoo_hu
from docclust.evaluation.studies.grid import Outcome
from docclust.evaluation.studies.medline import Design
from docclust.evaluation.studies.medline_answers import answers
from docclust.evaluation.studies.newswire import stories
from docclust.records import Record
from docclust.sources.export import export
from docclust.ui.study_report import write_report
from tests.papers import papers
from tests.standin import StandIn

TOPICS = [topic for topic, _ in yoo_hu.SETS.values()]


def on_diseases(topics, each):
    """Made-up records, each of which names its major topic among some filler."""
    rng, filler = random.Random(0), ["pain", "fever", "diet", "surgery", "sleep", "exercise"]
    return [
        Record(
            pmid=str(1 + at * each + number),
            title=topic,
            abstract=f"{topic}, {rng.choice(filler)} and {rng.choice(filler)}.",
            mesh=[f"*{topic}"],
            year=2000 + number,
        )
        for at, topic in enumerate(topics)
        for number in range(each)
    ]


def saved(path, records):
    path.write_bytes(b"".join(export(records, "jsonl")))
    return path


def results(folder):
    with (folder / "results.csv").open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def ran(monkeypatch):
    """Runs the cells in this process, and lists them."""
    cells = []

    def run_all(function, tasks, scheduler):
        for task in tasks:
            cells.append(task)
            yield function(task)

    monkeypatch.setattr(grid, "run_all", run_all)
    return cells


def test_the_papers_design_is_whole():
    sizes = {n: sum(yoo_hu.SETS[s][1] for s in mix.split()) for n, mix in yoo_hu.CORPORA.items()}
    assert (len(yoo_hu.SETS), len(sizes)) == (22, 44)
    assert all(
        name.startswith(f"C{len(set(mix.split()))}.") for name, mix in yoo_hu.CORPORA.items()
    )
    assert round(sizes["C2.1"], -3) == 110_000 and max(sizes, key=sizes.get) == "C10.1"


def test_the_papers_corpora_from_pubmed_are_fetched_once(tmp_path, monkeypatch, ran):
    monkeypatch.setenv("NCBI_API_KEY", "placeholder")  # for the higher rate limit
    design = Design("pubmed", most=5, last_year=2005, algorithms=["kmeans"], runs=1)
    with StandIn(on_diseases(TOPICS, 8)) as server:
        monkeypatch.setenv("DOCCLUST_EUTILS_URL", server.url)
        report = medline.study(design, tmp_path)
        assert {server.records[pmid].year for pmid in server.fetched()} == set(range(2001, 2006))
    rows = results(tmp_path)
    assert {row["corpus"] for row in rows} == set(yoo_hu.CORPORA) and len(rows) == 88
    assert all(int(row["records"]) == 5 * int(row["k"]) for row in rows)
    first = next(cell.dataset for cell in ran if cell.dataset.name == "C2.1")
    assert first.classes == ["Breast Neoplasms", "Coronary Disease"]
    assert medline.study(design, tmp_path) == report and len(ran) == 88


def test_every_method_runs_in_parallel_on_picked_topics(tmp_path):
    records = on_diseases(TOPICS[:3], 25)
    records[0].mesh, records[25].mesh = records[25].mesh, records[0].mesh
    path = saved(tmp_path / "<b>.jsonl", records)
    report = medline.study(Design(files=[path], quick=True), tmp_path)
    rows = results(tmp_path)
    assert len(rows) == 2 * 2 * len(ALGORITHMS) and not any(row["refusal"] for row in rows)
    errors = {r["misclassification"] for r in rows if (r["algorithm"], r["k"]) == ("kmeans", "3")}
    assert errors == {f"{2 / 75:.4f}"}
    page = write_report(report, tmp_path).read_text(encoding="utf-8")
    assert all(f"Table {number}." in page for number in (1, 2, *range(5, 12)))
    assert "Plotly.newPlot" in page and "<script src" not in page and "&lt;b&gt;.jsonl" in page


def test_a_study_resumes_and_records_refusals(tmp_path, monkeypatch, ran):
    def interrupt(stage, done, total):
        if (stage, done) == ("Running the methods", 5):
            raise KeyboardInterrupt

    monkeypatch.setitem(ALGORITHMS, "single", replace(ALGORITHMS["single"], max_records=100))
    topics = ["Glucocorticoids", "Air Pollution", "Virus Diseases"]
    path = saved(tmp_path / "papers.jsonl", papers())
    design = Design(files=[path], topics=topics, algorithms=["kmeans", "single"], runs=2)
    with pytest.raises(KeyboardInterrupt):
        medline.study(design, tmp_path, progress=interrupt)
    next((tmp_path / "cells").iterdir()).write_text('{"corpus": "C')
    report = medline.study(design, tmp_path)
    assert len(ran) == 16 + 1  # four corpora by four cells, and the damaged one again
    refused = [
        (r["corpus"], r["algorithm"]) for r in results(tmp_path) if "at most" in r["refusal"]
    ]
    assert refused == [("C3.1", "single")] * 2
    assert report.sections[7].tables[-1].title == "Refusals"
    medline.study(replace(design, most=10), tmp_path)
    assert len(ran) == 17 + 16  # other records do not reuse these results


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "needs two diseases"),
        ({"topics": ["Gout", "Air Pollution"]}, "the major topic Gout"),
        ({"algorithms": ["best"]}, "no algorithm 'best'"),
        ({"most": 0}, "at least 2"),
    ],
)
def test_a_study_that_cannot_run_says_why(tmp_path, options, message):
    with pytest.raises(InputError, match=message):
        medline.study(Design(files=[saved(tmp_path / "p.jsonl", papers())], **options), tmp_path)


def like_the_paper(flipped):
    """Outcomes with the paper's own means, or with errors and successes swapped."""
    figures = yoo_hu.ON_SMALLEST_6 | yoo_hu.ON_ALL
    figures["stc"] = (0.40, *figures["stc"][1:])
    for name, own in figures.items():
        error = 1 - own[0] if flipped else own[0]
        gain = yoo_hu.MESH_GAINS.get(name, [0])[0] + 0.01 * (name == "stc")
        for kind, factor in (("words", 1), ("mesh", 1 + gain if flipped else 1 - gain)):
            scores = dict(zip(yoo_hu.METRICS, (error * factor, *own[2:8:2]), strict=True))
            size = 9_000 if name in yoo_hu.HIERARCHICAL else 45_000
            yield Outcome("C2.1", size, name, kind, 2, [scores], own[-1])


def test_the_answers_follow_the_results():
    same, opposite = (answers(list(like_the_paper(flipped))) for flipped in (False, True))
    assert [same[at].verdict for at in (0, 1, 2, 4, 5)] == ["Confirmed"] * 5
    assert [opposite[at].verdict for at in (0, 2)] == ["Not confirmed"] * 2
    assert opposite[1].verdict == "Partly confirmed"  # the times are still the paper's
    entry = same[0].tables[0].rows[0][1][0]
    assert (entry.ours, entry.paper, entry.best) == ("0.140 ± 0.000", "0.14 ± 0.13", True)


def sgml(title, body, *topics):
    marked = "".join(f"<D>{topic}</D>" for topic in topics)
    return (
        f'<REUTERS TOPICS="YES">\n<TOPICS>{marked}</TOPICS>\n<PLACES><D>usa</D></PLACES>\n'
        f"<TEXT>&#2;<TITLE>{title}</TITLE>{body and f'<BODY>{body}&#3;</BODY>'}</TEXT></REUTERS>\n"
    )


def test_reuters_is_read_from_a_folder_or_an_archive(tmp_path):
    file = tmp_path / "reut2-000.sgm"
    content = sgml("A &lt;B>", "Z\xfcrich", "tin", "tin") + sgml("C", "D", "tin", "zinc")
    file.write_text(content + sgml("E", "", "tin") + sgml("F", "G"), encoding="latin-1")
    with tarfile.open(tmp_path / "r.tar.gz", "w:gz") as archive:
        archive.add(file, "reuters/reut2-000.sgm")
    expected = [(Record(title="A <B>", abstract="Zürich"), "tin")]
    assert stories(tmp_path) == stories(tmp_path / "r.tar.gz") == stories(file) == expected
    (tmp_path / "cut.tar.gz").write_bytes((tmp_path / "r.tar.gz").read_bytes()[:150])
    (tmp_path / "empty").mkdir()
    for name in ("cut.tar.gz", "missing", "empty"):
        with pytest.raises(InputError, match="or its unpacked folder"):
            stories(tmp_path / name)


def test_the_reuters_study(tmp_path, monkeypatch, ran):
    monkeypatch.setattr(reuters, "KS", (4, 12))
    content = "".join(sgml(r.title, r.abstract, r.extra["theme"]) for r in papers())
    (tmp_path / "reut2-000.sgm").write_text(content)
    report = reuters.study(tmp_path, tmp_path / "out", runs=1)
    assert "228 stories" in report.design and len(results(tmp_path / "out")) == 16
    assert {c.method.parameters["ontology"] for c in ran if c.method.parameters} == {"wordnet"}
    name, entries = report.sections[0].tables[0].rows[0]
    assert (name, entries[0].ours, entries[0].paper) == ("kmeans", "1.000", "0.66")


def test_the_real_distribution(shared):
    found = stories(shared / "data" / "benchmarks" / "reuters21578.tar.gz")
    assert (len(found), len({topic for _, topic in found})) == (8655, 65)
