"""Excel and OpenDocument workbooks."""

import io
import zipfile
from collections.abc import Iterator
from itertools import chain, islice

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from docclust.errors import InputError, TooLargeError
from docclust.sources.formats import table
from docclust.sources.formats.entries import Entry, Skipped


def read(file: io.BytesIO, room: int) -> Iterator[Entry]:
    """The records of every visible sheet that has a title, abstract or PMID column."""
    try:
        if file.getvalue().startswith(b"PK"):
            _check_archive(file, room)
        file.seek(0)
        book = CalamineWorkbook.from_filelike(file)
        for sheet in book.sheets_metadata:
            if sheet.visible == SheetVisibleEnum.Visible:
                yield from _sheet(book.get_sheet_by_name(sheet.name))
            else:
                yield f"sheet {sheet.name}", Skipped("the sheet is hidden")
    except (CalamineError, zipfile.BadZipFile) as error:
        raise InputError(
            "it is cut off, damaged, locked with a password or not a workbook. "
            "Save it again as .xlsx or CSV."
        ) from error


def _check_archive(file: io.BytesIO, room: int) -> None:
    with zipfile.ZipFile(file) as archive:
        members = archive.infolist()
    if not any(part.filename.startswith(("xl/", "content.xml")) for part in members):
        raise InputError(
            "it is a zip archive or a document, not a workbook. "
            "Unpack it, or export the citations as MEDLINE, RIS or CSV."
        )
    if sum(part.file_size for part in members) > room:
        raise TooLargeError(f"it unpacks to more than {room // 10**6} MB. Split the workbook.")


def _sheet(sheet: CalamineSheet) -> Iterator[Entry]:
    if sheet.start is None:
        return
    rows = (
        (f"sheet {sheet.name} row {number}", row)
        for number, row in enumerate(sheet.iter_rows(), 1)
        if any(cell != "" for cell in row)
    )
    head = list(islice(rows, table.HEADER_WITHIN))
    scores = [table.header_score(row) for _, row in head]
    if any(scores):
        at = scores.index(max(scores))
        yield from table.records(head[at][1], chain(head[at + 1 :], rows))
    else:
        yield f"sheet {sheet.name}", Skipped("no column is named Title, Abstract or PMID")
