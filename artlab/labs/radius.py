"""The lab of lecture 07: the neighbourhood, and how its radius unfolds a map."""

import copy
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, NamedTuple

import ipywidgets as widgets
import numpy as np
from matplotlib import colormaps
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize
from matplotlib.figure import Figure

from artlab.data import shapes
from artlab.labs.kit.own_code import OwnCodeLab, Train, own_history, readable
from artlab.labs.kit.widgets import Player, choice, slider, switch
from artlab.models.history import History
from artlab.models.lattice import make_lattice
from artlab.models.neighbourhoods import bubble, gaussian
from artlab.models.quality import dead_neurons
from artlab.models.som import SOM
from artlab.plots.cells import frame_cells, mark_cells, show_cells
from artlab.plots.maps import show_mesh
from artlab.plots.plane import show_samples
from artlab.plots.style import GREEN, INK, PALE, RED

SHAPE, MIDDLE, LAST_RADIUS = (8, 8), 27, 0.3
N_SAMPLES, N_EPOCHS = 400, 5
EVERY, SELDOM = 4, 20  # steps between the recorded weights: for every frame, or for most
RATES = 0.2, 0.02
NARROW = 1e-3  # moves the winner alone, as 0 does, and a student's formula can divide by it
# The frames are closest at the start, where the map changes fastest.
STEPS = np.r_[0:300:4, 300:600:20, 600:2001:40]
MEASURED = np.r_[0:300:20, 300:600:60, 600:2001:100]  # the steps of the error curves
ERRORS = {"quantisation": 4, "topographic": 2}  # with their decimal places
GREENS = colormaps["Greens"]
CLOUDS: dict[str, Callable[[int], np.ndarray]] = {
    "square": shapes.square,
    "triangle": shapes.triangle,
    "ring": shapes.ring,
    "three clusters": shapes.blobs,
}


class Run(NamedTuple):
    """A training run, with its quantisation and topographic error at each of `MEASURED`."""

    X: np.ndarray
    som: SOM
    history: History
    errors: np.ndarray
    comparison: str = ""


def train(
    radius: float,
    shrink: bool,
    neighbourhood: str,
    grid: str,
    data: str,
    seed: int,
    own: Train | None = None,
    every: int = EVERY,
) -> Run:
    """Train a map from random weights, and measure it along the way."""
    last = min(radius, LAST_RADIUS) if shrink else radius
    X = CLOUDS[data](N_SAMPLES)
    som = SOM(
        SHAPE,
        grid=grid,
        neighborhood=neighbourhood,
        radius=(radius, last),
        learning_rate=RATES,
        init="random",
        n_epochs=N_EPOCHS,
        random_state=seed,
    )
    history, comparison = som.record(X, every=every), ""
    if own:  # the same start and the same inputs, as one long epoch
        start, places, inputs = history.weights[0], som.lattice_.positions, X[history.samples]
        radii = max(radius, NARROW), max(last, NARROW)
        history, comparison = own_history(own, [start, places, inputs, 1, RATES, radii], history)
    errors = [measure(som, W, X) for W in history.weights[MEASURED // every]]
    return Run(X, som, history, np.array(errors), comparison)


def measure(som: SOM, W: np.ndarray, X: np.ndarray) -> tuple[float, float]:
    """The two errors that the map had when its weights were ``W``."""
    earlier = copy.copy(som)
    earlier.weights_ = W
    return earlier.quantization_error(X), earlier.topographic_error(X)


class RadiusLab(OwnCodeLab):
    """A map unfolds from random weights, with the neighbourhood and the radius that you choose.

    Give it your ``map_train`` from exercise ``07-build`` to watch your own map.
    """

    figsize = (9.0, 3.9)

    def __init__(self, trainer: Train | None = None) -> None:
        self.train = lru_cache(32)(partial(train, own=trainer))
        super().__init__(trainer)

    def controls(self) -> dict[str, widgets.Widget]:
        controls = {
            "radius": slider("radius", 3.0, 0, 6, 0.5),
            "frame": Player("frame", len(STEPS) - 1, len(STEPS) - 1),
            "shrink": switch(f"shrink to {LAST_RADIUS}", True),
            "neighbourhood": choice("neighbourhood", [("Gaussian", "gaussian"), ("bubble",) * 2]),
            "grid": choice("grid", ["rectangular", "hexagonal"]),
            "data": choice("data", list(CLOUDS)),
            "seed": choice("seed", range(6)),
        }
        if self.own:
            del controls["neighbourhood"]  # the exercise has only the Gaussian
        return controls

    def layout(self, figure: Figure) -> None:
        self.axs = figure.subplot_mosaic(
            [["first", "plane", "quantisation"], ["now", "plane", "topographic"]],
            width_ratios=[1, 2.1, 1.2],
        )
        sheets = [self.axs["first"], self.axs["now"]]
        for ax in sheets:
            frame_cells(make_lattice(SHAPE), ax)
            ax.set_title("radius")
        shares = ScalarMappable(Normalize(0, 1), GREENS)
        figure.colorbar(
            shares, ax=sheets, location="left", shrink=0.6, pad=0.1, label="neighbourhood G"
        )
        self.axs["plane"].set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.03), xlabel="x₁", ylabel="x₂")
        self.axs["plane"].set(aspect="equal", title="step 0")
        self.axs["quantisation"].set(yscale="log", ylim=(2e-4, 0.3))
        self.axs["topographic"].set(ylim=(-0.05, 1.05))
        for name in ERRORS:
            self.axs[name].set(
                xlim=(-40, STEPS[-1] + 40), xlabel="step", ylabel="error", title=name
            )
        self.axs["quantisation"].minorticks_off()

    def draw(self, frame: int, neighbourhood: str = "gaussian", **settings: Any) -> str:
        step, plane = STEPS[frame], self.axs["plane"]
        every = EVERY if step % SELDOM or self.own else SELDOM  # a short record is quicker to make
        run = self.train(neighbourhood=neighbourhood, every=every, **settings)
        X, som, history, errors, comparison = run
        last = max(step - 1, 0)
        W, winner = history.weights[step // every], history.winners[last]
        self._neighbourhood("first", som, MIDDLE, history.radius[0], "at first")
        self._neighbourhood("now", som, winner, history.radius[last], "now")

        show_samples(X, plane)
        show_mesh(som, plane, weights=W, colour=GREEN)
        plane.plot(*W[winner], "o", color=RED, markersize=7, zorder=5)
        plane.plot(*X[history.samples[last]], "*", color=INK, markersize=10, zorder=5)
        plane.set_title(f"step {step}: input (star) and winner (red)")

        now, past = measure(som, W, X), step > MEASURED
        for (name, digits), curve, error in zip(ERRORS.items(), errors.T, now, strict=True):
            ax = self.axs[name]
            ax.plot(MEASURED, curve, color=PALE)
            so_far = [*MEASURED[past], step], [*curve[past], error]
            ax.plot(*so_far, "-o", color=GREEN, markevery=[-1])
            ax.set_title(f"{name} {readable(error, digits)}")
        return (
            f"Step {step} of {STEPS[-1]}, with radius {history.radius[last]:.2f} and learning "
            f"rate {history.learning_rate[last]:.2f}. The quantisation error is "
            f"{readable(now[0], 4)}. For {now[1]:.0%} of the samples the two nearest "
            f"neurons are not neighbours on the lattice. Dead neurons: {dead_neurons(X, W).sum()}."
            f"{comparison}"
        )

    def _neighbourhood(self, name: str, som: SOM, winner: int, radius: float, when: str) -> None:
        rule = gaussian if som.neighborhood == "gaussian" and radius > 0 else bubble
        ax, lattice = self.axs[name], som.lattice_
        show_cells(lattice, rule(lattice, winner, radius), ax, scale=None, cmap=GREENS, clim=(0, 1))
        mark_cells(lattice, winner, ax)
        ax.set_title(f"{when}: radius {radius:.1f}")
