"""A pytest plugin: each notebook gets a new kernel, without the seconds that its imports take.

On Linux a kernel is forked from a process that has imported the large libraries, and nothing of
the course. So no notebook sees what another has done.
"""

import multiprocessing
import os
import signal
import sys
import time
from contextlib import suppress
from queue import Empty

import pytest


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
        # By name, or this process would have to import it too.
        names = {"arguments": (command[3:], cwd, dict(env))}
        code = "import kernel_server; kernel_server.serve(*arguments)"
        self.process = context.Process(target=exec, args=(code, names))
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
