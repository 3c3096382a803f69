"""From cells to numbers. A column is joined, a line a cell, so that one pattern can check it."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from artlab.readers.files import AmbiguousTable

# These mean "missing" in any column. Among numbers, so do the other marks, in any letter case.
DASHES = {"-", "--", "–", "—"}
MISSING = {"", "?", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "н/д", "#Н/Д"}
GAPS = {".", "..", "...", "…", "none", "n.a.", "<na>", "missing", "#div/0!", "#дел/0!"}
GAPS |= {mark.lower() for mark in MISSING | DASHES}
CODE = r"(?!(NA|YES|NO|TRUE|FALSE|MALE|NULL)$)[A-Z]{2,5}"  # Beside these, NA is a code too.
SPACES, UNITS, OTHER = " \u202f'’", "%$€£₽", {".": ",", ",": "."}
USUAL = {",": ".", " ": ".", ";": ","}  # The decimal mark that goes with a separator.
NUMBER = {
    mark: rf"[-+−–]?[$€£]?(?:(?=[{mark}]?[0-9])"
    rf"(?:[1-9][0-9]{{0,2}}(?:(?:[{group}][0-9]{{3}})+|(?:[{SPACES}][0-9]{{3}})+)|[0-9]*)"
    rf"(?:[{mark}][0-9]*)?(?:[eE][-+]?[0-9]{{1,3}})?|[iI]nf)(?:[{SPACES}]?[{UNITS}])?"
    for mark, group in OTHER.items()
}
# Digits that a number would lose: 007, more than a float holds, a telephone, an IP address.
IDENTIFIER = r"(?:0\d+|-?\d{16,}|\+\d{10,}|\d{3}(?:\.\d{3}){3}|10(?:\.[12]\d\d){3})"
MISFIT = {  # The start of a line that is neither empty nor a number.
    mark: rf"\n(?!-?(?:[1-9][0-9]{{0,14}}|0)(?:[{mark}][0-9]+)?\n"  # This part is for speed.
    rf"|\n|\Z|(?!{IDENTIFIER}\n)(?:{number})\n)"
    for mark, number in NUMBER.items()
}
EITHER, TWO_MARKS = r"[^\d\n.,]*[1-9]\d{0,2}([.,])\d{3}[^\d\n.,eE]*$", r"[.,]\d+[.,]"  # 1,234
LIST, DATE = r"\d+(,[1-9]?\d)+$", r"(0?[1-9]|[12]\d|3[01])\.([0-5]?\d|19\d\d|20\d\d)$"  # Or 9.45
PROOF = rf"(?m)^(?!{EITHER}|{LIST}|{DATE}).*[.,]"  # A mark that can mean one thing only.
is_number = re.compile(ANY_NUMBER := "|".join(NUMBER.values())).fullmatch


class Stored(str):
    """A cell that the file stores as a number, a date or a truth ``value``, and not as text."""

    value: Any
    is_number: bool  # An id such as 007 is none.


def is_value(cell: str) -> bool:
    """Is this a number, or a mark for a missing one?"""
    return bool(is_number(cell)) or cell.lower() in GAPS


def convert(
    cells: pd.DataFrame, sep: str, decimal: str | None, missing: Sequence[Any] | None
) -> tuple[pd.DataFrame, list[str]]:
    """Return the table, and doubts about it. Only a file with no ``sep`` has `Stored` cells."""
    marked = {str(mark).strip() for mark in missing or ()}
    absent = [float(mark) for mark in marked if re.fullmatch(r"-?\d+(\.\d+)?", mark)]
    gaps, typed, stored, columns, doubts = GAPS | set(map(str.lower, marked)), {}, {}, {}, []
    for name, column in zip(cells, cells.to_numpy().T, strict=True):
        kept = () if sep else enumerate(column)  # A stored number is never read again as text.
        stored[name] = {k: x.value for k, x in kept if type(x) is Stored and x.is_number}
        texts = ["" if k in stored[name] else x.strip() for k, x in enumerate([*column, ""])]
        typed[name] = "\n".join(["" if x.lower() in gaps else x for x in texts])
    for name, mark in _decimal_marks(typed, cells.index, USUAL.get(sep, ""), decimal).items():
        if not mark or not ((text := typed[name]).strip() or stored[name]):
            columns[name] = _text(cells[name], marked)
            doubts += _why_text(name, typed[name], cells.index, len(stored[name]))
            continue
        plain = text.translate(str.maketrans(f"{mark}−–", ".--", OTHER[mark] + SPACES + UNITS))
        values = np.array([float(x or "nan") for x in plain.splitlines()]) / 100 ** ("%" in text)
        values[list(stored[name])] = list(stored[name].values())
        low = np.unique(values[values < -500])  # Nines that lie far below all else are a mark.
        if nines := missing != [] and len(low) == 1 and low[0] in (-999, -9999, -99999):
            doubts.append(f"In column {name!r}, {low[0]:.0f} was read as a missing value.")
        values[np.isin(values, [*low, *absent] if nines else absent)] = np.nan
        whole = not re.search("[.eE]", plain) and (values == values.round().clip(-1e15, 1e15)).all()
        columns[name] = values.astype(np.int64) if whole else values
    return pd.DataFrame(columns, cells.index), doubts


def _decimal_marks(typed: dict[str, str], lines: pd.Index, usual: str, given: str | None) -> dict:
    """The decimal mark of each column, or ``""`` for a column of text."""
    marks = {name: _fitting_marks(text, len(lines)) for name, text in typed.items()}
    proved = {name for name in typed if marks[name] in OTHER and re.search(PROOF, typed[name])}
    sure, shown = {marks[name] for name in proved}, set(marks.values()) & set(OTHER)
    known = {given} if given else sure or (shown or {"."}) & {usual}
    if len(shown) > 1 and not (given or sure):
        cause = "Some columns have points and some commas. Which is this file's decimal mark?"
        raise AmbiguousTable(cause, "decimal", [".", ","])
    for name, text in typed.items():
        grouped = any(OTHER[mark] in text for mark in marks[name])  # It may hold thousands.
        doubt = grouped and not re.search(TWO_MARKS, text) and re.search(f"(?m)^{EITHER}", text)
        if doubt and not (given or known == {doubt[1]} or sure == {usual}):
            line = lines[text.count("\n", 0, doubt.start())]
            cause = f"In column {name!r}, line {line} holds {doubt[0]!r}, whose mark may be for"
            cause += " either decimals or thousands. Which is this file's decimal mark?"
            raise AmbiguousTable(cause, "decimal", [".", ","])
        if doubt or (known and marks[name] in OTHER and name not in proved):
            marks[name] = "".join(known & set(marks[name]))
    return {name: fitting[:1] for name, fitting in marks.items()}


def _fitting_marks(text: str, length: int) -> str:
    """The decimal marks under which every line is a number or empty, all in one unit."""
    units = sum(unit in text for unit in UNITS) + bool("%" in text and re.search(r"\d\n", text))
    fitting = (mark for mark in NUMBER if not re.search(MISFIT[mark], f"\n{text}"))
    return "".join(fitting) if units < 2 and text.count("\n") == length else ""


def _text(cells: pd.Series, marked: set[str]) -> np.ndarray:
    codes, distinct = pd.factorize(cells)
    values = list(map(str.strip, distinct))
    missing = MISSING - {"NA"} if any(re.fullmatch(CODE, x) for x in values) else MISSING
    missing = missing | marked | (set() if "+" in values else DASHES)
    return pd.Series([np.nan if x in missing else x for x in values]).to_numpy()[codes]


def _why_text(name: str, text: str, lines: pd.Index, stored: int) -> list[str]:
    """If a column is mostly numbers and yet stays text, name a cell that is to blame."""
    cells = {line: cell for line, cell in zip(lines, text.split("\n"), strict=False) if cell}
    odd = [line for line, cell in cells.items() if not is_number(cell)]
    if not cells or 2 * len(odd) > len(cells) + stored or re.search(f"(?m)^{IDENTIFIER}$", text):
        return []
    cause = f"line {odd[0]} holds {cells[odd[0]][:40]!r}" if odd else "its marks or units differ"
    return [f"Column {name!r} is read as text, because {cause}."]
