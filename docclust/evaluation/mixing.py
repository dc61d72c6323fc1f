"""A collection whose classes are known, made as Yoo and Hu did: by mixing [majr] searches."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import Literal

from docclust.errors import InputError
from docclust.evaluation.topics import headings_named
from docclust.progress import Progress, silent
from docclust.records import Collection, Origin, Record, Search
from docclust.sources.search import search

TOPIC_COLUMN = "Topic"
"""The column of a mixed collection that holds its answer key."""


def major_query(topic: str) -> str:
    return f'"{topic}"[majr]'


def classifiable(sets: Mapping[str, Sequence[Record]]) -> dict[str, list[Record]]:
    """Each set, less its records with no abstract and those that another set has too."""
    claims = Counter(record.pmid for found in sets.values() for record in found)
    return {
        topic: [record for record in found if record.abstract and claims[record.pmid] == 1]
        for topic, found in sets.items()
    }


def mix(
    names: Sequence[str],
    source: Literal["pubmed", "library"],
    each: int,
    progress: Progress = silent,
) -> Collection:
    """The newest records of each major topic, with the topic in a column."""
    topics = headings_named(names)
    found = {}
    for done, topic in enumerate(topics):
        progress(f"Searching for {topic}", done, len(topics))
        found[topic] = search(Search(major_query(topic), source, each, "date"), progress).records
    sets = classifiable(found)
    for topic, own in sets.items():
        if not own:
            raise InputError(
                f"No record with an abstract has {topic} as a major topic and none of the others. "
                "Choose another topic in its place."
            )
    records = [
        replace(record, extra={**record.extra, TOPIC_COLUMN: topic})
        for topic, own in sets.items()
        for record in own
    ]
    sizes = ", ".join(f"{topic} ({len(own):,})" for topic, own in sets.items())
    notes = (f"Mixed from the records with an abstract and just one of these topics: {sizes}.",)
    return Collection(records, Origin(" + ".join(topics), notes=notes, date=f"{date.today()}"))
