"""Mark a build from its key alone: find the first stage that is wrong, and the likely mistake."""

from typing import Any, NamedTuple

import numpy as np

from artlab.practice.answers import is_blank
from artlab.practice.builds.comparison import (
    Difference,
    Step,
    as_steps,
    equal,
    equal_differences,
    first_difference,
)
from artlab.practice.builds.supervision import REASONS
from artlab.practice.given import Record
from artlab.practice.marking import RIGHT, TO_DO, Verdict, error_name


class Fault(NamedTuple):
    """What is wrong in one stage. ``case`` is a call that shows it, if there is one."""

    stage: int
    hint: str
    case: int | None = None
    difference: Difference | None = None


def mark_stages(key: Record, outcomes: Any) -> Verdict:
    """The verdict on what `respond_to_stages` gave. It quotes no input and no output."""
    if is_blank(outcomes):
        return TO_DO
    fault = first_fault(key, outcomes if isinstance(outcomes, list) else [outcomes])
    if fault is None:
        return RIGHT
    n, stages = fault.stage, key["stages"]
    done = ["", "Stage 1 is right. ", "Stages 1 and 2 are right. ", f"Stages 1 to {n} are right. "]
    where = f"Stage {n + 1} of {len(stages)}, {stages[n]['function']}"
    return Verdict("wrong", f"{done[min(n, 3)]}{where}: {fault.hint}")


def first_fault(key: Record, outcomes: list[Any]) -> Fault | None:
    """The fault of the earliest stage that has one."""
    for number, stage in enumerate(key["stages"]):
        differences = {}
        for case, call in enumerate(key["cases"]):
            if call["stage"] != stage["function"]:
                continue
            if case >= len(outcomes) or outcomes[case] is None:
                return Fault(number, "Write this next.")
            outcome = outcomes[case] if isinstance(outcomes[case], dict) else {}
            if "stopped" in outcome:
                return Fault(number, _why_stopped(str(outcome["stopped"])), case)
            if outcome.get("returned") is None:
                return Fault(number, "It returns nothing. Is a return statement missing?")
            steps = as_steps(outcome["returned"], len(stage["returns"]), bool(stage["inputs"]))
            if steps is None:
                return Fault(number, _wanted_form(stage))
            if difference := first_difference(steps, key["answer"][case]):
                differences[case] = difference
        if differences:
            hint, case = likely_mistake(stage["mistakes"], differences) or ("", min(differences))
            hint = hint or _general_hint(stage, differences[case], key["answer"][case])
            return Fault(number, hint, case, differences[case])
    return None


def likely_mistake(
    mistakes: dict[str, list[Any]], differences: dict[int, Difference]
) -> tuple[str, int] | None:
    """The hint of the known mistake that explains most of the differences, and a case for it.

    A mistake is stored as ``[case, step, found]`` for each case in which it shows. It fits if the
    student's code goes wrong in all of those, at the same step and with the same values.
    """

    def fits(case: int, step: int, found: Step | None) -> bool:
        return equal_differences(differences.get(case), Difference(step, found))

    fitting = [hint for hint, signs in mistakes.items() if all(fits(*sign) for sign in signs)]
    best = max(fitting, key=lambda hint: len(mistakes[hint]), default=None)
    if best is None or 2 * len(mistakes[best]) < len(differences):  # it may fit by chance
        return None
    return best, mistakes[best][0][0]


def _why_stopped(cause: str) -> str:
    return REASONS.get(cause) or f"It stopped with {error_name(cause)}."


def _wanted_form(stage: Record) -> str:
    parts = f"({', '.join(stage['returns'])})"
    if stage["inputs"]:
        return f"It should return a list, with {parts} for each step."
    return f"It should return {len(stage['returns'])} things: {parts}."


def _general_hint(stage: Record, difference: Difference, right: list[Step]) -> str:
    step, found = difference
    if found is None:
        return "Your training stops too early."
    if step == len(right):
        return "Your training goes on for too long."
    parts = zip(stage["returns"], found, right[step], strict=True)
    name, own, wanted = next(part for part in parts if not equal(*part[1:]))
    try:
        same_shape = np.asarray(own, dtype=float).shape == np.shape(wanted)
    except (TypeError, ValueError):
        same_shape = False
    if not same_shape:
        forms = ["one number", "a vector of numbers", "a matrix of numbers"]
        return f"{name} has the wrong size or form. It should be {forms[np.ndim(wanted)]}."
    if step:
        return f"The first steps are right, and then {name} differs. What changes between steps?"
    return f"{name} is wrong for some inputs. Work through one of them by hand."
