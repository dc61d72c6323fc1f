"""How RIS and MEDLINE carry what they have no tag for: the cluster, and a table's other columns."""

import re
from collections.abc import Iterable

from docclust.records import Record

CLUSTER = "cluster"
VERSION = "pmid version"
_KEYWORD = "Cluster: "
_COLUMN = re.compile(r'Column "(.*?)": (.*)')


def keywords(record: Record) -> list[str]:
    """The keywords to write. A reference manager can group by the last, the cluster's path."""
    path = record.extra.get(CLUSTER)
    return [*record.keywords, _KEYWORD + path] if path else record.keywords


def notes(record: Record) -> list[str]:
    return [f'Column "{name}": {value}' for name, value in record.extra.items() if name != CLUSTER]


def restore(record: Record, written: Iterable[str]) -> list[str]:
    """Undo `keywords` and `notes`. Returns the notes that are not columns."""
    for at in reversed(range(len(record.keywords))):
        if record.keywords[at].startswith(_KEYWORD):
            record.extra[CLUSTER] = record.keywords.pop(at).removeprefix(_KEYWORD)
            break
    others = []
    for note in written:
        if found := _COLUMN.fullmatch(note):
            record.extra[found[1]] = found[2]
        else:
            others.append(note)
    return others


def tagged(fields: Iterable[tuple[str, str]], end: str) -> bytes:
    """One line for each tag that has a value. No value can break its line and forge a tag."""
    lines = [
        tag + (value if value.isprintable() else " ".join(value.splitlines()))
        for tag, value in fields
        if value
    ]
    return "\r\n".join([*lines, end]).encode()
