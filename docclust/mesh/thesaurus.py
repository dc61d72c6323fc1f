"""The MeSH table in force: the shipped one, or the edition that the user installed.

A table is a NumPy archive. It holds the entries as lines of text, and the index compiled from them.
"""

import io
from collections.abc import Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from scipy.sparse import csr_matrix

from docclust.arrays import Bools, Ints, Sparse
from docclust.errors import DocclustError
from docclust.mesh.entries import Entry
from docclust.mesh.indexing import index_of, is_general, natural, parents_of
from docclust.mesh.rules import ALIASES
from docclust.mesh.tagger import Index
from docclust.settings import home

SHIPPED = Path(__file__).with_name("table.npz")
FORMAT = 1
RULES = 1
"""Raise this when tokens, keys or rules change: installed editions are then indexed afresh."""

_BRANCHES = {
    "diseases": ("C", "F03"),
    "drugs": ("D",),  # a supplementary drug's places are descriptor ids, which also begin so
    "procedures": ("E", "F04"),
    "organisms": ("B",),
    "anatomy": ("A",),
}


class Thesaurus:
    """Headings, their wordings and their tree. Each part is unpacked when first asked for."""

    def __init__(self, content: bytes) -> None:
        self._content = content
        if int(self._array("format")) > FORMAT:
            raise ValueError("it was written by a newer docclust")
        self.edition = str(self._array("edition"))
        self.headings = self._lines("headings")

    def heading(self, term: str) -> str | None:
        """The heading of any entry term, in any letter case."""
        number = self._by_wording.get(_folded(term))
        return None if number is None else self.headings[number]

    def narrower(self, heading: str) -> list[str]:
        """Every descriptor below a heading, at any depth."""
        roots = tuple(f"{number}." for number in self.tree_numbers(heading))
        reached = level = {self._by_heading[heading]} if roots else set()
        while level:
            level = set(self._children[sorted(level)].indices.tolist()) - reached
            reached = reached | level
        # A child of a child may hang in another branch of the tree, and is then not below.
        below = map(self.entry, sorted(reached))
        return [e.heading for e in below if any(place.startswith(roots) for place in e.places)]

    def tree_numbers(self, heading: str) -> list[str]:
        """Empty for a supplementary drug, and for what is no heading."""
        entry = self._named(heading)
        return [] if entry is None or entry.supplementary else list(entry.places)

    def entry_terms(self, heading: str) -> list[str]:
        """The heading and its other wordings."""
        entry = self._named(heading)
        return [heading, *entry.terms, *ALIASES.get(heading, ())] if entry else []

    def entry(self, number: int) -> Entry:
        terms, places = self._terms[number], self._places[number]
        return Entry(self._ids[number], self.headings[number], _split(terms), _split(places))

    def entries(self) -> list[Entry]:
        return [self.entry(number) for number in range(len(self.headings))]

    def in_facet(self, numbers: Ints, facet: str) -> Bools:
        return np.array([self.in_branches(n, _BRANCHES[facet]) for n in numbers.tolist()], bool)

    def in_branches(self, number: int, branches: tuple[str, ...]) -> bool:
        return any(place.startswith(branches) for place in self._places[number].split("|"))

    @cached_property
    def index(self) -> Index:
        if int(self._array("rules")) != RULES:
            return index_of(self.entries())
        return Index(*map(self._array, Index._fields))

    @cached_property
    def parents(self) -> Sparse:
        """True where the column's entry is directly above the row's."""
        above, widths = self._array("parents"), self._array("parent_counts")
        parts = np.ones(len(above), bool), above, np.append(0, np.cumsum(widths, dtype=np.int32))
        return csr_matrix(parts, shape=(len(widths),) * 2)

    @cached_property
    def general(self) -> Bools:
        """Which entries are too general to count as concepts."""
        return self._array("general")

    @cached_property
    def _children(self) -> Sparse:
        return self.parents.T.tocsr()

    @cached_property
    def _ids(self) -> list[str]:
        return self._lines("ids")

    @cached_property
    def _terms(self) -> list[str]:
        return self._lines("terms")

    @cached_property
    def _places(self) -> list[str]:
        return self._lines("places")

    @cached_property
    def _by_heading(self) -> dict[str, int]:
        return {heading: number for number, heading in enumerate(self.headings)}

    @cached_property
    def _by_wording(self) -> dict[str, int]:
        """Later wordings outrank earlier ones: headings outrank all."""
        known = self._by_heading
        found = {_folded(natural(heading)): number for heading, number in known.items()}
        found |= {_folded(a): known[h] for h in ALIASES.keys() & known.keys() for a in ALIASES[h]}
        terms = _folded("\n".join(self._terms)).split("\n")
        found |= {term: n for n, own in reversed(list(enumerate(terms))) for term in _split(own)}
        return found | {_folded(heading): number for heading, number in known.items()}

    def _named(self, heading: str) -> Entry | None:
        return self.entry(self._by_heading[heading]) if heading in self._by_heading else None

    def _array(self, name: str) -> np.ndarray:
        with np.load(io.BytesIO(self._content)) as archive:
            return archive[name]

    def _lines(self, name: str) -> list[str]:
        return self._array(name).tobytes().decode().split("\n")


def _split(joined: str) -> list[str]:
    return joined.split("|") if joined else []


def _folded(term: str) -> str:
    return term.strip(" ").lower().replace("-", " ").replace("’", "'")


def pack(entries: Sequence[Entry], edition: str) -> bytes:
    """The content of a table."""

    def text(lines: list[str]) -> Ints:
        return np.frombuffer("\n".join(lines).encode(), np.uint8)

    parents, content = parents_of(entries), io.BytesIO()
    np.savez_compressed(
        content,
        format=FORMAT,
        rules=RULES,
        edition=edition,
        ids=text([entry.id for entry in entries]),
        headings=text([entry.heading for entry in entries]),
        terms=text(["|".join(entry.terms) for entry in entries]),
        places=text(["|".join(entry.places) for entry in entries]),
        general=[is_general(entry) for entry in entries],
        parents=parents.indices,
        parent_counts=np.diff(parents.indptr).astype(np.uint8),
        **index_of(entries)._asdict(),
    )
    return content.getvalue()


def installed_path() -> Path:
    return home() / "mesh.npz"


def thesaurus() -> Thesaurus:
    """The table in force. An update by any process takes effect at the next call."""
    path = installed_path() if installed_path().exists() else SHIPPED
    status = path.stat()
    return _load(path, status.st_mtime_ns, status.st_ino)


@lru_cache(maxsize=2)
def _load(path: Path, *_stamp: int) -> Thesaurus:
    try:
        return Thesaurus(path.read_bytes())
    except (BadZipFile, EOFError, KeyError, ValueError) as error:
        raise DocclustError(
            f"The MeSH table {path} cannot be read ({error}). Run `docclust mesh update`, "
            "or delete the file to return to the shipped edition."
        ) from error
