"""A figure that is redrawn quickly: axes and labels are rendered once, and kept."""

import io
from typing import Any

from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from artlab.labs.kit.svg import DPI, SvgRenderer, data_url

LONGEST = 400_000  # letters of SVG; a browser shows a denser picture sooner as pixels
SEAM = "<!---->"  # after the background; in play, the viewer loads only what follows it


class Canvas:
    """What is on ``figure`` now is its background. What is added later lasts until `clear`."""

    def __init__(self, figure: Figure, live: list[Artist]) -> None:
        self.figure = figure
        self._renderer = SvgRenderer(*FigureCanvasAgg(figure).get_width_height())
        for ax in figure.axes:  # Matplotlib would misplace a title while it is hidden
            ax.set_title("", loc="right", y=1)  # a given y turns automatic placing off
        self._live = [*live, *(ax.title for ax in figure.axes)]
        self._fixed = {artist for ax in figure.axes for artist in ax.get_children()}
        self._background = ""
        self._axes: list[Any] = []

    def clear(self) -> None:
        """Remove what was added for the last picture."""
        for artist in self._added():
            artist.remove()
        for ax in self.figure.axes:
            ax.containers.clear()
            ax.set_prop_cycle(None)
            if ax.get_autoscalex_on() or ax.get_autoscaley_on():
                ax.relim()

    def svg(self) -> str:
        """Draw the changing artists over the background, which is redone only if the axes moved."""
        if not self._background and (layout := self.figure.get_layout_engine()):
            layout.execute(self.figure)  # once, so that nothing jumps between pictures
            self.figure.set_layout_engine("none")
        self._renderer.take()  # what an interrupted drawing left behind
        changing = [artist for artist in self._live + self._added() if artist.get_visible()]
        if self._axes_state() != self._axes or not self._background:
            for artist in changing:
                artist.set_visible(False)
            try:
                self.figure.draw(self._renderer)
            finally:
                for artist in changing:
                    artist.set_visible(True)
            self._background, self._axes = self._renderer.take(), self._axes_state()
        for artist in sorted(changing, key=Artist.get_zorder):
            artist.draw(self._renderer)
        contents = self._background, SEAM, self._renderer.take()
        if sum(map(len, contents)) > LONGEST:
            pixels = data_url("image/png", self.png())
            return self._renderer.document(f'<image width="100%" height="100%" href="{pixels}"/>')
        return self._renderer.document(*contents)

    def png(self) -> bytes:
        """The figure in pixels, at double density."""
        file = io.BytesIO()
        self.figure.savefig(file, format="png", dpi=2 * DPI, bbox_inches=self.figure.bbox_inches)
        return file.getvalue()

    def _added(self) -> list[Artist]:
        return [a for ax in self.figure.axes for a in ax.get_children() if a not in self._fixed]

    def _axes_state(self) -> list[Any]:
        return [
            (ax.get_xlim(), ax.get_ylim(), ax.get_xlabel(), ax.get_ylabel(), ax.get_aspect())
            + (ax.axison, ax.get_xscale(), ax.get_yscale())
            for ax in self.figure.axes
        ]
