"""The sums of the batch rule, without a table of G for all pairs of neurons."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csc_array

from artlab.models.lattice import Lattice, apart
from artlab.models.neighbourhoods import bell, bubble


def sum_by_winner(X: np.ndarray, n_neurons: int) -> Callable[[np.ndarray], np.ndarray]:
    """A function from the winner of each row of ``X`` to each neuron's sum of its rows."""
    ones = np.ones(len(X)), np.zeros(len(X), int), np.arange(len(X) + 1)
    won = csc_array(ones, shape=(n_neurons, len(X)))  # slow to make, so it is made once

    def sums(winners: np.ndarray) -> np.ndarray:
        won.indices[:] = winners
        return won @ X

    return sums


def gaussian_sums(values: np.ndarray, lattice: Lattice, radius: float) -> np.ndarray:
    """Σ G(i, j) values[j] for each neuron i: the sum across the map, and then down it."""
    rows, places = len(lattice.y), len(lattice.x)
    across = _bells(lattice.x, radius, lattice.toroidal)
    down = _bells(lattice.y, radius, lattice.toroidal)
    sheet = np.zeros((rows, places, values.shape[1]))
    sheet[lattice.row, lattice.place] = values
    sums = down @ (across @ sheet).reshape(rows, -1)
    return sums.reshape(sheet.shape)[lattice.row, lattice.place]


def bubble_sums(values: np.ndarray, lattice: Lattice, radius: float) -> np.ndarray:
    """Σ G(i, j) values[j] for each neuron i, from a bounded number of neurons j at a time."""
    winners = np.flatnonzero(values.any(axis=1))
    sums = np.zeros_like(values)
    for part in np.array_split(winners, 1 + len(winners) * len(values) // 2**19):
        sums += bubble(lattice, part[:, None], radius).T @ values[part]
    return sums


def _bells(line: np.ndarray, radius: float, toroidal: bool) -> np.ndarray:
    """A row for the bell around each point. They are all one bell, shifted."""
    points = np.arange(len(line))
    return bell(line, radius)[apart(points[:, None], points, len(line), toroidal)]
