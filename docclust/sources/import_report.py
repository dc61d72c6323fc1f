"""What an import read, merged and skipped, in words for the user."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from docclust.records import Record


@dataclass
class FileReport:
    name: str
    format: str = ""
    read: int = 0
    deleted: int = 0
    skipped: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    doubts: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    merged: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    def counts(self) -> Counter[str]:
        return Counter(
            read=self.read,
            merged=sum(map(len, self.merged.values())),
            skipped=sum(map(len, self.skipped.values())),
            deleted=self.deleted,
        )

    def problems(self) -> list[str]:
        return [
            f"{self.name}: skipped {len(places):,} because {reason}: {_some(places)}."
            for reason, places in self.skipped.items()
        ]

    def lines(self) -> list[str]:
        lines = [f"{self.name}: {_records(self.read)} read as {self.format}.", *self.problems()]
        for reason, places in self.doubts.items():
            lines.append(f"{self.name}: {reason}: {_some(places)}.")
        for rule, places in self.merged.items():
            lines.append(f"{self.name}: merged {len(places):,} by {rule}: {_some(places, 5)}.")
        if self.deleted:
            lines.append(f"{self.name}: removed {_records(self.deleted)} that it lists as deleted.")
        return lines


def summarise(files: Sequence[FileReport], records: Sequence[Record]) -> tuple[str, ...]:
    """The totals, then each file's part."""
    total = sum((file.counts() for file in files), Counter[str]())
    lines = [
        f"Read {_records(total['read'])}, merged {total['merged']:,} as duplicates and "
        f"skipped {total['skipped']:,}; {len(records):,} kept.",
        *(line for file in files for line in file.lines()),
    ]
    if bare := sum(1 for record in records if record.pmid and not record.abstract):
        lines.append(f"{_records(bare)} {'has' if bare == 1 else 'have'} a PMID but no abstract.")
    return tuple(lines)


def _records(count: int) -> str:
    return f"{count:,} record{'' if count == 1 else 's'}"


def _some(places: list[str], shown: int = 20) -> str:
    more = len(places) - shown
    return ", ".join(places[:shown]) + (f" and {more:,} more" if more > 0 else "")
