"""A Matplotlib renderer that writes short SVG, quickly.

Matplotlib's own writes an element for each dot and each letter, which is too slow to make, to send
and to show thirty times a second. This one knows no hatches, and clips only to rectangles.
"""

import base64
import html
import io
import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import cycle, groupby, islice
from operator import itemgetter
from typing import Any

import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.path import Path
from matplotlib.transforms import Affine2D
from PIL import Image

DPI = 100
FINE = 8  # The file's coordinates are whole numbers: so many to a pixel.
POINT = FINE * DPI / 72
ROOT = (
    'xmlns="http://www.w3.org/2000/svg" xml:space="preserve" stroke-linejoin="round" '
    'font-family="DejaVu Sans,Verdana,sans-serif" text-rendering="geometricPrecision"'
)
MOVE, CLOSE = int(Path.MOVETO), int(Path.CLOSEPOLY)
COMMANDS = {1: ("m", 1), 2: ("l", 1), 3: ("q", 2), 4: ("c", 3)}  # by Path's code, with its points
CIRCLE = np.asarray(Path.unit_circle().vertices)


class SvgRenderer(RendererBase):
    """Collects what artists draw, until `take` hands it over."""

    def __init__(self, width: float, height: float) -> None:
        super().__init__()
        self.width, self.height = round(width), round(height)
        self._page = Affine2D().translate(0, -height).scale(FINE, -FINE)
        self._drawn: list[tuple[str, str]] = []  # each a clipping box and an element

    def take(self) -> str:
        """The elements drawn since the last call, one on a line."""
        drawn, self._drawn = self._drawn, []
        lines: list[str] = []
        for clip, group in groupby(drawn, itemgetter(0)):
            elements = [element for _, element in group]
            lines += [clip, *elements, "</svg>"] if clip else elements
        return "\n".join(lines)

    def document(self, *contents: str) -> str:
        """A whole SVG file."""
        box = f"0 0 {FINE * self.width} {FINE * self.height}"
        size = f'width="{self.width}" height="{self.height}" viewBox="{box}"'
        return "\n".join([f"<svg {ROOT} {size}>", *contents, "</svg>"])

    def draw_path(self, gc: Any, path: Any, transform: Any, rgbFace: Any = None) -> None:
        outline = _outline(path, self._page.get_matrix() @ transform.get_matrix())
        self._add(gc, f'<path {_gc_style(gc, rgbFace)} d="M0 0{outline}"/>')

    def draw_markers(
        self, gc: Any, marker: Any, shape: Any, path: Any, trans: Any, rgbFace: Any = None
    ) -> None:
        matrix = np.diag([FINE, -FINE, 1]) @ shape.get_matrix()
        outline, style = _outline(marker, matrix), _gc_style(gc, rgbFace)
        edged = rgbFace is not None and gc.get_linewidth() and tuple(rgbFace) != gc.get_rgb()
        if marker is Path.unit_circle() and rgbFace is not None and not edged:
            # The shortest way to write a dot: a line of no length, with round ends.
            width = 2 * matrix[0, 0] / POINT + gc.get_linewidth()
            outline, style = "h0", _style(None, _face(gc, rgbFace), width, (), "round", True)
        marks = [place + outline for place in self._places(trans, path.vertices) if place]
        self._add_paths(gc, style, marks, apart=edged)

    def draw_path_collection(  # type: ignore[override]  # its arguments vary with the version
        self, gc: Any, master: Any, paths: Any, shapes: Any, offsets: Any, *rest: Any, **unused: Any
    ) -> None:
        if not len(paths):
            return
        trans, faces, edges, widths, dashes, smooth = rest[:6]
        base = self._page.get_matrix() @ master.get_matrix()
        matrices = [base @ shape for shape in shapes] or [base]
        pairs = zip(cycle(paths), cycle(matrices))
        outlines = [_outline(*pair) for pair in islice(pairs, max(len(paths), len(matrices)))]
        places = self._places(trans, offsets, origin=(0, self.height)) or ["M0 0"]
        looks = zip(
            cycle(_colours(faces)),
            cycle(_colours(edges)),
            cycle(widths if len(widths) else [0]),
            cycle([tuple(() if pattern is None else pattern) for _, pattern in dashes] or [()]),
            cycle([gc.get_capstyle()]),
            cycle(smooth),
        )
        items = islice(zip(looks, cycle(places), cycle(outlines)), max(len(paths), len(places)))
        for look, group in groupby(items, itemgetter(0)):
            marks = [place + outline for _, place, outline in group if place]
            self._add_paths(gc, _style(*look), marks, apart=look[0] is not None)

    def draw_quad_mesh(
        self, gc: Any, master: Any, columns: int, rows: int, corners: Any, *rest: Any
    ) -> None:
        if (columns, rows) != (1, 256):
            return super().draw_quad_mesh(gc, master, columns, rows, corners, *rest)
        # A colour bar. One gradient is shorter than its 256 stripes, and quicker to draw.
        ends = self._page.transform(master.transform(np.asarray(corners)[[0, -1], [0, -1]]))
        (left, first), (right, last) = ends.round().astype(int).tolist()
        name = f"bar-{left}-{first}"
        stops = "".join(
            f'<stop offset="{k / 255:.3f}" {_paint("stop-color", rest[2][k])}/>'
            for k in range(0, 256, 5)
        )
        self._add(
            gc,
            f'<linearGradient id="{name}" gradientUnits="userSpaceOnUse" x2="0" y1="{first}" '
            f'y2="{last}">{stops}</linearGradient>'
            f'<path fill="url(#{name})" d="M{left} {first}H{right}V{last}H{left}z"/>',
        )

    def draw_text(
        self,
        gc: Any,
        x: float,
        y: float,
        s: str,
        prop: Any,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        if ismath:
            return super().draw_text(gc, x, y, s, prop, angle, ismath, mtext)
        x, y = round(FINE * x), round(FINE * (self.height - y))
        look = f'font-size="{POINT * prop.get_size_in_points():.0f}" {_paint("fill", gc.get_rgb())}'
        if (prop.get_weight(), prop.get_style()) != ("normal", "normal"):
            look += f' font-weight="{prop.get_weight()}" font-style="{prop.get_style()}"'
        if angle:
            look += f' transform="rotate({-angle:g} {x} {y})"'
        # The reader may lack Matplotlib's font. Any other is then fitted to the same width.
        fit = f'textLength="{FINE * _width(s, prop):.0f}" lengthAdjust="spacingAndGlyphs"'
        words = html.escape("".join(c if c.isprintable() else " " for c in s), quote=False)
        self._add(gc, f'<text x="{x}" y="{y}" {look} {fit}>{words}</text>')

    def draw_image(self, gc: Any, x: float, y: float, im: Any, transform: Any = None) -> None:
        height, width = im.shape[:2]
        if transform is None:
            place = Affine2D().scale(1 / self.get_image_magnification())
        else:
            place = Affine2D().scale(1 / width, 1 / height) + transform
        matrix = (place + Affine2D().translate(x, y) + self._page).get_matrix()[:2].T
        grey = (im[..., :3] == im[..., :1]).all() and (im[..., 3] == 255).all()
        file = io.BytesIO()
        Image.fromarray(im[..., 0] if grey else im).save(file, "png", compress_level=3)
        self._add(
            gc,
            f'<image width="{width}" height="{height}" style="image-rendering:pixelated" '
            f'transform="matrix({" ".join(f"{entry:g}" for entry in matrix.flat)})" '
            f'href="{data_url("image/png", file.getvalue())}"/>',
        )

    def get_text_width_height_descent(self, s: str, prop: Any, ismath: Any) -> Any:
        if ismath:
            return super().get_text_width_height_descent(s, prop, ismath)
        em = self.points_to_pixels(prop.get_size_in_points())
        return _width(s, prop), 0.97 * em, 0.21 * em  # from the top of "l" to the foot of "p"

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self.width, self.height

    def get_image_magnification(self) -> float:
        return 2

    def points_to_pixels(self, points: Any) -> Any:
        return points * DPI / 72

    def flipy(self) -> bool:
        return False

    def option_scale_image(self) -> bool:
        return True

    def option_image_nocomposite(self) -> bool:
        return True

    def _places(self, transform: Any, points: Any, origin: Any = (0, 0)) -> list[str]:
        """A move to each point, or nothing where it is missing."""
        places = self._page.transform(transform.transform(points) + origin).round().tolist()
        return [f"M{x:.0f} {y:.0f}" if math.isfinite(x + y) else "" for x, y in places]

    def _add_paths(self, gc: Any, style: str, outlines: list[str], apart: bool) -> None:
        """One path is quickest, but shapes must be ``apart`` for one to cover another."""
        if apart and len(outlines) > 1:
            paths = "".join(f'<path d="{outline}"/>' for outline in outlines)
            self._add(gc, f"<g {style}>{paths}</g>")
        else:
            self._add(gc, f'<path {style} d="{"".join(outlines)}"/>')

    def _add(self, gc: Any, element: str) -> None:
        clip = ""
        if (box := gc.get_clip_rectangle()) is not None:
            (left, bottom), (right, top) = (FINE * box.get_points()).round().astype(int).tolist()
            x, y, w, h = left, FINE * self.height - top, right - left, top - bottom
            clip = f'<svg x="{x}" y="{y}" width="{w}" height="{h}" viewBox="{x} {y} {w} {h}">'
        self._drawn.append((clip, element))


def data_url(kind: str, content: bytes) -> str:
    """An address that holds the file itself."""
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def _outline(path: Any, matrix: np.ndarray) -> str:
    """A path as steps from the pen's place, so that one shape can be put anywhere."""
    points = path.vertices @ matrix[:2, :2].T + matrix[:2, 2]
    if points.shape == CIRCLE.shape and path.codes is not None:
        (x, y), r = (points[0] + points[12]) / 2, abs(points[0, 1] - points[12, 1]) / 2
        if abs(abs(points - (x, y)) - r * abs(CIRCLE)).max() < 0.5:
            r = round(r)
            return f"m{x - r:z.0f} {y:z.0f}a{r} {r} 0 1 0 {2 * r} 0a{r} {r} 0 1 0 {-2 * r} 0z"
    if path.codes is None:
        return _polyline(points.round())
    return "".join(_steps(points.round().tolist(), path.codes.tolist()))


def _polyline(points: np.ndarray) -> str:
    """`_steps` for straight lines alone, which can have thousands of points."""
    there = np.isfinite(points).all(axis=1)
    letters = np.where(np.r_[False, there][:-1][there], "l", "m").tolist()
    steps = np.diff(points[there], axis=0, prepend=0).tolist()
    return "".join([f"{c}{x:z.0f} {y:z.0f}" for c, (x, y) in zip(letters, steps, strict=True)])


def _steps(points: list[list[float]], codes: list[int]) -> Iterable[str]:
    pen = start = [0.0, 0.0]
    i, lifted = 0, True
    while i < len(points):
        if codes[i] not in COMMANDS:
            yield "z" * (codes[i] == CLOSE)
            i, pen = i + 1, start
        elif not math.isfinite(sum(points[i])):  # a missing point breaks the line
            i, lifted = i + 1, True
        else:
            letter, count = COMMANDS[MOVE if lifted else codes[i]]
            ends = points[i : i + count]
            yield letter + " ".join([f"{x - pen[0]:z.0f} {y - pen[1]:z.0f}" for x, y in ends])
            i, pen, lifted = i + count, ends[-1], False
            start = pen if letter == "m" else start


def _colours(rows: Any) -> list[Any]:
    return [*map(tuple, np.asarray(rows).tolist())] or [None]


def _face(gc: Any, colour: Any) -> tuple | None:
    if colour is None:
        return None
    return *colour[:3], gc.get_alpha() if gc.get_forced_alpha() or len(colour) == 3 else colour[3]


def _gc_style(gc: Any, face: Any) -> str:
    dashes = gc.get_dashes()[1]
    line = gc.get_rgb(), gc.get_linewidth(), tuple(() if dashes is None else dashes)
    return _style(_face(gc, face), *line, gc.get_capstyle(), gc.get_antialiased())


@lru_cache(1024)
def _style(face: Any, edge: Any, width: float, dashes: tuple, cap: str, smooth: bool) -> str:
    style = _paint("fill", face)
    if width and edge and edge[3]:
        style += f' {_paint("stroke", edge)} stroke-width="{POINT * width:.1f}"'
        if cap != "butt":
            style += f' stroke-linecap="{cap.replace("projecting", "square")}"'
        if dashes:
            style += f' stroke-dasharray="{" ".join(f"{POINT * dash:.0f}" for dash in dashes)}"'
    return style if smooth else f'{style} shape-rendering="crispEdges"'


def _paint(what: str, rgba: Sequence[float] | None) -> str:
    if rgba is None or not rgba[3]:
        return f'{what}="none"'
    return f'{what}="#{bytes(round(255 * c) for c in rgba[: 3 if rgba[3] == 1 else 4]).hex()}"'


def _width(text: str, font: FontProperties) -> float:
    """The width of plain text in pixels."""
    file = findfont(font)
    return sum(_advance(file, letter) for letter in text) * font.get_size_in_points() * DPI / 72


@lru_cache(4096)
def _advance(file: str, letter: str) -> float:
    """A letter's width as a share of the font's size. One that the font lacks is a square."""
    font = get_font(file)
    if not font.get_char_index(ord(letter)):
        return 1
    font.set_size(100, 72)
    return font.load_char(ord(letter)).linearHoriAdvance / 65536 / 100
