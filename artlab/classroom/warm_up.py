"""A sandbox can save nothing, so each would compile the libraries and scan the fonts again."""

import json
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import platformdirs

SCRIPT = """\
from artlab.classroom.runner import make_shell; make_shell(None).run_cell('pass')
import matplotlib.pyplot, matplotlib.backends.backend_agg, pandas
import sklearn.cluster, sklearn.datasets, sklearn.neighbors, sklearn.neural_network
print(matplotlib.get_cachedir())
"""


def warm_up(libraries: list[Path]) -> list[Path]:
    """Import the libraries where caches can be written, and return matplotlib's font lists.

    It takes seconds, so it is done again only when one of the folders of ``libraries`` has changed.
    """
    note = platformdirs.user_cache_path("artlab") / "warm-for-grading"
    state = {str(path): path.stat().st_mtime for path in libraries}
    with suppress(OSError, ValueError):
        noted, folder = json.loads(note.read_bytes())
        if noted == state and (fonts := _fonts(folder)):
            return fonts
    done = subprocess.run([sys.executable, "-I", "-c", SCRIPT], capture_output=True, text=True)
    with suppress(OSError):
        note.parent.mkdir(parents=True, exist_ok=True)
        note.write_text(json.dumps([state, done.stdout.strip()]))
    return _fonts(done.stdout.strip())


def _fonts(folder: str) -> list[Path]:
    return sorted(Path(folder).glob("fontlist-*.json")) if folder else []
