"""The neighbourhood G: how much each neuron of a map learns when neuron ``j`` wins."""

from typing import Any

import numpy as np

from artlab.models.lattice import Lattice, apart, steps_between
from artlab.models.primitives import decay, products


def bubble(lattice: Lattice, j: Any, radius: float) -> np.ndarray:
    """1 for the neurons within ``radius`` lattice steps of ``j``, and 0 for the rest."""
    return 1.0 * (steps_between(lattice, slice(None), j) <= radius + 1e-9)


def gaussian(lattice: Lattice, j: int, radius: float) -> np.ndarray:
    """exp(-d² / 2λ²) for each neuron, at the distance d from ``j`` on the lattice.

    As d² = dx² + dy², this is a bell across the map times a bell down it.
    """
    place, row = lattice.place, lattice.row
    dx = apart(place, place[j], len(lattice.x), lattice.toroidal)
    dy = apart(row, row[j], len(lattice.y), lattice.toroidal)
    return products(bell(lattice.x, radius), dx, bell(lattice.y, radius), dy)


def bell(d: np.ndarray, radius: float) -> np.ndarray:
    """exp(-d² / 2λ²) for each distance."""
    return decay((d / radius) ** 2 / 2) if radius else 1.0 * (d == 0)
