"""Make the students' edition of a solution notebook, with nbgrader's cell metadata."""

import ast
import re
from typing import Any

from nbformat import NotebookNode, v4

from artlab.practice.catalogue import find
from artlab.student.setup_cell import setup_cell

PLACEHOLDER = "*Write your answer here.*"
SOLUTION_ONLY = ("**Solution.**", "### SOLUTION ONLY", "work.rubric(")
MODEL_ANSWER = "**Model answer.**"
REGION = re.compile(
    r"^(?P<indent> *)### BEGIN SOLUTION\n(?P<solution>.*?)"
    r"(?:^ *### STARTER\n(?P<starter>.*?))?^ *### END SOLUTION$",
    re.MULTILINE | re.DOTALL,
)
_NAMED = re.compile(r"""^work\.(?:check|rubric)\(\s*["']([\w-]+)["']""", re.MULTILINE)


def exercise_named(source: str) -> str | None:
    """The exercise that a cell checks, or whose rubric it shows."""
    match = _NAMED.search(source)
    return match[1] if match else None


def answer_expression(check: str) -> str:
    """The Python expression whose value a check cell hands in."""
    call: Any = ast.parse(check, mode="eval").body
    if call.keywords:
        return "{" + ", ".join(f"{k.arg!r}: {ast.unparse(k.value)}" for k in call.keywords) + "}"
    return ast.unparse(call.args[1])


def sections(cells: list[NotebookNode]) -> list[list[NotebookNode]]:
    """The cells before the first ``##`` heading, then those under each heading."""
    groups: list[list[NotebookNode]] = [[]]
    for cell in cells:
        if cell.cell_type == "markdown" and cell.source.startswith("## "):
            groups.append([])
        groups[-1].append(cell)
    return groups


def student_edition(solutions: NotebookNode, keep_answers: bool = False) -> NotebookNode:
    """The notebook without outputs, explanations or answers.

    With ``keep_answers`` it is the notebook that a perfect student would hand in.
    """
    cells = []
    for section in sections(solutions.cells):
        names = [name for cell in section if (name := exercise_named(cell.source))]
        if len(names) > 1:
            raise ValueError(f"{' and '.join(names)} need a '## ' heading each.")
        kept = [_copy(cell) for cell in section if not cell.source.startswith(SOLUTION_ONLY)]
        if names:
            _make_exercise(names[0], kept, keep_answers)
        cells += kept
    cells.insert(1, setup_cell())
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
        if not keep_answers and re.search(r"SOLUTION|STARTER|\*\*(Solution|Model)", cell.source):
            raise ValueError(f"A marker is misplaced or has no partner in:\n{cell.source}")
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    return v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})


def fill_in(notebook: NotebookNode, solutions: list[NotebookNode]) -> None:
    """Write the answers from the solution notebooks into a handout, as a perfect student would."""

    def answer_cells(cells: list[NotebookNode]) -> dict[str, NotebookNode]:
        tagged = (cell for cell in cells if cell.metadata.get("nbgrader", {}).get("solution"))
        return {cell.metadata["nbgrader"]["grade_id"]: cell for cell in tagged}

    solved = [cell for one in solutions for cell in student_edition(one, keep_answers=True).cells]
    answers = answer_cells(solved)
    for name, cell in answer_cells(notebook.cells).items():
        cell.source = answers[name].source


def _copy(cell: NotebookNode) -> NotebookNode:
    """A new cell with the same text. nbformat's makers would validate each, which is slow."""
    kind: dict[str, Any] = {"cell_type": "markdown"}
    if cell.cell_type == "code":
        kind = {"cell_type": "code", "execution_count": None, "outputs": []}
    return NotebookNode(kind, metadata=NotebookNode(), source=cell.source)


def _make_exercise(name: str, cells: list[NotebookNode], keep_answers: bool) -> None:
    exercise = find(name)[name]
    heading, _, question = cells[0].source.partition("\n")
    worth = f"{exercise.points} point{'s' * (exercise.points != 1)}"
    cells[0].source = f"{heading}\n\n*{exercise.kind.capitalize()}, {worth}* · `{name}`\n{question}"
    cells[0].metadata["artlab"] = {"exercise": name}

    answers = [c for c in cells if REGION.search(c.source) or c.source.startswith(MODEL_ANSWER)]
    if len(answers) != 1:
        raise ValueError(f"{name} needs one answer cell, and has {len(answers)}.")
    [answer] = answers
    if answer.cell_type == "markdown":
        _tag(answer, name, solution=True, points=exercise.points)
        answer.source = answer.source if keep_answers else PLACEHOLDER
        return
    check = next(cell for cell in cells if exercise_named(cell.source))
    try:
        expression = answer_expression(check.source)
    except (SyntaxError, IndexError):
        raise ValueError(f"{name}: put work.check(name, answer) in a cell of its own.") from None
    _tag(answer, f"{name}-answer", solution=True)
    _tag(check, name, solution=False, points=exercise.points)
    if not keep_answers:
        answer.source = REGION.sub(lambda region: _starter(region, expression), answer.source)


def _starter(region: re.Match[str], expression: str) -> str:
    """What the student finds in place of a solution."""
    if region["starter"]:
        return re.sub(r"^( *)# ?", r"\1", region["starter"], flags=re.MULTILINE).rstrip()
    if region["indent"]:
        return f"{region['indent']}return ...  # your code here"
    names = [node.id for node in ast.walk(ast.parse(expression)) if isinstance(node, ast.Name)]
    return "\n".join(f"{name} = ...  # your answer here" for name in names)


def _tag(cell: NotebookNode, grade_id: str, solution: bool, points: int | None = None) -> None:
    cell.metadata["nbgrader"] = {
        "grade": points is not None,
        "grade_id": grade_id,
        "locked": not solution,
        **({} if points is None else {"points": points}),
        "schema_version": 3,
        "solution": solution,
        "task": False,
    }
