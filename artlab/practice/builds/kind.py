"""The kind of exercise in which a student writes a network as a few functions."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

from artlab.practice.answers import plain
from artlab.practice.builds.comparison import Step, as_steps, equal_differences, first_difference
from artlab.practice.draw import Draw, Redraw
from artlab.practice.given import Record, record, restore
from artlab.practice.kinds import MAX_DRAWS, Drawing, Exercise

SHOWINGS = 2  # each of a stage's own mistakes shows in at least this many of its cases


@dataclass(frozen=True)
class Stage:
    """One function of a network.

    ``rule(*arguments, slip="")`` is the function, and goes wrong as ``slip`` says. ``hints`` has
    the slips that first become possible here. ``returns`` names the parts of the result. ``draw``
    gives the arguments of a small call, and each of ``wide`` those of one very long or short one.

    The training loop returns those parts for each step. Its ``inputs`` are the arguments of which
    each step takes one row, and ``library`` gives its right result.
    """

    function: str
    rule: Callable[..., Any]
    draw: Drawing
    returns: Sequence[str]
    hints: Mapping[str, str]
    inputs: Sequence[str] = ()
    library: Callable[..., Any] | None = None
    n_cases: int = 10
    wide: Sequence[Drawing] = ()

    def run(self, given: Record, slip: str = "") -> list[Step]:
        """The steps of the rule with this slip."""
        return self._steps(self.rule(**vars(restore(given)), slip=slip))

    def answer(self, given: Record) -> list[Step]:
        """The right steps, from the library if it has this function."""
        return self._steps((self.library or self.rule)(**vars(restore(given))))

    def draw_cases(self, r: Draw) -> list[Record]:
        """Some cases as they come, then those that show a rare mistake or tell two apart."""
        cases: list[Record] = []
        missing, alike = dict.fromkeys(self.hints, SHOWINGS), list(combinations(self.hints, 2))
        for _ in range(MAX_DRAWS):
            try:
                given = record(self.draw(r))
            except Redraw:
                continue
            right, slips = self.run(given), set(missing).union(*alike)
            found = {slip: first_difference(self.run(given, slip), right) for slip in slips}
            shown = [slip for slip in missing if found[slip]]
            still_alike = [(a, b) for a, b in alike if equal_differences(found[a], found[b])]
            if shown or still_alike != alike or len(cases) < self.n_cases:
                cases.append(given)
            missing = {s: left for s, n in missing.items() if (left := n - (s in shown))}
            alike = still_alike
            if not missing and not alike and len(cases) >= self.n_cases:
                return cases + [record(draw(r)) for draw in self.wide]
        raise RuntimeError(f"{self.function}: no case shows or tells apart {[*missing, *alike]}")

    def _steps(self, result: Any) -> list[Step]:
        steps = as_steps(result, len(self.returns), bool(self.inputs))
        if steps is None:
            raise TypeError(f"The rule of {self.function} should return {self.returns}.")
        return steps


@dataclass(kw_only=True)
class Build(Exercise):
    """Write a network in stages, the last of which is its training loop.

    The key holds every right result and the signs of every mistake, so marking needs no rule.
    """

    kind = "build"
    stages: Sequence[Stage]
    _keys: dict[str, Record] = field(default_factory=dict, init=False, repr=False, compare=False)

    def key(self, student: str = "", assignment: str = "") -> Record:
        if assignment not in self._keys:  # right functions fit any inputs, so a class shares them
            self._keys[assignment] = super().key("", assignment)
        return self._keys[assignment]

    def _attempt(self, r: Draw) -> Record:
        key: Record = {"given": {}, "stages": [], "cases": [], "answer": []}
        hints: dict[str, str] = {}
        for stage in self.stages:
            hints |= stage.hints  # a later function may repeat an earlier one's mistake
            cases, answers, mistakes = _telling_cases(stage, hints, r, len(key["cases"]))
            key["cases"] += [{"stage": stage.function, "given": given} for given in cases]
            key["answer"] += [plain(answer) for answer in answers]
            key["stages"].append(
                {
                    "function": stage.function,
                    "returns": list(stage.returns),
                    "inputs": list(stage.inputs),
                    "mistakes": {hint: plain(signs) for hint, signs in mistakes.items()},
                }
            )
        return key


def _telling_cases(
    stage: Stage, hints: dict[str, str], r: Draw, first: int
) -> tuple[list[Record], list[list[Step]], dict[str, list[Any]]]:
    """Cases that tell the stage's mistakes apart, their answers, and each mistake's signs."""
    cases = stage.draw_cases(r)
    answers = [stage.answer(given) for given in cases]
    signs = {}
    for slip, hint in hints.items():
        runs = (stage.run(given, slip) for given in cases[: len(cases) - len(stage.wide)])
        differences = enumerate(map(first_difference, runs, answers), first)
        signs[hint] = [[case, *difference] for case, difference in differences if difference]
    # The stage's own mistakes come first, and so are named where two fit equally well.
    order = [*stage.hints.values(), *hints.values()]
    return cases, answers, {hint: signs[hint] for hint in order if signs[hint]}
