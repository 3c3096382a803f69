"""A pytest plugin: each notebook gets a new kernel, without the seconds that its imports take.

On Linux a kernel is forked from a process that has imported the large libraries, and nothing of
the course. So no notebook sees what another has done.
"""

import gc
import multiprocessing
import os
import signal
import sys
import time
from contextlib import suppress
from queue import Empty

import pytest
from cores import use_ready_loops

LIBRARIES = [
    *("cores", "kernels", "ipykernel.debugger", "ipykernel.kernelapp", "anywidget"),
    *("matplotlib.pyplot", "matplotlib.backends.backend_agg", "pandas", "numba.cpython.charseq"),
    *("sklearn.cluster", "sklearn.datasets", "sklearn.neural_network"),
    *("IPython.core.completerlib", "matplotlib_inline.backend_inline", "scipy.spatial"),
]


def serve(arguments, folder, environment):
    """Become a kernel."""
    import matplotlib
    from ipykernel.kernelapp import IPKernelApp
    from traitlets.config import Config

    gc.freeze()
    os.setsid()
    os.chdir(folder or ".")
    os.environ.clear()
    os.environ.update(environment)
    use_ready_loops()
    # ipykernel asks for this in a variable, which matplotlib reads only when it is imported.
    matplotlib.rcParams["backend"] = "module://matplotlib_inline.backend_inline"
    config = Config(
        HistoryManager={"enabled": False},
        InlineBackend={"print_figure_kwargs": {"bbox_inches": None}},  # to crop, it draws twice
    )
    IPKernelApp.launch_instance([*arguments, "--log-level=ERROR"], config=config)


def wait_for_ready(client, timeout):
    """As the client's own method, which then waits 0.2 s more for nothing."""
    while True:
        client.kernel_info(reply=True, timeout=timeout)
        with suppress(Empty):
            return client.get_iopub_msg(timeout=0.02)


class ForkedKernel:
    """As much of ``subprocess.Popen`` as jupyter_client uses."""

    stdin = stdout = stderr = None

    def __init__(self, command, cwd=None, env=os.environ, **streams):
        assert command[:3] == [sys.executable, "-m", "ipykernel_launcher"], command
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(LIBRARIES)
        self.process = context.Process(target=serve, args=(command[3:], cwd, dict(env)))
        self.process.start()
        self.pid = self.process.pid
        # jupyter_client notes the kernel's process group, to end it later. It must not be ours.
        while os.getpgid(self.pid) != self.pid:
            time.sleep(0.005)

    def poll(self):
        return self.process.exitcode

    def wait(self):
        self.process.join()
        return self.poll()

    def send_signal(self, number):
        os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup(item):
    with pytest.MonkeyPatch.context() as patch:
        if item.path.suffix == ".ipynb" and sys.platform == "linux":
            patch.setattr(
                "jupyter_client.provisioning.local_provisioner.launch_kernel", ForkedKernel
            )
            patch.setattr("jupyter_client.BlockingKernelClient.wait_for_ready", wait_for_ready)
        return (yield)
