"""A pytest plugin: each notebook gets a new kernel, without the seconds that its imports take.

On Linux a kernel is forked from a process that has imported the large libraries, and nothing of
the course. So no notebook sees what another has done.
"""

import multiprocessing
import os
import signal
import sys
from contextlib import suppress
from functools import partialmethod
from queue import Empty

import pytest
from jupyter_client import KernelManager

# A kernel ends within milliseconds, and its manager would look only ten times a second.
KernelManager._async_wait = partialmethod(KernelManager._async_wait, pollinterval=0.005)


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
        context.set_forkserver_preload(["kernel_server"])
        ours, theirs = context.Pipe(duplex=False)
        # By name, or this process would have to import it too.
        names = {"arguments": (command[3:], cwd, dict(env), theirs)}
        code = "import kernel_server; kernel_server.serve(*arguments)"
        self.process = context.Process(target=exec, args=(code, names))
        self.process.start()
        self.pid = self.process.pid
        # A client that calls too early waits 0.1 s or more before it tries again. It would also
        # note our process group as the kernel's, to end it later.
        theirs.close()
        ours.poll(None)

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
