"""One line of the MeSH table."""

from collections.abc import Sequence
from typing import NamedTuple


class Entry(NamedTuple):
    """A descriptor, or a drug among the supplementary concepts."""

    id: str  # D... for a descriptor, C... for a supplementary concept
    heading: str
    terms: Sequence[str]  # its other wordings
    places: Sequence[str]  # a descriptor's tree numbers; the ids of the descriptors above a drug

    @property
    def supplementary(self) -> bool:
        return self.id.startswith("C")
