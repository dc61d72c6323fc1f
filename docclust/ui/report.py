"""A clustering as one HTML file that opens with no network: map, hierarchy, clusters, articles."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from importlib.metadata import version

import numpy as np
from plotly.offline import get_plotlyjs

from docclust.algorithms.registry import ALGORITHMS
from docclust.arrays import Floats, Ints
from docclust.browsing.clusters import Clustering
from docclust.browsing.hierarchy import hierarchy
from docclust.browsing.level import grouping_of, in_reading_order
from docclust.browsing.map import layout
from docclust.browsing.view import context_of
from docclust.records import Collection, Origin
from docclust.representations.catalogue import FACETS
from docclust.ui import wording
from docclust.ui.colours import colour
from docclust.ui.map_figure import MOST_POINTS, clustering_map
from docclust.ui.templates import TEMPLATES
from docclust.ui.tree_figures import treemap

IN_PAGE = 3_000  # articles in the page as it opens; the others are added on request
WITH_ABSTRACT = 10_000
LISTED = 160_000
BATCH = 500  # articles added by one click


@dataclass(frozen=True)
class Section:
    """A cluster as the report lists it. Each limit is shared out among the clusters by size."""

    label: str
    colour: str
    terms: list[str]
    size: int
    batches: list[list[int]]  # rows, most typical first; the first batch is in the page
    with_abstract: frozenset[int]


def html_report(
    collection: Collection, clustering: Clustering, steps: Sequence[str] = (), edition: str = ""
) -> str:
    """`steps` names each gather or drop that led here. `edition` is that of a stored level."""
    corpus = clustering.space.corpus
    assert corpus is not None
    context, edition = context_of(collection.origin, steps), edition or corpus.tagging.table.edition
    figures = {"hierarchy": treemap(hierarchy(corpus, clustering, context))}
    if clustering.space.size:
        figures["map"] = clustering_map(layout(clustering.space), clustering, collection)
    return TEMPLATES.get_template("report.html").render(
        title=collection.origin.name or "Clusters",
        facts=[
            _source_facts(collection.origin),
            _method_facts(collection, clustering, steps, edition),
        ],
        notes=[*collection.origin.notes, *_omissions(len(clustering.rows))],
        sections=_sections(clustering),
        records=collection.records,
        figures={name: figure.to_json() for name, figure in figures.items()},
        plotly=get_plotlyjs(),
        citation=wording.citation,
        credit=wording.CREDIT,
        disclaimer=wording.DISCLAIMER,
    )


def _source_facts(source: Origin) -> dict[str, str]:
    search = source.search
    if not search:
        return {"Files": source.name, "Read on": source.date}
    years = f"{search.first_year or ''} to {search.last_year or 'now'}".strip()
    return {
        "Query": search.query,
        "Read as": source.translation,
        "Years": years if search.first_year or search.last_year else "",
        "Source": f"{wording.SOURCES[search.source]}, {source.matched or 0:,} matches",
        "Searched on": source.date,
    }


def _method_facts(
    collection: Collection, clustering: Clustering, steps: Sequence[str], edition: str
) -> dict[str, str]:
    method = clustering.method
    settings = [f"{name} = {value}" for name, value in method.parameters.items()]
    return {
        "Records": f"{len(clustering.rows):,} of the {len(collection):,} at hand",
        "Gathered": " › ".join(steps),
        "Method": ", ".join(
            [f"{ALGORITHMS[method.algorithm].title} ({method.algorithm})", *settings]
        ),
        "Grouped by": FACETS[method.facet] if method.facet else method.representation,
        "Clusters": f"{len(clustering.clusters)} (k = {method.k or 'auto'})",
        "Ignored": ", ".join(method.ignored),
        "Seed": str(method.seed),
        "MeSH edition": edition,
        "Report date": f"{date.today()}, by docclust {version('docclust')}",
    }


def _omissions(size: int) -> list[str]:
    limits = {
        f"The map draws a sample of {MOST_POINTS:,} records.": MOST_POINTS,
        f"Abstracts are given for about {WITH_ABSTRACT:,} records, each cluster's most typical. "
        "Export the records to have them all.": WITH_ABSTRACT,
        f"Only about {LISTED:,} articles are listed.": LISTED,
    }
    return [note for note, limit in limits.items() if size > limit]


def _sections(clustering: Clustering) -> list[Section]:
    groups = grouping_of(clustering).groups
    total = sum(len(group.members) for group in groups.values())
    fit = np.zeros(clustering.rows.max(initial=0) + 1)
    fit[clustering.rows] = clustering.fit
    return [
        _section(group.label, key, group.terms, _by_fit(group.members, fit), total)
        for key, group in in_reading_order(groups)
        if len(group.members)
    ]


def _section(label: str, key: int, terms: list[str], rows: list[int], total: int) -> Section:
    in_page, abstracts, listed = (
        -(-limit * len(rows) // total) for limit in (IN_PAGE, WITH_ABSTRACT, LISTED)
    )
    rest = rows[in_page:listed]
    batches = [rows[:in_page], *(rest[at : at + BATCH] for at in range(0, len(rest), BATCH))]
    return Section(label, colour(key), terms, len(rows), batches, frozenset(rows[:abstracts]))


def _by_fit(members: Ints, fit: Floats) -> list[int]:
    return members[np.argsort(-fit[members], kind="stable")].tolist()
