"""CSV cells that a spreadsheet shows as they are, and never runs."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable

# A reader drops a leading space, and the apostrophe before a formula, so those are guarded too.
_FORMULA = re.compile(r"'*[\s=+\-@\uff1d\uff0b\uff0d\uff20]")
_SCIENTIFIC = re.compile(r"[-+]?\d+([.,]\d*)?e[-+]?\d\d?", re.IGNORECASE)
_VALUE = re.compile(
    r"[\W\d_].*|true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-/. ]*\d+",
    re.IGNORECASE | re.DOTALL,
)


def guarded(text: str, *, is_name: bool = False) -> str:
    """Put an apostrophe before `text` if a spreadsheet could take it for a formula.

    A name also gets one if it could be turned into a number, a date or a truth value.
    """
    text = text.replace("\0", "\ufffd")
    is_risky = _FORMULA.match(text) or (is_name and _VALUE.fullmatch(text))
    return f"'{text}" if is_risky else text


def unguarded(cell: str) -> str:
    """Undo the apostrophe that `guarded` puts before a formula."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell


def plain_number(cell: str) -> str:
    """The cell in ASCII digits, and without the exponent of a number such as `3.4E+01`."""
    text = unicodedata.normalize("NFKC", cell).strip()
    return f"{float(text.replace(',', '.')):.2f}" if _SCIENTIFIC.fullmatch(text) else text


def table_text(rows: Iterable[Iterable[object]], delimiter: str = ",") -> str:
    """Return the rows as CSV. Text that is not ASCII gets the byte-order mark that Excel needs."""
    table = io.StringIO()
    csv.writer(table, delimiter=delimiter).writerows(rows)
    return table.getvalue() if table.getvalue().isascii() else f"\ufeff{table.getvalue()}"
