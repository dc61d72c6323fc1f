"""A space's terms in reading order, for the methods to which order matters."""

from typing import NamedTuple

import numpy as np

from docclust.arrays import Bools, Ints, kernel
from docclust.representations.corpus import Corpus
from docclust.representations.space import Space
from docclust.representations.tokens import spans


class Reading(NamedTuple):
    """The mentions of a space's rows, one row after another."""

    columns: Ints  # each mention's column, or -1 for a term that the space leaves out
    offsets: Ints  # (rows + 1,): where each row's mentions start
    opens_sentence: Bools


def read(space: Space) -> Reading:
    terms, own = space.terms, np.flatnonzero(space.columns >= 0)
    column = np.full(terms.counts.shape[1], -1, np.int32)
    column[space.columns[own]] = own
    offsets = np.concatenate([[0], np.cumsum(np.diff(terms.offsets)[space.rows])])
    starts = terms.offsets[space.rows]
    columns, opens = _gather(terms.sequence, terms.opens_sentence, starts, offsets, column)
    return Reading(columns, offsets, opens)


@kernel
def _gather(
    sequence: Ints, opens_sentence: Bools, starts: Ints, offsets: Ints, column: Ints
) -> tuple[Ints, Bools]:
    columns, opens = np.empty(offsets[-1], np.int32), np.empty(offsets[-1], np.bool_)
    for row, start in enumerate(starts):
        for step in range(offsets[row + 1] - offsets[row]):
            columns[offsets[row] + step] = column[sequence[start + step]]
            opens[offsets[row] + step] = opens_sentence[start + step]
    return columns, opens


def written(space: Space, phrase: Ints, holders: Ints) -> str:
    """A phrase of columns, quoted in the commonest wording among a few rows that hold it."""
    if len(phrase) == 1 or "words" not in space.representation:
        return " · ".join(space.names(phrase))
    corpus, terms = space.corpus, space.columns[phrase].tolist()
    assert corpus is not None
    rows = space.rows[holders[:: len(holders) // 8 + 1]]
    uses = [(row, _last_use(corpus, row, terms)) for row in rows]
    wordings = [corpus.tokens.sequence[use].tobytes() for _, use in uses]
    return _quoted(corpus, *uses[wordings.index(max(wordings, key=wordings.count))])


def _last_use(corpus: Corpus, row: int, phrase: list[int]) -> slice:
    """The tokens of a record's last use of a phrase: the first may be in a capitalised title."""
    first, _, stop = corpus.tokens.offsets[2 * row : 2 * row + 3]
    terms = corpus.vocabulary.term_of[corpus.tokens.sequence[first:stop]]
    places, words = first + np.flatnonzero(terms >= 0), terms[terms >= 0]
    opens = corpus.words.opens_sentence[corpus.words.offsets[row] :]
    start = next(
        at
        for at in np.flatnonzero(words == phrase[0])[::-1]
        if words[at : at + len(phrase)].tolist() == phrase
        and not opens[at + 1 : at + len(phrase)].any()
    )
    return slice(places[start], places[start + len(phrase) - 1] + 1)


def _quoted(corpus: Corpus, row: int, use: slice) -> str:
    title, abstract = corpus.tokens.offsets[2 * row : 2 * row + 2]
    in_title = use.start < abstract
    text, first = (corpus.titles[row], title) if in_title else (corpus.abstracts[row], abstract)
    places = spans(text)[use.start - first : use.stop - first]
    quoted = " ".join(text[places[0][0] : places[-1][1]].split())
    unclosed = quoted.count("(") - quoted.count(")")
    return "(" * -unclosed + quoted + ")" * unclosed
