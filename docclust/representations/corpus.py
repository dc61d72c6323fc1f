"""A collection's text, tokenised and tagged once, when first needed."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from typing import Any, TypeVar

import numpy as np

from docclust.arrays import Ints
from docclust.records import Record
from docclust.representations.counting import count_terms
from docclust.representations.terms import Terms
from docclust.representations.tokens import Tokens, spans, tokenise
from docclust.representations.words import Vocabulary, stem, vocabulary

T = TypeVar("T")


def _once(method: Callable[[Corpus], T]) -> Callable[[Corpus], T]:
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

    def __init__(self, titles: Sequence[str], abstracts: Sequence[str]) -> None:
        self.titles, self.abstracts = titles, abstracts
        self._kept: dict[object, Any] = {}
        self._lock = threading.RLock()

    @classmethod
    def of(cls, records: Iterable[Record]) -> Corpus:
        records = list(records)
        return cls([record.title for record in records], [record.abstract for record in records])

    def __len__(self) -> int:
        return len(self.titles)

    @property
    @_once
    def tokens(self) -> Tokens:
        return tokenise(self.titles, self.abstracts)

    @property
    @_once
    def vocabulary(self) -> Vocabulary:
        return vocabulary(self.tokens)

    @property
    @_once
    def words(self) -> Terms:
        known = self.vocabulary
        return count_terms(self.tokens, self.tokens.sequence, known.term_of, known.names)

    def word_ids(self, text: str) -> Ints:
        """The terms of a typed word or phrase, where the corpus has them."""
        ids = {self.vocabulary.ids.get(stem(form), -1) for form in tokenise([text], [""]).forms}
        return np.array(sorted(ids - {-1}), np.int64)

    def mentions(self, row: int, terms: Sequence[str]) -> list[tuple[int, int]]:
        """Where a record's abstract mentions any of the terms, in any spelling."""
        start, stop = self.tokens.offsets[2 * row + 1 : 2 * row + 3]
        words = self.vocabulary.term_of[self.tokens.sequence[start:stop]]
        places = spans(self.abstracts[row])
        return [
            places[at] for at in np.flatnonzero(np.isin(words, self.word_ids(", ".join(terms))))
        ]
