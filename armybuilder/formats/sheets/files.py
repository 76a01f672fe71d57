"""CSV and xlsx to and from rows of text."""

import csv
import io
import re
import warnings
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise
from typing import Any

from django.utils.translation import gettext as _

from armybuilder.formats import archives
from armybuilder.formats.documents import Unreadable, too_many_values
from rules.text import storable

Rows = list[list[str]]
MOST_ROWS, MOST_COLUMNS, HEADER_WITHIN = 120_000, 80, 30
MOST_TAGS_HELD = 200_000
_LAST_ROW = 1 << 20  # of any sheet. After a row is deleted, LibreOffice writes it, empty.
_ITEM_END = re.compile(rb"</(?:\w+:)?(?:row|si)>")
NO_VALUE = "=?"  # stands for a formula that was never worked out
# A spreadsheet would run these; an apostrophe in front keeps them text.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def read_csv(text: str, is_header: Callable[[Sequence[str]], bool]) -> Rows | None:
    """None if no separator gives our header near the top."""
    for separator, top in csv_tops(text):
        if any(map(is_header, top)):
            return _bounded(_csv_rows(text, separator))
    return None


def csv_tops(text: str) -> Iterator[tuple[str, Rows]]:
    """The first rows, as each separator would part them."""
    for separator in ";,\t|":
        try:
            top = list(islice(csv.reader(io.StringIO(text), delimiter=separator), HEADER_WITHIN))
        except csv.Error:
            continue
        yield separator, [row[:MOST_COLUMNS] for row in top]


def _csv_rows(text: str, separator: str) -> Iterator[list[str]]:
    reader = csv.reader(
        io.StringIO(text), delimiter=separator, skipinitialspace=separator != "\t", strict=True
    )
    try:
        for row in reader:
            yield [c[1:] if c[:1] == "'" and _FORMULA.match(c) else c for c in row[:MOST_COLUMNS]]
    except csv.Error as error:
        message = _("Row %d: a quotation mark is misplaced or never closed.")
        raise Unreadable(message % reader.line_num) from error


def read_xlsx(
    data: bytes, is_header: Callable[[Sequence[str]], bool]
) -> tuple[Rows, list[str]] | None:
    """The first sheet that has our header, and the titles of any others that have it."""
    import openpyxl

    _check_tags(data)
    try:
        with warnings.catch_warnings(action="ignore"):
            results, formulas = (
                openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=data_only)
                for data_only in (True, False)
            )
            ours = [
                sheets
                for sheets in zip(results.worksheets, formulas.worksheets, strict=True)
                if any(map(is_header, _bounded(islice(_xlsx_rows(*sheets), HEADER_WITHIN))))
            ]
            if ours:
                return _bounded(_xlsx_rows(*ours[0])), [storable(x.title) for x, _same in ours[1:]]
    except Unreadable:
        raise
    except Exception as error:  # openpyxl has no error of its own for a broken file
        raise Unreadable(_("The file is damaged or cut short.")) from error
    return None


def _check_tags(data: bytes) -> None:
    """openpyxl frees a row or a string at its end, and holds everything between two ends."""
    with archives.opened(data) as archive:
        for xml in map(archive.read, archive.infolist()):
            ends = chain([0], (end.end() for end in _ITEM_END.finditer(xml)), [len(xml)])
            if any(xml.count(b"<", *span) > MOST_TAGS_HELD for span in pairwise(ends)):
                raise too_many_values()


def _xlsx_rows(results: Any, formulas: Any) -> Iterator[list[str]]:
    last, row = None, []
    for shown, typed in zip(_cells(results), _cells(formulas), strict=True):
        if typed is not last:  # one tuple stands for all the rows of a gap, up to a million
            last, row = typed, list(map(_text, shown, typed))
            row = row if any(row) else []
        yield row


def _cells(sheet: Any) -> Any:
    sheet.reset_dimensions()  # some programs write wrong ones
    return sheet.iter_rows(max_col=MOST_COLUMNS)


def _text(shown: Any, typed: Any) -> str:
    value = shown.value
    if value is None:
        # A formula whose result is an empty text is marked as text.
        return NO_VALUE if typed.data_type == "f" and shown.data_type not in ("s", "str") else ""
    if isinstance(value, float):
        value = round(value, 9)  # as the spreadsheet shows it
        value = int(value) if value.is_integer() else value
    return str(value)


def _bounded(rows: Iterable[list[str]]) -> Rows:
    """Empty rows at the end do not count."""
    found = []
    for number, row in enumerate(rows, 1):
        cells = [storable(cell).replace("\xa0", " ").strip() for cell in row] if any(row) else []
        if number <= MOST_ROWS:
            found.append(cells)
        elif any(cells) or number > _LAST_ROW:
            raise Unreadable(_("The table is over the limit of %d rows.") % MOST_ROWS)
    while found and not found[-1]:
        found.pop()
    return found


def write_csv(rows: Rows, separator: str) -> bytes:
    """With a byte-order mark, without which Excel misreads Cyrillic."""
    buffer = io.StringIO()
    guarded = ([f"'{cell}" if _FORMULA.match(cell) else cell for cell in row] for row in rows)
    csv.writer(buffer, delimiter=separator).writerows(guarded)
    return buffer.getvalue().encode("utf-8-sig")


def write_xlsx(rows: Rows, text_columns: Collection[int] | None = None) -> bytes:
    """If `text_columns` are named, they stay text, and any figure in the others is a number."""
    import openpyxl
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    for top, row in enumerate(rows, 1):
        for left, text in ((left, text) for left, text in enumerate(row, 1) if text):
            figure = "0|[1-9][0-9]{0,3}" if text_columns is None else "[0-9]+([.,][0-9])?"
            is_number = left - 1 not in (text_columns or ()) and re.fullmatch(figure, text)
            cell = sheet.cell(top, left, float(text.replace(",", ".")) if is_number else text)
            if not is_number:
                cell.data_type, cell.number_format = "s", "@"  # never a formula or a date
            if top == 1:
                cell.font = Font(bold=True)
    for left, column in enumerate(zip(*rows, strict=True), 1):
        sheet.column_dimensions[get_column_letter(left)].width = min(max(map(len, column)), 38) + 3
    sheet.freeze_panes = "C2"
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()
