"""What ``artlab start`` does in the background, while the student reads the first page.

A first import takes three times as long as the next, and a first compile up to ten seconds. Both
leave files behind, so the lectures then find them done.
"""

import importlib
import os
from importlib.util import find_spec

import numpy as np

import artlab

LIBRARIES = ["matplotlib.pyplot", "sklearn.datasets", "sklearn.metrics", "anywidget"]


def use_every_loop() -> None:
    """Train each network on a few patterns, in the order of the lectures."""
    X, y = np.tri(20), np.arange(20) % 2
    for network in (
        artlab.ART1(),
        artlab.HammingART(),
        artlab.HammingNetwork(),
        artlab.CompetitiveLayer(4),
        artlab.SOM((2, 2)),
        artlab.NeuralGas(4),
        artlab.LVQ(),
        artlab.GrowingLVQ(),
        artlab.FuzzyART(),
        artlab.FuzzyARTMAP(),
        artlab.GrowingNeuralGas(4),
    ):
        network.fit(X, y)


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(19)
    for name in LIBRARIES:
        importlib.import_module(name)
    if find_spec("numba") and os.environ.get("ARTLAB_NUMBA") != "never":
        os.environ["ARTLAB_NUMBA"] = "always"
        use_every_loop()
