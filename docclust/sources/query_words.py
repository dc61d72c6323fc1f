"""Plain words as PubMed reads them: with their plurals, spellings and MeSH synonyms."""

import re
from collections.abc import Iterable, Iterator

from docclust.mesh.indexing import natural
from docclust.mesh.thesaurus import thesaurus
from docclust.representations.english import british, plain, word_set
from docclust.sources.formats.values import squeeze
from docclust.sources.query_names import LONGEST_TERM

# Far fewer than clustering ignores: in a query, "methods" and "who" may be meant.
_SKIPPED = word_set("""
    about after among an and are as at be between by do does during for from how in into is it its
    of on than that the their these this to versus via vs was were what when which with within
""")


def phrase(text: str) -> str:
    """Words that must stand together, in the index's syntax. Each may end in a star."""
    words = [word for word in re.findall(r"[^\s*]+\*?", text) if squeeze(word)]
    return "+".join(f'"{word.rstrip("*")}"{"*" * word.endswith("*")}' for word in words)


def heading(text: str) -> str | None:
    """The MeSH heading of a term in either spelling, singular or plural."""
    table = thesaurus()
    american = " ".join(map(plain, text.split()))
    wordings = (text, american, *_singulars(american)) if "*" not in text else ()
    return next(filter(None, map(table.heading, wordings)), None)


def concepts(words: list[str]) -> list[tuple[list[str], str | None]]:
    """Split words into the longest MeSH terms and the words between, without the little ones."""
    words = [word.strip(",;:?!") for word in words if squeeze(word)]
    return list(_split(words)) or [(words, None)]


def lettered(words: list[str]) -> list[str]:
    """A term's words, or the whole term if one is a single letter, as in "vitamin A"."""
    return [" ".join(words)] if len(words) > 1 and min(map(len, words)) == 1 else words


def forms(word: str) -> list[str]:
    """A word, its other spelling, and the singular or plural of each."""
    if len(word) < 3 or not word.replace("'", "").replace("-", "").isalpha():
        return [phrase(word)]
    spellings = dict.fromkeys((word.lower(), plain(word), british(plain(word))))
    if word.isupper():  # AIDS is not the plural of aid
        return [phrase(each) for each in spellings]
    found = [form for each in spellings for form in (each, *_singulars(each), *_plurals(each))]
    return [phrase(form) for form in found]


def phrases(wordings: Iterable[str]) -> list[str]:
    """Whole wordings, each in both spellings."""
    split = [re.findall(r"[^\W_]+", wording.lower()) for wording in wordings]
    spelt = [*split, *([british(plain(word)) for word in words] for words in split)]
    return [phrase(" ".join(words)) for words in spelt if any(map(squeeze, words))]


def synonyms(name: str) -> list[str]:
    """A heading's wordings. The index ignores case, so acronyms such as WHO would match words."""
    terms = thesaurus().entry_terms(name)
    return phrases(natural(term) for term in terms if len(term) > 3 + term.isupper())


def _split(words: list[str]) -> Iterator[tuple[list[str], str | None]]:
    start = 0
    while start < len(words):
        ends = range(min(start + LONGEST_TERM, len(words)), start, -1)
        terms = ((end, heading(" ".join(words[start:end]))) for end in ends)
        end, name = next((term for term in terms if term[1]), (start + 1, None))
        article = words[start:end] == ["a"] and end < len(words)
        if not article and (kept := [word for word in words[start:end] if not _is_skipped(word)]):
            yield kept, name
        start = end


def _is_skipped(word: str) -> bool:
    return word.lower() in _SKIPPED and not word.isupper()


def _singulars(word: str) -> list[str]:
    if len(word) < 4 or not word.endswith("s") or word.endswith(("ss", "us", "is")):
        return []
    if word.endswith("ies"):
        return [word[:-3] + "y", word[:-1]]
    return [word[:-1], word[:-2]] if re.search("(ss|us|x|ch|sh|o)es$", word) else [word[:-1]]


def _plurals(word: str) -> list[str]:
    if word.endswith("is"):
        return [word[:-2] + "es"]
    if re.search("[^aeiou]y$", word):
        return [word[:-1] + "ies"]
    return [word + ("es" if word.endswith(("s", "x", "ch", "sh")) else "s")]
