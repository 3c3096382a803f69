"""What ``artlab start`` does in the background, while the student reads the first page.

A first import takes three times as long as the next, and a first compile up to ten seconds. Both
leave files behind, so the lectures then find them done.
"""

import importlib
import os
import sys
from importlib.util import find_spec
from pathlib import Path

import platformdirs

import artlab

LIBRARIES = ["matplotlib.pyplot", "sklearn.datasets", "sklearn.metrics", "anywidget"]


def use_every_loop() -> None:
    """Train each network on a few patterns, in the order of the lectures."""
    X, y = [[int(i <= k) for i in range(20)] for k in range(20)], [0, 1] * 10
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


def warm_up() -> None:
    """Do it once for each install and each change of the models: it slows JupyterLab's start."""
    compiles = bool(find_spec("numba")) and os.environ.get("ARTLAB_NUMBA") != "never"
    edited = max(file.stat().st_mtime for file in Path(__file__).parents[1].glob("models/**/*.py"))
    done, state = platformdirs.user_cache_path("artlab") / "warm", (sys.prefix, edited, compiles)
    if done.exists() and done.read_text("utf-8") == repr(state):
        return
    for name in LIBRARIES:
        importlib.import_module(name)
    if compiles:
        os.environ["ARTLAB_NUMBA"] = "always"
        use_every_loop()
    done.parent.mkdir(parents=True, exist_ok=True)
    done.write_text(repr(state), "utf-8")


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(19)
    warm_up()
