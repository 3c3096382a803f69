"""Drive the real JupyterLab in Chromium, as a student would.

with chromium() as browser, jupyterlab(folder) as server:
    page = open_notebook(browser, server, "notebooks/03_vigilance.ipynb")
    run_all(page)
    lab = labs(page)[0]
    assert lab.press(lab.slider("vigilance"), "ArrowRight")
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import Locator
from playwright.sync_api import TimeoutError as PlaywrightTimeout

from artlab.authoring import chromium as authoring

PATIENCE = 300  # seconds; only a failing test waits this long
WINDOW = {"width": 1400, "height": 1100}
NOTEBOOK = "window.jupyterapp.shell.currentWidget"
IDLE = "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus === 'idle'"
HANDLE = ".noUi-handle, .ui-slider-handle"  # of a slider, in ipywidgets 8 and 7


@contextmanager
def chromium():
    """The installed Chromium. Without it, skip, except in CI."""
    try:
        authoring.find_chromium()
    except FileNotFoundError as missing:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(missing))
    with authoring.chromium() as browser:
        yield browser


@dataclass
class Server:
    url: str  # ends with a slash
    token: str
    hostname: str


@contextmanager
def jupyterlab(folder, artlab=(sys.executable, "-m", "artlab")):
    """Run ``artlab start folder`` on a free port, apart from the user's own Jupyter settings."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        log = Path(scratch, "log")
        places = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
        options = ["--port", "0", "--no-browser", "--expose-app-in-browser"]
        with log.open("w") as output:
            process = subprocess.Popen(
                [*artlab, "start", *options, str(folder)],
                env=os.environ | dict.fromkeys(places, scratch),
                cwd=scratch,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
        try:
            deadline = time.monotonic() + PATIENCE
            while not list(Path(scratch).glob("jpserver-*-open.html")):
                assert process.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.1)
            about = json.loads(next(Path(scratch).glob("jpserver-*.json")).read_text())
            yield Server(about["url"], about["token"], about["hostname"])
        finally:
            process.terminate()
            process.wait(PATIENCE)


def write_notebook(path, *cells):
    """Save a notebook of these code cells."""
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code) for code in cells])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, path)


def open_notebook(browser, server, path=None, **screen):
    """Open a notebook, or the server's front page, in a new tab and wait for the kernel."""
    page = browser.new_page(**{"viewport": WINDOW} | screen)
    page.set_default_timeout(PATIENCE * 1000)
    place = f"lab/workspaces/{time.time_ns()}/tree/{path}" if path else ""
    page.goto(f"{server.url}{place}?token={server.token}")
    page.wait_for_function(IDLE)
    page.locator("#jupyterlab-splash").wait_for(state="detached")
    return page


def switch_to(page, path, window=WINDOW):
    """Close what is open in the page, unsaved, and open a notebook. Wait for its kernel."""
    page.set_viewport_size(window)
    page.evaluate(
        """async path => {
            for (const widget of [...jupyterapp.shell.widgets('main')]) widget.dispose();
            await jupyterapp.commands.execute('docmanager:open', {path});
        }""",
        path,
    )
    page.wait_for_function(IDLE)


def run_all(page):
    """Run every cell, and raise if one of them does."""
    page.evaluate("window.jupyterapp.commands.execute('notebook:run-all-cells')")
    cells = page.evaluate(f"{NOTEBOOK}.model.toJSON().cells")
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    errors = [f"{out['ename']}: {out['evalue']}" for out in outputs if "ename" in out]
    assert not errors, errors
    page.wait_for_function(
        "count => document.querySelectorAll('.jp-OutputArea-output > .jupyter-widgets').length"
        " >= count",
        arg=sum("widget-view" in " ".join(output.get("data", {})) for output in outputs),
    )


def evaluate(page, expression):
    """The repr of a Python expression in the notebook's kernel, once earlier work is done."""
    reply = page.evaluate(
        f"""async value => (await {NOTEBOOK}.sessionContext.session.kernel.requestExecute(
            {{code: '', silent: true, user_expressions: {{value}}}}
        ).done).content.user_expressions.value""",
        expression,
    )
    assert reply["status"] == "ok", reply
    return reply["data"]["text/plain"]


def labs(page):
    """The live labs of a notebook that has been run."""
    return [LabView(box) for box in page.locator(".artlab-lab").all()]


@dataclass
class LabView:
    """One lab on the page."""

    box: Locator

    @property
    def image(self):
        return self.box.locator(".artlab-picture img").first

    def picture(self):
        """The address of the picture, which holds the picture itself."""
        return self.image.get_attribute("src")

    def caption(self):
        return self.box.locator(".artlab-viewer p").text_content()

    def wait(self):
        """Wait until the frame for the present settings is up."""
        self.box.locator(".artlab-viewer[aria-busy=false]").wait_for(state="attached")

    def button(self, name):
        return self.box.get_by_role("button", name=name)

    def error(self):
        return " ".join(self.box.locator(".artlab-error").all_inner_texts()).strip()

    def show(self):
        """Scroll to the lab: JupyterLab lays out only the cells in view."""
        self.box.evaluate("box => box.scrollIntoView({block: 'center'})")
        self.box.wait_for(state="visible")

    def sliders(self):
        """The handle of each slider, by its label."""
        return {
            slider.locator(".widget-label").text_content(): slider.locator(HANDLE).first
            for slider in self.box.locator(".widget-slider").all()
        }

    def slider(self, word):
        """The first slider with ``word`` in its label."""
        sliders = self.sliders()
        found = [handle for label, handle in sliders.items() if word.lower() in label.lower()]
        assert found, f"no {word} among {list(sliders)}"
        return found[0]

    def press(self, control, key, seconds=PATIENCE):
        """Press a key on a control, and say whether a new picture followed."""
        self.show()
        before = self.picture()
        control.press(key)
        return self.wait_for_new_picture(before, seconds)

    def wait_for_new_picture(self, before, seconds=PATIENCE):
        try:
            self.box.page.wait_for_function(
                "([img, before]) => img.src !== before && img.complete && img.naturalWidth > 0",
                arg=[self.image.element_handle(), before],
                timeout=seconds * 1000,
            )
        except PlaywrightTimeout:
            return False
        return True
