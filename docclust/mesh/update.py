"""Installs NLM's descriptor file in place of the shipped table."""

import gzip
import os
import re
import tempfile
import zlib
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import IO

import requests
from lxml import etree

from docclust.errors import DocclustError, InputError, TooLargeError
from docclust.mesh.entries import Entry
from docclust.mesh.thesaurus import SHIPPED, Thesaurus, installed_path, pack
from docclust.progress import Progress, silent
from docclust.settings import write_atomically

NLM_URL = "https://nlmpubs.nlm.nih.gov/projects/mesh/MESH_FILES/xmlmesh/"
MAX_BYTES = 1_000_000_000  # of XML; the 2026 edition has about 313 MB
FEWEST_DOWNLOADED = 25_000  # descriptors; every recent edition has over 30,000
_GZIP = b"\x1f\x8b"
_KEPT = "The MeSH edition in use is unchanged."
_REMEDY = f"Get descYYYY.gz from {NLM_URL} and run `docclust mesh update FILE`."


def update(path: str | os.PathLike[str] | None = None, progress: Progress = silent) -> str:
    """Install a descriptor file, or else download the current one. Returns the edition.

    Nothing is replaced until the whole file has been read.
    """
    if path is None:
        with tempfile.TemporaryDirectory() as folder:
            descriptors, edition = _read(_download(Path(folder), progress), progress)
        if len(descriptors) < FEWEST_DOWNLOADED:
            raise DocclustError(f"The server sent only a part of MeSH. {_KEPT} {_REMEDY}")
    else:
        descriptors, edition = _read(Path(path).expanduser(), progress)
    progress("Indexing MeSH", 0, None)
    headings = {entry.heading.lower() for entry in descriptors}
    shipped = Thesaurus(SHIPPED.read_bytes()).entries()
    drugs = [e for e in shipped if e.supplementary and e.heading.lower() not in headings]
    write_atomically(installed_path(), pack(descriptors + drugs, edition))
    return edition


def _download(folder: Path, progress: Progress) -> Path:
    """The newest edition on offer. For a missing year, NLM sends a web page with status 200."""
    base = (os.environ.get("DOCCLUST_MESH_URL") or NLM_URL).rstrip("/")
    year = date.today().year
    try:
        for name in (f"desc{year + ahead}.gz" for ahead in (1, 0, -1)):
            if _fetch(f"{base}/{name}", folder / name, progress):
                return folder / name
    except requests.RequestException as error:
        raise DocclustError(f"MeSH could not be downloaded. {_KEPT} {_REMEDY}") from error
    raise DocclustError(f"The server did not send a MeSH descriptor file. {_KEPT} {_REMEDY}")


def _fetch(url: str, path: Path, progress: Progress) -> bool:
    headers = {"Accept-Encoding": "identity"}
    with requests.get(url, headers=headers, stream=True, timeout=(5, 30)) as reply:
        if reply.status_code in (403, 404):
            return False
        reply.raise_for_status()
        total = int(reply.headers.get("Content-Length", 0)) or None
        with path.open("wb") as file:
            for chunk in reply.iter_content(1 << 16):
                if not file.tell() and not chunk.startswith(_GZIP):
                    return False
                file.write(chunk)
                _check_size(file)
                progress("Downloading MeSH", file.tell(), total)
            return file.tell() > 0


def _check_size(file: IO[bytes] | gzip.GzipFile) -> None:
    if file.tell() > MAX_BYTES:
        raise TooLargeError(f"A MeSH file may hold at most {MAX_BYTES // 10**6:,} MB. {_KEPT}")


def _read(path: Path, progress: Progress) -> tuple[list[Entry], str]:
    entries, doctype = [], ""
    try:
        with path.open("rb") as raw:
            size = path.stat().st_size
            for record in _records(gzip.GzipFile(fileobj=raw) if raw.peek(2)[:2] == _GZIP else raw):
                doctype = doctype or record.getroottree().docinfo.doctype
                entries.append(_entry(record))
                if len(entries) % 250 == 1:
                    progress("Reading MeSH", raw.tell(), size)
    except (etree.XMLSyntaxError, EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InputError(f"{path.name} is cut off or damaged. {_KEPT} {_REMEDY}") from error
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. {_KEPT}") from error
    if not entries or not all(entry.id.startswith("D") and entry.heading for entry in entries):
        raise InputError(f"{path.name} is not a MeSH descriptor file. {_KEPT} {_REMEDY}")
    year = re.search(r"(?:desc|recordset_)(20\d\d)", f"{path.name} {doctype}".lower())
    return entries, year[1] if year else f"of unknown year, installed {date.today()}"


def _records(file: IO[bytes] | gzip.GzipFile) -> Iterator[etree._Element]:
    """Each descriptor in turn. The whole tree would take about 4 GB."""
    if b"<DescriptorRecordSet" not in file.read(4096):
        return
    file.seek(0)
    for _, record in etree.iterparse(file, tag="DescriptorRecord", resolve_entities=False):
        _check_size(file)
        yield record
        record.clear()


def _entry(record: etree._Element) -> Entry:
    """Only direct paths are read: ids and names recur in cross-references."""

    def texts(path: str) -> list[str]:
        return [" ".join((at.text or "").replace("|", " ").split()) for at in record.iterfind(path)]

    heading = "".join(texts("DescriptorName/String"))
    terms = dict.fromkeys(texts("ConceptList/Concept/TermList/Term/String"))
    others = [term for term in terms if term not in ("", heading)]
    numbers = [number for number in texts("TreeNumberList/TreeNumber") if number]
    return Entry("".join(texts("DescriptorUI")), heading, others, numbers)
