"""Methods by corpora, run in parallel. Each finished cell is kept, so that a study can resume."""

import hashlib
import json
import random
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass, field, replace
from functools import lru_cache
from importlib.metadata import version
from itertools import chain
from pathlib import Path
from statistics import fmean, pstdev

import numpy as np

from docclust.algorithms.interface import Method
from docclust.algorithms.run import check, partition
from docclust.errors import DocclustError, InputError
from docclust.evaluation.keyless import sample, spread
from docclust.evaluation.measures import KEYED
from docclust.evaluation.metrics import score
from docclust.evaluation.runs import repeat
from docclust.mesh.thesaurus import thesaurus
from docclust.parallel import run_all
from docclust.progress import Progress
from docclust.records import Record
from docclust.representations.corpus import Corpus
from docclust.representations.space import represent
from docclust.settings import write_atomically
from docclust.sources.export import csv_bytes

FORMAT = 1


@dataclass(frozen=True)
class Dataset:
    """A corpus with its answer key. It holds text alone, so no method can see the indexing."""

    name: str
    digest: str  # of the texts and classes: other data never reuses this one's results
    titles: list[str] = field(compare=False, repr=False)
    abstracts: list[str] = field(compare=False, repr=False)
    truth: list[str] = field(compare=False, repr=False)

    @classmethod
    def of(cls, name: str, classed: Iterable[tuple[Record, str]]) -> Dataset:
        """Shuffled, so that the order gives nothing away."""
        pairs = list(classed)
        random.Random(name).shuffle(pairs)
        titles, abstracts = [r.title for r, _ in pairs], [r.abstract for r, _ in pairs]
        truth = [label for _, label in pairs]
        return cls(name, _digest(chain(titles, abstracts, truth)), titles, abstracts, truth)

    @property
    def classes(self) -> list[str]:
        return sorted(set(self.truth))


@dataclass(frozen=True)
class Cell:
    dataset: Dataset
    method: Method
    runs: int

    @property
    def file_name(self) -> str:
        """Another release or MeSH edition may give other results, so it has other files."""
        release = FORMAT, version("docclust"), thesaurus().edition
        settings = json.dumps([release, self.dataset.digest, asdict(self.method), self.runs])
        parts = self.dataset.name, self.method.algorithm, self.method.representation
        return "_".join([*parts, _digest([settings])]) + ".json"


@dataclass(frozen=True)
class Outcome:
    """A cell's scores, run by run, or the method's reason for refusing."""

    corpus: str
    size: int
    algorithm: str
    representation: str
    k: int
    scores: list[dict[str, float]] = field(default_factory=list)
    processor_seconds: float = 0.0  # of the first run
    refusal: str = ""

    def mean(self, metric: str) -> float:
        return fmean(run[metric] for run in self.scores)


def prepare(folder: Path) -> None:
    """Make a study's folder, before any work is spent."""
    try:
        (folder / "cells").mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot write to {folder}: {error.strerror}. Choose another.") from None


def run_grid(
    cells: Sequence[Cell], folder: Path, scheduler: str | None, progress: Progress
) -> list[Outcome]:
    """Every cell's outcome, also written to `results.csv`. Refusals are tried again on resuming."""
    paths = [folder / "cells" / cell.file_name for cell in cells]
    outcomes = {at: kept for at, path in enumerate(paths) if (kept := _saved(path))}
    pending = [at for at in range(len(cells)) if at not in outcomes]
    finished = run_all(run_cell, (cells[at] for at in pending), scheduler)
    with closing(finished):
        for at in pending:
            progress("Running the methods", len(outcomes), len(cells))
            outcomes[at] = next(finished)
            if not outcomes[at].refusal:
                write_atomically(paths[at], json.dumps(asdict(outcomes[at])).encode())
    ordered = [outcomes[at] for at in range(len(cells))]
    write_atomically(folder / "results.csv", _csv(ordered))
    return ordered


def run_cell(cell: Cell) -> Outcome:
    dataset, method, size = cell.dataset, cell.method, len(cell.dataset.truth)
    outcome = Outcome(dataset.name, size, method.algorithm, method.representation, method.k or 0)
    try:
        check(method, size)
        space = represent(_corpus(dataset), method.representation)
        # A small run loads the method's code and ontology, which is no part of its time.
        partition(space.take(sample(space.size, 60)), replace(method, k=3))
        runs = list(repeat(space, method, cell.runs))
    except DocclustError as error:
        return replace(outcome, refusal=str(error))
    except MemoryError:
        return replace(outcome, refusal="There was not enough memory.")
    scores = [score(dataset.truth, spread(run.assignments, space, size)) for run in runs]
    return replace(outcome, scores=scores, processor_seconds=runs[0].processor_seconds)


@lru_cache(maxsize=1)
def _corpus(dataset: Dataset) -> Corpus:
    """Cells come corpus by corpus, so each worker tokenises and tags a corpus once."""
    return Corpus(dataset.titles, dataset.abstracts)


def _saved(path: Path) -> Outcome | None:
    """A cell that is missing or damaged is run again."""
    try:
        return Outcome(**json.loads(path.read_bytes()))
    except FileNotFoundError, TypeError, ValueError:
        return None


def _digest(texts: Iterable[str]) -> str:
    digest = hashlib.blake2b(digest_size=8)
    for text in texts:
        digest.update(text.encode(errors="replace") + b"\0")
    return digest.hexdigest()


def _csv(outcomes: Sequence[Outcome]) -> bytes:
    figures = [*(name for metric in KEYED for name in (metric, f"{metric}_sd")), "cpu_seconds"]
    rows = []
    for o in outcomes:
        cells = [""] * len(figures)
        if not o.refusal:
            pairs = [(o.mean(name), pstdev(run[name] for run in o.scores)) for name in KEYED]
            cells = np.round([*chain(*pairs), o.processor_seconds], 4).tolist()
        named = o.corpus, o.size, o.algorithm, o.representation, o.k, len(o.scores)
        rows.append([*named, *cells, o.refusal])
    header = ["corpus", "records", "algorithm", "representation", "k", "runs", *figures, "refusal"]
    return csv_bytes(header, rows)
