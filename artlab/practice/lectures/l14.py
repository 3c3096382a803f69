"""Lecture 14: complement coding, boxes, the reduction to ART-1, and match tracking."""

from functools import cache
from typing import Any

import numpy as np

from artlab.practice.answers import Numbers
from artlab.practice.draw import Draw, clear_minimum, require
from artlab.practice.given import Given
from artlab.practice.kinds import ByHand, Code, Design, Explain, FindBug
from artlab.practice.lectures._slips import slips


def coded(X: np.ndarray) -> np.ndarray:
    return np.concatenate([X, 1 - X], axis=-1)


def box(g: Given, **changed: Any) -> dict[str, Any]:
    w = coded(g.X).min(axis=0)
    return {"w": w, "vigilance": w.sum() / 2} | changed


BOX = ByHand(
    "14-box",
    draw=lambda r: {"X": r.decimals(0.1, 0.9, (3, 2))},
    solve=box,
    decimals=2,
    mistakes={
        "You gave the two corners. The weights hold the complement of the upper one.": (
            lambda g: box(g, w=np.append(g.X.min(axis=0), g.X.max(axis=0)))
        ),
        "You took the minimum and then its complement. Code each point first.": (
            lambda g: box(g, w=coded(g.X.min(axis=0)))
        ),
        "You averaged the points. Fuzzy ART keeps a minimum.": (
            lambda g: box(g, w=coded(g.X).mean(axis=0))
        ),
        "You divided by the number of weights. Divide by the sum of a coded input.": (
            lambda g: box(g, vigilance=box(g)["vigilance"] / 2)
        ),
        "The limit on a box's size grows with the number of features. You left that factor out.": (
            lambda g: box(g, vigilance=2 * box(g)["vigilance"] - 1)
        ),
        "That is the mean side of the box. A larger box needs a lower vigilance.": (
            lambda g: box(g, vigilance=1 - box(g)["vigilance"])
        ),
    },
)


def draw_step(r: Draw) -> dict[str, Any]:
    """A large box that is asked first and reset, and a small one that accepts."""
    x, side = r.decimals(0.3, 0.7, 2), np.array([r.choice([-1, 1]), r.choice([-1, 1])])
    large = x + side * np.array([[0.1, -0.1], [r.decimal(0.3, 0.5), r.decimal(0.2, 0.4)]])
    small = x - side * (r.decimals(0.1, 0.2, 2) + np.array([[0, 0], [0.1, 0.1]]))
    W = np.array(r.shuffled([coded(corners).min(axis=0) for corners in (large, small)])).round(1)
    matches = np.minimum(coded(x), W).sum(axis=1) / 2
    require(W.min() >= 0 and np.ptp(matches) > 0.07)
    g = Given(W=abs(W), x=x, vigilance=round(float(matches.min()) + 0.05, 2))  # never print -0
    require(step(g)["category"] == matches.argmax() != step(g, "no test")["category"])
    return vars(g)


def step(g: Given, slip: str = "") -> dict[str, Any]:
    shared = np.minimum(coded(g.x), g.W)
    matches = shared.sum(axis=1) / (g.W.sum(axis=1) if slip == "by w" else 2)
    first = clear_minimum(-shared.sum(axis=1) / g.W.sum(axis=1), margin=0.02)
    k = first if slip == "no test" or matches[first] >= g.vigilance else 1 - first
    if slip == "give up":
        return {"matches": matches, "first": first, "category": 2, "w": coded(g.x)}
    return {"matches": matches, "first": first, "category": k, "w": shared[k]}


STEP = ByHand(
    "14-step",
    points=3,
    draw=draw_step,
    solve=step,
    decimals=2,
    mistakes={
        "You divided by the sum of the weights, as the score does. The match does not.": (
            lambda g: step(g, "by w")
        ),
        "The first turn goes to the higher score, which need not be the better match.": (
            lambda g: step(g) | {"first": step(g)["category"]}
        ),
        "The category with the higher score must still pass the vigilance test.": (
            lambda g: step(g, "no test")
        ),
        "You opened a category after one reset. The other category has its turn first.": (
            lambda g: step(g, "give up")
        ),
        "You took maxima. The box grows because its weights fall.": (
            lambda g: step(g) | {"w": np.maximum(coded(g.x), g.W[step(g)["category"]])}
        ),
    },
)


def draw_bits(r: Draw) -> dict[str, Any]:
    first = r.bits(6, 3)
    X = np.array([first, first ^ r.bits(6, 1), first ^ r.bits(6, r.integer(1, 2))])
    require(len(np.unique(X, axis=0)) == 3)
    return {"X": X, "x": r.bits(6, r.integer(2, 4))}


def as_art1(g: Given, **changed: Any) -> dict[str, Any]:
    T = coded(g.X).min(axis=0)
    return {"template": T, "match": (coded(g.x) @ T) / 6} | changed


BITS = ByHand(
    "14-bits",
    points=2,
    draw=draw_bits,
    solve=as_art1,
    decimals=2,
    mistakes={
        "The second half is not the complement of the first. AND the complements themselves.": (
            lambda g: as_art1(g, template=coded(g.X.min(axis=0)))
        ),
        "You kept a one wherever any member has it. A template keeps those that all have.": (
            lambda g: as_art1(g, template=coded(g.X).max(axis=0))
        ),
        "You left the complement out of the match. Code the new input as well.": (
            lambda g: as_art1(g, match=(g.x @ g.X.min(axis=0)) / g.x.sum())
        ),
        "You divided by the ones of the template. Divide by those of the coded input.": (
            lambda g: as_art1(g, match=6 * as_art1(g)["match"] / as_art1(g)["template"].sum())
        ),
    },
)


def draw_growth(r: Draw) -> dict[str, Any]:
    m = r.integer(2, 3)
    lower, upper = np.sort(r.decimals(0.2, 0.8, (2, m)), axis=0)
    return {"lower": lower, "upper": upper, "x": r.decimals(0, 1, m), "mu": r.decimal(0.1, 0.4)}


def grow(g: Given, mu: float, slip: str = "") -> tuple[np.ndarray, np.ndarray]:
    lower, upper = np.minimum(g.lower, g.x), np.maximum(g.upper, g.x)
    if slip == "shrink":
        lower = upper = g.x
    if slip == "both down":
        upper = np.minimum(g.upper, g.x)
    return g.lower + mu * (lower - g.lower), g.upper + mu * (upper - g.upper)


def draw_any_growth(r: Draw) -> dict[str, Any]:
    m = r.size()
    lower, upper = np.sort(r.decimals(0, 1, (2, m)), axis=0)
    return {"lower": lower, "upper": upper, "x": r.decimals(0, 1, m), "mu": r.decimal(0.1, 1)}


GROW = Code(
    "14-grow",
    points=2,
    draw=draw_growth,
    wide=[draw_any_growth],
    solve=lambda g: grow(g, g.mu),
    mistakes={
        "The box went all the way to the input. Use the learning rate.": lambda g: grow(g, 1),
        "The learning rate is the share of the way that is covered, not the share that is left.": (
            lambda g: grow(g, 1 - g.mu)
        ),
        "Both corners moved towards the input, so the box shrank. A side only moves outwards.": (
            lambda g: grow(g, g.mu, "shrink")
        ),
        "The upper corner fell. It is its complement that takes the minimum.": (
            lambda g: grow(g, g.mu, "both down")
        ),
    },
)


def draw_candidates(r: Draw) -> dict[str, Any]:
    return {
        "scores": np.array(r.shuffled(range(50, 100))[:5]) / 100,
        "matches": r.decimals(0.4, 0.8, 5),
        "classes": r.integers(0, 1, 5),
        "target": r.integer(0, 1),
        "baseline": r.decimal(0.4, 0.6),
    }


def choose(g: Given, slip: str = "") -> int:
    vigilance = g.baseline
    for k in np.argsort(-g.scores):
        if g.matches[k] < vigilance:
            continue
        if g.classes[k] == g.target:
            return int(k)
        if slip == "give up":
            break
        if slip != "skip":
            vigilance = g.matches[k] + (0 if slip == "equal" else 1e-10)
    return -1


def draw_long_tracking(r: Draw) -> dict[str, Any]:
    """Later categories match better, so the search may go on to the last, of the right class."""
    n, target = r.size(), r.integer(0, 2)
    matches, classes = np.sort(r.integers(0, 20, n)) / 20, r.integers(1, 2, n) + target
    classes[-r.integer(1, 2) :] = target
    turns = np.array(r.shuffled(range(n)))
    return {
        "scores": (99 - turns) / 100,
        "matches": matches[turns],
        "classes": classes[turns] % 3,
        "target": target,
        "baseline": r.choice([0.0, 0.5]),
    }


TRACKING = FindBug(
    "14-tracking",
    points=2,
    draw=draw_candidates,
    wide=[draw_long_tracking],
    solve=choose,
    bug=lambda g: choose(g, "skip"),
    n_cases=30,
    mistakes=slips(
        choose,
        {
            "equal": (
                "The vigilance must rise just above the wrong category's match, not only up to it."
            ),
            "give up": (
                "One mistake does not end the search. A category that matches better may still win."
            ),
        },
    ),
)


def draw_circle(r: Draw) -> dict[str, Any]:
    return {"centre": r.integers(6, 14, 2) / 20, "radius": 0.3}


@cache
def circle_score(centre: tuple, radius: float, points: tuple) -> float:
    from artlab import FuzzyARTMAP

    def inside(X: np.ndarray) -> np.ndarray:
        return np.linalg.norm(X - centre, axis=1) <= radius

    X, grid = np.reshape(points, (-1, 2)), (np.indices((40, 40)).reshape(2, -1).T + 0.5) / 40
    net = FuzzyARTMAP(vigilance=0, alpha=0.001, learning_rate=1, max_epochs=1)
    return np.mean(net.fit(X, inside(X)).predict(grid) == inside(grid)).item()


def judge_circle(g: Given, X: np.ndarray) -> str | None:
    inside = np.linalg.norm(X - g.centre, axis=1) <= g.radius
    if len(set(inside)) == 1:
        return "All your points have the same class, so the network knows no other."
    if circle_score(tuple(g.centre), g.radius, tuple(X.flat)) >= 0.87:
        return None
    if np.ptp(X[~inside], axis=0).min() == 1:
        return "A box that fills the whole square has only zero weights. What is its score?"
    if inside.sum() != 2:
        return "Too many answers are wrong. How many points does it take to span a box?"
    return "Too many answers are wrong. Think of a rule with an exception, and draw your boxes."


def nested(g: Given, margin: float, half: float) -> list[Any]:
    return [[margin, margin], [1 - margin, 1 - margin], g.centre - half, g.centre + half]


CIRCLE = Design(
    "14-circle",
    points=3,
    draw=draw_circle,
    form=Numbers((4, 2), low=0, high=1),
    judge=judge_circle,
    example=lambda g: nested(g, 0.02, 0.21),
    wrong=[
        lambda g: nested(g, 0, 0.21),
        lambda g: nested(g, 0.02, 0.05),
        lambda g: nested(g, 0.02, 0.3),
    ],
)

ONE_LABEL = Explain(
    "14-wrong-label",
    rubric=[
        "The large box wins with the wrong class, match tracking resets it, and the sample opens a "
        "box of its own, which outscores the large one because it is smaller.",
        "The second wrong label joins that small box and stretches it, so all the points between "
        "the two are misclassified. Boxes never shrink, so only further boxes can fix it.",
        "Names a sensible remedy with its reason: a high baseline vigilance or slow learning to "
        "limit the stretch, dropping boxes with few members, or voting over several orders.",
    ],
)

EXERCISES = [BOX, STEP, BITS, GROW, TRACKING, CIRCLE, ONE_LABEL]
