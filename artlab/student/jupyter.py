"""Open a folder in JupyterLab."""

import os
import subprocess
import sys
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jupyter_server import serverapp
from jupyterlab.labapp import LabApp
from traitlets.config import Config

HIDDEN_PLUGINS = [
    "@jupyterlab/apputils-extension:announcements",  # asks about news that it could not fetch
    # The exercises have their own checks. nbgrader's, if it is installed, would only mislead.
    "@jupyter/nbgrader:validate-assignment",
    "@jupyter/nbgrader:create-assignment",
]


def split_words(words: list[str]) -> tuple[list[str], list[str]]:
    """Separate folder names from JupyterLab's options, knowing which of those take a value.

    >>> split_words(["--port", "9000", "--no-browser", "mine"])
    (['mine'], ['--port', '9000', '--no-browser'])
    """
    flags = {*LabApp.flags, *serverapp.flags}
    folders: list[str] = []
    options: list[str] = []
    wants_value = False
    for word in words:
        is_option = word.startswith("-")
        (options if is_option or wants_value else folders).append(word)
        wants_value = is_option and "=" not in word and word.lstrip("-") not in flags
    return folders, options


def launch(folder: Path, options: list[str]) -> None:
    """Serve ``folder``, open at its first lecture, until the student stops the server."""
    first = min(folder.glob("notebooks/[0-9][0-9]_*.ipynb"), default=folder / "notebooks")
    config = Config()
    config.ServerApp.root_dir = str(folder)
    config.CourseDirectory.root = str(folder)  # nbgrader, if installed, logs an error otherwise.
    config.ServerApp.allow_root = True  # The address and the token keep Jupyter's safe defaults.
    config.LabApp.default_url = f"/lab/tree/{quote(first.relative_to(folder).as_posix())}"
    # The open tabs are remembered with this folder, apart from the student's other projects.
    config.LabApp.workspaces_dir = str(folder / ".artlab" / "workspaces")
    # These three would each call the internet.
    config.LabApp.news_url = None
    config.LabApp.check_for_updates_class = "jupyterlab.NeverCheckForUpdate"
    config.LabApp.extension_manager = "readonly"
    config.ServerApp.tornado_settings = {"page_config_hook": _hide_plugins}
    # A kernel named python3 from another installation would not have artlab.
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    server = LabApp.initialize_server(argv=options, config=config)
    warm_up = [sys.executable, "-P", "-m", "artlab.student.warm_up"]
    with subprocess.Popen(warm_up, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as helper:
        try:
            server.start()
        finally:
            helper.terminate()  # The next start does the rest.


def _hide_plugins(handler: Any, page: dict[str, Any]) -> dict[str, Any]:
    return page | {"disabledExtensions": [*page["disabledExtensions"], *HIDDEN_PLUGINS]}
