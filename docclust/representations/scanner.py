"""The compiled loop that finds where tokens start and end, and what stands between them."""

import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from docclust.arrays import Ints, kernel

SPACE, HYPHEN, SLASH, BRACKET, PAUSE, COLON, SENTENCE = range(7)
"""The gap before a token. A MeSH term may run across the first two, and a label across three."""

# Character classes. Those up to _DIGIT make up tokens.
_SMALL, _CAPITAL, _GREEK, _UNCASED, _DIGIT, _IDEOGRAPH = range(6)
_BLANK, _DASH, _APOSTROPHE, _STOP, _SLASH, _OPEN, _COLON, _COMMA, _OTHER, _END = range(6, 16)
_MARKS = {
    _BLANK: " \t\n\r+®™\u200b",
    _DASH: "-‐‑‒–−",
    _APOSTROPHE: "'’ʼ′´",
    _STOP: ".?!",
    _SLASH: "/",
    _OPEN: "([",
    _COLON: ":",
    _COMMA: ",",
    _END: "。？！",
    _UNCASED: "\u00ad",
}
_UNSPACED_SCRIPTS = ((0x0E01, 0x0E4F), (0x3041, 0x3100), (0x3400, 0xA000))  # Thai, kana, Han


class Scan(NamedTuple):
    """The tokens of some texts. Positions count characters through the joined texts."""

    characters: Ints
    starts: Ints
    ends: Ints
    hashes: Ints
    gaps: Ints
    offsets: Ints  # (texts + 1,): each text's first token


def code_points(text: str) -> Ints:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def scan(texts: Sequence[str]) -> Scan:
    """Split texts into runs of letters and digits, keeping names such as IL-6 in one piece.

    Scripts that are written without spaces give overlapping pairs of characters.
    """
    characters = code_points("\0".join([*texts, "\0\0\0\0"]))  # the loop looks a little ahead
    stops = np.cumsum(np.fromiter(map(len, texts), np.int64, len(texts)) + 1) - 1
    return Scan(characters, *_scan(characters, stops, _classes()))


@cache
def _classes() -> Ints:
    """The class of each character of Unicode's basic plane."""
    known = {"Ll": _SMALL, "Lu": _CAPITAL, "Nd": _DIGIT, "No": _DIGIT, "Zs": _BLANK}
    known |= dict.fromkeys(("Lt", "Lm", "Lo", "Mn", "Mc", "Nl"), _UNCASED)
    categories = map(unicodedata.category, map(chr, range(0x10000)))
    classes = np.array([known.get(category, _OTHER) for category in categories], np.uint8)
    classes[ord("α") : ord("ω") + 1] = _GREEK
    for first, stop in _UNSPACED_SCRIPTS:
        classes[first:stop] = _IDEOGRAPH
    for kind, marks in _MARKS.items():
        classes[code_points(marks)] = kind
    return classes


@kernel
def _scan(characters: Ints, stops: Ints, classes: Ints) -> tuple[Ints, Ints, Ints, Ints, Ints]:
    size = len(characters)
    kinds = np.empty(size, np.uint8)
    for at in range(size):
        kinds[at] = classes[min(characters[at], np.uint32(0xFFFF))]
    starts, ends = np.empty(size, np.int32), np.empty(size, np.int32)
    hashes, gaps = np.empty(size, np.uint64), np.empty(size, np.uint8)
    offsets = np.zeros(len(stops) + 1, np.int64)
    found = at = 0
    for text, stop in enumerate(stops):
        last = -1
        while at < stop:
            if kinds[np.uint64(at)] > _IDEOGRAPH:
                at += 1
                continue
            start, value = at, np.uint64(0xCBF29CE484222325)
            if kinds[np.uint64(at)] == _IDEOGRAPH:
                end = at + 1 + (kinds[at + 1] == _IDEOGRAPH)
                at = at + 1 if kinds[end] == _IDEOGRAPH else end
                value = _mix(_mix(value, characters[start]), characters[end - 1])
            else:
                while True:
                    value = _mix(value, characters[np.uint64(at)])
                    at += 1
                    kind = kinds[np.uint64(at)]
                    if kind > _DIGIT and (kind == _BLANK or not _joins(kinds, start, at)):
                        break
                end = at
            if start == last + 1 and kinds[np.uint64(last)] == _BLANK and last >= 0:
                gaps[found] = SPACE
            else:
                gaps[found] = SENTENCE if last < 0 else _gap(kinds, last, start)
            starts[found], ends[found], hashes[found], last = start, end, value, end
            found += 1
        offsets[text + 1] = found
    return starts[:found], ends[:found], hashes[:found], gaps[:found].copy(), offsets


@kernel
def _mix(value: np.uint64, character: np.uint32) -> np.uint64:
    """One step of the FNV-1a hash."""
    return (value ^ np.uint64(character)) * np.uint64(0x100000001B3)


@kernel
def _joins(kinds: Ints, start: int, at: int) -> bool:
    """Whether the mark at `at` lies within the token that began at `start`."""
    mark, before, after = kinds[at], kinds[at - 1], kinds[at + 1]
    if after > _DIGIT:
        return False
    if mark == _APOSTROPHE:  # Crohn's
        return before < _DIGIT and after < _DIGIT
    if mark == _STOP:  # U.S.A
        initial = at == start + 1 or kinds[at - 2] == _STOP
        return initial and before == after == _CAPITAL and kinds[at + 2] > _DIGIT
    if mark != _DASH:
        return False
    if kinds[start] == _DIGIT:  # 5-HT
        return at - start < 3 and after == _CAPITAL and kinds[at + 2] != _SMALL
    if after in (_DIGIT, _GREEK) or (before == _GREEK and at == start + 1):
        return True  # IL-6, NF-κB, β-amyloid
    if before != _CAPITAL or after != _CAPITAL or not 2 <= at - start <= 4:
        return False
    end = at + 2
    while kinds[end] <= _CAPITAL:
        end += 1
    return end - at <= 4 and kinds[end - 1] == _CAPITAL  # SARS-CoV, PD-L1, HLA-DR


@kernel
def _gap(kinds: Ints, last: int, start: int) -> int:
    """What the characters between two tokens amount to."""
    if start <= last:
        return PAUSE
    if start == last + 1:
        within_number = kinds[last - 1] == kinds[start] == _DIGIT
        if kinds[last] == _DASH or (within_number and kinds[last] in (_STOP, _COMMA)):
            return HYPHEN
        if kinds[last] == _SLASH:
            return SLASH
    gap = SPACE
    for at in range(last, start):
        kind = kinds[at]
        if kind == _END or (kind == _STOP and at + 1 < start and kinds[start] != _SMALL):
            return SENTENCE
        if kind == _COLON:
            gap = COLON
        elif kind == _OPEN:
            gap = max(gap, BRACKET)
        elif kind != _BLANK and (kind != _APOSTROPHE or at > last):
            gap = max(gap, PAUSE)
    return gap
