"""The course in real JupyterLab, started by `artlab start` and driven through Chromium."""

import ipaddress
from urllib.parse import urlsplit

from browser import labs, run_all, switch_to

from artlab.student.folder import COURSE


def test_the_server_is_on_loopback_and_wants_its_token(browser, server):
    assert server.hostname == "localhost" or ipaddress.ip_address(server.hostname).is_loopback
    with browser.new_context() as context:
        assert context.request.get(f"{server.url}api/contents").status == 403
        assert context.request.get(f"{server.url}api/contents?token={server.token}").ok


def test_opens_at_the_first_lecture_and_asks_nothing_of_the_internet(page, server):
    assert page.evaluate("window.jupyterapp.shell.currentWidget.context.path") == (
        "notebooks/00_start_here.ipynb"
    )
    fetched = page.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)")
    assert {urlsplit(url).netloc for url in fetched} == {urlsplit(server.url).netloc}
    plugins = page.evaluate("window.jupyterapp.listPlugins()")
    assert not [name for name in plugins if "announcements" in name or "validate-assign" in name]
    # The server would fetch these three on the page's behalf.
    settings = page.evaluate("JSON.parse(document.getElementById('jupyter-config-data').text)")
    assert settings["news"] == {"disabled": True}
    assert not settings["extensionManager"]["can_install"]
    assert page.request.get(f"{server.url}lab/api/update?token={server.token}").json() == {
        "notification": None
    }


def test_a_link_to_the_glossary_opens_it_as_a_page(page):
    link = page.locator('.jp-Notebook a[href*="glossary.md"]').first
    link.wait_for(state="attached")
    link.evaluate("link => link.scrollIntoView()")
    link.click()
    title = (COURSE / "docs/glossary.md").read_text(encoding="utf-8").splitlines()[0]
    assert title.removeprefix("# ") in page.locator(".jp-MarkdownViewer h1").inner_text()


def test_a_lecture_runs_and_its_lab_answers(page):
    switch_to(page, "notebooks/03_vigilance.ipynb")
    run_all(page)
    lab = labs(page)[0]
    assert lab.press(lab.slider("vigilance"), "End")
    assert lab.caption().startswith("26 categories") and not lab.error()
