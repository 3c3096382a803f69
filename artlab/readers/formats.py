"""Formats that say what they hold: workbooks, ARFF, and the data files of SOM_PAK."""

import io
import re
import zipfile
from typing import Any

import openpyxl

from artlab.readers.columns import IDENTIFIER, Stored, is_value
from artlab.readers.files import AmbiguousTable, Rows, check_bytes, check_size
from artlab.readers.text import text_rows, tidy, words

NOT_CALCULATED = rb'<c r="(\w+)"(?![^>]*t="str")[^>]*><f[^<]*</f>(<v ?/>|<v></v>)?</c>'
COMMENTS = r"\s*(?:#.*\s*)*"
PAK_HEAD = rf"{COMMENTS}(?:(\d+)(?:[ \t]+(?:hexa|rect|lvq)\b.*)?[ \t]*\n)?{COMMENTS}(.*)"
ARFF_TYPE = r"""(?im)^( *@attribute +(?:'.*?'|".*?"|\S+) +)(?:integer|date).*"""
is_workbook = re.compile(b"PK\x03\x04").match


def sheet_rows(data: bytes, sheet: str | None) -> Rows:
    """Return the rows of a sheet in an .xlsx workbook, or of the only one that is in use."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        check_bytes(sum(part.file_size for part in archive.infolist()))
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    except (zipfile.BadZipFile, KeyError, OSError, SyntaxError) as error:
        raise ValueError("The file is an archive or a damaged workbook, not a table.") from error
    for page in book.worksheets:
        page.reset_dimensions()  # Some programs record a wrong size, which would cut off rows.
    visible = (page for page in book.worksheets if page.sheet_state == "visible")
    used = [page.title for page in visible if any(set(row) - {None} for row in page.values)]
    if used and sheet not in book.sheetnames and (sheet or len(used) > 1):
        raise AmbiguousTable("Which sheet of the workbook holds the table?", "sheet", used)
    page, rows = book[sheet or used[0]] if used else book.worksheets[0], {}
    if formula := re.search(NOT_CALCULATED, archive.read(page._worksheet_path)):
        cause = f"The formula in {formula[1].decode()} was never calculated."
        raise ValueError(f"{cause} Open the file in a spreadsheet and save it.")
    for line, cells in enumerate(page.rows, 1):
        if "".join(row := tuple(_cell(c.value, c.number_format) for c in cells)).strip():
            rows[line] = row
            check_size(len(rows), len(row))
    return rows


def arff_rows(text: str) -> Rows | None:
    """Return the names, as line 0, and the rows of an ARFF file, or None if the text is not one."""
    if not re.match(r"(?i)\s*+(%.*+\s*+)*@relation\s", text):
        return None
    from sklearn.externals import _arff  # This is liac-arff. SciPy refuses strings and non-ASCII.

    check_size(text.count("\n"), len(re.findall("(?i)@attribute", text)))
    try:  # It knows no dates, and would cut the decimals off an "integer".
        file = _arff.loads(re.sub(ARFF_TYPE, r"\1string", text.replace("\t", " ")))
    except _arff.ArffException as error:
        raise ValueError(f"The ARFF file has a fault. {error}") from error
    lines = [k for k, line in enumerate(text.split("\n"), 1) if line.strip()[:1] not in "%@"]
    rows = [[name for name, _ in file["attributes"]], *file["data"]]
    return {k: tuple(map(_cell, row)) for k, row in zip([0, *lines], rows, strict=True)}


def pak_rows(text: str) -> Rows | None:
    """The same for SOM_PAK, LVQ_PAK and the SOM Toolbox: a dimension, then numbers and labels."""
    head = next(re.finditer(PAK_HEAD, text))
    names, labels = (words(" ".join(re.findall(rf"(?m)^#{k}\s(.*)", head[0]))) for k in "nl")
    size, first = int(head[1] or len(names)), words(head[2])
    if size < 2 - len(names) or sum(is_value(x) or x == "x" for x in first[:size]) < size:
        return None
    rows = {k: row for k, row in text_rows(text, " ").items() if k > head[0].count("\n")}
    check_size(len(rows), extra := max(map(len, rows.values())) - size)
    for line, row in rows.items():  # An x is a missing value, and a row need not have a label.
        rest = (*row[size:], *[""] * extra)[:extra] if len(row) >= size else ()
        rows[line] = (*("" if cell == "x" else cell for cell in row[:size]), *rest)
    return {0: (names + ("",) * size)[:size] + (labels + ("label",) * extra)[:extra], **rows}


def _cell(value: Any, style: str | None = None) -> str:
    if value is None or isinstance(value, str):
        return tidy(value or "")
    text = str(value).upper() if isinstance(value, bool) else str(value).removesuffix(" 00:00:00")
    cell = Stored(text.zfill(len(style)) if style and not style.strip("0") else text)  # 007
    cell.value, whole = value, type(value) is int and not re.fullmatch(IDENTIFIER, cell)
    cell.is_number = whole or type(value) is float
    return cell
