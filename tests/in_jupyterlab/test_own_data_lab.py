"""The lab of lecture 13 in real JupyterLab, where the browser has a state of its own."""

import browser
import numpy as np
from PIL import Image
from playwright.sync_api import expect

CELL = "from artlab.labs import OwnDataLab\nlab = OwnDataLab()\nlab"
ROOM = 540  # What JupyterLab leaves of a window that is 640 pixels high.


def upload(lab, path):
    with lab.box.page.expect_file_chooser() as chooser:
        lab.button("Upload a file").press("Enter")
    chooser.value.set_files(path)


def shows(lab, words):
    expect(lab.box).to_contain_text(words, timeout=browser.PATIENCE * 1000)
    lab.wait()


def settings(page):
    return browser.evaluate(page, "[lab.values[x] for x in ('method', 'side', 'vigilance')]")


def test_choose_upload_answer_save_and_reset(page, folder):
    rows = "".join(f"{k % 5},{k % 7}\n" for k in range(30))
    (folder / "small.csv").write_text(f"x,y\n{rows}Total,85\n")
    noise = np.random.default_rng(0).integers(0, 256, (2000, 2000, 3), dtype=np.uint8)
    Image.fromarray(noise).save(folder / "noise.png", compress_level=0)  # Too much for a message.
    browser.write_notebook(folder / "a.ipynb", CELL)
    browser.switch_to(page, "a.ipynb", {"width": 1366, "height": 640})
    browser.run_all(page)
    [lab] = browser.labs(page)
    shows(lab, "Quantisation error")
    caption = lab.box.locator(".artlab-viewer p").bounding_box()
    assert caption["y"] + caption["height"] - lab.box.bounding_box()["y"] <= ROOM

    lab.box.get_by_label("method").select_option("ART-1")
    shows(lab, "Categories in use: 11")
    for _ in range(9):
        lab.slider("vigilance").press("ArrowRight")
    shows(lab, "ART1(vigilance=0.7)")
    upload(lab, folder / "small.csv")
    lab.button("Leave out line 32").click()
    shows(lab, "30 of 30 rows used")
    assert settings(page) == "['ART-1', 8, 0.7]"
    expect(lab.box.get_by_label("label", exact=True).locator(":checked")).to_have_text("(none)")

    lab.button("Save").click()
    shows(lab, "Saved in the folder")
    assert "vigilance=0.7" in (folder / "results-1/small-repeat.py").read_text()
    lab.button("Reset").click()
    shows(lab, "SOM((8, 8)")
    assert settings(page) == "['map', 8, 0.25]"

    upload(lab, folder / "noise.png")
    shows(lab, "Compression ratio")
    whole = "lab.data.content == open('noise.png', 'rb').read()"
    assert browser.evaluate(page, whole) == "True" and not lab.error()
