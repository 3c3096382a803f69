"""Find the first step at which two runs of a network differ."""

from typing import Any, NamedTuple

import numpy as np

TOLERANCE = 1e-6
Step = list[Any]  # what one step gives, such as the winner and the weights


class Difference(NamedTuple):
    """The first step that is not right, and what it gave: None if the run had ended by then."""

    step: int
    found: Step | None


def equal(found: Any, right: Any) -> bool:
    """Whether two numbers or arrays have one shape and nearly the same values."""
    try:
        found, right = np.asarray(found, dtype=float), np.asarray(right, dtype=float)
    except (TypeError, ValueError):
        return False
    if found.shape != right.shape:
        return False
    if found.tobytes() == right.tobytes():  # the usual case, and ten times as quick
        return True
    return bool(((abs(found - right) <= TOLERANCE) | (np.isnan(found) & np.isnan(right))).all())


def equal_steps(found: Step | None, right: Step | None) -> bool:
    """Whether two steps agree in every part. None stands for a step that was not taken."""
    if found is None or right is None:
        return found is right
    return len(found) == len(right) and all(map(equal, found, right))


def equal_differences(one: Difference | None, other: Difference | None) -> bool:
    """Whether two runs go wrong in the same way, or are both right."""
    if one is None or other is None:
        return one is other
    return one.step == other.step and equal_steps(one.found, other.found)


def first_difference(found: list[Step], right: list[Step]) -> Difference | None:
    """Where the run ``found`` leaves the run ``right``, if it does.

    >>> first_difference([[0, 1.5], [1, 2.5]], [[0, 1.5], [0, 2.0], [1, 3.0]])
    Difference(step=1, found=[1, 2.5])
    """
    for step, (one, other) in enumerate(zip([*found, None], [*right, None], strict=False)):
        if not equal_steps(one, other):
            return Difference(step, one)
    return None


def as_steps(result: Any, n_parts: int, loop: bool) -> list[Step] | None:
    """What a function returned as a list of steps, or None if it has another form."""
    steps = result if loop else [result if n_parts > 1 else [result]]
    if not isinstance(steps, list | tuple):
        return None
    if not all(isinstance(step, list | tuple) and len(step) == n_parts for step in steps):
        return None
    return [list(step) for step in steps]
