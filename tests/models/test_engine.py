"""Compiled loops give the numbers of the NumPy ones, and nobody waits for them."""

import inspect
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import artlab
from artlab import ART1, SOM, CompetitiveLayer, NeuralGas
from artlab.data import bundled
from artlab.models import growth, primitives
from artlab.models._fast.engine import NotCompiled

pytest.importorskip("numba")

MODELS = [
    CompetitiveLayer(9, pmin=0.75, penalty_epochs=1),
    CompetitiveLayer(9, metric="cosine", penalty_epochs=1, init="random"),
    SOM((7, 5), radius=(3, 0.1)),
    SOM((5, 7), grid="hexagonal", metric="cosine"),
    SOM((7, 5), grid="hexagonal", neighborhood="bubble", pmin=(1, 0.1)),
    SOM((4, 5), grid="hexagonal", toroidal=True),
    NeuralGas(70, radius=(5, 0.01)),
    NeuralGas(70, truncate=True, pmin=0.5),
    NeuralGas(1100, radius=(3, 0.1)),
]


@pytest.mark.parametrize("model", MODELS, ids=repr)
@pytest.mark.parametrize("load", [bundled.iris, bundled.wine])
def test_both_engines_give_the_same_weights_to_the_last_bit(model, load, monkeypatch):
    X, results = load(scaled=False)[0], []
    for mode in ("never", "always"):
        monkeypatch.setenv("ARTLAB_NUMBA", mode)
        results.append(model.set_params(n_epochs=3, random_state=0).fit(X).weights_)
    assert np.array_equal(*results)


@pytest.mark.parametrize("match", ["overlap", "agreement"])
def test_both_engines_give_the_same_categories(match, monkeypatch):
    X, results = bundled.digits(binary=True)[0], []
    X = np.hstack([X, 1 - X[:, :30]])
    for mode in ("never", "always"):
        monkeypatch.setenv("ARTLAB_NUMBA", mode)
        net = ART1(0.8, match=match, max_epochs=2).fit(X[:1000])
        results.append([net.templates_.tolist(), net.predict(X).tolist()])
    assert results[0] == results[1]


def test_every_primitive_has_a_twin_for_its_present_text():
    from artlab.models._fast.twins import twin_of

    for name, function in inspect.getmembers(primitives, inspect.isfunction):
        assert twin_of(function).__name__ == name


@pytest.mark.parametrize("values", [[0.0, -0.0], [2, -1, -3, -3], [-1.5, 4.0, -np.inf, np.inf]])
def test_the_twins_compare_any_numbers_as_numpy_does(values):
    from artlab.models._fast import twins

    values, allowed = np.array(values), np.arange(len(values)) % 2 == 1
    assert twins.lowest(values) == np.argmin(values)
    assert twins.highest_among(values, allowed) == 1 + 2 * np.argmax(values[1::2])


def jump_to(value):
    def move(W, j, x, share):
        W[j, 0] = value

    return move


def test_a_primitive_that_is_replaced_in_a_notebook_takes_effect(monkeypatch):
    monkeypatch.setenv("ARTLAB_NUMBA", "always")

    def moved():
        """Where a prototype at 0 goes, in the loop that is quickest to compile."""
        W, zero = np.zeros((1, 1)), np.zeros(1, int)
        growth.attract(np.array([[1.0]]), zero, W, zero, zero.copy(), zero.copy())
        return W.item()

    assert moved() == 1
    with monkeypatch.context() as patch:
        patch.setattr(primitives.move, "__code__", (lambda W, j, x, share: None).__code__)
        with pytest.warns(NotCompiled, match="move is new or changed"):
            assert moved() == 0
    with monkeypatch.context() as patch:
        patch.setattr(growth, "move", lambda W, j, x, share: W.fill(float("7e0")) or {})
        with pytest.warns(NotCompiled):  # numba cannot compile that one
            assert moved() == 7
    for value in (3.0, 4.0):  # These two differ only in what they have closed over.
        with monkeypatch.context() as patch:
            patch.setattr(growth, "move", jump_to(value))
            assert moved() == value
    assert moved() == 1


def run(code, cache, mode="auto", folder=None):
    """What another process prints. Its ``fit()`` gives [0, 1]."""
    start = (
        "import sys, pathlib, platformdirs\n"
        f"platformdirs.user_cache_path = lambda name: pathlib.Path({str(cache)!r})\n"
        "from artlab import GrowingLVQ; from artlab.models._fast import cache, engine\n"
        "net, X = GrowingLVQ(random_state=0), [[0.0], [1.0]]\n"  # its loop is quickest to compile
        "fit = lambda: net.fit(X, [0, 1]).predict(X).tolist()\n"
    )
    environment = {**os.environ, "ARTLAB_NUMBA": mode}
    command = [sys.executable, "-c", start + code]
    return subprocess.check_output(command, env=environment, cwd=folder, text=True).splitlines()


def test_small_fits_touch_neither_numba_nor_the_cache_nor_matplotlib_nor_widgets(tmp_path):
    code = (
        "from artlab import *; SOM((2, 2)).fit([[0], [1]]); ART1().trace([[1]])\n"
        "print(fit(), {'numba', 'matplotlib', 'ipywidgets'} & set(sys.modules))"
    )
    assert run(code, tmp_path) == ["[0, 1] set()"]
    assert not list(tmp_path.iterdir())


@pytest.fixture(scope="module")
def filled(tmp_path_factory):
    """A cache that a background process has filled."""
    cache = tmp_path_factory.mktemp("cache")
    code = "engine.PATIENCE = -1; print(fit(), 'numba' in sys.modules, cache.builders[0].wait())"
    assert run(code, cache) == ["[0, 1] False 0"]
    return cache


def test_ctrl_c_while_numba_is_imported_harms_nothing_and_the_loop_is_only_loaded(filled):
    code = """
import signal, threading
class Interrupt:
    def find_spec(self, name, *rest):
        if name == "numba.core.types" and sys.meta_path.pop(0):
            signal.raise_signal(signal.SIGINT)
sys.meta_path.insert(0, Interrupt())
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts without it
engine.PATIENCE = -1
try:
    fit()
except KeyboardInterrupt:
    print("interrupted")
for thread in set(threading.enumerate()) - {threading.main_thread()}:
    thread.join()
from numba.core import event
with event.install_recorder("numba:compile") as compiles:
    print(fit(), len(compiles.buffer), engine._seconds_in_numpy)
"""
    assert run(code, filled) == ["interrupted", "[0, 1] 0 0.0"]


def test_a_damaged_cache_or_a_broken_numba_leaves_the_fit_in_numpy(filled, tmp_path):
    for ending in ("nbi", "nbc"):
        (file,) = shutil.copytree(filled, tmp_path / ending).rglob(f"*.{ending}")
        file.write_bytes(file.read_bytes()[:50])
    (tmp_path / "file").touch()
    shutil.copytree(filled, tmp_path / "whole")
    code = f"""
from unittest import mock
import importlib
from artlab.models import growth
engine.PATIENCE, sys.modules["numba"] = -1, None
cache.subprocess = mock.Mock()
for name in ("nbi", "nbc", "file/cache", "whole"):
    platformdirs.user_cache_path = lambda _: pathlib.Path({str(tmp_path)!r}, name)
    importlib.reload(growth)
    print(fit(), len(cache.builders))
"""
    assert run(code, tmp_path) == ["[0, 1] 1", "[0, 1] 2", "[0, 1] 2", "[0, 1] 2"]


def test_an_edit_to_a_primitives_file_takes_effect(tmp_path):
    shutil.copytree(Path(artlab.__file__).parent, tmp_path / "artlab")
    file = tmp_path / "artlab/models/primitives.py"
    file.write_text(file.read_text("utf-8").replace("w += share *", "w += 0 *"), "utf-8")
    code = (
        "from artlab import CompetitiveLayer\n"
        "print(CompetitiveLayer(1, init=[[0.0]], n_epochs=3).fit([[1.0]]).weights_)"
    )
    assert run(code, tmp_path / "cache", "always", tmp_path) == ["[[0.]]"]
