"""The labs' SVG, as Chromium draws it, against Matplotlib's own pixels."""

import io
from xml.etree import ElementTree

import numpy as np
import pytest
from browser import chromium
from matplotlib.figure import Figure
from PIL import Image

from artlab.labs.kit import canvas
from artlab.labs.kit.svg import DPI, data_url
from artlab.models.lattice import make_lattice
from artlab.plots.cells import show_cells


def everything():
    rng = np.random.default_rng(0)
    figure = Figure((8, 5), dpi=DPI, facecolor="white", layout="constrained")
    lines, dots, image, cells, mesh, areas = figure.subplots(2, 3).flat
    lines.plot([0, 1, np.nan, 2, 9], [0, 1, 1, 2, 0], "--o", linewidth=4, markersize=12, mec="red")
    lines.set(xlim=(0, 3), yscale="symlog", ylabel="turned", title="a < b & $K_r$")
    dots.scatter(*rng.random((2, 20)), 400 * rng.random(20), rng.random(20), edgecolors="black")
    dots.plot(*rng.random((2, 20)), "o", color="black", alpha=0.5, markersize=9)
    dots.scatter(*rng.random((2, 5)), 200, "red", marker="x", linewidths=4)
    image.imshow(rng.random((4, 5, 3)), interpolation="none")
    image.inset_axes((0, 0, 0.5, 0.5), xticks=[], yticks=[]).imshow([[0], [1]], "gray")
    show_cells(make_lattice((3, 4), "hexagonal"), rng.random(12), cells)
    mesh.pcolormesh(rng.random((3, 4)), edgecolors="white")
    areas.contourf(rng.random((5, 5)), [0.5, 1], alpha=0.6)
    areas.bar([1, 3], [1, 2], color="black")
    return canvas.Canvas(figure, [])


@pytest.fixture(scope="module")
def page():
    with chromium() as browser:
        yield browser.new_page(device_scale_factor=2)


@pytest.mark.parametrize("longest", [canvas.LONGEST, 0], ids=["as shapes", "as pixels"])
def test_a_browser_draws_what_matplotlib_would(page, monkeypatch, longest):
    monkeypatch.setattr(canvas, "LONGEST", longest)
    drawing = everything()
    page.set_content(f'<img src="{data_url("image/svg+xml", drawing.svg().encode())}">')
    files = page.locator("img").screenshot(), drawing.png()
    # Blocks of 8 × 8 pixels forgive another font, and an edge that is a pixel away.
    ours, theirs = (np.asarray(Image.open(io.BytesIO(f)).convert("RGB").reduce(16)) for f in files)
    assert abs(ours.astype(int) - theirs).max() < 70


@pytest.mark.filterwarnings("ignore:Glyph")
def test_a_users_text_stays_text():
    figure = Figure(dpi=DPI)
    figure.text(0, 0, "</text><script>\x0b&")
    texts = ElementTree.fromstring(canvas.Canvas(figure, []).svg()).findall(".//{*}text")
    assert [text.text for text in texts] == ["</text><script> &"]
