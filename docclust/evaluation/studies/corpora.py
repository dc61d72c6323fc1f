"""Topic sets, from PubMed or from records at hand, and the corpora that mix them."""

import hashlib
import random
from collections.abc import Mapping, Sequence
from itertools import combinations
from math import comb
from pathlib import Path

from docclust.errors import InputError
from docclust.evaluation.mixing import major_query
from docclust.evaluation.studies.grid import Dataset
from docclust.evaluation.topics import MajorTopics
from docclust.progress import Progress
from docclust.records import Record, Search
from docclust.settings import write_atomically
from docclust.sources.export import export
from docclust.sources.files import read
from docclust.sources.search import search

type Sets = dict[str, list[Record]]

DISEASES = ("C", "F03")
LEAST_PICKED = 20
MOST_CLASSES = 12


def fetch_sets(
    sizes: Mapping[str, int], years: tuple[int | None, int | None], folder: Path, progress: Progress
) -> Sets:
    """Each topic's newest records in PubMed. A set is fetched once, and kept in the folder."""
    sets = {}
    for done, (topic, size) in enumerate(sizes.items()):
        wanted = Search(major_query(topic), "pubmed", size, "date", *years)
        name = hashlib.blake2b(repr((wanted.query, size, years)).encode(), digest_size=8)
        path = folder / "sets" / f"{name.hexdigest()}.jsonl"
        progress(f"Fetching {topic}", done, len(sizes))
        if not path.exists() and (found := search(wanted, progress).records):
            write_atomically(path, b"".join(export(found, "jsonl")))
        sets[topic] = read(path).records if path.exists() else []
    return sets


def local_sets(records: Sequence[Record], topics: Sequence[str], count: int, most: int) -> Sets:
    """A sample of each topic's records. Without topics, `count` common diseases are picked."""
    index = MajorTopics(records)
    topics = topics or index.pick(count, LEAST_PICKED, DISEASES)
    if len(topics) < 2:
        raise InputError(
            f"The study needs two diseases that are each a major MeSH topic of {LEAST_PICKED} "
            f"records with an abstract, and {index.indexed:,} such records have any major topic. "
            "Give more indexed records, or name the topics."
        )
    rows = {topic: index.rows(topic) for topic in topics}
    sets = {}
    for topic, own in rows.items():
        alone = sorted(own.difference(*(rows[other] for other in topics if other != topic)))
        sets[topic] = [
            records[r] for r in random.Random(topic).sample(alone, min(most, len(alone)))
        ]
    return sets


def random_mixes(topics: Sequence[str], each: int) -> dict[str, Sequence[str]]:
    """Up to `each` different mixes for every number of classes, named as the paper's are."""
    rng = random.Random(0)
    mixes: dict[str, Sequence[str]] = {}
    for k in range(2, min(MOST_CLASSES, len(topics)) + 1):
        chosen = set(combinations(sorted(topics), k)) if comb(len(topics), k) <= each else set()
        while len(chosen) < min(each, comb(len(topics), k)):
            chosen.add(tuple(sorted(rng.sample(sorted(topics), k))))
        mixes |= {f"C{k}.{number}": mix for number, mix in enumerate(sorted(chosen), 1)}
    return mixes


def datasets(sets: Sets, mixes: Mapping[str, Sequence[str]]) -> list[Dataset]:
    """The corpora, smallest first."""
    if empty := [topic for topic, records in sets.items() if not records]:
        raise InputError(
            f"No record with an abstract has, alone among the topics, the major topic "
            f"{' or '.join(empty)}. Choose other topics, or widen the years."
        )
    mixed = [
        Dataset.of(name, ((record, topic) for topic in topics for record in sets[topic]))
        for name, topics in mixes.items()
    ]
    return sorted(mixed, key=lambda dataset: len(dataset.truth))
