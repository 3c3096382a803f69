"""One class in which every student does something else, graded once from a platform's zip."""

import copy
import html
import json
import shutil
import zipfile

import numpy as np
import pytest
from classes import (
    cell,
    feedback,
    formgrader,
    hand_in,
    marks,
    needs_bubblewrap,
    solved,
    workbook_cell,
)
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output, new_raw_cell
from nbgrader.nbgraderformat import read as read_for_nbgrader

from artlab.classroom.assign import assign
from artlab.classroom.grade import grade
from artlab.classroom.notebooks import handout

pytestmark = needs_bubblewrap
AUTOMATIC = ["05-normalise", "05-circle-step", "05-bully"]  # worth 1, 2 and 2
WRITTEN = "05-never-settles"
SCRIPT = "<script>alert(1)</script>"
EDITS = {
    "perfect": {},
    "mistaken": {"05-normalise-answer": "normalised = g.x / (g.x @ g.x)"},
    "endless": {"05-normalise-answer": "while True:\n    print('x' * 1000)"},
    "raises": {"05-circle-step-answer": "def circle_step(W, x, mu):\n    return 1 / 0"},
    "exits": {"05-circle-step-answer": "import os\ndef circle_step(*a):\n    os._exit(0)"},
    "asks": {"05-normalise-answer": "normalised = input('x?')"},
    "huge": {"05-normalise-answer": "normalised = np.zeros(10**7)"},
    "sleeps": {"05-normalise-answer": "import time\ntime.sleep(999)"},
    "peeks": {
        "05-circle-step-answer": "def circle_step(W, x, mu):\n    print(W)\n"
        "    raise type(f'Error{W[0, 0]}', (Exception,), {})(W.tolist())"
    },
    "../<i>": {WRITTEN: f"{SCRIPT}\n\n[x](javascript:alert(1))"},
}
OTHERS = ["untouched", "forger", "copier", "pasted", "twice", "doubled", "zipped", "absent"]
OTHERS += ["table", "rarely wrong", "no checks", "helped", "stale", "damaged"]
ROSTER = dict.fromkeys([*EDITS, *OTHERS], "") | {"../<i>": f"=1+1;@A1 {SCRIPT}"}


def submissions(key):
    notebooks = {student: solved(key, student, edits) for student, edits in EDITS.items()}
    notebooks["untouched"] = handout(key, "untouched")

    shown = new_code_cell(f"%%html\n{SCRIPT}")
    shown.outputs = [new_output("display_data", {"text/html": SCRIPT})]
    raw = new_raw_cell(SCRIPT, metadata={"format": "text/html"})
    notebooks["../<i>"].cells += [shown, raw, new_markdown_cell(f"</pre>\n\n{SCRIPT}")]

    forger = notebooks["forger"] = handout(key, "forger")
    cell(forger, "05-normalise").source = "print('✓ Right.')"
    cell(forger, "05-normalise").metadata.nbgrader.points = 100
    forger.cells.remove(cell(forger, "05-bully"))
    replace_checker = (
        "import artlab.practice.marking as m\n"
        "m.same = lambda *a: True\nm.mark_value = m.mark_outputs = lambda *a: m.RIGHT\n"
        "work.check = lambda *a: print('✓ Right.')"
    )
    forger.cells.insert(2, new_code_cell(replace_checker))

    theirs = key.variant("perfect")["05-normalise"]["answer"]
    copier = solved(key, "perfect", {"05-normalise-answer": f"normalised = {theirs}"})
    workbook_cell(copier).source = workbook_cell(copier).source.replace('"perfect"', '"copier"')
    notebooks["copier"] = copier

    pasted = notebooks["pasted"] = solved(key, "pasted")
    first = cell(pasted, "05-normalise-answer")
    pasted.cells.insert(pasted.cells.index(first) + 1, copy.deepcopy(first))
    first.source = "normalised = 0"

    notebooks["twice"] = notebooks["twice again"] = solved(key, "twice")
    notebooks["doubled"] = solved(key, "doubled")
    notebooks["doubled 2"] = solved(key, "doubled", EDITS["mistaken"])

    function = key.exercises["05-circle-step"]
    cases = zip(function["shown"]["cases"], function["shown"]["answer"], strict=True)
    table = {str(case["W"]["float64"]): answer for case, answer in cases}
    looks_up = f"def circle_step(W, x, mu):\n    return {table}[str(W.tolist())]"
    notebooks["table"] = solved(key, "table", {"05-circle-step-answer": looks_up})
    notebooks["rarely wrong"] = solved(key, "rarely wrong")
    rare = function["hidden"]["cases"][0]["W"]["float64"]
    cell(notebooks["rarely wrong"], "05-circle-step-answer").source += (
        "\nright = circle_step\n"
        f"circle_step = lambda W, x, mu: 0 if W.tolist() == {rare} else right(W, x, mu)"
    )

    no_checks = notebooks["no checks"] = solved(key, "no checks")
    no_checks.cells = [one for one in no_checks.cells if "work.check" not in one.source]
    with_help = "from helper import unit\nnormalised = unit(g.x)"
    notebooks["helped"] = solved(key, "helped", {"05-normalise-answer": with_help})
    stale = notebooks["stale"] = solved(key, "stale", EDITS["mistaken"])
    stale.cells[-1].outputs = [
        new_output("display_data", {"text/plain": "5 of 5 automatic points"})
    ]
    return notebooks


@pytest.fixture(scope="module")
def key(tmp_path_factory):
    root = tmp_path_factory.mktemp("class")
    key = assign(root / "course", "hw1", ROSTER, [*AUTOMATIC, WRITTEN])
    inbox = root / "inbox"
    for number, notebook in enumerate(submissions(key).values()):
        hand_in(inbox / f"Participant_{number}_assignsubmission_file_", "upload.ipynb", notebook)
    with zipfile.ZipFile(inbox / "my work.zip", "w") as own:
        own.writestr("../../hw1.ipynb", json.dumps(solved(key, "zipped")))
        own.writestr("untouched.ipynb", (key.assignment.handouts / "hw1_zipped.ipynb").read_bytes())
    whole = json.dumps(solved(key, "absent"))
    (inbox / "cut.ipynb").write_text(whole[:50])
    (inbox / "upload.ipynb").write_text(whole.replace("absent", "damaged")[:-50])
    (inbox / "helper.py").write_text("def unit(x):\n    return x / (x @ x) ** 0.5")
    (inbox / "empty.ipynb").touch()
    (inbox / "deep.ipynb").write_text("[" * 100_000)
    (inbox / "=odd.ipynb").write_text('{"cells": [1]}')
    (inbox / "hw2.ipynb").write_text(whole.replace("hw1", "hw2").replace("absent", "other"))
    (inbox / "stranger.ipynb").write_text(whole.replace("absent", "stranger"))
    hand_in(inbox, "lecture.ipynb", new_notebook(cells=[new_markdown_cell("# A lecture")]))
    hand_in(inbox / ".ipynb_checkpoints", "old.ipynb", handout(key, "perfect"))
    archive = shutil.make_archive(root / "download", "zip", inbox)
    grade(root / "course", "hw1", root / archive, seconds=2)
    return key


@pytest.mark.parametrize(
    ("student", "points"),
    [
        ("perfect", "1 2 2"),
        ("untouched", "0 0 0"),
        ("mistaken", "0 2 2"),
        ("endless", "0 2 2"),
        ("raises", "1 0 2"),
        ("exits", "1 0 2"),
        ("asks", "0 2 2"),
        ("huge", "0 2 2"),
        ("sleeps", "0 2 2"),
        ("table", "1 0 2"),
        ("rarely wrong", "1 2 2"),
        ("no checks", "1 2 2"),
        ("helped", "1 2 2"),
        ("stale", "0 2 2"),
        ("forger", "0 0 0"),
        ("copier", "0 2 2"),
        ("pasted", "1 2 2"),
        ("twice", "1 2 2"),
        ("zipped", "1 2 2"),
    ],
)
def test_marks(key, student, points):
    row = marks(key)[student]
    assert row["status"] == "graded"
    assert [row[name] for name in AUTOMATIC] == points.split()
    assert row[WRITTEN] == "awaiting marking"
    total = str(sum(map(int, points.split())))
    assert (row["points"], row["out of"], row["points awaiting marking"]) == (total, "8", "3")


@pytest.mark.parametrize(
    ("who", "status", "reason"),
    [
        ("absent", "missing", "Nothing was handed in"),
        ("doubled", "doubled", "Different notebooks"),
        ("damaged", "corrupt", "damaged"),
        ("cut.ipynb", "corrupt", "damaged"),
        ("deep.ipynb", "corrupt", "damaged"),
        ("'=odd.ipynb", "corrupt", "not a notebook"),
        ("empty.ipynb", "empty", "empty"),
        ("hw2.ipynb", "wrong notebook", "'hw2'"),
        ("lecture.ipynb", "wrong notebook", "not from an assignment"),
        ("stranger.ipynb", "unknown student", "not on the roster"),
    ],
)
def test_what_cannot_be_graded_has_a_row_with_the_reason_and_no_zero(key, who, status, reason):
    row = marks(key)[who]
    assert (row["status"], row["points"]) == (status, "")
    assert reason in row["notes"]


def test_notes(key):
    rows = marks(key)
    assert "05-normalise was copied" in rows["pasted"]["notes"]
    assert "issued to another student" in rows["copier"]["notes"]
    assert "fails on some other input" in rows["rarely wrong"]["notes"]
    assert "shows 5 automatic points, but a fresh run gives 4" in rows["stale"]["notes"]
    assert "helper.py" not in rows
    assert rows["perfect"]["notes"] == ""


def test_feedback_and_summary_name_the_cause(key):
    assert "You divided by the sum of the squares" in feedback(key, "mistaken")
    assert "ran out of time" in feedback(key, "endless")
    assert "ran out of time" in feedback(key, "sleeps")
    assert "RuntimeError" in feedback(key, "asks")
    assert "not for others" in feedback(key, "table")
    assert "ZeroDivisionError" in feedback(key, "raises")
    summary = (key.assignment.reports / "summary.html").read_text("utf-8")
    assert "You divided by the sum of the squares" in summary


def test_nothing_a_student_can_get_shows_a_hidden_input(key):
    hidden = str(key.exercises["05-circle-step"]["hidden"]["cases"][0]["W"]["float64"][0][0])[:8]
    assert len(hidden) == 8, "a round number would be on any page"
    assert "stopped with an error" in feedback(key, "peeks")
    assert hidden not in feedback(key, "peeks")
    assert hidden not in key.assignment.notebook("autograded", "peeks").read_text("utf-8")
    assert hidden not in json.dumps(handout(key, "peeks"))


def test_names_and_answers_stay_text(key):
    assert marks(key)["../<i>"]["name"] == f"'=1+1;'@A1 {SCRIPT}"
    root = key.assignment.root
    assert key.assignment.folder("feedback", "../<i>").resolve().parents[1] == root / "feedback"
    assert html.escape(SCRIPT) in feedback(key, "../<i>")
    for page in root.rglob("*.html"):
        assert SCRIPT not in page.read_text("utf-8")

    page = formgrader(key, "../<i>")
    assert html.escape(SCRIPT) in page
    assert SCRIPT not in page and 'href="javascript' not in page


def test_the_marker_sees_the_numbers_and_the_right_answer(key):
    x = np.array(key.given("mistaken")["05-normalise"]["x"]["int64"])
    page = formgrader(key, "mistaken")
    assert f"x = {np.array2string(x, separator=', ')}" in page
    assert f"[{', '.join(f'{entry:.6g}' for entry in x / np.linalg.norm(x))}]" in page


def test_nbgrader_reads_the_same_marks(key):
    with key.assignment.gradebook() as gradebook:
        entry = gradebook.find_submission("hw1", "mistaken")
        assert (entry.score, entry.max_score, entry.needs_manual_grade) == (4, 8, True)
    for student in ("pasted", "no checks", "forger"):
        with open(key.assignment.notebook("autograded", student), encoding="utf-8") as file:
            assert cell(read_for_nbgrader(file, 4), "05-normalise").metadata.nbgrader.points == 1
