"""What all kernels of `kernels.py` have in common. Importing this does that work, once."""

import gc
import importlib
import io
import os
from contextlib import suppress

import matplotlib.pyplot as plt
from ipykernel.kernelapp import IPKernelApp
from traitlets.config import Config

LIBRARIES = [
    *("ipykernel.debugger", "IPython.core.completerlib", "matplotlib_inline.backend_inline"),
    *("anywidget", "pandas", "scipy.spatial"),
    *("sklearn.cluster", "sklearn.datasets", "sklearn.neural_network"),
]

for name in LIBRARIES:
    importlib.import_module(name)
with suppress(ImportError):
    from numba.core.registry import cpu_target

    cpu_target.target_context.refresh()
plt.Figure().add_subplot(title="$x$").figure.savefig(io.BytesIO())
gc.freeze()


def serve(arguments, folder, environment, listening):
    """Become a kernel, and close the pipe ``listening`` when it can be reached."""
    from artlab.models._fast import cache

    os.setsid()
    os.chdir(folder or ".")
    os.environ.clear()
    os.environ.update(environment)
    cache.request = lambda *arguments: None  # as in `cores.use_ready_loops`
    # ipykernel asks for this in a variable, which matplotlib reads only when it is imported.
    plt.rcParams["backend"] = "module://matplotlib_inline.backend_inline"
    config = Config(
        HistoryManager={"enabled": False},
        InlineBackend={"print_figure_kwargs": {"bbox_inches": None}},  # to crop, it draws twice
    )
    kernel = IPKernelApp.instance(config=config)
    kernel.initialize([*arguments, "--log-level=ERROR"])
    listening.close()
    kernel.start()
