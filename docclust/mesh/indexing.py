"""Compiles entries into what the tagger and the tree need, so that loading them takes no work."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_matrix

from docclust.arrays import Ints, Sparse
from docclust.mesh.entries import Entry
from docclust.mesh.keys import keys
from docclust.mesh.rules import ALIASES, EVERYDAY, GENERAL
from docclust.mesh.tagger import SIEVE_BITS, Index
from docclust.representations.english import STOP_WORDS
from docclust.representations.scanner import HYPHEN
from docclust.representations.tokens import tokenise_each

_CHEMICAL = re.compile(r"[()\[\]]|\d,\d|-$|-,")
_CODE = re.compile(r"([A-Za-z]+)[ -][\d ,-]+")


def natural(term: str) -> str:
    """A term in reading order: "Neoplasms, Breast" is "Breast Neoplasms"."""
    return term if _CHEMICAL.search(term) else " ".join(reversed(term.split(", ")))


def is_general(entry: Entry) -> bool:
    publication_type = bool(entry.places) and all(place[0] == "V" for place in entry.places)
    return publication_type or entry.heading in GENERAL


def index_of(entries: Sequence[Entry]) -> Index:
    """Hash every wording. Where two entries share one, the first that `_wordings` gives has it."""
    owners, wordings = zip(*_wordings(entries), strict=True)
    tokens = tokenise_each(wordings)
    exact, _, singular, scale = (hashes.tolist() for hashes in keys(tokens.forms))
    sequence, gaps = tokens.sequence.tolist(), tokens.gaps.tolist()
    found: dict[int, int] = {}
    begun: list[int] = []
    for owner, (start, stop) in zip(owners, pairwise(tokens.offsets[::2].tolist()), strict=True):
        if start == stop or max(gaps[start + 1 : stop], default=0) > HYPHEN:
            continue
        values = [singular[sequence[start]]]
        for form in sequence[start + 1 : stop]:
            values.append((values[-1] * scale[form] + singular[form]) % 2**64)
        if len(values) == 1:
            found.setdefault(exact[sequence[start]], owner)
        if len(values) > 1 or not tokens.forms[sequence[start]].isalnum():
            found.setdefault(values[-1], owner)
            begun += values
    hashes = sorted(found)
    owned = np.array([found[value] for value in hashes], np.int32)
    return Index(np.array(hashes, np.uint64), owned, _sieve(np.array(begun, np.uint64)))


def _wordings(entries: Sequence[Entry]) -> Iterator[tuple[int, str]]:
    """Each entry's number, or -1 if it is to be dropped, with a wording; the surest come first."""
    yield from ((-1, word) for word in sorted(EVERYDAY | STOP_WORDS))
    owners = [-1 if is_general(entry) else at for at, entry in enumerate(entries)]
    for owner, entry in zip(owners, entries, strict=True):
        yield from ((owner, alias) for alias in ALIASES.get(entry.heading, ()))
    for supplementary in (False, True):
        own = [
            (o, e) for o, e in zip(owners, entries, strict=True) if e.supplementary == supplementary
        ]
        for owner, entry in own:
            yield owner, natural(entry.heading)
        for inverted in (False, True):
            for owner, entry in own:
                terms = (term for term in entry.terms if (", " in term) == inverted)
                yield from ((owner, natural(term)) for term in terms if _is_distinct(term))


def _is_distinct(term: str) -> bool:
    """Two letters could mean anything, and the drug AT-10 is not found in "at 10 weeks"."""
    code = _CODE.fullmatch(term)
    return len(term) > 2 and not (code and code[1].lower() in STOP_WORDS)


def _sieve(hashes: Ints) -> Ints:
    bits = np.zeros(1 << SIEVE_BITS, bool)
    bits[hashes >> np.uint64(64 - SIEVE_BITS)] = True
    return np.packbits(bits, bitorder="little")


def parents_of(entries: Sequence[Entry]) -> Sparse:
    """A square matrix, true where the column's entry is directly above the row's."""
    at = {entry.id: number for number, entry in enumerate(entries)}
    at |= {p: n for n, entry in enumerate(entries) if not entry.supplementary for p in entry.places}
    pairs = {
        (number, at[above])
        for number, entry in enumerate(entries)
        for place in entry.places
        if (above := place if entry.supplementary else place.rpartition(".")[0]) in at
    }
    rows, columns = np.array(sorted(pairs), np.int32).reshape(-1, 2).T
    return csr_matrix((np.ones(len(rows), bool), (rows, columns)), shape=(len(entries),) * 2)
