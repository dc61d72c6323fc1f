"""The phrases that could name clusters, counted in a sample of each cluster's records.

A phrase is a short run of units, and a unit is a word or a whole MeSH term. So a phrase never
cuts a term in two, and all wordings of a concept count together.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from docclust.arrays import Floats, Ints, kernel
from docclust.browsing.label_words import FILLER, VERBS, WEAK
from docclust.mesh.tagger import FIRST_CONCEPT, WITHIN
from docclust.representations.corpus import Corpus
from docclust.representations.scanner import HYPHEN, SLASH, SPACE
from docclust.representations.tokens import number
from docclust.representations.words import stem

MOST_WORDS = 6
_STOP, _VERB, _FILLER, _NUMBER, _WEAK, _CONTENT = range(6)
IN_TITLE, OPENED, CLOSED, VAGUE = 1, 2, 4, 8
"""A mention's flags. It is opened or closed where no word of the same noun phrase adjoins it."""

_ROLES = [
    (set(map(stem, words)), role)
    for words, role in ((WEAK, _WEAK), (FILLER, _FILLER), (VERBS, _VERB))
]
_NUMBERS = {*map(str, range(1, 100)), "A", "I"}  # as in enterovirus 71 and type I interferon


@dataclass(frozen=True, eq=False)
class Phrases:
    """Every mention of every phrase, and how strongly each phrase marks each group of records."""

    starts: Ints  # (mentions,): the first token
    lengths: Ints
    flags: Ints
    by_phrase: Ints  # the mentions, ordered by phrase
    bounds: Ints  # (phrases + 1,): where each phrase's mentions start in `by_phrase`
    concept: Ints  # (phrases,): the concept that the phrase is, or -1
    shape: Floats  # (phrases, 4): the share of mentions opened, closed and vague; the mean length
    groups: list[tuple[Ints, Floats, Ints]]  # phrases, their mean strength, and their records

    def mentions(self, phrase: int) -> Ints:
        return self.by_phrase[self.bounds[phrase] : self.bounds[phrase + 1]]


def phrases_in(corpus: Corpus, groups: Sequence[Ints]) -> Phrases:
    """Count phrases in groups of a corpus's records."""
    tokens, tags, rows = corpus.tokens, corpus.tagging.tags, np.concatenate(groups).astype(np.int64)
    text = tokens.sequence, tokens.gaps, tags, *_units_and_roles(corpus)
    hashes, starts, lengths, flags, ends = _mentions(*text, tokens.offsets, rows)
    ids, firsts = number(hashes)
    by_phrase, bounds, shape = _collect(ids, lengths, flags, len(firsts))
    whole = hashes[firsts] == tags[starts[firsts]].astype(np.uint64)
    concept = np.where(whole, corpus.tagging.term_of[tags[starts[firsts]]], -1)
    limits = np.cumsum([0, *map(len, groups)])
    found, strength, records, stops = _strengths(ids, flags, ends, limits, len(firsts))
    parts = (np.split(column, stops[:-1]) for column in (found, strength, records))
    counted = list(zip(*parts, strict=True))
    return Phrases(starts, lengths, flags, by_phrase, bounds, concept, shape, counted)


def _units_and_roles(corpus: Corpus) -> tuple[Ints, Ints]:
    """For each form, a number that its word's forms share and no tag has; and its role."""
    ids, term_of = corpus.vocabulary.ids, corpus.vocabulary.term_of
    roles = np.full(len(ids), _CONTENT, np.uint8)
    for stems, role in _ROLES:
        roles[[ids[own] for own in stems if own in ids]] = role
    roles[-1] = _STOP
    units, roles = term_of.astype(np.int64), roles[term_of]
    others = np.flatnonzero(term_of < 0)
    units[others] = len(ids) + others
    forms = corpus.tokens.forms
    roles[[form for form in others.tolist() if forms[form] in _NUMBERS]] = _NUMBER
    return (units + 1) << 24, roles


@kernel
def _mentions(
    sequence: Ints, gaps: Ints, tags: Ints, units: Ints, roles: Ints, offsets: Ints, rows: Ints
) -> tuple[Ints, Ints, Ints, Ints, Ints]:
    """Each mention's hash, first token, length and flags; and where each record's mentions end."""
    room = (offsets[2 * rows + 2] - offsets[2 * rows]).sum() * MOST_WORDS
    hashes, starts = np.empty(room, np.uint64), np.empty(room, np.int64)
    lengths, flags = np.empty(room, np.uint8), np.empty(room, np.uint8)
    ends, found = np.empty(len(rows), np.int64), 0
    for record, row in enumerate(rows):
        stop, role = offsets[2 * row + 2], np.uint8(_STOP)
        for start in range(offsets[2 * row], stop):
            before, role = role, roles[sequence[start]]
            if tags[start] < FIRST_CONCEPT and (
                tags[start] == WITHIN or role <= _NUMBER or gaps[start] == HYPHEN
            ):
                continue
            opened = gaps[start] > SLASH or (gaps[start] == SPACE and before <= _NUMBER)
            flag = IN_TITLE * (start < offsets[2 * row + 1]) + OPENED * opened + VAGUE
            value, end, last = np.uint64(0), start, False
            while not last and end - start < MOST_WORDS:
                is_term, own = tags[end] >= FIRST_CONCEPT, roles[sequence[end]]
                if not is_term and own <= _FILLER and gaps[end] != HYPHEN:
                    break
                unit = np.uint64(tags[end] if is_term else units[sequence[end]])
                value = (value ^ (value >> np.uint64(29))) * np.uint64(0xBF58476D1CE4E5B9) + unit
                end += 1
                if own == _CONTENT or (end < stop and tags[end] == WITHIN):
                    flag &= ~VAGUE
                while end < stop and tags[end] == WITHIN:
                    end += 1
                last = end == stop or gaps[end] > SLASH
                if is_term or (own > _FILLER and (last or gaps[end] != HYPHEN)):
                    closed = last or (gaps[end] == SPACE and roles[sequence[end]] <= _VERB)
                    hashes[found], starts[found] = value, start
                    lengths[found], flags[found] = end - start, flag + CLOSED * closed
                    found += 1
        ends[record] = found
    return hashes[:found], starts[:found], lengths[:found], flags[:found], ends


@kernel
def _collect(ids: Ints, lengths: Ints, flags: Ints, phrases: int) -> tuple[Ints, Ints, Floats]:
    bounds, shape = np.zeros(phrases + 1, np.int64), np.zeros((phrases, 4), np.float32)
    for at, phrase in enumerate(ids):
        bounds[phrase + 1] += 1
        shape[phrase, 0] += flags[at] & OPENED > 0
        shape[phrase, 1] += flags[at] & CLOSED > 0
        shape[phrase, 2] += flags[at] & VAGUE > 0
        shape[phrase, 3] += lengths[at]
    for phrase in range(phrases):
        for column in range(4):
            shape[phrase, column] /= bounds[phrase + 1]
        bounds[phrase + 1] += bounds[phrase]
    filled, by_phrase = bounds.copy(), np.empty(len(ids), np.int32)
    for at, phrase in enumerate(ids):
        by_phrase[filled[phrase]] = at
        filled[phrase] += 1
    return by_phrase, bounds, shape


@kernel
def _strengths(
    ids: Ints, flags: Ints, ends: Ints, limits: Ints, phrases: int
) -> tuple[Ints, Floats, Ints, Ints]:
    """A record is wholly about a phrase in its title, and partly about one that it repeats."""
    found, records = np.empty(len(ids), np.int32), np.zeros(len(ids), np.int32)
    strength, stops = np.zeros(len(ids), np.float32), np.empty(len(limits) - 1, np.int64)
    cell, seen_in = np.full(phrases, -1, np.int32), np.full(phrases, -1, np.int32)
    gained = np.zeros(phrases, np.float32)
    filled = at = 0
    for group in range(len(stops)):
        first = filled
        for record in range(limits[group], limits[group + 1]):
            while at < ends[record]:
                phrase = ids[at]
                if cell[phrase] < first:
                    cell[phrase], found[filled] = filled, phrase
                    filled += 1
                if seen_in[phrase] != record:
                    seen_in[phrase], gained[phrase] = record, 0
                    records[cell[phrase]] += 1
                gain = (1 - gained[phrase]) * (0.8 if flags[at] & IN_TITLE else 0.15)
                gained[phrase] += gain
                strength[cell[phrase]] += gain / (limits[group + 1] - limits[group])
                at += 1
        stops[group] = filled
    return found[:filled], strength[:filled], records[:filled], stops
