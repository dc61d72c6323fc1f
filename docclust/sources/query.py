"""PubMed's query syntax as a tree. As in PubMed, operators apply from left to right."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from docclust.errors import InputError, TooLargeError
from docclust.sources.query_names import FIELDS, LONGEST_TERM

MAX_LENGTH = 20_000
MAX_DEPTH = 20

_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("“”„‟″«»＂", '"')
    | dict.fromkeys("‘’", "'")
    | dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("\u00ad\u200b\ufeff", "")
    | {"（": "(", "）": ")", "［": "[", "］": "]", "＊": "*", "∗": "*"}
)
_DATE = r'"?\d{4}(?:/\d\d?){0,2}"?'
_TOKEN = re.compile(
    rf"(?P<range>{_DATE} ?(?:\[[^\[\]]*\])? ?: ?{_DATE})(?= ?\[)"
    r'|"(?P<quoted>[^"]*"\*?)|\[(?P<tag>[^\[\]]*)\]|(?P<word>[^ ()\[\]"|]+)|(?P<mark>\S)'
)
_OPERATORS = ("AND", "OR", "NOT")
_NEVER_A_PHRASE = ("pt", "la", "dp")  # so that `asthma review[pt]` is two terms
_UNPAIRED = {
    '"': "This quotation mark is never closed",
    "[": "This square bracket is never closed",
    "]": "This square bracket was never opened",
}


@dataclass(frozen=True)
class Term:
    """A quoted phrase or a run of words, with its field tag if it has one."""

    text: str
    at: int
    quoted: bool = False
    tag: str = ""
    tag_at: int = 0


@dataclass
class Group:
    """Two or more operands. NOT keeps the first without any of the others."""

    operator: str
    operands: list[Term | Group]
    depth: int  # of brackets in the index's expression, where a NOT takes two


type Node = Term | Group
type IsName = Callable[[str, str], bool]
"""Whether a text is one name under a tag, as `Wounds and Injuries` is under `mh`."""


class _Token(NamedTuple):
    kind: str
    text: str
    at: int


def tidy(query: str) -> str:
    """A query as pasted from a manuscript, on one line and with plain quotes and hyphens."""
    if len(query) > MAX_LENGTH:
        raise TooLargeError(f"A query can have at most {MAX_LENGTH:,} characters. Shorten it.")
    query = query.translate(_TYPOGRAPHY)
    query = " ".join("".join(c if c.isprintable() else " " for c in query).split())
    if not query:
        raise InputError("The query is empty. Type something to search for, such as: asthma")
    return query


def fault(query: str, at: int, problem: str) -> InputError:
    """An error that points at a place in the query."""
    start, end = max(at - 30, 0), at + 30
    before = "…" * (start > 0) + query[start:at]
    after = query[at:end] + "…" * (end < len(query))
    return InputError(
        f"{problem}. See character {at + 1:,}:\n{before}{after}\n{' ' * len(before)}^"
    )


def check_pairs(query: str) -> None:
    """Refuse a bracket or quotation mark that has no partner."""
    opened = []
    for kind, text, at in _tokens(query):
        if kind != "mark":
            continue
        if text in _UNPAIRED:
            raise fault(query, at, _UNPAIRED[text])
        if text == "(":
            opened.append(at)
        elif opened:
            opened.pop()
        else:
            raise fault(query, at, "This bracket was never opened")
    if opened:
        raise fault(query, opened[-1], "This bracket is never closed")


def parse(query: str, is_name: IsName) -> Node:
    """The tree of a tidied query."""
    check_pairs(query)
    return _Parser(query, is_name).expression(0)


def _tokens(query: str) -> list[_Token]:
    tokens = []
    for match in _TOKEN.finditer(query):
        kind = str(match.lastgroup)
        text = match[kind]
        if kind in ("range", "quoted"):
            text = re.sub(r"\[.*\]| ", "", text) if kind == "range" else text
            kind, text = "quoted", text.replace('"', "")
        elif kind == "word" and text.upper() in _OPERATORS:
            kind = "operator"
        elif kind == "mark" and text == "|":
            kind, text = "operator", "OR"
        tokens.append(_Token(kind, text, match.start()))
    return tokens


class _Parser:
    def __init__(self, query: str, is_name: IsName) -> None:
        self.query = query
        self.is_name = is_name
        self.tokens = [*_tokens(query), _Token("mark", ")", len(query))]
        self.place = 0

    def expression(self, depth: int) -> Node:
        """Read up to, and over, the closing bracket."""
        node = self._operand(depth)
        while (token := self.tokens[self.place])[:2] != ("mark", ")"):
            operator = "AND"
            if token.kind == "operator":
                operator = token.text.upper()
                self.place += 1
                if operator == "AND" and self.tokens[self.place][:2] == ("operator", "NOT"):
                    operator = "NOT"
                    self.place += 1
            node = self._join(operator, node, self._operand(depth), token.at)
        self.place += 1
        return node

    def _join(self, operator: str, left: Node, right: Node, at: int) -> Group:
        if not isinstance(left, Group) or left.operator != operator:
            left = Group(operator, [left], _depth(left) + 1)
        left.operands.append(right)
        left.depth = max(left.depth, _depth(right) + 1 + (operator == "NOT"))
        if left.depth > MAX_DEPTH:
            problem = f"The query is nested over {MAX_DEPTH} deep. Group like terms in brackets"
            raise fault(self.query, at, problem)
        return left

    def _operand(self, depth: int) -> Node:
        kind, text, at = self.tokens[self.place]
        if kind in ("word", "quoted"):
            return self._term()
        if kind == "tag":
            raise fault(self.query, at, "A tag must follow a word or phrase, as in asthma[ti]")
        if text != "(":
            raise fault(self.query, at, "A search term is missing here")
        if depth >= 5 * MAX_DEPTH:  # PubMed's query builder adds a pair for every term
            raise fault(self.query, at, f"Over {5 * MAX_DEPTH} brackets are open. Remove some")
        self.place += 1
        return self.expression(depth + 1)

    def _term(self) -> Term:
        first = self.tokens[self.place]
        end = self.place + 1 if first.kind == "quoted" else self._end_of_words()
        text = self._text(self.place, end)
        tag = self.tokens[end]
        self.place = end + (tag.kind == "tag")
        if tag.kind != "tag":
            return Term(text, first.at, first.kind == "quoted")
        return Term(text, first.at, first.kind == "quoted", tag.text.strip().lower(), tag.at)

    def _end_of_words(self) -> int:
        """A lower-case `and` is an operator too, unless it is inside a name."""
        end = self.place
        while self.tokens[end].kind == "word":
            end += 1
        last = end
        while _is_wordlike(self.tokens[last]):
            last += 1
        if (tag := self.tokens[last]).kind == "tag":
            name = tag.text.strip().lower()
            if self.is_name(self._text(self.place, last), name):
                return last
            last = self._start_of_tagged(last, name)
            if last == self.place:
                return end
            end = min(end, last)
        while end < last and (self.tokens[end].kind == "word" or self._is_in_heading(end, last)):
            end += 1
        return end

    def _start_of_tagged(self, last: int, tag: str) -> int:
        """Where the words that a tag applies to begin, or else the operator before them."""
        if FIELDS.get(tag) in _NEVER_A_PHRASE:
            for at in range(max(self.place, last - LONGEST_TERM), last):
                if self.is_name(self._text(at, last), tag):
                    return at
        operators = (at for at in range(self.place, last) if self.tokens[at].kind == "operator")
        return max(operators, default=self.place)

    def _is_in_heading(self, at: int, last: int) -> bool:
        return any(
            self.is_name(self._text(start, stop), "mh")
            for start in range(max(self.place, at - LONGEST_TERM // 2), at)
            for stop in range(at + 2, min(last, at + LONGEST_TERM // 2) + 1)
        )

    def _text(self, start: int, stop: int) -> str:
        return " ".join(token.text for token in self.tokens[start:stop])


def _is_wordlike(token: _Token) -> bool:
    return token.kind == "word" or (token.kind == "operator" and not token.text.isupper())


def _depth(node: Node) -> int:
    return node.depth if isinstance(node, Group) else 0
