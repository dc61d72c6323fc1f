"""WordNet's nouns, read from its database files, as TCFS's ontology for general text."""

import os
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from docclust.errors import DocclustError

DEBIAN_FOLDER = "/usr/share/wordnet"
HYPERNYM = frozenset({"@", "@i"})
HOLONYM = frozenset({"#m", "#p", "#s"})

_PLURALS = (("", ""), ("s", ""), ("es", ""), ("ies", "y"), ("men", "man"))


@dataclass(frozen=True, eq=False)
class WordNet:
    """A synset, a set of synonyms, is known by where its line starts in `data.noun`."""

    senses: dict[str, int]  # each noun's commonest sense, irregular plurals included
    data: bytes

    def synset(self, word: str) -> int | None:
        """The commonest sense of a noun, singular or plural."""
        word = word.lower().removesuffix("'s")
        for plural, singular in _PLURALS:
            lemma = word.removesuffix(plural) + singular
            if word.endswith(plural) and lemma in self.senses:
                return self.senses[lemma]
        return None

    def linked(self, synset: int, relations: frozenset[str]) -> list[int]:
        """The synsets that this one points to by any of the relations."""
        fields = self.data[synset : self.data.index(b"|", synset)].decode().split()
        pointers = fields[5 + 2 * int(fields[3], 16) :]
        pairs = zip(pointers[::4], pointers[1::4], strict=True)
        return [int(target) for relation, target in pairs if relation in relations]


def wordnet() -> WordNet:
    return _load(Path(os.environ.get("WNSEARCHDIR") or DEBIAN_FOLDER))


@lru_cache(maxsize=1)
def _load(folder: Path) -> WordNet:
    try:
        index, plurals = ((folder / name).read_text("utf-8") for name in ("index.noun", "noun.exc"))
        entries = (line.split() for line in index.splitlines() if not line.startswith(" "))
        senses = {fields[0]: int(fields[-int(fields[2])]) for fields in entries}
        pairs = (line.split()[:2] for line in plurals.splitlines())
        irregular = {plural: senses[lemma] for plural, lemma in pairs if lemma in senses}
        return WordNet(irregular | senses, (folder / "data.noun").read_bytes())
    except (OSError, ValueError, IndexError) as error:
        raise DocclustError(
            f"WordNet cannot be read from {folder}. Install it (on Debian or Ubuntu: apt install "
            "wordnet-base), or set WNSEARCHDIR to the folder that holds its index.noun."
        ) from error
