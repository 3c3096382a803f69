"""Compiles a loop with numba. It also runs as the process that `cache.request` starts."""

import inspect
import os
import pickle
import sys
from collections.abc import Callable
from pathlib import Path
from types import FunctionType
from typing import Any

import numba
from numba.core.compiler_lock import global_compiler_lock

from artlab.models._fast import cache
from artlab.models._fast.snapshot import Snapshot, globals_used
from artlab.models._fast.twins import twin_of

# Nothing divides by zero, and without Python's check for it the loops use vector instructions.
OPTIONS: Any = {"error_model": "numpy", "forceinline": True, "no_cfunc_wrapper": True}
INNER: Any = OPTIONS | {"no_cpython_wrapper": True}  # for functions that only a loop calls

_helpers: dict[str, Callable] = {}  # by their `Snapshot.text`, so that loops share them


def compile_loop(loop: Callable, args: tuple, folder: Path) -> Callable:
    """Compile ``loop`` into ``folder`` for arguments like ``args``, or load it from there."""
    was_ready = cache.is_ready(folder)
    folder.mkdir(parents=True, exist_ok=True)
    config: Any = numba.config
    with global_compiler_lock:
        usual, config.CACHE_DIR = config.CACHE_DIR, str(folder)
        try:
            compiled = numba.njit(cache=True, nogil=True, **OPTIONS)(_for_numba(loop))
        finally:
            config.CACHE_DIR = usual
    compiled.compile(tuple(numba.typeof(arg) for arg in args))
    if not was_ready:
        cache.mark_ready(folder)
    return compiled


def _for_numba(function: Callable) -> Callable:
    """A copy of ``function``, or of its twin, that calls compiled copies of other functions."""
    source = twin_of(function)
    names = globals_used(source) | globals_used(function) | {"__name__": source.__module__}
    for name, value in names.items():
        if inspect.isfunction(value):
            text = Snapshot(value).text
            if text not in _helpers:
                _helpers[text] = numba.njit(**INNER)(_for_numba(value))
            names[name] = _helpers[text]
    return FunctionType(source.__code__, names, None, source.__defaults__, source.__closure__)


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(19)
    marked, example, root = pickle.loads(Path(sys.argv[1]).read_bytes())
    # The files may have changed since the asking process read them, so work the name out again.
    name = cache.folder_for(Snapshot(marked.__wrapped__), cache.kinds(example)).name
    compile_loop(marked.__wrapped__, example, root / name)
