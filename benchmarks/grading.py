"""``artlab grade``, confined, against plain ``nbgrader autograde`` on the same notebooks."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import nbformat

from artlab.classroom.assign import assign
from artlab.classroom.assignment import Assignment
from artlab.classroom.course import write
from artlab.classroom.notebooks import handout
from artlab.practice.edition import fill_in
from benchmarks.timing import heading, row, timed

SOLUTIONS = Path(__file__).parents[1] / "solutions"
# The usual exporter takes the place of the course's guard: these notebooks are our own.
NBGRADER = ["nbgrader", "autograde", "hw", "--Autograde.exporter_class=nbconvert.NotebookExporter"]
ARTLAB = ["artlab", "grade", "hw", "--course", "."]


def make_class(root: Path, size: int, lectures: Sequence[str]) -> None:
    """A course in which four students of five solved everything, and the fifth nothing."""
    key = assign(root, "hw", {f"student-{n:03}": "" for n in range(size)}, [*lectures])
    paths = [path for number in lectures for path in SOLUTIONS.glob(f"{number}_*.ipynb")]
    solutions = [nbformat.read(path, as_version=4) for path in paths]
    for number, student in enumerate(key.students):
        notebook = handout(key, student)
        if number % 5 != 4:
            fill_in(notebook, solutions)
        write(key.assignment.notebook("submitted", student), nbformat.writes(notebook))


def grade_copy(course: Path, words: list[str]) -> tuple[float, dict[str, float]]:
    """Grade a fresh copy of the course: the seconds that it took, and each student's points."""
    # Both sides get one thread a process, no compiler, and Python's cache of compiled modules.
    environment = os.environ | {"ARTLAB_NUMBA": "never", "PYTHONDONTWRITEBYTECODE": ""}
    environment |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    with tempfile.TemporaryDirectory() as folder:
        root = shutil.copytree(course, Path(folder, "course"))
        command = [sys.executable, "-m", *words]
        seconds = timed(
            lambda: subprocess.run(
                command, cwd=root, env=environment, check=True, capture_output=True
            )
        ).seconds
        with Assignment(root, "hw").gradebook() as gradebook:
            return seconds, {s.student_id: s.score for s in gradebook.assignment_submissions("hw")}


def run(submissions: int = 30, lectures: Sequence[str] = ("03", "05")) -> None:
    """Print the table in docs/speed.md."""
    with tempfile.TemporaryDirectory() as folder:
        warm_up, course = Path(folder, "one"), Path(folder, "all")
        make_class(warm_up, 1, lectures)
        make_class(course, submissions, lectures)
        grade_copy(warm_up, NBGRADER), grade_copy(warm_up, ARTLAB)

        work = f"{submissions} submissions, lectures {' and '.join(lectures)}"
        heading(work, "Seconds", "Times as fast", "Same marks")
        plain, marks = grade_copy(course, NBGRADER)
        row("`nbgrader autograde`", f"{plain:.0f}", "1", "")
        for options in ([], ["--jobs", "1"]):
            seconds, ours = grade_copy(course, ARTLAB + options)
            label = f"`{' '.join(['artlab grade', *options])}`"
            row(label, f"{seconds:.0f}", f"{plain / seconds:.1f}", "yes" if ours == marks else "NO")
