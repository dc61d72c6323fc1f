"""What a study found, ready to be printed or drawn."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Entry:
    """A table's cell: our figure, and the paper's where it has one."""

    ours: str
    paper: str = ""
    best: bool = False


@dataclass(frozen=True)
class Table:
    title: str
    header: Sequence[str]  # the first heads the rows' names
    rows: Sequence[tuple[str, Sequence[Entry]]]


@dataclass(frozen=True)
class Section:
    """A question, our answer, and each of the paper's claims with whether it holds here."""

    question: str
    answer: str
    claims: Mapping[str, bool] = field(default_factory=dict)
    tables: Sequence[Table] = ()
    timings: Mapping[str, Sequence[tuple[int, float]]] = field(default_factory=dict)  # by size

    @property
    def verdict(self) -> str:
        if not self.claims:
            return ""
        held = self.claims.values()
        return "Confirmed" if all(held) else "Partly confirmed" if any(held) else "Not confirmed"


@dataclass(frozen=True)
class Report:
    title: str
    design: str  # what was run, on what
    sections: Sequence[Section]

    def summary(self) -> str:
        """The questions and answers as plain text."""
        parts = [self.title, self.design]
        for section in self.sections:
            claims = (f"  [{'yes' if ok else 'no'}] {text}" for text, ok in section.claims.items())
            parts.append("\n".join([section.question, section.answer, *claims]))
        return "\n\n".join(parts)
