"""Names for clusters: a label, key terms and MeSH concepts. docs/labels.md has the method."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from docclust.arrays import Ints
from docclust.browsing.label_context import Context
from docclust.browsing.label_phrases import MOST_WORDS
from docclust.browsing.label_ranking import Candidate, Ranking
from docclust.browsing.label_wording import Wording, capitalised
from docclust.representations.linear import composites
from docclust.representations.space import Space

TERMS, CONCEPTS = 8, 5
_SAMPLE, _LEAST_SAMPLE = 2500, 40  # records read in all, and at least for each cluster
_WEAK, _FAINT = 0.12, 0.03  # strengths at which a phrase covers part of a cluster, or hardly any
_REST = "other topics"


@dataclass(frozen=True)
class Naming:
    label: str
    terms: list[str]  # whole phrases, the most telling first
    concepts: list[str]  # MeSH headings


def name_clusters(
    space: Space, members: Sequence[Ints], context: Sequence[str] = (), ignored: Sequence[str] = ()
) -> list[Naming]:
    """Name clusters, given as rows of the space, by what sets each apart from the other rows."""
    if not members:
        return []
    placed = np.zeros(space.size, bool)
    placed[np.concatenate(members).astype(np.int64)] = True
    groups = [*members, np.flatnonzero(~placed)]
    cap = max(_LEAST_SAMPLE, _SAMPLE // len(groups))
    samples = [own[np.linspace(0, len(own) - 1, min(cap, len(own)), dtype=int)] for own in groups]
    if space.corpus is None:
        return _name_columns(space, samples[:-1])
    known = Context(space.corpus, context, ignored)
    ranking = Ranking(space, space.corpus, samples, np.array(list(map(len, groups))), known)
    found = [ranking.candidates(group) for group in range(len(members))]
    return [
        Naming(label, _key_terms(own), ranking.concepts(group, CONCEPTS))
        for group, (label, own) in enumerate(zip(_distinct_labels(found), found, strict=True))
    ]


def is_mixed(label: str) -> bool:
    """Whether a label is that of a cluster with no topic of its own."""
    return label.endswith(_REST)


def _distinct_labels(candidates: list[list[Candidate]]) -> list[str]:
    """Give each phrase to the cluster that it suits best, and no two clusters the same one."""
    chosen: dict[int, Candidate] = {}
    taken = set[object]()
    claims = [(own, group) for group, found in enumerate(candidates) for own in found]
    for own, group in sorted(claims, key=lambda claim: _rank(claim[0])):
        if group not in chosen and _marks(own).isdisjoint(taken):
            chosen[group] = own
            taken |= _marks(own)
    return [
        _label(chosen[group], (own for own in found if _marks(own).isdisjoint(taken)))
        if group in chosen
        else f"Group {group + 1}"
        for group, found in enumerate(candidates)
    ]


def _rank(phrase: Candidate) -> tuple[bool, bool, float]:
    """A faint phrase must leave room for the words that say so."""
    crowds = phrase.strength < _FAINT and not _fits(f"{phrase.wording.text} and {_REST}")
    return phrase.repeats, crowds, -phrase.score


def _fits(label: str) -> bool:
    return len(label.split()) <= MOST_WORDS


def _marks(phrase: Candidate) -> set[object]:
    """What makes two phrases the same: their stems, or their concept."""
    return {phrase.wording.stems, phrase.concept} - {-1}


def _label(best: Candidate, others: Iterable[Candidate]) -> str:
    """A phrase that few of the records are about must not pass for their common topic."""
    label = capitalised(best.wording.text)
    if best.strength >= _WEAK:
        return label
    seconds = (
        own.wording.text
        for own in others
        if own.score > best.score / 3
        and not own.repeats
        and own.wording.stems.isdisjoint(best.wording.stems)
    )
    longer = (f"{label} and {more}" for more in ([_REST] if best.strength < _FAINT else seconds))
    return next(filter(_fits, longer), label)


def _key_terms(candidates: list[Candidate]) -> list[str]:
    """The best phrases, less those that hold, or are held in, a better one."""
    chosen: list[Wording] = []
    for own in candidates:
        stems = own.wording.stems
        if not any(stems <= known.stems or known.stems <= stems for known in chosen):
            chosen.append(own.wording)
    return [own.text for own in chosen[:TERMS]]


def _name_columns(space: Space, samples: list[Ints]) -> list[Naming]:
    """Without text, a cluster is named after the columns in which it most exceeds the others."""
    assignments = np.full(space.size, -1)
    for group, rows in enumerate(samples):
        assignments[rows] = group
    sizes = np.array([[max(1, len(rows))] for rows in samples], np.float32)
    centres = np.ascontiguousarray(composites(space.vectors, assignments, len(samples))) / sizes
    total, labels, namings = centres.sum(axis=0), set(), []
    for group, centre in enumerate(centres):
        present = np.flatnonzero(centre > 0)
        lead = centre[present] ** 2 / total[present]
        terms = space.names(present[np.argsort(-lead)[:TERMS]])
        label = next((term for term in terms if term not in labels), f"Group {group + 1}")
        labels.add(label)
        namings.append(Naming(label, terms, []))
    return namings
