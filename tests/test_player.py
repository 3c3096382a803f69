"""The labs in the book: what is recorded, and the player on a phone, from files."""

import base64
import gzip
import json
from urllib.parse import unquote

import nbformat
import pytest
from browser import chromium

from artlab.authoring import player
from artlab.authoring.pictures import lab_html
from artlab.labs import CircuitLab
from artlab.labs.kit.base import Lab
from artlab.labs.kit.widgets import Player, stops
from artlab.student.folder import COURSE


def saved(name):
    return nbformat.v4.new_output("display_data", {"image/png": "", "text/plain": f"{name}: Try."})


class Dot(Lab):
    def controls(self):
        return {"step": Player("step", 30, 100, step=10), "size": stops("size", 2, [1, 2, 4])}

    def layout(self, figure):
        self.ax = figure.add_subplot(xlim=(0, 100), ylim=(0, 5), xticks=[], yticks=[])

    def draw(self, step, size):
        self.ax.plot(step, size, "o")
        return f"{size} at {step}"


def test_a_large_lab_is_thinned_but_keeps_its_start_its_ends_and_one_whole_film(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(player, "MOST_FRAMES", 17)
    player.write_player(Dot(), tmp_path / "Dot.js")
    packed = (tmp_path / "Dot.frames.js").read_text().split('"')[1]
    films = json.loads(gzip.decompress(base64.b64decode(packed)))["films"]
    thin = [0, 30, 40, 80, 100]
    for film, size, steps in zip(films, [1, 2, 4], [thin, range(0, 101, 10), thin], strict=True):
        assert [(f["text"], f["caption"]) for f in film] == [
            (str(step), f"{size} at {step}") for step in steps
        ]


def test_a_frame_that_fails_stops_the_build(tmp_path):
    lab = Dot()
    lab.draw = lambda step, size: str(1 / (step - 50))
    with pytest.raises(ValueError, match="Dot fails at .*'step': 50"):
        player.write_player(lab, tmp_path / "Dot.js")


def test_the_lab_for_uploads_stays_a_picture():
    assert "data-frames" not in lab_html(saved("OwnDataLab"))


def test_the_player_works_by_touch_from_files_and_loads_its_frames_on_first_use(tmp_path):
    player.write_player(CircuitLab(), tmp_path / "_static/labs/CircuitLab.js")
    static = (COURSE / "docs/book/static").as_uri()
    (tmp_path / "notebooks").mkdir()
    (tmp_path / "notebooks/page.html").write_text(
        '<!DOCTYPE html><meta charset="utf-8"><meta name="viewport" content="width=device-width">'
        f'<link rel="stylesheet" href="{static}/player.css">'
        f'<script src="{static}/player.js"></script>{lab_html(saved("CircuitLab"))}'
    )
    with chromium() as browser:
        phone = {"viewport": {"width": 360, "height": 700}, "is_mobile": True, "has_touch": True}
        page = browser.new_page(offline=True, **phone)
        page.goto((tmp_path / "notebooks/page.html").as_uri())
        real = CircuitLab()

        def shows(**values):
            real.set(**values)
            page.get_by_text(real.caption).wait_for()
            source = page.locator("img").get_attribute("src")
            return unquote(source.partition(",")[2]) == real.frame.svg

        assert shows() and not page.locator("script[src$='frames.js']").count()
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        slider = page.get_by_role("slider", name="input")
        slider.tap(position={"x": slider.bounding_box()["width"] - 3, "y": 20})
        assert shows(pattern=4) and slider.get_attribute("aria-valuetext") == "X5"
        page.get_by_role("slider", name="moment").press("End")
        assert shows(moment=6)  # X5 has a reset, so it has more moments than X3
        page.get_by_role("button", name="Play").tap()
        assert shows(moment=1)
