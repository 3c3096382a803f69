"""ART-1 with L = 2, the initial weight 1 / (1 + m), and either match rule."""

from itertools import count
from typing import Any

import numpy as np

from artlab.practice.builds.kind import Build, Stage
from artlab.practice.draw import Draw, require

RULES = ["overlap", "agreement"]
MAX_PASSES = 13  # for mistakes with which training would never end


def scores(T: np.ndarray, x: np.ndarray, slip: str = "") -> np.ndarray:
    sizes = {"all sizes": T.sum(), "input size": x.sum()}.get(slip, T.sum(axis=1))
    top = (T @ x) * (1 if slip == "no L" else 2)
    committed = T @ x if slip == "count" else top / (sizes + (2 if slip == "plus L" else 1))
    spare = {"all bits": len(x), "bare weight": 1}.get(slip, x.sum()) / (1 + len(x))
    return committed if slip == "no spare" else np.append(committed, spare)


def match(x: np.ndarray, template: np.ndarray, rule: str, slip: str = "") -> float:
    shared = int(x @ template)
    if {"only overlap": "overlap", "only agreement": "agreement"}.get(slip, rule) == "overlap":
        return shared / {"by template": max(template.sum(), 1), "by m": len(x)}.get(slip, x.sum())
    wrong = {"with template": (x == template).sum(), "ones only": shared}
    return wrong.get(slip, len(x) - x.sum() + shared) / len(x)


def step(
    T: np.ndarray, x: np.ndarray, vigilance: float, rule: str, slip: str = ""
) -> tuple[int, np.ndarray]:
    templates, n = np.vstack([T, np.ones_like(x)]), len(T)
    score = scores(T, x, "" if slip == "no spare" else slip)
    if slip == "by match":
        score[:n] = [match(x, template, rule) for template in T]
    if slip in ("spare last", "by match"):
        score[n] = -1
    ties = {"last tie": [*range(0, -n, -1), n], "spare wins ties": [*range(n), -1]}
    turns = np.lexsort([np.array(ties.get(slip, range(n + 1))), -score])
    for k in [*turns[: {"give up": 1, "ten turns": 10}.get(slip)], n]:
        fit = match(x, templates[k], rule, slip)
        if (
            k == n
            or slip == "no test"
            or (fit > vigilance if slip == "strict" else fit >= vigilance)
        ):
            break
    old = templates[k]
    wrong = {"or": old | x, "replace": x, "frozen": old} if k < n else {"all ones": old}
    templates[k] = wrong.get(slip, old & x)
    return int(k), templates[: n + (k == n or slip == "spare kept")]


def train(X: np.ndarray, vigilance: float, rule: str, slip: str = "") -> list[tuple]:
    T, steps = X[:0], []
    for n_passes in count(1):
        before = T
        for x in X:
            k, T = step(T, x, vigilance, rule, slip)
            steps.append((k, T))
        winners = np.reshape([k for k, _ in steps], (n_passes, -1))
        ends = {
            "one pass": True,
            "two passes": n_passes == 2,
            "three passes": n_passes == 3 or np.array_equal(T, before),
            "same labels": n_passes > 1 and np.array_equal(*winners[-2:]),
            "same count": len(T) == len(before),
        }
        if ends.get(slip, np.array_equal(T, before)) or (slip and n_passes == MAX_PASSES):
            break
    return steps[: -len(X)] if slip == "last dropped" else steps


def library(X: np.ndarray, vigilance: float, rule: str) -> list[tuple]:
    from artlab import ART1

    def fresh() -> Any:
        return ART1(vigilance, match=rule, L=2, initial_weight=1 / (1 + X.shape[1]))

    net, steps = fresh(), []
    for x in np.tile(X, (fresh().fit(X).n_epochs_, 1)):
        net.partial_fit([x])
        steps.append((net.labels_[0], net.templates_))
    return steps


def require_exact_ties(T: np.ndarray, x: np.ndarray) -> None:
    """Allow a tie only if its weights are exact in binary, so that B @ x gets it right too."""
    score = scores(T, x)
    tied = ((score[:, None] == score).sum(axis=1) > 1) & (score >= score[-1])
    require(np.isin(np.append(T.sum(axis=1), len(x))[tied], [1, 3, 7]).all(), "an inexact tie")


def draw_patterns(r: Draw, n: int) -> np.ndarray:
    m = r.integer(7, 8)
    return np.array([r.bits(m, r.integer(1, m - 1)) for _ in range(n)])


def draw_setting(r: Draw) -> dict[str, Any]:
    """A vigilance in eighths, with which a match can be exactly equal."""
    return {"vigilance": r.integer(2, 7) / 8, "rule": r.choice(RULES)}


def draw_scores(r: Draw) -> dict[str, Any]:
    patterns = draw_patterns(r, r.integer(2, 5))
    return {"T": patterns[1:], "x": patterns[0]}


def draw_match(r: Draw) -> dict[str, Any]:
    x, template = draw_patterns(r, 2)
    return {"x": x, "template": template, "rule": r.choice(RULES)}


def draw_long_search(r: Draw) -> dict[str, Any]:
    """Eleven small templates inside the input are reset, and then a large one passes."""
    rows = [np.r_[r.bits(5, 3), 0, 0, 0] for _ in range(11)] + [np.r_[[1] * 5, r.bits(3, 2)]]
    order = r.shuffled(range(8))
    T, x = np.array(r.shuffled(rows))[:, order], (np.array(order) < 5).astype(int)
    return {"T": T, "x": x, "vigilance": 7 / 8, "rule": r.choice(RULES)}


def draw_tie_with_spare(r: Draw) -> dict[str, Any]:
    """A template that passes scores 1/2, and so does the uncommitted neuron."""
    x, template = np.array([[1, 1, 1, 1, 0, 0, 0], [0, 0, 0, 1, 1, 1, 0]])[:, r.shuffled(range(7))]
    return {"T": template[None], "x": x, "vigilance": 2 / 8, "rule": r.choice(RULES)}


def draw_step(r: Draw) -> dict[str, Any]:
    """Small templates and equal sizes make ties and resets common."""
    if r.integer(0, 9) == 0:  # chance alone would hardly ever give these
        return r.choice([draw_long_search, draw_tie_with_spare])(r)
    x, size = draw_patterns(r, 1)[0], r.choice([3, 3, 0])
    T = np.array([r.bits(len(x), size or r.integer(1, 6)) for _ in range(r.integer(1, 4))])
    require_exact_ties(T, x)
    return {"T": T, "x": x} | draw_setting(r)


def draw_run(r: Draw) -> dict[str, Any]:
    X = draw_patterns(r, r.integer(4, 5))
    given: dict[str, Any] = {"X": X, **draw_setting(r)}
    for t, (_, T) in enumerate(train(**given), 1):
        require_exact_ties(T, X[t % len(X)])
    return given


def draw_nested(r: Draw) -> dict[str, Any]:
    """Each pattern lies inside the one before, so that a pass adds only one category."""
    X = np.tri(11, dtype=int)[::-1, r.shuffled(range(11))]
    return {"X": X, "vigilance": 1.0, "rule": r.choice(RULES)}


ART = Build(
    "02-build",
    points=5,
    stages=[
        Stage(
            "art_scores",
            scores,
            draw_scores,
            ["scores"],
            {
                "count": "You count the shared ones. Each counts with its bottom-up weight.",
                "no L": "The factor L is missing from your bottom-up weights.",
                "plus L": "The denominator is L - 1 + |T|. Yours is larger by 1.",
                "all sizes": "You count the ones of all the templates together. Each has its own.",
                "input size": "The denominator counts the ones of the template, not of the input.",
                "no spare": "The score of the uncommitted neuron is missing at the end.",
                "all bits": "For the uncommitted neuron too, only the ones of the input count.",
                "bare weight": "That is the uncommitted neuron's weight. Its score depends on x.",
            },
        ),
        Stage(
            "art_match",
            match,
            draw_match,
            ["match"],
            {
                "by template": "The overlap divides by the ones of the input, not of the template.",
                "by m": "The overlap divides by the ones of the input, not by all its bits.",
                "with template": "The agreement compares x with C, not with the template.",
                "ones only": "The agreement also counts the positions where x and C are both 0.",
                "only overlap": "You use the overlap rule whatever the argument rule says.",
                "only agreement": "You use the agreement rule whatever the argument rule says.",
            },
        ),
        Stage(
            "art_step",
            step,
            draw_step,
            ["winner", "T"],
            {
                "no test": "The highest score is only a guess. It must still pass the comparison.",
                "strict": "A match that equals the vigilance passes.",
                "give up": "A reset does not open a category at once. The others compete again.",
                "ten turns": "Your search ends too soon. It may need a turn for every neuron.",
                "by match": "You try the best match first. The search follows the scores.",
                "spare last": "The uncommitted neuron competes too. It may win before a category.",
                "last tie": "Of two equal scores, the one with the lower number comes first.",
                "spare wins ties": "The uncommitted neuron loses a tie with a category.",
                "or": "Your template gains ones. It should become x AND the template.",
                "replace": "You replace the template with the input. It should become C.",
                "frozen": "An old category that wins does not learn.",
                "all ones": "Your new category stays all ones. It learns like any other winner.",
                "spare kept": "You return the uncommitted neuron's template when it has not won.",
            },
        ),
        Stage(
            "art_train",
            train,
            draw_run,
            ["winner", "T"],
            {
                "one pass": "You stop after one pass. Go on until a pass changes no template.",
                "two passes": "You stop after two passes. Go on until a pass changes no template.",
                "three passes": "You stop after three passes. Some data need more.",
                "same labels": "You stop when the winners repeat. Look at the templates instead.",
                "same count": "You stop when no category is added. A template may still change.",
                "last dropped": "Your list lacks the last pass, the one that changes nothing.",
            },
            inputs=["X"],
            library=library,
            n_cases=5,
            wide=[lambda r: {"X": draw_patterns(r, 1), **draw_setting(r)}, draw_nested],
        ),
    ],
)
