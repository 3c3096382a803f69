"""ART-1 as a student works it by hand, with the usual slips. Shared by lectures 01 to 03."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from artlab.practice.draw import Draw, require


class Search(NamedTuple):
    """How one input fared. A new category has the number after the last."""

    scores: list[float]
    reset: list[int]
    category: int


def search(
    T: Iterable[np.ndarray], x: np.ndarray, rho: float, b0: float = 0, slip: str = ""
) -> Search:
    """Search with L = 2 and the overlap rule, unless ``slip`` names another way.

    Ties go to the lowest category, and the uncommitted neuron, with weights ``b0``, loses them.
    """
    m, ones = len(x), sum(x.tolist())
    counts = [(int(t.dot(x)), sum(t.tolist())) for t in T]
    offset = {"no 1": 0, "plus 2": 2}.get(slip, 1)
    scores = [c if slip == "count" else 2 * c / (offset + size) for c, size in counts]
    reset: list[int] = []
    for k in sorted(range(len(counts)), key=lambda k: -scores[k]):
        shared, size = counts[k]
        if scores[k] < b0 * ones - 1e-9:
            break
        match = {
            "agreement": (m - ones + shared) / m,
            "by m": shared / m,
            "by template": shared / max(size, 1),
            "no check": 1,
        }.get(slip, shared / ones)
        if match > rho or (match == rho and slip != "strict"):
            return Search(scores, reset, k)
        reset.append(k)
        if slip == "give up":
            break
    return Search(scores, reset, len(counts))


def one_pass(
    X: Iterable[np.ndarray], rho: float, T: Iterable[np.ndarray] = (), b0: float = 0, slip: str = ""
) -> tuple[list[int], list[np.ndarray]]:
    """The category of each input, and the templates at the end."""
    labels, templates = [], list(T)
    for x in X:
        k = search(templates, x, rho, b0, slip).category
        if k == len(templates):
            templates.append(x)
        old = templates[k]
        templates[k] = {"or": old | x, "replace": x, "frozen": old}.get(slip, old & x)
        labels.append(k)
    return labels, templates


def near(r: Draw, x: np.ndarray, shared: int, extra: int) -> np.ndarray:
    """A pattern with ``shared`` of the ones of ``x``, and ``extra`` ones where ``x`` has none."""
    pattern, ones = np.zeros_like(x), int(x.sum())
    require(0 <= shared <= ones and 0 <= extra <= len(x) - ones)
    pattern[x == 1] = r.bits(ones, shared)
    pattern[x == 0] = r.bits(len(x) - ones, extra)
    return pattern


def contest(r: Draw, x: np.ndarray, kinds: list[tuple[int, int]]) -> np.ndarray:
    """Templates with so many shared and extra ones, in a random order, and no two of one score."""
    by_score = {shared / (1 + shared + extra): (shared, extra) for shared, extra in kinds}
    return np.array([near(r, x, *kind) for kind in r.shuffled(list(by_score.values()))])


def draw_any_search(r: Draw) -> dict[str, Any]:
    """Few templates or many, of which some match exactly as well as the vigilance asks."""
    x = r.bits(r.integer(12, 16), 8)
    kinds = [(r.choice([1, 2, 4, 6, 8]), r.integer(0, 4)) for _ in range(r.size())]
    return {"T": contest(r, x, kinds), "x": x, "vigilance": r.integer(1, 4) / 4}


def draw_long_search(r: Draw) -> dict[str, Any]:
    """Up to eleven small templates are reset, and then a large one with a low score passes."""
    x, small = r.bits(24, 12), [(shared, extra) for shared in (3, 4, 5) for extra in range(4)]
    return {"T": contest(r, x, [*small[: r.size()], (6, 10)]), "x": x, "vigilance": 0.5}


def draw_close_scores(r: Draw) -> dict[str, Any]:
    """Two templates that pass, with scores so close that another denominator would swap them."""
    x, slip = r.bits(20, 12), r.choice(["no 1", "plus 2"])
    T = np.array([near(r, x, c, r.integer(0, 3)) for c in r.shuffled(range(3, 13))[:2]])
    right, wrong = search(T, x, 0.25), search(T, x, 0.25, slip=slip)
    require(right.category != wrong.category and len({*right.scores}) == len({*wrong.scores}) == 2)
    return {"T": T, "x": x, "vigilance": 0.25}


HARD_SEARCHES = [draw_any_search, draw_long_search, draw_close_scores]
