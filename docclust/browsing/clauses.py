"""The pieces of a PubMed query that could tell wanted records from unwanted ones.

A query matches spellings, not stems or concepts, so pieces are tried on the text as PubMed reads
it. That is done on a sample, which keeps the cost the same for a collection of any size.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from docclust.arrays import Bools, Floats, Ints
from docclust.mesh.indexing import natural
from docclust.mesh.thesaurus import thesaurus
from docclust.records import Record
from docclust.representations.corpus import Corpus
from docclust.representations.english import STOP_WORDS

SAMPLE = 1500  # records on each side
SHORTLIST = 30  # headings, and as many words and phrases
WORDINGS = 3  # for one heading

_WORD = re.compile(r"[^\W_]+")


@dataclass(frozen=True)
class Clause:
    """One idea: a MeSH heading where there is one, and how titles and abstracts word it."""

    wordings: tuple[str, ...]
    heading: str = ""

    def terms(self) -> list[str]:
        indexed = [f'"{self.heading}"[mh]'] if self.heading else []
        return indexed + [f'"{w}"[tiab]' if " " in w else f"{w}[tiab]" for w in self.wordings]


def words(text: str) -> list[str]:
    """The words that a search engine sees: letters and digits only, so none is query syntax."""
    return _WORD.findall(text.lower())


class Sample:
    """Some kept and some dropped records, each weighted by how many it stands for."""

    def __init__(self, records: Sequence[Record], corpus: Corpus, kept: Ints, dropped: Ints):
        sides = [_some(kept), _some(dropped)]
        sizes = [len(side) for side in sides]
        self.rows = np.concatenate(sides)
        self.kept: Bools = np.repeat([True, False], sizes)
        self.weights: Floats = np.repeat([len(kept), len(dropped)] / np.maximum(sizes, 1), sizes)
        self._corpus = corpus
        self.texts = Texts([records[row] for row in self.rows.tolist()])

    def candidates(self, wanted: Bools) -> list[Clause]:
        """The clauses most worth trying for the wanted records, those with a heading first."""
        wordings, concepts = self._wordings(wanted), set(self._corpus.concepts.names)
        named = (heading for w in wordings if (heading := thesaurus().heading(w)) in concepts)
        headings = [*self.headings(wanted), *filter(None, named)]
        paired = (self.clause(heading, wanted) for heading in dict.fromkeys(headings))
        return [clause for clause in paired if clause.wordings] + [Clause((w,)) for w in wordings]

    def headings(self, wanted: Bools) -> list[str]:
        """The concepts that best mark the wanted records."""
        concepts = self._corpus.concepts
        present = concepts.counts[self.rows].sign().T
        merit = self._merit(present @ (self.weights * wanted), present @ self.weights, wanted)
        best = np.argsort(-merit, kind="stable")[:SHORTLIST]
        return [concepts.names[column] for column in best if merit[column] > 0]

    def clause(self, heading: str, wanted: Bools) -> Clause:
        """A heading with the fewest wordings that find most of its wanted records."""
        forms = dict.fromkeys(" ".join(words(natural(t))) for t in thesaurus().entry_terms(heading))
        forms |= dict.fromkeys([form.removesuffix("s") for form in forms])
        hits = {form: self.texts.having(form) for form in forms if self.texts.may_have(form)}
        chosen: list[str] = []
        missing = wanted
        while hits and len(chosen) < WORDINGS:
            best = max(hits, key=lambda form: (hits[form] & missing).sum())
            if (hits[best] & missing).sum() <= (0.02 * wanted.sum() if chosen else 0):
                break
            chosen.append(best)
            missing = missing & ~hits.pop(best)
        # A supplementary drug is not a heading that [mh] finds.
        return Clause(tuple(chosen), heading if thesaurus().tree_numbers(heading) else "")

    def _wordings(self, wanted: Bools) -> list[str]:
        inside, outside = (
            Counter(gram for row in np.flatnonzero(side) for gram in self.texts.grams[row])
            for side in (wanted, ~wanted)
        )
        grams = sorted(g for g, n in inside.items() if n >= 0.02 * wanted.sum() and _is_term(g))
        found = np.array([inside[gram] for gram in grams]) * self.weights[wanted].max(initial=0)
        noise = np.array([outside[gram] for gram in grams]) * self.weights[~wanted].max(initial=0)
        merit = self._merit(found, found + noise, wanted)
        return [grams[at] for at in np.argsort(-merit, kind="stable")[:SHORTLIST]]

    def _merit(self, found: Floats, matched: Floats, wanted: Bools) -> Floats:
        """F with precision counting most: a clause is one of several, and need not find all."""
        return found / (matched + 0.25 * self.weights[wanted].sum())


class Texts:
    """Records as a query sees them."""

    def __init__(self, records: Sequence[Record]) -> None:
        self._records = records
        self._words = [[*words(r.title), "", *words(r.abstract)] for r in records]
        self._lines = [f" {' '.join(own)} " for own in self._words]
        self._known = frozenset().union(*self._words)

    @cached_property
    def grams(self) -> list[set[str]]:
        """Each record's words and pairs of words."""
        return [{*own, *map(" ".join, pairwise(own))} for own in self._words]

    def may_have(self, wording: str) -> bool:
        return _is_term(wording) and self._known.issuperset(wording.split())

    def having(self, wording: str) -> Bools:
        padded = f" {wording} "
        return np.array([padded in line for line in self._lines], bool)

    def matching(self, clause: Clause) -> Bools:
        hits = np.any([self.having(wording) for wording in clause.wordings], axis=0)
        if clause.heading:
            for heading in (clause.heading, *thesaurus().narrower(clause.heading)):
                hits[self._indexed.get(heading, [])] = True
        return hits

    @cached_property
    def _indexed(self) -> dict[str, list[int]]:
        rows = defaultdict(list)
        for row, record in enumerate(self._records):
            for heading in record.headings():
                rows[heading].append(row)
        return rows


def _is_term(wording: str) -> bool:
    """Whether a searcher might type this: no number, and no stop word at either end."""
    parts = wording.split(" ")
    ends_well = not {parts[0], parts[-1]} & STOP_WORDS and all(parts)
    return ends_well and len(wording) > 2 and not parts[0].isdigit()


def _some(rows: Ints) -> Ints:
    return np.random.default_rng(0).permutation(rows)[:SAMPLE]
