"""One JupyterLab for all these tests: it takes seconds to start, and as many to load its page."""

import browser as drive
import pytest


@pytest.fixture(scope="package")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("student")


@pytest.fixture(scope="package")
def browser():
    with drive.chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def server(browser, folder):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ARTLAB_NUMBA", "never")  # or it would compile beside the other tests
        with drive.jupyterlab(folder) as server:
            yield server


@pytest.fixture(scope="package")
def page(browser, server):
    """The front page. `test_course.py` comes first, and sees it as it opened."""
    return drive.open_notebook(browser, server, has_touch=True)
