"""Yoo and Hu's experiment: every method, on words and on MeSH, on mixes of disease topics."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from docclust.algorithms.interface import Method
from docclust.algorithms.registry import ALGORITHMS, find
from docclust.errors import InputError
from docclust.evaluation.mixing import classifiable
from docclust.evaluation.runs import RUNS, check_runs
from docclust.evaluation.studies import yoo_hu
from docclust.evaluation.studies.corpora import Sets, datasets, fetch_sets, local_sets, random_mixes
from docclust.evaluation.studies.grid import Cell, Dataset, prepare, run_grid
from docclust.evaluation.studies.medline_answers import answers
from docclust.evaluation.studies.report import Entry, Report, Section, Table
from docclust.evaluation.topics import headings_named
from docclust.progress import Progress, silent
from docclust.records import Record
from docclust.sources.files import read
from docclust.sources.sample import library

MOST = 3_000
QUICK_MOST, QUICK_RUNS = 100, 2

PLAIN = {"stc": {"ranking": "score"}}
"""The settings that give the method of the paper, where our default improves on it."""


@dataclass(frozen=True)
class Design:
    """What to run the study on."""

    source: Literal["pubmed", "library"] = "library"
    files: Sequence[Path] = ()  # read in place of the source
    topics: Sequence[str] = ()  # by default the paper's in PubMed, and common diseases elsewhere
    most: int | None = None  # records a topic
    first_year: int | None = None
    last_year: int | None = None
    algorithms: Sequence[str] = ()  # all by default
    runs: int | None = None
    quick: bool = False  # a quarter of the corpora, with smaller topics and fewer runs


def study(
    design: Design, folder: Path, scheduler: str | None = None, progress: Progress = silent
) -> Report:
    """Run the study, or the part that `folder` does not hold yet, and write `results.csv` there."""
    runs = (QUICK_RUNS if design.quick else RUNS) if design.runs is None else design.runs
    check_runs(runs)
    if design.most is not None and design.most < 2:
        raise InputError("Take at least 2 records a topic.")
    algorithms = list(dict.fromkeys(find(name).name for name in design.algorithms or ALGORITHMS))
    prepare(folder)
    sets, mixes = _topic_sets(design, folder, progress)
    corpora = datasets(sets, mixes)
    cells = [
        Cell(corpus, Method(name, kind, len(corpus.classes), parameters=PLAIN.get(name, {})), runs)
        for corpus in corpora
        for kind in ("words", "mesh")
        for name in algorithms
    ]
    outcomes = run_grid(cells, folder, scheduler, progress)
    source = ", ".join(path.name for path in design.files)
    source = source or ("PubMed" if design.source == "pubmed" else "the local library")
    described = (
        f"{len(sets)} topics from {source}, mixed into {len(corpora)} corpora of "
        f"{len(corpora[0].truth):,} to {len(corpora[-1].truth):,} records. {len(algorithms)} "
        f"methods ran on words and on MeSH, given the true k; runs of each that draws random "
        f"numbers: {runs}. STC ranks its clusters by phrase score, as in the paper. Means and σ "
        "are taken over corpora. Seconds are the processor time of one run, from vectors to "
        "clusters; the paper's are from a 2.1 GHz PC."
    )
    sections = [*answers(outcomes), _contents(sets, corpora)]
    return Report("Yoo and Hu’s MEDLINE study, rerun", described, sections)


def _topic_sets(
    design: Design, folder: Path, progress: Progress
) -> tuple[Sets, Mapping[str, Sequence[str]]]:
    """The records of each topic, and the topics of each corpus."""
    topics = headings_named(design.topics) if design.topics else []
    most = design.most or (QUICK_MOST if design.quick else None)
    years, each = (design.first_year, design.last_year), 1 if design.quick else 4
    if design.files or design.source == "library":
        found = (
            read(*design.files, progress=progress) if design.files else library(progress).records()
        )
        sets = local_sets(_eligible(found, *years), topics, len(yoo_hu.SETS), most or MOST)
        return sets, random_mixes(list(sets), each)
    sizes = dict.fromkeys(topics, most or MOST)
    sizes = sizes or {topic: most or size for topic, size in yoo_hu.SETS.values()}
    sets = classifiable(fetch_sets(sizes, years, folder, progress))
    if topics:
        return sets, random_mixes(topics, each)
    return sets, {
        name: [yoo_hu.SETS[short][0] for short in mix.split()]
        for name, mix in yoo_hu.CORPORA.items()
        if int(name[-1]) <= each
    }


def _eligible(records: Iterable[Record], first: int | None, last: int | None) -> list[Record]:
    years = range(first or 1, (last or 9999) + 1)
    return [
        r for r in records if r.abstract and r.mesh and (not (first or last) or r.year in years)
    ]


def _contents(sets: Sets, corpora: Sequence[Dataset]) -> Section:
    paper = {topic: f"{size:,}" for topic, size in yoo_hu.SETS.values()}
    sizes = [(topic, [Entry(f"{len(own):,}", paper.get(topic, ""))]) for topic, own in sets.items()]
    mixes = [(f"{c.name}: {'; '.join(c.classes)}", [Entry(f"{len(c.truth):,}")]) for c in corpora]
    return Section(
        "What was clustered?",
        "Titles and abstracts. A record's class is the major topic that NLM's indexers gave it, "
        "narrower headings included; a record with two of the topics was left out.",
        tables=[
            Table("Table 1. Topic sets", ["Topic", "Records"], sizes),
            Table("Table 2. Corpora", ["Corpus", "Records"], mixes),
        ],
    )
