"""Lets the tests grade many batches quickly."""

import re

import pytest
from sqlalchemy import event
from sqlalchemy.engine import Engine

from artlab.classroom import grade
from artlab.classroom.execution import Answer
from artlab.classroom.sandbox import Sandbox
from artlab.practice.given import restore


@event.listens_for(Engine, "connect")
def do_not_wait_for_the_disk(connection, record):
    connection.execute("PRAGMA synchronous = OFF")


class KnownToStart(Sandbox):
    def require(self):
        """`test_confinement.py` tests this trial start. Elsewhere a real one follows at once."""


@pytest.fixture(scope="module", autouse=True)
def no_trial_start():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(grade, "Sandbox", KnownToStart)
        yield


@pytest.fixture(scope="module")
def no_sandbox():
    """Run only the line that answers 05-normalise, here. The notebooks are the tests' own."""

    def collect_answers(sandbox, key, notebook, given, files, seconds):
        names = {"g": restore(given["05-normalise"]), "normalised": None}
        for cell in notebook.cells:
            for line in re.findall(r"(?m)^normalised = [\[g].*", cell.source):
                exec(line, names)
        value = None if names["normalised"] is None else list(map(float, names["normalised"]))
        answers = {name: Answer() for name in key.exercises}
        return answers | {"05-normalise": Answer([{"value": value}])}

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(grade, "collect_answers", collect_answers)
        yield
