"""What a label must not say: the query, the parents' labels, and the terms that are ignored."""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from docclust.browsing.label_wording import Wording
from docclust.browsing.label_words import KINDS
from docclust.representations.corpus import Corpus
from docclust.representations.tokens import tokenise_each
from docclust.representations.words import stem

_FIELD_TAG = re.compile(r"\[[^\[\]]*\]")
_KINDS = frozenset(map(stem, KINDS))


def _stems(text: str) -> frozenset[str]:
    return frozenset(map(stem, tokenise_each([text]).forms)) - {""}


def _variants(text: str) -> frozenset[str]:
    """A text's stems, with those of its words run together (multicriteria) or cut to initials."""
    made = []
    for part in re.split(r'[;()"]| (?:AND|OR|NOT) ', text):
        words = re.findall(r"\w+", part)
        made += [*map("".join, pairwise(words)), "".join(word[0] for word in words).upper()]
    return _stems(text) | _stems(" ".join(word for word in made if len(word) > 1))


class Context:
    """What the reader knows already, or has asked not to see."""

    def __init__(self, corpus: Corpus, context: Sequence[str], ignored: Sequence[str]) -> None:
        texts = [_FIELD_TAG.sub(";", text) for text in context]
        required = "; ".join(text for text in texts if " OR " not in text)
        optional = "; ".join(text for text in texts if " OR " in text)
        self._said = [
            (_variants(text), set(corpus.concept_ids(text).tolist())) if text else (set(), set())
            for text in (required, optional)
        ]
        found = corpus.tagging
        parents = found.table.parents[found.entries[sorted(self._said[0][1])]].indices
        above = np.append(parents, found.table.parents[parents].indices)
        self.broader = set(np.flatnonzero(np.isin(found.entries, above)).tolist())
        self._ignored_stems = [stems for stems in map(_stems, ignored) if stems]
        self._ignored_concepts = {c for text in ignored for c in corpus.concept_ids(text).tolist()}

    def ignores(self, wording: Wording | None, concept: int) -> bool:
        stems = wording.stems | {wording.acronym} if wording else set()
        return concept in self._ignored_concepts or any(own <= stems for own in self._ignored_stems)

    def repeats(self, wording: Wording, concept: int, widespread: bool) -> bool:
        """Whether a phrase adds nothing. "Dengue" does tell apart the hits of dengue OR malaria."""
        said = self._said[: 1 + widespread]
        stems = frozenset().union(*(stems for stems, _ in said))
        if wording.acronym in stems or any(concept in concepts for _, concepts in said):
            return True
        new = {own for own in wording.stems if stems.isdisjoint((own, own.rstrip("0123456789")))}
        return new != wording.stems and new <= _KINDS
