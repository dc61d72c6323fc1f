"""One scatter of some records, in the form in which it is kept: results, never a recipe."""

import hashlib
import io
import json
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

import numpy as np

from docclust.algorithms.interface import Method
from docclust.arrays import Floats, Ints
from docclust.browsing.clusters import CENTRAL, Cluster, Clustering
from docclust.browsing.fields import Filters
from docclust.browsing.labels import is_mixed
from docclust.representations.catalogue import FACETS

LEFT_OVER = -1
"""The key of the records that the method put in no cluster."""
UNUSABLE = -2
"""The key of the records that had nothing to be clustered by."""


@dataclass(frozen=True, eq=False)
class Request:
    """What a level was asked to be."""

    parent: int | None  # the level from which its records were gathered
    title: str
    pool: Ints  # those records, before the filters; ascending
    method: Method
    filters: Filters

    @cached_property
    def key(self) -> str:
        """The same for requests that ask the same, so that earlier work is found again."""
        settings = json.dumps([self.parent, asdict(self.method), asdict(self.filters)])
        return hashlib.sha256(settings.encode() + self.pool.astype("<i4").tobytes()).hexdigest()


@dataclass(frozen=True, eq=False)
class Grouping:
    """Records in groups. A group keeps its key, and so its colour, whatever happens to others."""

    rows: Ints  # ascending
    assignments: Ints  # the key of each row's own group
    fit: Floats
    groups: dict[int, Cluster]
    tree: Floats | None  # a linkage whose leaves are the keys that the method gave
    probabilities: Floats | None  # (rows, the keys that the method gave)

    def places(self, rows: Ints) -> Ints:
        """Where some of these records stand in `rows`."""
        return np.searchsorted(self.rows, rows)


@dataclass(frozen=True, eq=False)
class Level:
    request: Request
    grouping: Grouping
    known: int  # how many records the collection had; later ones have yet to be placed
    edition: str  # of MeSH


def grouping_of(clustering: Clustering) -> Grouping:
    """A clustering, with the records that are in no cluster as groups of their own."""
    rows = clustering.rows
    assignments = np.where(np.isin(rows, clustering.unusable), UNUSABLE, clustering.assignments)
    groups = dict(enumerate(clustering.clusters))
    for key in (LEFT_OVER, UNUSABLE):
        if len(members := rows[assignments == key]):
            label = "Other topics" if key == LEFT_OVER else unusable_label(clustering.method)
            groups[key] = Cluster(label, [], members, [], members[:CENTRAL], [])
    return Grouping(
        rows, assignments, clustering.fit, groups, clustering.tree, clustering.probabilities
    )


def in_reading_order(groups: dict[int, Cluster]) -> list[tuple[int, Cluster]]:
    """The groups by key, with those that have no theme of their own last."""
    return sorted(groups.items(), key=lambda pair: pair[0] < 0 or is_mixed(pair[1].label))


def unusable_label(method: Method) -> str:
    if method.facet:
        return f"No {FACETS[method.facet].lower()} mentioned"
    return "No usable text" if "words" in method.representation else "No MeSH concept found"


def encode(level: Level) -> tuple[str, bytes]:
    """A level as JSON and a NumPy archive. docs/stored-format.md describes both."""
    request, grouping = level.request, level.grouping
    facts = {
        "parent": request.parent,
        "title": request.title,
        "method": asdict(request.method),
        "filters": asdict(request.filters),
        "known": level.known,
        "edition": level.edition,
        "groups": [
            {"key": key, "label": group.label, "terms": group.terms, "concepts": group.concepts}
            | {"phrases": group.phrases, "central": group.central.tolist()}
            for key, group in grouping.groups.items()
        ],
    }
    indexes = {"pool": request.pool, "rows": grouping.rows, "assignments": grouping.assignments}
    indexes |= {f"members{key}": group.members for key, group in grouping.groups.items()}
    measures = {"fit": grouping.fit, "tree": grouping.tree, "probabilities": grouping.probabilities}
    arrays: dict[str, Any] = {name: values.astype("<i4") for name, values in indexes.items()}
    arrays |= {name: values for name, values in measures.items() if values is not None}
    archive = io.BytesIO()
    np.savez(archive, allow_pickle=False, **arrays)
    return json.dumps(facts), archive.getvalue()


def decode(text: str, archive: bytes) -> Level:
    facts, arrays = json.loads(text), dict(np.load(io.BytesIO(archive)))
    method, filters = Method(**_frozen(facts["method"])), Filters(**_frozen(facts["filters"]))
    groups = {
        group["key"]: Cluster(
            label=group["label"],
            terms=group["terms"],
            members=arrays[f"members{group['key']}"],
            concepts=group["concepts"],
            central=np.array(group["central"], np.int32),
            phrases=group["phrases"],
        )
        for group in facts["groups"]
    }
    each_row = arrays["rows"], arrays["assignments"], arrays["fit"]
    return Level(
        Request(facts["parent"], facts["title"], arrays["pool"], method, filters),
        Grouping(*each_row, groups, arrays.get("tree"), arrays.get("probabilities")),
        facts["known"],
        facts["edition"],
    )


def _frozen(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: tuple(v) if isinstance(v, list) else v for name, v in fields.items()}
