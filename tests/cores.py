"""A pytest plugin: each worker takes one core, and does no work twice.

Workers, kernels and servers inherit the environment that is set here.
"""

import gc
import os
import runpy
import sys
from pathlib import Path

import pytest
from xdist.scheduler import LoadScopeScheduling

os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Containers often set this. Without bytecode, each process takes 5 s longer to start.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
CHILDREN = Path(__file__).parent / "children"
os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(CHILDREN), os.getenv("PYTHONPATH")]))
runpy.run_path(str(CHILDREN / "sitecustomize.py"))

TOGETHER = ("tests/in_jupyterlab/", "tests/practice/")  # They share a page, or a class's keys.


def use_ready_loops():
    """Use the loops that the models' tests have compiled by now, but start no compiler."""
    from artlab.models._fast import cache

    cache.request = lambda *arguments: None


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: not item.nodeid.startswith("tests/models/"))
    use_ready_loops()
    gc.freeze()


class Scheduler(LoadScopeScheduling):
    """A file stays on one core, and so does each folder of `TOGETHER`."""

    def _split_scope(self, nodeid):
        return next(filter(nodeid.startswith, TOGETHER), nodeid.partition("::")[0])


def pytest_xdist_make_scheduler(config, log):
    return Scheduler(config, log)


@pytest.hookimpl(tryfirst=True)
def pytest_xdist_auto_num_workers(config):
    """One file runs on one core in any case, so start no workers for it."""
    paths = {Path(argument.partition("::")[0]) for argument in config.args}
    return 0 if len(paths) == 1 and paths.pop().is_file() else None
