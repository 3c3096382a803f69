"""Read an answer in whatever form it was written, and compare it with a known value."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice
from numbers import Integral, Real
from typing import Any

import numpy as np

from artlab.practice.forms import ask_for

MAX_ENTRIES = 20_000
EXACT = 1e-6
SET = "in any order"
_WORDS = {"yes": 1, "true": 1, "no": 0, "false": 0}


class Unreadable(ValueError):
    """The answer is not of the form that the question asks for. The message is for the student."""


def plain(value: Any) -> Any:
    """``value`` as JSON data. A placeholder ``...`` becomes None, and a set ``{SET: [...]}``.

    >>> from fractions import Fraction
    >>> plain((np.arange(2), Fraction(1, 4), ...))
    [[0, 1], 0.25, None]
    """
    entries = iter(range(MAX_ENTRIES))

    def convert(item: Any, depth: int) -> Any:
        if next(entries, None) is None or depth > 8:
            raise Unreadable("The answer is far larger than the question calls for.")
        if item is None or item is ...:
            return None
        if type(item) in (int, float) and abs(item) < 2**63:  # most entries, so ask first
            return item
        if hasattr(item, "__array__") and not isinstance(item, list):
            array = np.asarray(item)
            small = 0 < array.size <= MAX_ENTRIES
            item = array.tolist() if small else list(array[: MAX_ENTRIES + 1])
        if isinstance(item, str):
            return item[:MAX_ENTRIES]
        if isinstance(item, list | tuple):
            return [convert(part, depth + 1) for part in item]
        if isinstance(item, Integral) and abs(int(item)) < 2**63:
            return int(item)
        if isinstance(item, Real | Decimal):
            return math.inf if abs(item) > 1e300 else float(item)  # type: ignore[operator]
        if isinstance(item, dict):
            return {str(name): convert(part, depth + 1) for name, part in item.items()}
        if isinstance(item, Iterable):
            items = [convert(part, depth + 1) for part in islice(item, MAX_ENTRIES)]
            return {SET: sorted(items, key=repr)} if isinstance(item, set | frozenset) else items
        raise Unreadable("The answer should be made of numbers or words.")

    return convert(value, 0)


def is_blank(answer: Any) -> bool:
    """Whether a placeholder still stands for the answer, or for all of its parts."""
    if isinstance(answer, dict | list) and answer:
        return all(map(is_blank, answer.values() if isinstance(answer, dict) else answer))
    return answer is None


def has_parts(value: Any) -> bool:
    """Whether ``value`` is a dictionary of named parts."""
    return isinstance(value, dict) and SET not in value


def same(answer: Any, known: Any, tolerance: float) -> bool:
    """Whether the plain ``answer`` says ``known``. Whole numbers in ``known`` must be met exactly.

    With an infinite tolerance, only the form is compared.

    >>> same("2/3, 1", [0.667, 1], 0.005), same([[1], [0]], [1, 0], 0), same("10", [1, 0], 0)
    (True, True, True)
    """
    try:
        return _same(answer, known, tolerance)
    except Unreadable:
        return False


def _same(answer: Any, known: Any, tolerance: float) -> bool:
    if known is None:
        return answer is None
    if has_parts(known):
        return has_parts(answer) and all(same(answer.get(n), known[n], tolerance) for n in known)
    if isinstance(known, dict):
        items, members = _items(answer, known[SET]), known[SET]
        if tolerance == math.inf:
            return all(same(item, member, tolerance) for item in items for member in members[:1])
        return all(any(same(item, m, tolerance) for item in items) for m in members) and all(
            any(same(item, m, tolerance) for m in members) for item in items
        )
    if isinstance(known, list):
        items = _items(answer, known)
        return len(items) == len(known) and all(
            _same(item, entry, tolerance) for item, entry in zip(items, known, strict=True)
        )
    while isinstance(answer, list) and len(answer) == 1:
        answer = answer[0]
    if isinstance(known, str):
        if known.casefold() in _WORDS:
            return _same(answer, _WORDS[known.casefold()], tolerance)
        word = str(answer).strip().casefold()
        return isinstance(answer, str | int) and (tolerance == math.inf or word == known.casefold())
    number = _number(answer)
    if tolerance == math.inf:
        return isinstance(known, float) or abs(math.modf(number)[0]) <= EXACT
    if number == known or (math.isnan(number) and math.isnan(known)):
        return True
    slack = EXACT * max(1, abs(known)) if math.isfinite(known) else 0
    return abs(number - known) <= slack + (tolerance if isinstance(known, float) else 0)


def _number(answer: Any) -> float:
    if isinstance(answer, int | float):
        return answer
    if isinstance(answer, str):
        text = answer.strip().casefold().replace("−", "-").replace(",", ".")
        if text in _WORDS:
            return _WORDS[text]
        top, _, bottom = text.removesuffix("%").partition("/")
        try:
            return float(top) / float(bottom or 1) / (100 if text.endswith("%") else 1)
        except (ValueError, ZeroDivisionError):
            pass
    raise Unreadable("The answer should be made of numbers.")


def _items(answer: Any, like: list[Any]) -> list[Any]:
    """The entries of an answer that should be a list such as ``like``."""
    nested = bool(like) and isinstance(like[0], list | dict)
    if isinstance(answer, dict) and SET in answer:
        answer = answer[SET]
    if isinstance(answer, str):
        answer = _split(answer, nested, len(like))
    if not isinstance(answer, list):
        return [answer]
    wrapped = len(answer) == 1 and isinstance(answer[0], list)
    if wrapped and len(like) != 1:
        return _items(answer[0], like)
    return [answer] if nested and len(like) == 1 and len(answer) > 1 else answer


def _split(text: str, nested: bool, length: int) -> list[str]:
    """Split ``"1, 2"``, ``"0,5 1,5"``, ``"0110"``, or rows as in ``"[1 2], [3 4]"``."""
    if nested:
        return [row for row in re.split(r"[\[\]();\n]", text) if row.strip(", ")]
    text = re.sub(r"\s*/\s*", "/", " ".join(text.split())).strip("[](){} ")
    words = [word.strip(",'\"") for word in re.split(r"[\s;]+", text) if word.strip(",")]
    if len(words) == 1 and length != 1:
        return words[0].split(",") if "," in words[0] else list(words[0])
    return words


@dataclass(frozen=True)
class Numbers:
    """The form of an answer to a design exercise. In ``shape``, None stands for any length."""

    shape: tuple[int | None, ...] = ()
    low: float = -1e6
    high: float = 1e6
    whole: bool = False

    def read(self, answer: Any) -> Any:
        """The plain ``answer`` as a number or an array of this form."""
        whole = "bit" if self.shape and (self.low, self.high) == (0, 1) else "whole number"
        wrong_form = Unreadable(ask_for(self.shape, whole if self.whole else "number"))

        def nested(value: Any, shape: tuple[int | None, ...]) -> Any:
            if not shape:
                return _number(value[0] if isinstance(value, list) and len(value) == 1 else value)
            like: list[Any] = [[] if shape[1:] else 0] * (shape[0] or 2)
            if shape[0] is None and shape[1:] and isinstance(value, list):
                items = value
            else:
                items = _items(value, like)
            if not items or len(items) != (shape[0] or len(items)):
                raise wrong_form
            return [nested(item, shape[1:]) for item in items]

        try:
            array = np.array(nested(answer, self.shape), dtype=float)
        except (ValueError, OverflowError):
            raise wrong_form from None
        if not np.all((array >= self.low) & (array <= self.high)):
            raise Unreadable(f"Use numbers from {self.low:g} to {self.high:g}.")
        if self.whole:
            if np.any(array != array.round()):
                raise Unreadable("Use whole numbers.")
            array = array.astype(int)
        return array if self.shape else array.item()
