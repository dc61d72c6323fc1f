"""A collection's text as numbered tokens, made once for words, concepts, labels and marking."""

import re
import string
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, compress, pairwise
from typing import NamedTuple

import numpy as np

from docclust.arrays import Bools, Ints, kernel, on_threads
from docclust.representations.english import HEADING_WORDS
from docclust.representations.scanner import COLON, SENTENCE, scan

_BATCH = 250  # records scanned at a time: their characters stay in the processor's cache
_NOTICE_LENGTH = 400
_NOTICE = re.compile(
    r"(?<!\w)©|(?:Crown )?Copyright:? (?:©|\([cC]\)|\d{4}|by\b)|All rights reserved"
    r"|This article is protected by copyright|\(Psyc\w+ Database Record|\([cC]\) ?\d{4},? [A-Z]"
)
_PROSE = re.compile(r"[A-Z]{6} | [A-Z]{6}| \S+ \S+ ")  # more than an acronym or two
_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)


@dataclass(frozen=True, eq=False)
class Tokens:
    """Every token in reading order. A form is a token's exact spelling."""

    forms: list[str]  # the first is empty, and stands in for the words of section headings
    sequence: Ints  # int32 (tokens,): each token's form
    gaps: Ints  # uint8 (tokens,): what comes before it; see scanner.py
    offsets: Ints  # int64 (2 * records + 1,): where each title, then its abstract, starts


class _Batch(NamedTuple):
    """The tokens of a few records, with forms numbered for those records alone."""

    sequence: Ints
    gaps: Ints
    lengths: Ints
    hashes: Ints
    spellings: Ints  # the forms' characters, each ended by a line break


def tokenise(titles: Sequence[str], abstracts: Sequence[str]) -> Tokens:
    def batch(first: int) -> _Batch:
        return _batch(titles[first : first + _BATCH], abstracts[first : first + _BATCH])

    batches = on_threads(batch, range(0, max(1, len(titles)), _BATCH))
    numbers, firsts = number(np.concatenate([part.hashes for part in batches]))
    spellings = np.concatenate([part.spellings for part in batches])
    ends = np.flatnonzero(spellings == 10)
    joined = _gather(spellings, np.append(0, ends + 1)[firsts], ends[firsts])
    forms = ["", *joined.tobytes().decode("utf-32-le").split("\n")[:-1]]
    offsets = np.cumsum(np.concatenate([[0], *(part.lengths for part in batches)]))
    gaps = np.concatenate([part.gaps for part in batches])
    sequence = np.empty(len(gaps), np.int32)
    bounds = pairwise(np.cumsum([0, *(len(part.hashes) for part in batches)]))
    for part, (start, stop), at in zip(batches, bounds, offsets[:: 2 * _BATCH], strict=False):
        _renumber(part.sequence, numbers[start:stop], sequence[at:])
    _blank_headings(sequence, gaps, offsets, _heading_words(forms))
    return Tokens(forms, sequence, gaps, offsets)


def tokenise_each(texts: Sequence[str]) -> Tokens:
    """Typed phrases or entry terms, each as a title of its own."""
    return tokenise(texts, [""] * len(texts))


def spans(abstract: str) -> list[tuple[int, int]]:
    """Where each token of an abstract starts and ends."""
    found = scan([_prepared(abstract)])
    return list(zip(found.starts.tolist(), found.ends.tolist(), strict=True))


def _prepared(text: str) -> str:
    """Without a closing copyright notice, and in lower case if it is all in capitals."""
    tail = text[-_NOTICE_LENGTH:]
    if ("©" in tail or "right" in tail or "(c)" in tail) and (notice := _NOTICE.search(tail)):
        text = text[: len(text) - len(tail) + notice.start()]
    return text.translate(_LOWER) if text.isupper() and _PROSE.search(text) else text


def _heading_words(forms: list[str]) -> Bools:
    """The forms that a section heading may hold: its usual words, and long words in capitals."""
    found = np.fromiter(map(HEADING_WORDS.__contains__, forms), bool, len(forms))
    capitals = compress(enumerate(forms), map(str.isupper, forms))
    found[[at for at, form in capitals if len(form) > 5 and form.isalpha()]] = True
    return found


def _batch(titles: Sequence[str], abstracts: Sequence[str]) -> _Batch:
    found = scan(list(map(_prepared, chain.from_iterable(zip(titles, abstracts, strict=True)))))
    sequence, firsts = number(found.hashes)
    spellings = _gather(found.characters, found.starts[firsts], found.ends[firsts])
    return _Batch(sequence, found.gaps, np.diff(found.offsets), found.hashes[firsts], spellings)


@kernel
def number(hashes: Ints) -> tuple[Ints, Ints]:
    """Number hashes by first appearance: each one's number, and each number's first place."""
    numbers, firsts = np.empty(len(hashes), np.int32), np.empty(len(hashes), np.int32)
    distinct = np.empty(len(hashes), np.uint64)
    bits, count, at = 13, 0, 0
    while at < len(hashes):  # each round has a table four times as large
        bits += 2
        table = np.full(1 << bits, -1, np.int32)
        for known in range(count):
            table[_slot(table, distinct, distinct[known], bits)] = known
        while at < len(hashes) and 3 * count < len(table):
            slot = _slot(table, distinct, hashes[at], bits)
            if table[slot] < 0:
                table[slot], distinct[count], firsts[count] = count, hashes[at], at
                count += 1
            numbers[at] = table[slot]
            at += 1
    return numbers, firsts[:count].copy()


@kernel
def _slot(table: Ints, distinct: Ints, value: np.uint64, bits: int) -> np.uint64:
    slot = (value * np.uint64(0x9E3779B97F4A7C15)) >> np.uint64(64 - bits)
    while table[slot] >= 0 and distinct[np.uint64(table[slot])] != value:
        slot = (slot + np.uint64(1)) & np.uint64(len(table) - 1)
    return slot


@kernel
def _gather(characters: Ints, starts: Ints, ends: Ints) -> Ints:
    """Pieces of a text, each followed by a line break."""
    out = np.full((ends - starts).sum() + len(starts), 10, np.uint32)
    filled = 0
    for piece in range(len(starts)):
        for at in range(starts[piece], ends[piece]):
            out[filled] = characters[at]
            filled += 1
        filled += 1
    return out


@kernel
def _renumber(local: Ints, numbers: Ints, out: Ints) -> None:
    for at, form in enumerate(local):
        out[at] = numbers[np.uint64(form)] + 1


@kernel
def _blank_headings(sequence: Ints, gaps: Ints, offsets: Ints, heading: Bools) -> None:
    """Blank out section headings: heading words from a sentence's start to a colon."""
    for abstract in range(1, len(offsets) - 1, 2):
        for colon in range(offsets[abstract] + 1, offsets[abstract + 1]):
            if gaps[np.uint64(colon)] == COLON:
                at = colon - 1
                while heading[sequence[at]] and gaps[at] < COLON:
                    at -= 1
                if heading[sequence[at]]:
                    sequence[at:colon] = 0
                    gaps[colon] = SENTENCE
