"""What a student waits for: the start, the first cell, and Run All of each lecture.

To run only some lectures, name them: ``python -m benchmarks.waiting 07 12``.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import nbformat
from nbclient import NotebookClient

from artlab.student.setup_cell import is_setup
from benchmarks.timing import engine, heading, row

ROOT = Path(__file__).parents[1]
UV_RUN = ["uv", "run", "--quiet", "--project", ROOT, "--no-dev", "--extra", "fast"]
READING = 10  # seconds that a student spends on the first paragraph


@contextmanager
def new_computer() -> Iterator[Path]:
    """A folder for an environment and for caches. Only uv's downloads are kept from before."""
    downloads = subprocess.check_output(["uv", "cache", "dir"], text=True).strip()
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ):
        os.environ.update(
            UV_CACHE_DIR=downloads,
            UV_PROJECT_ENVIRONMENT=f"{folder}/environment",
            XDG_CACHE_HOME=f"{folder}/cache",
            PYTHONDONTWRITEBYTECODE="",
        )
        yield Path(folder)


def warm_up() -> None:
    """Finish what the course does in the background in a student's first minute."""
    subprocess.run([*UV_RUN, "python", "-m", "artlab.student.warm_up"], check=True)


def time_the_start(folder: Path) -> None:
    """The README's first command, in Chromium, after a new install and on the next day."""
    sys.path.insert(0, str(ROOT / "tests"))
    import browser as drive

    cells = nbformat.read(min(ROOT.glob("notebooks/*.ipynb")), as_version=4).cells
    imports = next(c.source for c in cells if c.cell_type == "code" and not is_setup(c))
    heading("Start", "From the command to lecture 00, s", "First cell, s")
    with drive.chromium() as chromium:
        for name in ("First", "Later"):
            if name == "Later":
                warm_up()
            start = time.perf_counter()
            with drive.jupyterlab(folder / "work", [*UV_RUN, "artlab"]) as server:
                page = drive.open_notebook(chromium, server)
                opened = time.perf_counter() - start
                time.sleep(READING if name == "First" else 0)
                start = time.perf_counter()
                drive.evaluate(page, f"exec({imports!r})")
                row(name, f"{opened:.1f}", f"{time.perf_counter() - start:.1f}")
                page.close()


def run_all(path: Path, mode: str) -> float:
    """Seconds from the first cell to the last, in a new kernel."""
    starts: list[float] = []
    client = NotebookClient(
        nbformat.read(path, as_version=4),
        extra_arguments=["--log-level=ERROR"],
        on_cell_start=lambda **cell: starts.append(time.perf_counter()),
        on_cell_executed=lambda **cell: starts.append(time.perf_counter()),
        shutdown_kernel="immediate",
    )
    with engine(mode):
        client.execute()
    return starts[-1] - starts[0]


def run(numbers: Sequence[str] = ()) -> None:
    """Print the tables in docs/speed.md."""
    with new_computer() as folder:
        if not numbers:
            with engine("auto"):
                time_the_start(folder)
        warm_up()
        heading("Run All", "With numba, s", "Without, s")
        for path in sorted(ROOT.glob("notebooks/*.ipynb")):
            if not numbers or path.name[:2] in numbers:
                row(path.stem, *(f"{run_all(path, mode):.1f}" for mode in ("auto", "never")))


if __name__ == "__main__":
    run(sys.argv[1:])
