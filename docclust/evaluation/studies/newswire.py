"""Reading Reuters-21578, Distribution 1.0, from its SGML files."""

import html
import re
import tarfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from docclust.errors import InputError, TooLargeError
from docclust.records import Record

FILES = "reut2-*.sgm"
MAX_BYTES = 100_000_000
"""The distribution unpacks to 28 MB."""


def stories(path: Path) -> list[tuple[Record, str]]:
    """The stories with a body and exactly one topic, each with that topic."""
    try:
        texts = dict(_files(path))
    except (OSError, EOFError, tarfile.TarError, zlib.error) as error:
        reason = getattr(error, "strerror", None) or "it is not a whole tar archive"
        raise InputError(
            f"Cannot read {path}: {reason}. Give reuters21578.tar.gz, or its unpacked folder."
        ) from None
    found = []
    for name in sorted(texts):
        for story in texts[name].decode("latin-1").split("</REUTERS>"):
            topics = set(re.findall(r"<D>([^<]*)</D>", _element(story, "TOPICS")))
            title, body = (html.unescape(_element(story, tag)).strip() for tag in ("TITLE", "BODY"))
            if len(topics) == 1 and body:
                found.append((Record(title=title, abstract=body), topics.pop()))
    if not found:
        raise InputError(
            f"{path} holds no {FILES} file with stories that have a topic. "
            "Give reuters21578.tar.gz, or its unpacked folder."
        )
    return found


def _files(path: Path) -> Iterator[tuple[str, bytes]]:
    if path.is_dir():
        yield from ((file.name, file.read_bytes()) for file in path.rglob(FILES))
    elif path.match(FILES):
        yield path.name, path.read_bytes()
    else:
        with tarfile.open(path) as archive:
            for member in archive:
                if member.offset_data + member.size > MAX_BYTES:
                    raise TooLargeError(f"{path} unpacks to far more than Reuters-21578's 28 MB.")
                name = PurePosixPath(member.name)
                if member.isfile() and name.match(FILES) and (file := archive.extractfile(member)):
                    yield name.name, file.read()


def _element(story: str, tag: str) -> str:
    return story.partition(f"<{tag}>")[2].partition(f"</{tag}>")[0]
