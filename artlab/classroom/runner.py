"""The program that runs one submission, inside the sandbox.

It reads a plan from standard input, and reports one line of JSON for each step. It is given the
student's numbers and the inputs of functions, but no answer: whatever the submission does to this
process, all it can hand out is answers of its own.
"""

import gc
import json
import os
import signal
import sys
from base64 import b64decode
from importlib.util import find_spec
from pathlib import Path
from typing import Any

PATIENCE = 3  # seconds of a cell after which its loops are compiled


def restrict(limits: dict[str, int], user: int | None) -> None:
    """Set limits that the submission cannot raise. Root is exempt from some, so leave root."""
    import resource

    if user is not None:
        os.setgroups([])
        os.setgid(user)
        os.setuid(user)
    for name, limit in limits.items():
        resource.setrlimit(getattr(resource, name), (limit, limit))


class Workbook:
    """Stands in for every workbook of the notebook: it gives the numbers, and takes the answers."""

    def __init__(self, given: dict[str, Any], cases: dict[str, Any]) -> None:
        self._given, self._cases = given, cases
        self.latest: dict[str, Any] = {}
        self.responses: dict[str, Any] = {}

    def given(self, name: str) -> Any:
        from artlab.practice.given import restore

        return restore(self._given[name])

    def check(self, name: str, /, answer: Any = ..., **parts: Any) -> None:
        from artlab.practice.responses import respond

        self.latest[name] = parts or answer
        self.responses[name] = respond(parts or answer, self._cases.get(name))

    def progress(self, *args: Any) -> None:
        """There is no screen to show anything on."""

    rubric = progress


def make_shell(work: Workbook) -> Any:
    """IPython as in a notebook, but an error stops only its own statement, not the whole cell.

    What runs at home may fail here for want of a file, a package or the network, and that must
    not cost the answer on the next line.
    """
    from IPython.core.interactiveshell import InteractiveShell
    from IPython.utils.text import SList
    from traitlets.config import Config

    import artlab.practice
    from artlab.practice.responses import refuse_input

    class Shell(InteractiveShell):
        async def run_code(self, code_obj: Any, result: Any = None, *, async_: Any = False) -> bool:
            failed_before = result and result.error_in_exec  # the first error is the cause
            await super().run_code(code_obj, None if failed_before else result, async_=async_)
            return False

        def getoutput(self, *args: Any, **kwargs: Any) -> Any:
            """No program can be started and nothing can be shown."""
            return SList()

        enable_gui = showtraceback = system = getoutput

    vars(artlab.practice)["Workbook"] = lambda *args, **kwargs: work
    shell: Any = Shell.instance(config=Config(HistoryManager={"enabled": False}))
    shell.display_formatter.format = lambda *args, **kwargs: ({}, {})  # nobody would see it
    shell.push({"work": work, "input": refuse_input})
    return shell


def perform(shell: Any, work: Workbook, step: dict[str, Any]) -> dict[str, Any]:
    """Take one step. The report has any ``error``, and the ``responses`` to checks.

    A step runs ``code``, or checks an exercise that was left ``unchecked``, or ``repeats`` the
    latest check of a function on each of some lists of cases.
    """
    from artlab.practice.responses import respond

    work.responses, error = {}, None
    _compile_after(PATIENCE)
    if "code" in step:
        result = shell.run_cell(step["code"])
        error = result.error_before_exec or result.error_in_exec
    elif "repeats" in step:
        answer = work.latest.get(step["repeats"], ...)
        return {"each": [respond(answer, cases) for cases in step["cases"]]}
    elif step["unchecked"] not in work.latest:
        try:
            work.check(step["unchecked"], shell.ev(step["answer"]))
        except BaseException as raised:
            error = raised
    return {"responses": work.responses} | ({"error": type(error).__name__} if error else {})


def _compile_after(seconds: float) -> None:
    """Compiling takes some seconds in every sandbox, so only a long cell gains by it."""
    if hasattr(signal, "setitimer") and find_spec("numba"):
        os.environ["ARTLAB_NUMBA"] = "never"
        signal.signal(signal.SIGPROF, lambda *_: os.environ.update(ARTLAB_NUMBA="always"))
        signal.setitimer(signal.ITIMER_PROF, seconds)


def main() -> None:
    plan = json.load(sys.stdin)
    if plan["limits"]:
        restrict(plan["limits"], plan["user"])
    work = Workbook(plan["given"], plan.get("cases", {}))
    gc.disable()  # IPython's modules stay to the end, so no time goes into asking if they may go
    shell = make_shell(work)
    gc.freeze()
    gc.enable()
    for name, content in plan.get("files", {}).items():
        Path(name).write_bytes(b64decode(content))
    report = os.fdopen(os.dup(1), "w")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    print("{}", file=report, flush=True)  # ready
    for step in plan["steps"]:
        print(json.dumps(perform(shell, work, step)), file=report, flush=True)


if __name__ == "__main__":
    main()
