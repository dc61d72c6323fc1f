"""A collection's text, tokenised and tagged once, when first needed."""

import threading
from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from itertools import chain
from typing import Any

import numpy as np

from docclust.arrays import Bools, Ints, Sparse
from docclust.mesh.indexing import natural
from docclust.mesh.thesaurus import thesaurus
from docclust.records import Record
from docclust.representations.concepts import Tagging, entries_in, tagging, with_ancestors
from docclust.representations.counting import count_terms
from docclust.representations.marking import concept_runs, merged, phrase_runs
from docclust.representations.terms import Terms
from docclust.representations.tokens import Tokens, spans, tokenise, tokenise_each
from docclust.representations.words import Vocabulary, abbreviations, stem, vocabulary


def _once[T](method: Callable[[Corpus], T]) -> Callable[[Corpus], T]:
    """Keep a method's result. Threads that ask together wait, but only for their own corpus."""

    @wraps(method)
    def kept(self: Corpus) -> T:
        if method not in self._kept:
            with self._lock:
                if method not in self._kept:
                    self._kept[method] = method(self)
        return self._kept[method]

    return kept


class Corpus:
    """The titles and abstracts of a collection, and the terms in them."""

    def __init__(self, titles: Sequence[str], abstracts: Sequence[str], query: str = "") -> None:
        self.titles, self.abstracts = titles, abstracts
        self._query = query  # that found them, if any
        self._kept: dict[object, Any] = {}
        self._lock = threading.RLock()

    @classmethod
    def of(cls, records: Iterable[Record], query: str = "") -> Corpus:
        records = list(records)
        return cls([r.title for r in records], [r.abstract for r in records], query)

    def __len__(self) -> int:
        return len(self.titles)

    @property
    @_once
    def tokens(self) -> Tokens:
        return tokenise(self.titles, self.abstracts)

    @property
    @_once
    def vocabulary(self) -> Vocabulary:
        return vocabulary(self.tokens, abbreviations(self._query, self.abstracts))

    @property
    @_once
    def words(self) -> Terms:
        known = self.vocabulary
        return count_terms(self.tokens, self.tokens.sequence, known.term_of, known.names)

    @property
    @_once
    def tagging(self) -> Tagging:
        return tagging(self.tokens, thesaurus())

    @property
    @_once
    def concepts(self) -> Terms:
        found = self.tagging
        return count_terms(self.tokens, found.tags, found.term_of, found.names)

    @property
    @_once
    def concept_tree(self) -> tuple[Sparse, list[str]]:
        """Concept counts that include ancestors, and their names. The first are `concepts`'."""
        return with_ancestors(self.concepts.counts, self.tagging)

    def in_facet(self, facet: str) -> Bools:
        """Which of `concepts` lie in a facet's branches of the tree."""
        return self.tagging.table.in_facet(self.tagging.entries, facet)

    def word_ids(self, text: str) -> Ints:
        """The terms of a typed word or phrase, where the corpus has them."""
        ids = {self.vocabulary.ids.get(stem(form), -1) for form in tokenise_each([text]).forms}
        return np.array(sorted(ids - {-1}), np.int64)

    def concept_ids(self, text: str) -> Ints:
        """The concept that a heading names, or else those that a typed phrase mentions."""
        found = self.tagging
        if text in found.names:
            return np.array([found.names.index(text)], np.int64)
        entries = entries_in(natural(text), found.table)
        return np.flatnonzero(np.isin(found.entries, entries))

    def mentions(self, row: int, terms: Sequence[str]) -> list[tuple[int, int]]:
        """Where a record's abstract has any of some phrases or headings, however it words them."""
        own = slice(*self.tokens.offsets[2 * row + 1 : 2 * row + 3])
        stems = [stem(self.tokens.forms[form]) for form in self.tokens.sequence[own].tolist()]
        runs = chain(
            phrase_runs(stems, terms), concept_runs(self.tagging.tags[own], terms, self.tagging)
        )
        return merged(runs, spans(self.abstracts[row]))
