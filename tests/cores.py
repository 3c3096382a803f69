"""A pytest plugin: each worker takes one core, and does no work twice.

Workers, kernels and servers inherit the environment that is set here.
"""

import gc
import os
import runpy
import shutil
import sys
from pathlib import Path

import pytest
from xdist.scheduler import LoadScopeScheduling

os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Containers often set this. Without bytecode, each process takes 5 s longer to start.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
if shutil.which("chromium-headless-shell"):  # the same pages, with no window to build round them
    os.environ.setdefault("ARTLAB_CHROMIUM", "chromium-headless-shell")
CHILDREN = Path(__file__).parent / "children"
os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(CHILDREN), os.getenv("PYTHONPATH")]))
sys.path.append(str(CHILDREN))  # Newer Pythons give a fork server this path, not the one above.
runpy.run_path(str(CHILDREN / "sitecustomize.py"))

TOGETHER = ["tests/in_jupyterlab/", "tests/practice/"]  # They share a page, or a class's keys.
# Each of these has a costly start. Two cores have enough else to do, so only one of them makes it.
ON_TWO_CORES = ["tests/models/", "tests/classroom/", ("notebooks/", "solutions/", "exercises/")]
LONG = ["tests/test_", "tests/labs/"]  # The short files come last, so that the cores end together.


def use_ready_loops():
    """Use the loops that the models' tests have compiled by now, but start no compiler."""
    from artlab.models._fast import cache

    cache.request = lambda *arguments: None


def group_of(nodeid, groups):
    """The number of the group that a test is in. Tests in none come last."""
    return next((n for n, group in enumerate(groups) if nodeid.startswith(group)), len(groups))


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: group_of(item.nodeid, ON_TWO_CORES + TOGETHER + LONG))
    use_ready_loops()
    gc.freeze()


def pytest_sessionfinish():
    gc.freeze()  # or pytest takes seconds to free what the end of the process frees at once


class Scheduler(LoadScopeScheduling):
    """A file stays on one core, and so does a group."""

    def _split_scope(self, nodeid):
        whole_on_two = self.numnodes == 2 and not self.config.option.file_or_dir
        groups = TOGETHER + ON_TWO_CORES * whole_on_two
        number = group_of(nodeid, groups)
        return str(number) if number < len(groups) else nodeid.partition("::")[0]


def pytest_xdist_make_scheduler(config, log):
    return Scheduler(config, log)


@pytest.hookimpl(tryfirst=True)
def pytest_xdist_auto_num_workers(config):
    """One file runs on one core in any case, so start no workers for it."""
    paths = {Path(argument.partition("::")[0]) for argument in config.args}
    return 0 if len(paths) == 1 and paths.pop().is_file() else None
