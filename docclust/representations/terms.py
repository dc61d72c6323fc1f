"""The terms found in a collection: stems, or MeSH concepts."""

from collections.abc import Sequence
from dataclasses import dataclass

from docclust.arrays import Bools, Ints, Sparse

TITLE_WEIGHT = 3
"""How many times a term in the title is counted."""


@dataclass(frozen=True, eq=False)
class Terms:
    """One kind of term, for every record: in reading order, and counted."""

    sequence: Ints  # int32 (mentions,): the term of each mention, record after record
    offsets: Ints  # int64 (records + 1,): where each record's mentions start
    opens_sentence: Bools  # (mentions,): whether the mention is the first of its sentence
    counts: Sparse  # float32 (records, terms), with int32 indexes; titles at TITLE_WEIGHT
    names: Sequence[str]  # each term as people write it: never a stem
