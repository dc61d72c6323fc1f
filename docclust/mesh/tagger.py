"""Finds entry terms in tokens: the longest match, without overlaps, never across punctuation."""

from typing import NamedTuple

import numpy as np

from docclust.arrays import Ints, in_ranges, kernel
from docclust.mesh.keys import keys
from docclust.representations.scanner import HYPHEN
from docclust.representations.tokens import Tokens

NOTHING, WITHIN = 0, 1
"""The tags of a token outside any term, and of a term's later tokens."""
FIRST_CONCEPT = 2
"""A term's first token is tagged with this plus the term's entry."""

SIEVE_BITS = 22


class Index(NamedTuple):
    """The entry terms, hashed."""

    hashes: Ints  # uint64, sorted
    entries: Ints  # int32: each hash's entry, or -1 for a term that is matched and then dropped
    sieve: Ints  # uint8: a bit for the top of each hash that is a longer term or begins one


def tag(tokens: Tokens, index: Index) -> Ints:
    """Each token's tag."""
    exact, fallback, singular, scale = keys(tokens.forms)
    alone = _look_up_forms(exact, fallback, singular, *index)
    tags = np.zeros(len(tokens.sequence), np.int32)

    def part(start: int, stop: int) -> None:
        span = slice(tokens.offsets[2 * start], tokens.offsets[2 * stop])
        _tag(tokens.sequence[span], tokens.gaps[span], alone, singular, scale, *index, tags[span])

    in_ranges(part, len(tokens.offsets) // 2)
    return tags


@kernel
def _passes(sieve: Ints, value: np.uint64) -> bool:
    bit = value >> np.uint64(64 - SIEVE_BITS)
    return (sieve[bit >> np.uint64(3)] >> (bit & np.uint64(7))) & 1 == 1


@kernel
def _find(hashes: Ints, value: np.uint64) -> int:
    """A hash's place, or -1. Hashes are evenly spread, so the place can be guessed."""
    top, at = int(np.int64(value >> np.uint64(32))), 0
    for _ in range(3):
        off = top - int(np.int64(hashes[at] >> np.uint64(32)))
        at = min(max(at + ((off * len(hashes)) >> 32), 0), len(hashes) - 1)
    while at > 0 and hashes[at] > value:
        at -= 1
    while at < len(hashes) - 1 and hashes[at] < value:
        at += 1
    return at if hashes[at] == value else -1


@kernel
def _look_up_forms(
    exact: Ints, fallback: Ints, singular: Ints, hashes: Ints, entries: Ints, sieve: Ints
) -> Ints:
    """For each form: twice its tag as a term of one token, plus one if it may begin a longer."""
    alone = np.zeros(len(exact), np.int32)
    for form in range(len(exact)):
        at = _find(hashes, exact[form])
        if at < 0 and fallback[form] != exact[form]:
            at = _find(hashes, fallback[form])
        if at >= 0 and entries[at] >= 0:
            alone[form] = 2 * (entries[at] + FIRST_CONCEPT)
        alone[form] += _passes(sieve, singular[form])
    return alone


@kernel
def _tag(
    sequence: Ints,
    gaps: Ints,
    alone: Ints,
    singular: Ints,
    scale: Ints,
    hashes: Ints,
    entries: Ints,
    sieve: Ints,
    tags: Ints,
) -> None:
    at = 0
    while at < len(sequence):
        form = np.uint64(sequence[np.uint64(at)])
        found, end = alone[form] >> 1, at + 1
        if alone[form] & 1:
            value, ahead = singular[form], at + 1
            while ahead < len(sequence) and gaps[np.uint64(ahead)] <= HYPHEN:
                form = np.uint64(sequence[np.uint64(ahead)])
                value, ahead = value * scale[form] + singular[form], ahead + 1
                if not _passes(sieve, value):
                    break
                place = _find(hashes, value)
                if place >= 0:
                    found = entries[place] + FIRST_CONCEPT if entries[place] >= 0 else NOTHING
                    end = ahead
            if found != NOTHING:
                tags[at + 1 : end] = WITHIN
        tags[np.uint64(at)] = found
        at = end
