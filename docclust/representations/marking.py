"""Finds a cluster's terms in one abstract. A run is a first token and the token after the last."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np

from docclust.arrays import Ints
from docclust.mesh.indexing import natural
from docclust.mesh.tagger import FIRST_CONCEPT, WITHIN, tag
from docclust.representations.concepts import Tagging
from docclust.representations.tokens import tokenise_each
from docclust.representations.words import stem

type Span = tuple[int, int]


def phrase_runs(stems: list[str], phrases: Sequence[str]) -> Iterator[Span]:
    """Where the phrases' words stand in order, in any inflection or spelling."""
    tokens = tokenise_each(phrases)
    for start, stop in pairwise(tokens.offsets[::2]):
        wanted = [stem(tokens.forms[form]) for form in tokens.sequence[start:stop]]
        if any(wanted):
            for at, first in enumerate(stems):
                if first == wanted[0] and stems[at : at + len(wanted)] == wanted:
                    yield at, at + len(wanted)


def concept_runs(tags: Ints, terms: Sequence[str], found: Tagging) -> Iterator[Span]:
    """Where there is any wording of those terms that are, as a whole, MeSH concepts."""
    tokens = tokenise_each([natural(term) for term in terms])
    typed = np.split(tag(tokens, found.table.index), tokens.offsets[2:-1:2])
    wanted = {own[0] for own in typed if len(own) and (own[1:] == WITHIN).all()}
    wanted |= {
        found.entries[found.names.index(t)] + FIRST_CONCEPT for t in terms if t in found.names
    }
    starts = np.append(np.flatnonzero(tags != WITHIN), len(tags)).tolist()
    for start, stop in pairwise(starts):
        if tags[start] >= FIRST_CONCEPT and tags[start] in wanted:
            yield start, stop


def merged(runs: Iterable[Span], places: list[Span]) -> list[Span]:
    """Runs of tokens as ranges of characters, in order and without overlaps."""
    found: list[Span] = []
    for first, stop in sorted(runs):
        start, end = places[first][0], places[stop - 1][1]
        if found and start < found[-1][1]:
            start, end = found[-1][0], max(end, found.pop()[1])
        found.append((start, end))
    return found
