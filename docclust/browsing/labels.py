"""Names for clusters: a label, key terms and MeSH concepts. docs/labels.md has the method."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from docclust.arrays import Ints
from docclust.browsing.label_context import Context
from docclust.browsing.label_phrases import MOST_WORDS
from docclust.browsing.label_ranking import Candidate, Ranking
from docclust.browsing.label_wording import Wording, capitalised
from docclust.representations.space import Space

TERMS, CONCEPTS = 8, 5
_SAMPLE, _LEAST_SAMPLE = 2500, 40  # records read in all, and at least for each cluster
_LEAST_STRENGTH = 0.03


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


def _distinct_labels(candidates: list[list[Candidate]]) -> list[str]:
    """Give each phrase to the cluster that it suits best, and no two clusters the same one."""
    labels, taken = [""] * len(candidates), set[object]([-1])
    claims = [(own, group) for group, found in enumerate(candidates) for own in found]
    for own, group in sorted(claims, key=lambda claim: (claim[0].repeats, -claim[0].score)):
        marks = {own.wording.stems, own.concept} - {-1}
        if not labels[group] and marks.isdisjoint(taken):
            labels[group] = _label(own)
            taken |= marks
    return [label or f"Group {group + 1}" for group, label in enumerate(labels)]


def _label(best: Candidate) -> str:
    """A phrase that hardly any of the records are about must not pass for their common topic."""
    label = capitalised(best.wording.text)
    mixed = best.strength < _LEAST_STRENGTH and len(label.split()) <= MOST_WORDS - 3
    return f"{label} and other topics" if mixed else label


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
    centres = [
        np.asarray(space.vectors[rows].sum(axis=0)).ravel() / max(1, len(rows)) for rows in samples
    ]
    total, labels, namings = np.sum(centres, axis=0), set(), []
    for group, centre in enumerate(centres):
        present = np.flatnonzero(centre)
        lead = centre[present] ** 2 / total[present]
        terms = space.names(present[np.argsort(-lead)[:TERMS]])
        label = next((term for term in terms if term not in labels), f"Group {group + 1}")
        labels.add(label)
        namings.append(Naming(label, terms, []))
    return namings
