"""The `words` representation: which term each spelling counts as, and what the term is called."""

import re
import threading
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import Stemmer

from docclust.arrays import Ints, kernel
from docclust.representations.english import STOP_WORDS, plain, word_set
from docclust.representations.scanner import SENTENCE
from docclust.representations.tokens import Tokens

_ACRONYMS = word_set("ALL WHO US U.S NO")  # not the stop words that they look like
_LETTERS = word_set("B C D E K T X")  # as in hepatitis B, vitamin D and T cell
_MEASURE = re.compile(r"[\d.⁄]+(?:st|nd|rd|th|s|h|d|x|[kmnμ]?[glm]|min)?")
_READ_FOR_ABBREVIATIONS = 1000  # abstracts
_STEMMER, _STEMMING = Stemmer.Stemmer("english", 0), threading.Lock()


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """The words behind a collection's forms."""

    term_of: Ints  # int32 (forms,): each form's term, or -1 for stop words and numbers
    ids: dict[str, int]  # each stem's term
    names: list[str]  # each term's commonest spelling


def vocabulary(tokens: Tokens, left_out: Iterable[str] = ()) -> Vocabulary:
    ids = dict.fromkeys(("", *map(stem, left_out)), -1)
    void = len(ids)
    term_of = np.array(
        [ids.setdefault(key, len(ids) - void) for key in map(stem, tokens.forms)], np.int32
    )
    best = _commonest(tokens.sequence, tokens.gaps, tokens.offsets, term_of, len(ids) - void)
    return Vocabulary(term_of, ids, list(map(tokens.forms.__getitem__, best.tolist())))


def abbreviations(query: str, abstracts: Sequence[str]) -> list[str]:
    """The short forms that authors define for the query itself, as in "long COVID (LC)".

    Those who use one would form a cluster, with nothing in common but the habit.
    """
    words = re.findall(r"\w+", re.sub(r"\[[^][]*\]", "", query))
    if not words:
        return []
    defined = re.compile(r"\W{1,2}".join(words) + rf" \(({words[0][0]}\w{{1,7}})\)", re.IGNORECASE)
    read = abstracts[:: len(abstracts) // _READ_FOR_ABBREVIATIONS + 1]
    found = Counter(match[1] for match in map(defined.search, read) if match)
    return [short for short, uses in found.items() if uses > 1 and short[-1].isupper()]


@lru_cache(maxsize=1 << 18)
def stem(form: str) -> str:
    """What all spellings of a word share; empty if the form is no word."""
    if len(form) < 2:
        return form if form in _LETTERS or (form.isalpha() and form > "\u036f") else ""
    if form in _ACRONYMS:
        return form.replace(".", "")
    word = plain(form)
    if word in STOP_WORDS or (word[:1].isdigit() and _MEASURE.fullmatch(word)):
        return ""
    if not word.isalpha():
        word = word.replace("-", "").replace(".", "")
    if len(form) < 7 and form[1].isupper() and form.removesuffix("s").isupper():
        return word[:-1] if form[-1] == "s" and "'" not in form else word  # AIDS is not "aid"
    with _STEMMING:
        return _STEMMER.stemWord(word)


@kernel
def _commonest(sequence: Ints, gaps: Ints, offsets: Ints, term_of: Ints, terms: int) -> Ints:
    """Each term's commonest form. Titles and first words count for little: they are capitalised."""
    uses = np.zeros(len(term_of), np.int64)
    for field in range(len(offsets) - 1):
        weight = 15 * (field % 2)
        for at in range(np.uint64(offsets[field]), np.uint64(offsets[field + 1])):
            uses[np.uint64(sequence[at])] += 1 + weight * (gaps[at] != SENTENCE)
    best = np.zeros(terms, np.int32)
    uses[0] = 0
    for form, term in enumerate(term_of):
        if term >= 0 and uses[form] >= uses[best[term]]:
            best[term] = form
    return best
