"""Ranks the phrases of each cluster: by how well they mark it, and how well they read."""

import re
from itertools import islice
from typing import NamedTuple

import numpy as np

from docclust.arrays import Floats, Ints
from docclust.browsing.label_context import Context
from docclust.browsing.label_phrases import MOST_WORDS, Phrases, phrases_in
from docclust.browsing.label_wording import Wording, Writer, is_bare
from docclust.representations.corpus import Corpus
from docclust.representations.space import Space

_SHORTLIST, _LONGLIST = 20, 80  # phrases kept for a cluster, and the most tried
_GERUND = re.compile(r"[a-z]{3,}ing ")


class Candidate(NamedTuple):
    score: float
    strength: float  # how much the cluster's records are about it, from 0 to 1
    wording: Wording
    concept: int  # -1 for a phrase that is not one
    repeats: bool  # whether it only repeats the context


class Ranking:
    """The phrases of some groups of records. The last group is only a background."""

    def __init__(
        self, space: Space, corpus: Corpus, samples: list[Ints], sizes: Ints, known: Context
    ) -> None:
        self._corpus, self._known = corpus, known
        self._phrases = phrases = phrases_in(corpus, [space.rows[own] for own in samples])
        self._writer = Writer(corpus, phrases)
        quality, edges = _quality(phrases), _tree_edges(corpus, phrases)
        self._usable = phrases.concept >= 0
        if space.representation.startswith("mesh"):  # name clusters by what they were made from
            quality *= np.where(self._usable, 0.1, 0.2)
            self._usable &= np.isin(phrases.concept, space.columns)
            quality[self._usable] *= 10
        total, kept = np.zeros(len(quality)), []
        for (ids, strength, records), size in zip(phrases.groups, sizes, strict=True):
            inside = _with_narrower(ids, strength, edges, len(quality))
            total[ids] += inside * size
            shared = np.flatnonzero(records > (np.count_nonzero(records > 1) > 4 * _LONGLIST))
            kept.append((ids[shared], inside[shared], records[shared], size))
        self._ranked: list[list[np.ndarray]] = []
        for ids, inside, records, size in kept[:-1]:
            outside = (total[ids] - inside * size).clip(0) / max(1, sizes.sum() - size)
            scores = _contrast(inside, outside) * quality[ids] * (records - 0.8) / (records + 2)
            order = np.argsort(-scores, kind="stable")
            self._ranked.append([column[order] for column in (ids, scores, inside, outside)])

    def candidates(self, group: int) -> list[Candidate]:
        """The best phrases that can be written down and are not ignored, best first."""
        found, fresh = [], 0
        longlist = (column[:_LONGLIST].tolist() for column in self._ranked[group])
        for phrase, score, inside, outside in zip(*longlist, strict=True):
            written, concept = self._writer.wording(phrase), int(self._phrases.concept[phrase])
            if written and _fits(written) and not self._known.ignores(written, concept):
                repeats = self._known.repeats(written, concept, widespread=outside > 0.05)
                score *= self._discount(written, concept)
                found.append(Candidate(score, inside, written, concept, repeats))
                fresh += not repeats
                if fresh == _SHORTLIST:
                    break
        return sorted(_completed(found), key=lambda own: (own.repeats, -own.score))

    def concepts(self, group: int, count: int) -> list[str]:
        """The headings that mark the group, or failing that, those that it has."""
        ids, _, inside, outside = self._ranked[group]
        found, usable = self._phrases.concept[ids], self._usable[ids]
        marking = usable & (inside > 1.25 * outside)
        kept = (
            c
            for c in found[marking if marking.any() else usable]
            if not self._known.ignores(None, c)
        )
        return [self._corpus.tagging.names[concept] for concept in islice(kept, count)]

    def _discount(self, written: Wording, concept: int) -> float:
        """Marks down what says little: an acronym, a clause, a place, or the query's own class."""
        if concept < 0:
            return 0.5 if is_bare(written.text) or _GERUND.match(written.text) else 1
        found = self._corpus.tagging
        place = found.table.in_branches(found.entries[concept], ("Z",))
        return 0.3 if place or concept in self._known.broader else 1


def _contrast(inside: Floats, outside: Floats) -> Floats:
    """High for a phrase that is strong in the cluster, and all but absent from the rest."""
    return np.maximum(inside - outside, inside / 1000) * (inside / (inside + outside)) ** 2


def _quality(phrases: Phrases) -> Floats:
    """How good a name each phrase is, whatever the cluster."""
    opened, closed, vague, length = phrases.shape.T
    whole = np.minimum(1, closed / 0.4) ** 2 * np.minimum(1, opened / 0.3)
    is_concept, single = phrases.concept >= 0, length == 1
    as_phrase = np.where(single, 0.7, 1) * (whole + 0.001)
    quality = np.where(is_concept, 1.3 + 0.4 * whole, as_phrase)
    quality *= 1 + 0.35 * (np.minimum(length, 3) - 1)
    quality[vague > 0.5] *= np.where(single, 0.2, 0.4)[vague > 0.5]
    return quality


def _tree_edges(corpus: Corpus, phrases: Phrases) -> tuple[Ints, Ints]:
    """Pairs of phrases in which the second is a MeSH heading directly above the first."""
    concepts = np.flatnonzero(phrases.concept >= 0)
    entries = corpus.tagging.entries[phrases.concept[concepts]]
    edges = corpus.tagging.table.parents[entries][:, entries].tocoo()
    return concepts[edges.row], concepts[edges.col]


def _with_narrower(ids: Ints, strength: Floats, edges: tuple[Ints, Ints], phrases: int) -> Floats:
    """A heading gains from those below it: panic and phobias speak for anxiety disorders.

    It can at most double, so a heading that the records hardly use never takes over.
    """
    below, above = edges
    own, gain = np.zeros(phrases, np.float32), np.zeros(phrases, np.float32)
    own[ids] = strength
    np.add.at(gain, above, own[below])
    return strength + np.minimum(strength, gain[ids] * (1 - strength))


def _fits(written: Wording) -> bool:
    text = written.text
    scrap = text.isascii() and (len(text) == 1 or (len(text) == 2 and not text.isupper()))
    return bool(written.stems) and text.count(" ") < MOST_WORDS and not scrap


def _completed(found: list[Candidate]) -> list[Candidate]:
    """Merge a phrase into a longer one that accounts for most of it, or that reads the same."""
    merged: list[Candidate] = []
    for own in sorted(found, key=lambda own: (-len(own.wording.stems), -own.score)):
        for at, longer in enumerate(merged):
            same = own.wording.stems == longer.wording.stems
            within = own.wording.stems < longer.wording.stems and own.repeats == longer.repeats
            if same:
                score, strength = longer.score + own.score / 2, longer.strength + own.strength / 2
                merged[at] = longer._replace(score=score, strength=strength)
                break
            if within and longer.strength >= own.strength / 2 and longer.score > own.score / 4:
                merged[at] = longer._replace(score=max(longer.score, own.score))
                break
        else:
            merged.append(own)
    return merged
