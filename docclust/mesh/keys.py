"""How a token of a text, or of an entry term, is reduced to what the two are matched on."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from docclust.arrays import Ints, kernel
from docclust.representations.english import STOP_WORDS, plain
from docclust.representations.scanner import code_points

_BASE = np.uint64(0x9E3779B97F4A7C15)
_GREEK = re.compile("[α-ω]")
_PLURAL = re.compile(r"(?<=\w\w[^aeiou])ies$|(?<=ss|ch|sh|us|\wx)es$|(?<=\w\w[^siu])s$")


class Keys(NamedTuple):
    """Hashes of forms. They are polynomial, so that a phrase's hash follows from its tokens'."""

    exact: Ints  # for a term of one token, where number and the case of acronyms matter
    fallback: Ints  # the singular of a plural that is no term as it stands
    singular: Ints  # within longer terms, where neither matters
    scale: Ints  # what appending the singular multiplies a hash by


def keys(forms: Sequence[str]) -> Keys:
    hashes, scales = _hash_lines(code_points("".join(map(_spellings, forms))), 3 * len(forms))
    return Keys(hashes[::3].copy(), hashes[1::3].copy(), hashes[2::3].copy(), scales[2::3].copy())


def is_acronym(form: str) -> bool:
    """Whether a token is too short and too capitalised to be taken for a word: CAT is no cat."""
    return len(form) < 6 and form.isupper() and form.isalpha()


@lru_cache(maxsize=1 << 18)
def _spellings(form: str) -> str:
    """The three spellings of `Keys`, each on a line after a space. Hyphens become spaces."""
    if is_acronym(form):
        lower = form.lower()
        return f" {form}\n {form}\n {form if lower in STOP_WORDS else lower}\n"
    if form[-1:] == "s" and len(form) > 2 and is_acronym(form[:-1]):
        return f" {form}\n {form[:-1]}\n {form[:-1].lower()}\n"
    word = plain(form)
    if not word.isalpha() or not word.isascii():
        word = " ".join(_GREEK.sub(_spelt_out, word).replace("-", " ").split())
    singular = word
    if form[-1:] == word[-1:] == "s":
        singular = _PLURAL.sub("y" if word.endswith("ies") else "", word)
    return f" {word}\n {singular}\n {singular}\n"


def _spelt_out(letter: re.Match[str]) -> str:
    """MeSH writes NF-κB as NF-kappa B."""
    return f" {unicodedata.name(letter[0]).split()[-1].lower().replace('lamda', 'lambda')} "


@kernel
def _hash_lines(characters: Ints, lines: int) -> tuple[Ints, Ints]:
    hashes, scales = np.empty(lines, np.uint64), np.empty(lines, np.uint64)
    line, value, scale = 0, np.uint64(0), np.uint64(1)
    for character in characters:
        if character == 10:
            hashes[line], scales[line] = value, scale
            line, value, scale = line + 1, np.uint64(0), np.uint64(1)
        else:
            value, scale = (value + np.uint64(character)) * _BASE, scale * _BASE
    return hashes, scales
