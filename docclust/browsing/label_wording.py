"""How to write a phrase: its usual wording and letter case, with acronyms spelt out."""

import re
from collections import Counter
from typing import NamedTuple

import numpy as np

from docclust.arrays import Ints, kernel
from docclust.browsing.label_phrases import CLOSED, IN_TITLE, MOST_WORDS, Phrases
from docclust.browsing.label_words import FAMILIAR
from docclust.mesh.indexing import natural
from docclust.mesh.tagger import FIRST_CONCEPT, WITHIN
from docclust.representations.corpus import Corpus
from docclust.representations.english import STOP_WORDS
from docclust.representations.scanner import BRACKET, HYPHEN, SENTENCE, SLASH
from docclust.representations.words import stem

_ACRONYM = re.compile(r"[a-z]{0,2}[A-Z][A-Za-z]{0,4}[A-Z]s?|[A-Z]{2,4}-[A-Z]{2,3}|[A-Z]\d[A-Z]+")
_FAMILIAR = re.compile(rf"(?:[a-z]*|\w+-)(?:{'|'.join(FAMILIAR)})(?:s|-\w+)?")
_NOT_A_NOUN = re.compile(r"(?:[a-z]{2}[^e]ed|[a-z]{2}[^abpmf]ly|[a-z]{3}ous)$")
_ADJECTIVE = re.compile(r"[a-z]{3}(?:al|ic|ive|[ao]ry|[ai]ble|ar)$")
_JOINERS = {HYPHEN: "-", SLASH: "/"}


class Wording(NamedTuple):
    text: str
    stems: frozenset[str]
    acronym: str = ""  # the stem of the acronym that the whole text spells out


def is_bare(text: str) -> bool:
    """Whether a text is nothing but an acronym that a reader may not know."""
    return bool(_ACRONYM.fullmatch(text)) and not _FAMILIAR.fullmatch(text)


def capitalised(text: str) -> str:
    """With a capital first letter, unless case matters: mRNA, p53, β-amyloid."""
    return text[0].upper() + text[1:] if re.match(r"(?![α-ω])[^\W\dA-Z]{2,}\b", text) else text


class Writer:
    """Writes down phrases, working out each one and each acronym once."""

    def __init__(self, corpus: Corpus, phrases: Phrases) -> None:
        self._tokens, self._known, self._tagging = corpus.tokens, corpus.vocabulary, corpus.tagging
        self._phrases = phrases
        single = phrases.starts[phrases.lengths == 1]
        self._bracketed = single[self._tokens.gaps[single] == BRACKET]
        self._bracketed_terms = self._known.term_of[self._tokens.sequence[self._bracketed]]
        self._wordings: dict[int, Wording | None] = {}
        self._definitions: dict[int, Wording | None] = {}

    def wording(self, phrase: int) -> Wording | None:
        """None if the phrase does not end in a noun."""
        if phrase not in self._wordings:
            self._wordings[phrase] = self._choose(phrase)
        return self._wordings[phrase]

    def _choose(self, phrase: int) -> Wording | None:
        phrases, tokens = self._phrases, self._tokens
        parts = phrases.starts, phrases.lengths, phrases.flags, tokens.sequence, tokens.gaps
        spans = _commonest(phrases.mentions(phrase), *parts).tolist()
        start, length = spans[0]
        first = self._written(start, length)
        concept, closed = phrases.concept[phrase], phrases.shape[phrase, 1]
        modifies = closed < 0.45 and (concept < 0 or " " not in first.text)
        if _NOT_A_NOUN.search(first.text) or (modifies and _ADJECTIVE.search(first.text)):
            return None if concept < 0 else _heading(self._tagging.names[concept])
        if first.text.islower():
            return first
        others = (self._written(*span) for span in spans[1:] if span[1] <= MOST_WORDS)
        plain = (other for other in others if other.text.islower())
        if first.text.istitle() and length > 1:  # a proper name only if nobody writes it small
            return next((other for other in plain if other.stems == first.stems), first)
        if not is_bare(first.text):
            spelt = self._written(start, length, spell_out=True)
            return spelt if spelt.text.count(" ") < MOST_WORDS else first
        long = self._definition(start) or next(plain, None)
        return long._replace(acronym=stem(first.text)) if long else first

    def _written(self, start: int, length: int, spell_out: bool = False) -> Wording:
        """Some tokens as text, without the capitals that a title or a new sentence gave them.

        With `spell_out`, acronyms that MeSH does not know give way to the authors' definitions.
        """
        tokens, known, span = self._tokens, self._known, slice(start, start + length)
        text, stems = "", set[str]()
        in_title = tokens.offsets.searchsorted(start, "right") % 2 == 1
        pairs = zip(tokens.sequence[span].tolist(), tokens.gaps[span].tolist(), strict=True)
        for at, (form, gap) in enumerate(pairs, start):
            word = tokens.forms[form]
            own = {word if word.isdigit() else stem(word)} - {""}
            if (in_title or gap == SENTENCE) and len(word) > 1:
                term = known.term_of[form]
                word = _recased(
                    word, known.names[term] if term >= 0 else word if own else word.lower()
                )
            unknown = spell_out and is_bare(word) and not self._is_concept(at)
            compound = unknown and any(own in _JOINERS for own in tokens.gaps[at : at + 2].tolist())
            if unknown and not compound and (long := self._definition(at)):
                word, own = long.text, set(long.stems)
            text += _JOINERS.get(gap, " ") + word
            stems |= own
        return Wording(text[1:], frozenset(stems))

    def _is_concept(self, at: int) -> bool:
        tags = self._tagging.tags
        return tags[at] >= FIRST_CONCEPT and WITHIN not in tags[at + 1 : at + 2]

    def _definition(self, at: int) -> Wording | None:
        """What the authors most often say a token stands for, as in "lupus nephritis (LN)"."""
        form = self._tokens.sequence[at]
        term = self._known.term_of[form]
        if term not in self._definitions:
            places = self._bracketed[self._bracketed_terms == term][:5].tolist()
            forms = (self._long_form(place, self._tokens.forms[form]) for place in places)
            found = Counter(filter(None, forms))
            self._definitions[term] = found.most_common(1)[0][0] if found else None
        return self._definitions[term]

    def _long_form(self, at: int, acronym: str) -> Wording | None:
        """The words before a token that begin with an acronym's first letter and hold the rest.

        After Schwartz and Hearst (2003), but words whose initials spell the acronym are preferred.
        """
        letters = re.sub(r"s$|\W", "", acronym).lower()
        tokens, words, best = self._tokens, list[str](), 0
        for start in range(at - 1, max(at - MOST_WORDS - 3, -1), -1):
            words.insert(0, tokens.forms[tokens.sequence[start]].lower())
            whole = tokens.gaps[start] != HYPHEN and words[0] not in STOP_WORDS
            if whole and words[0].startswith(letters[0]):
                characters = iter("".join(words))
                initials = "".join(word[:1] for word in words) == letters
                if initials or (not best and all(letter in characters for letter in letters)):
                    best = len(words)
            if tokens.gaps[start] > SLASH:
                break
        long = self._written(at - best, best)
        fits = len(long.text) > len(acronym) + 2 and long.text.count(" ") < MOST_WORDS
        return long if fits else None


def _recased(word: str, usual: str) -> str:
    """A word in the letter case that its commonest form has in running text."""
    if word.lower() == usual.lower() and not word.islower():
        return usual
    return word.lower() if word.istitle() and usual.islower() else word


def _heading(heading: str) -> Wording:
    """The heading in place of an adjective that stands for it: "antiviral agents"."""
    text = re.sub(r"\b[A-Z][a-z]+\b", lambda word: word[0].lower(), natural(heading))
    return Wording(text, frozenset(map(stem, re.findall(r"\w+", text))) - {""})


@kernel
def _commonest(
    mentions: Ints, starts: Ints, lengths: Ints, flags: Ints, sequence: Ints, gaps: Ints
) -> Ints:
    """The start and length of a mention of each wording, the commonest first.

    Mentions that close a noun phrase count most, so "platelets" beats the "platelet" of compounds.
    """
    sample = mentions[:: len(mentions) // 100 + 1]
    hashes, votes = np.zeros(len(sample), np.int64), np.zeros(len(sample))
    for place, at in enumerate(sample):
        hashes[place] = sequence[starts[at]]
        for token in range(starts[at] + 1, starts[at] + lengths[at]):
            hashes[place] = hashes[place] * 100_000_007 + sequence[token] * 8 + gaps[token]
        first = 0
        while hashes[first] != hashes[place]:
            first += 1
        if lengths[at] <= MOST_WORDS + 1:
            votes[first] += (1 if flags[at] & CLOSED else 0.1) * (
                0.3 if flags[at] & IN_TITLE else 1
            )
    ranked = np.empty((min(5, max(1, int(np.count_nonzero(votes)))), 2), np.int64)
    for rank in range(len(ranked)):
        best = votes.argmax()
        ranked[rank, 0], ranked[rank, 1] = starts[sample[best]], lengths[sample[best]]
        votes[best] = 0
    return ranked
