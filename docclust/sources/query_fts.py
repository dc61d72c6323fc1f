"""A PubMed query as one expression over the library's index (SQLite's FTS5)."""

import math
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from docclust.errors import InputError, TooLargeError
from docclust.mesh.indexing import natural
from docclust.mesh.thesaurus import thesaurus
from docclust.records import Search
from docclust.sources import library_index as index
from docclust.sources import query_dates, query_words
from docclust.sources.formats.values import squeeze
from docclust.sources.query import Group, Node, Term, fault, parse
from docclust.sources.query_names import FIELDS, LANGUAGES, NARROWER_SUBHEADINGS, SUBHEADINGS

MAX_WORDS = 30_000
"""The most index words that a query may stand for, narrower headings and synonyms included."""

_TEXT = {
    "ti": "title",
    "ab": "abstract",
    "ot": "keywords",
    "tiab": "title abstract keywords",
    "tw": "title abstract keywords other",
    "all": "title abstract keywords other",
}
_ABSENT = "\ue001"
_NOTHING = f"facts:{_ABSENT}"


class Clause(NamedTuple):
    expression: str
    reading: str  # the same, for people


class Translation:
    """A search as the index takes it (`expression`) and as it was understood (`reading`).

    `ranking` is a second, short expression that scores the matches: what was typed and its
    headings. Among all narrower headings and synonyms the rarest would win, and slowly.
    """

    def __init__(self, search: Search) -> None:
        self.notes: list[str] = []
        self._query = search.query
        self._words = 0
        self._ranked: list[str] = []
        clause = self._node(parse(search.query, _is_name))
        if search.first_year or search.last_year:
            first, last = search.first_year or 1, search.last_year or 3000
            years = self._any("facts", query_dates.words(first * 10_000, last * 10_000 + 1231))
            clause = _join("AND", [clause, Clause(years, f"{first:04}:{last:04}[dp]")])
        self.expression = clause.expression
        self.ranking = " OR ".join(dict.fromkeys(self._ranked)) or _NOTHING
        self.reading = _without_outer_brackets(clause.reading)

    def _node(self, node: Node) -> Clause:
        if not isinstance(node, Group):
            return self._term(node)
        if node.operator != "NOT":
            return _join(node.operator, [self._node(operand) for operand in node.operands])
        kept, ranked = self._node(node.operands[0]), len(self._ranked)
        unwanted = _join("OR", [self._node(operand) for operand in node.operands[1:]])
        del self._ranked[ranked:]
        return _join("NOT", [kept, unwanted])

    def _term(self, term: Term) -> Clause:
        name, _, option = (part.strip() for part in term.tag.partition(":"))
        field = FIELDS.get(name or "all", "")
        near = re.fullmatch(r"~(\d{1,3})", option) if field in _TEXT else None
        exact = option == "noexp" and field in ("mh", "majr", "sh", "pt")
        if not field or (option and not near and not exact):
            known = " ".join(f"[{tag}]" for tag in dict.fromkeys(FIELDS.values()))
            problem = f"The library has no tag [{term.tag}]. It knows {known}"
            raise fault(self._query, term.tag_at, problem)
        if not squeeze(term.text):
            raise self._fault(term, "There is no letter or digit to search for")
        if re.search(r"\*\w|(?<!\w)\*|\b\w\*" if field in _TEXT else r"\*.", term.text):
            raise self._fault(term, "A * must end a word of two letters or more, as in vaccin*")
        if not term.quoted and re.search(r"(?<!\S)#\d+(?!\S)", term.text):
            raise self._fault(term, "There is no search history. Paste that search in its place")
        if field == "all" and not term.quoted and not near:
            return self._plain(term.text.split())
        reading = f'"{term.text}"[{field}{":" * bool(option)}{option}]'
        if near:
            words = " ".join(map(query_words.phrase, term.text.split()))
            return Clause(self._scored(_TEXT[field], [f"NEAR({words}, {near[1]})"]), reading)
        if field in _TEXT:
            return Clause(self._scored(_TEXT[field], [query_words.phrase(term.text)]), reading)
        if field in ("mh", "majr"):
            return self._heading(term, field, exact)
        if field == "sh":
            codes = self._subheadings(term, term.text, exact)
            return Clause(self._any("mesh", ["sh" + code for code in codes]), reading)
        return Clause(self._any("facts", self._facts(term, field, exact)), reading)

    def _plain(self, words: list[str]) -> Clause:
        """Untagged words: a list of PMIDs, or all of the words, or else an author's name."""
        text = " ".join(words)
        if re.fullmatch(r"(?i)(?:(?:PMIDs?:? ?\d{1,9}|\d{5,9})\b[,; ]*)+", text):
            numbers = re.findall(r"\d+", text)
            pmids = self._any("facts", ["id" + number for number in numbers])
            return Clause(pmids, f'"{" ".join(numbers)}"[pmid]')
        if re.fullmatch(r"10\.\d{4,}/\S+", text):
            return Clause(self._any("facts", ["doi" + squeeze(text)]), f'"{text}"[doi]')
        clause = _join("AND", [self._concept(*each) for each in query_words.concepts(words)])
        if 1 < len(words) < 5 and re.fullmatch(r"[A-Za-z]{1,2}", words[-1]):
            either = f"({clause.expression} OR {self._any('facts', _author(text))})"
            return Clause(either, clause.reading)
        return clause

    def _concept(self, words: list[str], heading: str | None) -> Clause:
        if words == ["hasabstract"]:
            return Clause("facts:hasabstract", "hasabstract")
        typed = [self._word(word) for word in query_words.lettered(words)]
        if not heading:
            return _join("AND", typed)
        self._scored("mesh", [prefix + squeeze(heading) for prefix in ("mh", "mj")])
        self._scored(_TEXT["tiab"], query_words.phrases([" ".join(words), natural(heading)]))
        headings = ["mh" + squeeze(name) for name in _family(heading)]
        indexed = self._any("mesh", headings)
        named = self._any(_TEXT["tiab"], query_words.synonyms(heading))
        concept = Clause(f"{indexed} OR {named}", f'"{heading}"[mh] OR its synonyms')
        return _join("OR", [_join("AND", typed), concept])

    def _word(self, word: str) -> Clause:
        reading = f'"{word}"' if " " in word else word
        clause = Clause(self._scored(_TEXT["all"], query_words.forms(word)), reading)
        if re.fullmatch(r"(?:19|20)\d\d", word):
            return _join("OR", [clause, Clause(f"facts:y{word}", f"{word}[dp]")])
        return clause

    def _heading(self, term: Term, field: str, exact: bool) -> Clause:
        prefix = "mj" if field == "majr" else "mh"
        tag = f"[{field}{':noexp' * exact}]"
        if term.text.endswith("*"):
            word = f"{prefix}{squeeze(term.text)}*"
            return Clause(self._any("mesh", [word]), f'"{term.text}"{tag}')
        typed, slash, qualifier = (part.strip() for part in term.text.partition("/"))
        heading = query_words.heading(typed)
        if not heading:
            self.notes.append(f"“{typed}” is not in MeSH, so it was looked for exactly as typed.")
        elif not thesaurus().tree_numbers(heading) and heading not in ("Female", "Male"):
            self.notes.append(f"“{typed}” is a substance, not a heading. Leave out the tag.")
        heading = heading or typed
        self._scored("mesh", ["mj" + squeeze(heading)])
        self._scored(_TEXT["tiab"], query_words.phrases([typed, natural(heading)]))
        names = [typed, *([heading] if exact else _family(heading))]
        ends = ["0" + code for code in self._subheadings(term, qualifier, exact)] if slash else [""]
        words = [prefix + squeeze(name) + end for name in names for end in ends]
        return Clause(self._any("mesh", words), f'"{heading}{slash}{qualifier}"{tag}')

    def _subheadings(self, term: Term, name: str, exact: bool) -> list[str]:
        code = index.subheading(name)
        if code not in SUBHEADINGS:
            raise self._fault(term, f"“{name}” is not a MeSH subheading, such as drug therapy")
        return [code, *([] if exact else NARROWER_SUBHEADINGS.get(code, []))]

    def _facts(self, term: Term, field: str, exact: bool) -> list[str]:
        text, star = term.text.strip(" *"), "*" * term.text.endswith("*")
        if field == "au":
            return list(_author(text + star))
        if field == "ta":
            return [index.journal(text) + star]
        if field == "pt":
            heading = _publication_type(text)
            if not heading and not star:
                self.notes.append(f"“{text}” is not a publication type that MeSH lists.")
            names = [text, *([] if not heading else [heading] if exact else _family(heading))]
            return ["pt" + squeeze(name) + star for name in names]
        if field == "la":
            if text.lower() not in LANGUAGES and len(text) != 3:
                raise self._fault(term, "Name a language in English or by its code, such as fre")
            return [index.language(text)]
        if field == "dp":
            if not (days := query_dates.span(text)):
                raise self._fault(term, "Write a date as 2021, 2021/06/30 or 2015:2021")
            return query_dates.words(*days)
        if field == "doi":
            return ["doi" + squeeze(text) + star]
        if not re.fullmatch(r"[0-9, ]+", text):
            raise self._fault(term, "A PMID is a number, such as 12345678")
        return ["id" + number for number in re.findall(r"\d+", text)]

    def _scored(self, columns: str, words: Iterable[str]) -> str:
        self._ranked.append(self._any(columns, words))
        return self._ranked[-1]

    def _any(self, columns: str, words: Iterable[str]) -> str:
        distinct = list(dict.fromkeys(words))
        self._words += len(distinct)
        if self._words > MAX_WORDS:
            raise TooLargeError(
                f"With its narrower headings and synonyms, the query has over {MAX_WORDS:,} terms. "
                "Use fewer broad headings, or add :noexp to them."
            )
        return f"{{{columns}}}:({_either(distinct)})" if distinct else _NOTHING

    def _fault(self, term: Term, problem: str) -> InputError:
        return fault(self._query, term.at, problem)


def _either(words: list[str]) -> str:
    """FTS5 visits every branch of an OR for every match, so a long one is made two levels deep.

    The NOT of a word that no record has keeps it from flattening the levels again.
    """
    if len(words) < 50:
        return " OR ".join(words)
    size = math.isqrt(len(words))
    groups = (" OR ".join(words[start : start + size]) for start in range(0, len(words), size))
    return " OR ".join(f"({group}) NOT {_ABSENT}" for group in groups)


def _join(operator: str, clauses: list[Clause]) -> Clause:
    if len(clauses) == 1:
        return clauses[0]
    return Clause(*(f"({f' {operator} '.join(parts)})" for parts in zip(*clauses, strict=True)))


def _without_outer_brackets(reading: str) -> str:
    return reading[1:-1] if reading.startswith("(") else reading


def _family(heading: str) -> list[str]:
    return [heading, *thesaurus().narrower(heading)]


def _author(text: str) -> Iterator[str]:
    """A family name, with or without initials. The last word may be either, as in `de la Fe`."""
    if "," in text:
        yield index.author(text.rstrip("*")) + "*"
        return
    yield f"au{squeeze(text)}{'' if text.endswith('*') else '0'}*"
    family, _, initials = text.replace(". ", "").rpartition(" ")
    if family and len(squeeze(initials)) <= 3:
        yield f"au{squeeze(family)}0{squeeze(initials)}*"


def _publication_type(text: str) -> str | None:
    """MeSH's name for a type, typed in either spelling, singular or plural."""
    headings = filter(None, map(query_words.heading, (text, f"{text}s")))
    numbers = thesaurus().tree_numbers
    return next((name for name in headings if any(n[0] == "V" for n in numbers(name))), None)


def _is_name(text: str, tag: str) -> bool:
    field = FIELDS.get(tag.partition(":")[0].strip())
    if field in ("mh", "majr"):
        return query_words.heading(text.partition("/")[0].strip()) is not None
    if field == "pt":
        return _publication_type(text) is not None
    if field == "la":
        return text.lower() in LANGUAGES
    if field == "dp":
        return bool(query_dates.span(text))
    return field == "ta" or (field == "sh" and index.subheading(text) in SUBHEADINGS)
