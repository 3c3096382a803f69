"""Random numbers for variants, the same on every machine and in every version of NumPy."""

import json
import math
import random
import unicodedata
from collections.abc import Callable, Sequence
from statistics import NormalDist
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

T = TypeVar("T")
Shape = int | tuple[int, ...]


class Redraw(Exception):
    """These numbers make a poor question: draw others."""


def require(condition: Any, why: str = "a requirement was not met") -> None:
    """Reject the numbers drawn unless ``condition`` holds."""
    if not condition:
        raise Redraw(why)


def clear_minimum(values: ArrayLike, margin: float = 1e-6) -> int:
    """The index of the least value. The numbers are redrawn if another is within ``margin``."""
    numbers = np.asarray(values, dtype=float).ravel()
    first, second = np.sort(numbers)[:2].tolist()
    require(second - first > margin + 1e-9, "a tie")
    return int(numbers.argmin())


def same_id(student: str) -> str:
    """The form in which ids are compared: case and outer spaces do not count."""
    return unicodedata.normalize("NFKC", str(student)).strip().casefold()


class Draw:
    """A stream of random numbers that depends only on the words it is seeded with.

    Everything is built on ``random.Random.random``, the one method whose sequence Python promises
    to keep. NumPy makes no such promise for its ``Generator``.

    >>> Draw("a").integers(1, 6, 3).tolist() == Draw("a").integers(1, 6, 3).tolist()
    True
    """

    def __init__(self, *words: str) -> None:
        source = random.Random()
        source.seed(json.dumps(words), version=2)
        self._next = source.random

    def integer(self, low: int, high: int) -> int:
        """A whole number from ``low`` to ``high``, both included."""
        return low + int(self._next() * (high - low + 1))

    def integers(self, low: int, high: int, shape: Shape) -> np.ndarray:
        """An array of whole numbers from ``low`` to ``high``, both included."""
        return _filled(shape, lambda: self.integer(low, high))

    def decimal(self, low: float, high: float, places: int = 1) -> float:
        """A number from ``low`` to ``high``, both included, with so many decimal places."""
        return self.integer(round(low * 10**places), round(high * 10**places)) / 10**places

    def decimals(self, low: float, high: float, shape: Shape, places: int = 1) -> np.ndarray:
        """An array of numbers as :meth:`decimal` gives them."""
        return _filled(shape, lambda: self.decimal(low, high, places))

    def normal(self, shape: Shape, places: int = 2) -> np.ndarray:
        """An array of standard normal numbers, rounded."""
        quantile = NormalDist().inv_cdf
        return _filled(shape, lambda: round(quantile(self._next() or 0.5), places))

    def size(self, least: int = 1) -> int:
        """A size that tests a function: the least allowed, one more, an odd one, or over ten."""
        return self.choice([least, least + 1, 7, 13])

    def points(self, count: int, features: int) -> np.ndarray:
        """Rows of numbers of either sign, fine enough that their distances seldom tie."""
        return self.decimals(-5, 5, (count, features), places=2)

    def bits(self, length: int, ones: int) -> np.ndarray:
        """A binary vector with exactly so many ones."""
        return np.array(self.shuffled([1] * ones + [0] * (length - ones)))

    def choice(self, items: Sequence[T]) -> T:
        """One of the items."""
        return items[self.integer(0, len(items) - 1)]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        """The items in a random order. Slice the result for a sample without repeats."""
        return sorted(items, key=lambda _: self._next())


def _filled(shape: Shape, one: Callable[[], float]) -> np.ndarray:
    count = shape if isinstance(shape, int) else math.prod(shape)
    return np.array([one() for _ in range(count)]).reshape(shape)
