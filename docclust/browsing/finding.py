"""Looking among the records: for words, for an article's neighbours, and in a chosen order."""

import re

import numpy as np

from docclust.algorithms.interface import Method
from docclust.arrays import Ints
from docclust.browsing.cache import Cache
from docclust.browsing.view import View, space_for
from docclust.mesh.thesaurus import thesaurus
from docclust.representations.linear import multiply
from docclust.representations.terms import TITLE_WEIGHT
from docclust.workspace import Workspace

ORDERS = ("Best fit", "Worst fit", "Newest", "Oldest", "Title", "Search order")

_found: Cache[Ints] = Cache(entries=64, records=20_000_000)


def find(view: View, text: str) -> Ints:
    """The view's records that hold every word or "quoted phrase"; OR parts alternatives.

    Words match the beginnings of words. A MeSH term also finds its synonyms.
    """
    return view.rows[_strengths(view.workspace, text)[view.rows] > 0]


def concept_named(text: str) -> str | None:
    return thesaurus().heading(text.strip(' "“”'))


def patterns(text: str) -> list[str]:
    """A pattern for each word and phrase of a text, which Python and RE2 read alike."""
    found = []
    for phrase, word in re.findall(r'["“]([^"”]*)["”]|([^\s"“”]+)', text):
        if (words := (phrase or word).rstrip("*").replace("-", " ").split()) and word not in (
            "AND",
            "OR",
        ):
            boundary = r"\b" if re.match(r"\w", words[0], re.ASCII) else ""
            found.append(boundary + r"[\s-]+".join(map(re.escape, words)))
    return found


def similar(workspace: Workspace, row: int, count: int = 5) -> Ints:
    """The records of the whole search whose words are most like one record's, nearest first."""
    space = space_for(workspace, np.arange(len(workspace.collection)), Method())
    own = np.flatnonzero(space.rows == row)
    if not len(own):
        return own
    cosines = multiply(space.vectors, space.vectors[own].toarray().T)[:, 0]
    cosines[own] = 0
    best = np.argsort(-cosines, kind="stable")[:count]
    return space.rows[best[cosines[best] > 0]]


def commonest_concepts(
    workspace: Workspace, rows: Ints, facet: str | None, most: int
) -> dict[str, int]:
    """The MeSH concepts that most of some records mention, with how many do."""
    corpus = workspace.corpus
    counts = corpus.concepts.counts[rows].getnnz(axis=0) * (corpus.in_facet(facet) if facet else 1)
    best = np.argsort(-counts, kind="stable")[:most]
    return {corpus.concepts.names[at]: int(counts[at]) for at in best if counts[at]}


def having(workspace: Workspace, rows: Ints, field: str, name: str) -> Ints:
    """Those records that have a name among their concepts, journals, authors or types."""
    corpus, fields = workspace.corpus, workspace.fields
    if field == "concepts":
        return rows[corpus.concepts.counts[rows][:, corpus.concept_ids(name)].getnnz(axis=1) > 0]
    tags = {"journals": fields.journals, "authors": fields.authors, "types": fields.types}[field]
    return rows[tags.having([name])[rows]]


def in_order(view: View, rows: Ints, order: str, sought: str = "") -> Ints:
    """Some records in one of `ORDERS`. Those without a year or a fit come last.

    By best fit, those that have what is sought in their title, or mention it often, come first.
    Then come those with an abstract, since a bare title fits either very well or not at all.
    """
    fields = view.workspace.fields
    keys = np.full(len(view.workspace.collection), np.nan)
    if order in ("Best fit", "Worst fit"):
        keys[view.rows] = np.where(view.assignments >= 0, view.grouping.fit, np.nan)
        if order == "Best fit":
            keys += fields.has_abstract + (2 * _strengths(view.workspace, sought) if sought else 0)
    elif order in ("Newest", "Oldest"):
        keys = np.where(fields.years > 0, fields.years, np.nan)
    elif order == "Title":
        keys[:] = fields.title_ranks
    sign = -1 if order in ("Best fit", "Newest") else 1
    return rows[np.argsort(sign * keys[rows], kind="stable")]


def _strengths(workspace: Workspace, text: str) -> Ints:
    """For each record: 0 if it does not match, 2 if the match is prominent, and else 1."""

    def of_part(part: str) -> Ints:
        found = workspace.fields.containing(patterns(part))
        prominent = workspace.fields.containing(patterns(part), in_title=True)
        if heading := concept_named(part):
            corpus = workspace.corpus
            counts = corpus.concepts.counts[:, corpus.concept_ids(heading)].toarray().sum(axis=1)
            found, prominent = found | (counts > 0), prominent | (counts >= TITLE_WEIGHT)
        return found.astype(np.int8) + prominent

    def of_all() -> Ints:
        return np.stack([of_part(part) for part in text.split(" OR ")]).max(axis=0)

    return _found.get((workspace.key, text), len(workspace.collection), of_all)
