"""Excel and OpenDocument workbooks."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from itertools import chain, islice

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from docclust.errors import InputError, TooLargeError
from docclust.sources.formats import header, table
from docclust.sources.formats.entries import Entry, Skipped

_MAX_CELLS = 50_000_000
_FILLED = re.compile(rb' r="([A-Z]{1,3})(\d{1,9})"[^<>]*(?<!/)>')


def read(file: io.BytesIO, room: int) -> Iterator[Entry]:
    """The records of every visible sheet that has a title, abstract or PMID column."""
    try:
        if file.getvalue().startswith(b"PK"):
            _check_archive(file, room)
        file.seek(0)
        book = CalamineWorkbook.from_filelike(file)
        for sheet in book.sheets_metadata:
            if sheet.visible == SheetVisibleEnum.Visible:
                yield from _sheet(book.get_sheet_by_name(sheet.name, load_merged_cells=False))
            else:
                yield f"sheet {sheet.name}", Skipped("the sheet is hidden")
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise InputError(
            "it is cut off, damaged, locked with a password or not a workbook. "
            "Save it again as .xlsx or CSV."
        ) from error


def _check_archive(file: io.BytesIO, room: int) -> None:
    archive = zipfile.ZipFile(file)
    members = archive.infolist()
    if not any(part.filename.startswith(("xl/", "content.xml")) for part in members):
        raise InputError(
            "it is a zip archive or a document, not a workbook. "
            "Unpack it, or export the citations as MEDLINE, RIS or CSV."
        )
    if sum(part.file_size for part in members) > room:
        raise TooLargeError(f"it unpacks to more than {room // 10**6} MB. Split the workbook.")
    for part in members:
        if part.filename.startswith("xl/worksheets/"):
            _check_area(archive.read(part))


def _check_area(sheet: bytes) -> None:
    """The library holds a sheet as a full grid, which one stray cell can make too large to hold."""
    letters, rows = set(), 0
    for cell in _FILLED.finditer(sheet):
        letters.add(cell[1])
        rows = max(rows, int(cell[2]))
    last = max(letters, key=lambda name: (len(name), name), default=b"")
    columns = sum((letter - ord("A") + 1) * 26**at for at, letter in enumerate(reversed(last)))
    if rows * columns > _MAX_CELLS:
        raise TooLargeError(
            f"a sheet reaches column {last.decode()} and row {rows:,}, which is over "
            f"{_MAX_CELLS:,} cells. Delete stray cells, or save it as CSV."
        )


def _sheet(sheet: CalamineSheet) -> Iterator[Entry]:
    if sheet.start is None:
        return
    rows = (
        (f"sheet {sheet.name} row {number}", row)
        for number, row in enumerate(sheet.iter_rows(), 1)
        if any(cell != "" for cell in row)
    )
    head = list(islice(rows, header.WITHIN))
    if (at := header.find([row for _, row in head])) is not None:
        yield from table.records(head[at][1], chain(head[at + 1 :], rows))
    else:
        yield f"sheet {sheet.name}", Skipped("no column is named Title, Abstract or PMID")
