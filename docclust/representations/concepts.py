"""The `mesh` and `mesh-tree` representations: the MeSH concepts that a text mentions."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_matrix

from docclust.arrays import Ints, Sparse, kernel
from docclust.errors import InputError
from docclust.mesh.tagger import FIRST_CONCEPT, tag
from docclust.mesh.thesaurus import Thesaurus, thesaurus
from docclust.representations.tokens import Tokens, tokenise_each

_ANCESTOR_WEIGHTS = (0.5, 0.25, 0.125, 0.0625)  # for a parent, a grandparent, and so on


@dataclass(frozen=True, eq=False)
class Tagging:
    """The concepts behind a collection's tokens."""

    table: Thesaurus  # the edition that was in force
    tags: Ints  # int32 (tokens,): see mesh/tagger.py
    term_of: Ints  # int32: each tag's concept, numbered for this collection, or -1
    entries: Ints  # each concept's entry in the table
    names: list[str]


def tagging(tokens: Tokens, table: Thesaurus) -> Tagging:
    tags = tag(tokens, table.index)
    entries = np.flatnonzero(_seen(tags, len(table.headings) + FIRST_CONCEPT)[FIRST_CONCEPT:])
    term_of = np.full(len(table.headings) + FIRST_CONCEPT, -1, np.int32)
    term_of[entries + FIRST_CONCEPT] = np.arange(len(entries))
    return Tagging(table, tags, term_of, entries, [table.headings[e] for e in entries.tolist()])


@kernel
def _seen(tags: Ints, size: int) -> Ints:
    seen = np.zeros(size, np.uint8)
    for value in tags:
        seen[np.uint64(value)] = 1
    return seen


def entries_in(text: str, table: Thesaurus) -> list[int]:
    """The entries that a text mentions, in order of first mention."""
    tags = tag(tokenise_each([text]), table.index)
    return list(dict.fromkeys((tags[tags >= FIRST_CONCEPT] - FIRST_CONCEPT).tolist()))


def concepts(text: str) -> list[str]:
    """The MeSH headings that a text mentions, in order of first mention."""
    if not isinstance(text, str):
        raise InputError(f"Give a text to find concepts in, not {text!r:.40}.")
    table = thesaurus()
    return [table.headings[entry] for entry in entries_in(text, table)]


def with_ancestors(counts: Sparse, found: Tagging) -> tuple[Sparse, list[str]]:
    """Counts in which each concept also counts for those above it, by the shortest way up.

    The concepts keep their columns; ancestors that are never mentioned come after them.
    """
    table, size = found.table, len(found.entries)
    own = np.ones(size, np.float32), found.entries, np.arange(size + 1)
    level = weights = csr_matrix(own, shape=(size, len(table.headings)))
    for weight in _ANCESTOR_WEIGHTS:
        level = (level @ table.parents).sign()
        weights = weights.maximum(level * np.float32(weight))
    above = np.setdiff1d(weights.indices, found.entries)
    columns = np.concatenate([found.entries, above[~table.general[above]]])
    spread = (counts @ weights[:, columns]).astype(np.float32, copy=False)
    return spread, [table.headings[entry] for entry in columns.tolist()]
