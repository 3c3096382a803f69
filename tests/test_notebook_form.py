"""The committed notebooks are fit to read without a kernel, and the lectures have one form."""

import ast
import re
from functools import cache

import nbformat
import pytest

from artlab.authoring.refresh import WIDGET_VIEW
from artlab.student.folder import COURSE
from artlab.student.setup_cell import is_setup

RUN = sorted([*COURSE.glob("notebooks/*.ipynb"), *COURSE.glob("solutions/*.ipynb")])
ALL = [*RUN, *sorted(COURSE.glob("exercises/*.ipynb"))]
CLAIMS = COURSE / "tests" / "claims"
LECTURES = sorted(COURSE.glob("notebooks/*.ipynb"))
PUBLIC = {"artlab", "artlab.data", "artlab.plots", "artlab.labs", "artlab.models"}
QUESTION = re.compile(r"^> \*\*(?:Predict|Compute)\.\*\*", re.MULTILINE)
LAB = re.compile(r"\b([A-Z]\w+Lab)\(")
UNCOMMON = re.compile(
    r"\b(mend(s|ed|ing)?|yardsticks?|stumps?|spoil\w*|duels?"
    r"|huddl\w+|borne out|lax|tug(s|ging)?)\b",
    re.IGNORECASE,
)
LOCAL_PATH = re.compile(r"(?<![\w.:/~])/(home|root|tmp|Users|var|work)/|site-packages|:\\\\Users")


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=[f"{p.parent.name}/{p.stem}" for p in paths])


@cache
def cells_of(path):
    return nbformat.read(path, as_version=4).cells


def outputs(path):
    cells = cells_of(path)
    return [output for cell in cells for output in cell.get("outputs", [])]


@each(ALL)
def test_is_a_small_valid_notebook_for_any_python_kernel(path):
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    assert notebook.metadata.kernelspec.name == "python3"
    assert "widgets" not in notebook.metadata
    assert path.stat().st_size < 600_000


@each(RUN)
def test_was_run_once_from_top_to_bottom(path):
    cells = cells_of(path)
    counts = [cell.execution_count for cell in cells if cell.cell_type == "code"]
    assert counts == list(range(1, len(counts) + 1))


@each(ALL)
def test_outputs_hold_no_error_widget_or_local_path(path):
    for output in outputs(path):
        assert output.output_type != "error" and output.get("name") != "stderr", output
        assert WIDGET_VIEW not in output.get("data", {})
        texts = [value for kind, value in output.get("data", {}).items() if "text/" in kind]
        assert not LOCAL_PATH.search(repr([output.get("text"), texts]))


@each(sorted(COURSE.glob("notebooks/*.ipynb")))
def test_each_lab_shows_as_a_picture(path):
    bundles = [output.data for output in outputs(path) if "data" in output]
    labs = [data for data in bundles if re.match(r"\w+Lab: ", data.get("text/plain", ""))]
    assert labs
    assert all(set(data) == {"text/plain", "image/png"} for data in labs)


def sources(cells, kind):
    return [cell.source for cell in cells if cell.cell_type == kind and not is_setup(cell)]


def core(path):
    """The cells above "Going further"."""
    cells = cells_of(path)
    return cells[: [cell.source.startswith("## Going further") for cell in cells].index(True)]


def is_folded(cell):
    return cell.metadata.get("jupyter", {}).get("source_hidden", False)


@each(LECTURES)
def test_the_core_ends_with_a_summary_and_the_rest_is_marked(path):
    text = "\n".join(sources(cells_of(path), "markdown"))
    assert re.findall(r"^## (.*)", text, re.MULTILINE)[-3:] == [
        "Summary",
        "Going further",
        "References",
    ]
    assert LAB.search("\n".join(sources(core(path), "code")))


@each(LECTURES)
def test_the_core_fits_its_stated_time(path):
    cells = core(path)
    text = "\n".join(sources(cells, "markdown"))
    code = "\n".join(sources([cell for cell in cells if not is_folded(cell)], "code"))
    stated = re.search(r"\*\*Time:\*\* about (\d+) minutes, up to the summary\.", text)
    # An estimate for a careful reader whose first language is not English.
    reading = len(text.split()) / 80 + sum(map(bool, code.splitlines())) / 4
    doing = 3 * len(QUESTION.findall(text)) + 10 * len(LAB.findall(code))
    assert reading + doing <= int(stated[1]) <= 75


@each(LECTURES)
def test_the_core_asks_two_or_three_questions_and_hides_their_answers(path):
    cells = core(path)
    assert len(QUESTION.findall("\n".join(sources(cells, "markdown")))) in (2, 3)
    for cell, following in zip(cells, cells[1:], strict=False):
        for question in QUESTION.split(cell.source)[1:]:
            answered = "\n\n<details><summary>Answer</summary>\n\n" in question
            assert answered or LAB.search(following.source), question


@each(LECTURES)
def test_no_assertion_stops_a_student_who_changes_a_number(path):
    for code in sources(cells_of(path), "code"):
        assert not any(isinstance(n, ast.Assert | ast.Raise) for n in ast.walk(ast.parse(code)))


@each(LECTURES)
def test_no_saved_comparison_shows_a_difference(path):
    for output in outputs(path):
        text = output.get("text") or output.data.get("text/plain", "")
        assert not re.search(r"  NO$|agrees?: False", text, re.MULTILINE), text


@each(LECTURES)
def test_a_lab_imports_itself_so_that_its_cell_runs_alone(path):
    for code in sources(cells_of(path), "code"):
        for name in LAB.findall(code):
            assert f"from artlab.labs import {name}\n" in code


@each(LECTURES)
def test_other_imports_come_first_and_from_the_public_packages(path):
    codes = [code for code in sources(cells_of(path), "code") if not LAB.search(code)]
    first, *others = (list(ast.walk(ast.parse(code))) for code in codes)
    assert not any(isinstance(n, ast.Import | ast.ImportFrom) for nodes in others for n in nodes)
    modules = {node.module for node in first if isinstance(node, ast.ImportFrom)}
    modules |= {name.name for node in first if isinstance(node, ast.Import) for name in node.names}
    assert {module for module in modules if module.startswith("artlab")} <= PUBLIC


@each(LECTURES)
def test_a_folded_cell_says_what_it_holds(path):
    assert all(cell.source.startswith("# ") for cell in cells_of(path) if is_folded(cell))


@each(LECTURES)
def test_uses_the_common_word(path):
    for cell in cells_of(path):
        assert not UNCOMMON.findall(f"{cell.source} {cell.metadata.get('slides')}"), cell.id


@each(LECTURES)
def test_each_list_of_what_to_notice_is_replayed(path):
    lists = "\n".join(sources(cells_of(path), "markdown")).count("**What to notice.**")
    claims = (CLAIMS / f"{path.stem}.py").read_text(encoding="utf-8")
    assert 0 < lists <= claims.count("with Notice(")
