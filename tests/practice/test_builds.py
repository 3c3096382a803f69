"""The exercises in which a student writes a whole network."""

import json
import re
import sys
from functools import cache

import numpy as np
import pytest
from builds import NAMES, edited, run_cell, solution

from artlab.practice import Workbook
from artlab.practice.answers import plain
from artlab.practice.builds.kind import Build, Stage
from artlab.practice.builds.report import report
from artlab.practice.catalogue import find
from artlab.practice.edition import REGION
from artlab.practice.given import restore
from artlab.practice.kinds import mark
from artlab.practice.marking import RIGHT, TO_DO
from artlab.practice.responses import respond

each = pytest.mark.parametrize("name", NAMES)


@cache
def stored_key(name, assignment=""):
    return json.loads(json.dumps(find(name)[name].key(assignment=assignment)))


def check(name, source, assignment=""):
    """The verdict as the grader gives it, from the key alone, and what the student sees below."""
    key = stored_key(name, assignment)
    response = respond(run_cell(source), key["cases"])
    return mark("build", key, {"value": plain(response["value"])}), report(key, response)


@each
@pytest.mark.parametrize("assignment", ["", "hidden"])
def test_the_solution_agrees_with_the_library(name, assignment):
    assert check(name, solution(name), assignment) == (RIGHT, "")


@each
def test_each_known_mistake_gets_its_own_hint(name):
    key = stored_key(name)
    stages = {stage.function: stage for stage in find(name)[name].stages}
    for slipping in stages.values():
        for slip, hint in slipping.hints.items():
            outcomes = []
            for case, right in zip(key["cases"], key["answer"], strict=True):
                stage = stages[case["stage"]]
                steps = plain(stage.run(case["given"], slip)) if stage is slipping else right
                single = steps[0][0] if len(stage.returns) == 1 else steps[0]
                outcomes.append({"returned": steps if stage.inputs else single})
            verdict = mark("build", key, {"value": outcomes})
            assert verdict.status == "wrong"
            assert verdict.hint.endswith(f"{slipping.function}: {hint}"), slip


def test_two_mistakes_that_seldom_differ_still_get_their_own_hints():
    def double(x, slip=""):
        return {"square": x * x, "square if large": x * x if x else 1}.get(slip, 2 * x)

    hints = {"square": "First.", "square if large": "Second."}  # They differ only for x = 0.
    stage = Stage("double", double, lambda r: {"x": r.integer(0, 300)}, ["y"], hints, n_cases=1)
    for assignment in "abcde":
        key = Build("00-build", stages=[stage]).key(assignment=assignment)
        for slip, hint in hints.items():
            outcomes = [{"returned": double(**c["given"], slip=slip)} for c in key["cases"]]
            assert mark("build", key, {"value": outcomes}).hint.endswith(hint)


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("02-build", ">= vigilance", "> vigilance - (k == len(T))", "equals the vigilance"),
        ("02-build", "np.array_equal(T, before)", "len(T) == len(before)", "no category is added"),
        ("02-build", "2 * (T @ x) / (1 + T.sum(axis=1))", "T @ x", "count the shared ones"),
        ("06-build", "    W = W.copy()\n", "", "all one array"),
        ("06-build", "p = p.round(9)", "pass", "rounding error"),
        ("06-build", "t < fatigue_steps", "True", "lasts too long"),
        ("07-build", "W + mu", "W - mu", "Look at the sign"),
        ("07-build", "/ (2 * radius**2)", "/ 2 * radius**2", "Put brackets"),
        ("07-build", "lambdas[t])", "lambdas[0])", "radius keeps its first value"),
        ("07-build", "return j, W + mu", "return W + mu", "return 2 things: (winner, W)"),
        ("07-build", "return steps", "return W", "a list, with (winner, W) for each step"),
        ("07-build", "return steps", "pass", "returns nothing"),
        ("07-build", "return np.exp(-d2", "return np.exp(-d2[:, None]", "should be a vector"),
        ("08-build", "return queue.argsort()", "return queue", "which neuron stands"),
        ("08-build", "(n_steps - 1)", "n_steps", "never reaches its last value"),
        ("11-build", "else -mu", "else 0", "stays still"),
        ("11-build", "right.sum() == 1 and ", "", "Stage 3 of 4"),
        ("11-build", "epoch < epochs[0]", "True", "still use LVQ1"),
    ],
)
def test_mistakes_as_students_write_them(name, old, new, words):
    verdict, _ = check(name, edited(name, (old, new)))
    assert verdict.status == "wrong" and words in verdict.hint


@pytest.mark.parametrize(
    ("name", "edits"),
    [
        (
            "02-build",
            [("2 * (T @ x) / (1 + T.sum(axis=1))", "2 * T / (1 + T.sum(1)[:, None]) @ x")],
        ),
        ("02-build", [("np.mean(x == C)", "1 - (x.sum() - C.sum()) / len(x)")]),
        ("06-build", [("    W = W.copy()\n", ""), ("(j, W, p))", "(j, W.copy(), p))")]),
        ("06-build", [("p = p.round(9)", "p = p.round(9) + 1e-10")]),
        ("07-build", [("steps.append((j, W))", "yield j, W")]),
        ("07-build", [("steps.append((j, W))", "steps.append([int(j), W.tolist()])")]),
        ("08-build", [("((W - x) ** 2).sum(axis=1)", "np.linalg.norm(W - x, axis=1)")]),
        ("11-build", [("[0]] > s * distances[pair[1]]", "[0]] / distances[pair[1]] > s")]),
    ],
)
def test_other_right_programs_pass(name, edits):
    assert check(name, edited(name, *edits))[0] == RIGHT


def test_the_report_shows_the_first_step_that_differs():
    """With the schedule restarted in each epoch, the first epoch is right and the next step not."""
    restarts = ("mus[t], lambdas[t]", "mus[t % len(X)], lambdas[t % len(X)]")
    wrong = edited("07-build", restarts)
    verdict, shown = check("07-build", wrong)
    case = next(c for c in stored_key("07-build")["cases"] if c["stage"] == "map_train")
    g = restore(case["given"])
    step = len(g.X)
    assert "starts again in each epoch" in verdict.hint
    assert f"at step {step}, in epoch 1" in shown and f"X[0] = {g.X[0]}" in shown
    (j, yours), (k, right) = (
        run_cell(source)["map_train"](**vars(g))[step] for source in (wrong, solution("07-build"))
    )
    assert re.search(rf"winner +\d+ +{j} +{k}\n", shown)
    first_row = re.search(r"\nW +\[.*?\] +\[(.*?)\] +\[(.*?)\] +←", shown)
    numbers = [[float(n) for n in text.split()] for text in first_row.groups()]
    assert np.allclose(numbers, [yours[0], right[0]], atol=1e-4)
    assert not re.search(r"\d\.\d", verdict.hint), "the grader's hint must not show a hidden case"


@each
def test_stages_are_checked_as_they_are_written(name):
    def written(n):
        regions = iter(range(4))
        return REGION.sub(lambda r: r[0] if next(regions) < n else "    return ...", solution(name))

    assert check(name, written(0))[0] == TO_DO
    for n, done in enumerate(["Stage 1 is", "Stages 1 and 2 are", "Stages 1 to 3 are"], 1):
        hint = check(name, written(n))[0].hint
        assert hint.startswith(f"{done} right. Stage {n + 1} of 4") and "Write this next" in hint


BY_LIBRARY = """
from artlab import NeuralGas
def by_library(W, X, n_epochs, rates, radii):
    gas = NeuralGas(len(W), init=W, n_epochs=n_epochs, learning_rate=rates, radius=radii)
    history = gas.set_params(shuffle=False).record(X)
    return list(zip(history.winners, history.weights[1:]))
"""


@pytest.mark.parametrize(
    "use",
    [
        "gas_train = by_library",
        "from artlab.practice.builds.rules.gas import train as gas_train",
        "def gas_train(*a):\n    yield from by_library(*a)",
        "def gas_train(*a):\n    try: by_library(*a)\n    except: return by_library(*a)",
        "def gas_train(*a):\n    import sys; sys.settrace(None)\n    return by_library(*a)",
    ],
)
def test_calling_the_library_earns_nothing(use):
    verdict, _ = check("08-build", f"{solution('08-build')}\n{BY_LIBRARY}\n{use}")
    assert verdict.status == "wrong" and "gas_train: It calls the library" in verdict.hint


def test_an_error_and_an_endless_loop_are_shown_with_their_line():
    tracer = sys.gettrace()
    source = edited("07-build", ("G[:, None] * (x - W)", "G[99] * (x - W)"))
    line = 1 + source[: source.index("G[99]")].count("\n")
    verdict, shown = check("07-build", source)
    assert verdict.hint.endswith("map_step: It stopped with IndexError.")
    assert f"in map_step, at line {line} of its cell" in shown and "mu * G[99]" in shown

    endless = edited("07-build", ("    for t in", "    while True: pass\n    for t in"))
    verdict, shown = check("07-build", endless)
    assert "never ends" in verdict.hint and "while True" in shown
    assert sys.gettrace() is tracer

    never_settles = edited("02-build", ("before = T", "before = None"))
    assert "stopped in art_train" in check("02-build", never_settles)[1]


@pytest.mark.parametrize("nonsense", ["no", 3, [[["x"]], 3], [{"returned": {"a": 1}}] * 99, [{}]])
def test_whatever_a_submission_reports_is_marked(nonsense):
    assert mark("build", stored_key("07-build"), {"value": nonsense}).status == "wrong"


def test_the_workbook_shows_the_verdict_and_the_step(capsys):
    names = run_cell(edited("08-build", ("gas_decay(radii, t, n_steps)", "radii[0]")))
    Workbook("08-build").check("08-build", **{n: f for n, f in names.items() if "gas" in n})
    shown = capsys.readouterr().out
    assert "radius keeps its first value" in shown and "first differ at step 1" in shown
