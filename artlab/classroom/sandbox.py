"""Start the runner in a fresh bubblewrap sandbox, which shares nothing with any other."""

import compileall
import itertools
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import IO

import artlab
from artlab.classroom import seccomp
from artlab.classroom.warm_up import warm_up
from artlab.practice import lectures
from artlab.practice.given import Record
from artlab.practice.limits import MEMORY

SCRATCH_BYTES = 64 * 2**20
LIMITS = {
    "RLIMIT_AS": MEMORY,
    "RLIMIT_NPROC": 8,
    "RLIMIT_NOFILE": 256,
    "RLIMIT_FSIZE": SCRATCH_BYTES,
    "RLIMIT_CORE": 0,
}
SYSTEM = ("/usr", "/bin", "/lib", "/lib64", "/etc/ld.so.cache", "/etc/alternatives")
PACKAGE = Path(artlab.__file__).resolve().parent
# When root grades, each sandbox gets a user id from a range that no distribution hands out.
_spare_users = itertools.cycle(range(60600, 61100))

RULES = [Path(lectures.__path__[0]), PACKAGE / "practice" / "builds" / "rules"]

REFUSAL = """\
Submissions are untrusted code, and cannot be confined here: {reason}
{advice}
If you trust every submission with your files and the key, add --trust-submissions."""
INSTALL = """\
Grade on Linux (or WSL 2) with bubblewrap 0.8 or later: `sudo apt install bubblewrap`, or
`conda install -c conda-forge bubblewrap`. A container must allow namespaces (docs/grading.md)."""
APPARMOR_SWITCH = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
APPARMOR = """\
AppArmor, as on Ubuntu 24.04, keeps bubblewrap from making a sandbox. To allow it, run:
  sudo apt install bubblewrap apparmor-profiles
  sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/
  sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict
The profile covers only /usr/bin/bwrap, so that must be the first bwrap on your PATH."""


def room() -> int:
    """How many sandboxes to run at once: one a core, if all can fill up in 3/4 of the memory."""
    if sys.platform != "linux":
        return os.cpu_count() or 1
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    fit = memory * 3 // 4 // (LIMITS["RLIMIT_AS"] + 2 * SCRATCH_BYTES)
    return max(1, min(len(os.sched_getaffinity(0)), fit))


class Sandbox:
    """Starts runners. ``private`` folders stay out of sight even inside a shared folder."""

    def __init__(self, private: list[Path], trusted: bool = False) -> None:
        self.private, self.trusted = [*private, Path.home(), *RULES], trusted
        self._running: set[subprocess.Popen[bytes]] = set()
        self._closed = False

    def require(self) -> None:
        """Refuse to go on unless a runner starts here."""
        try:
            if not self.trusted and shutil.which("bwrap") is None:
                raise OSError("bubblewrap is not installed.")
            with self.start({"given": {}, "steps": []}, subprocess.PIPE) as process:
                ready, complaint = process.communicate(timeout=300)
            if not ready:
                raise OSError(complaint.decode(errors="replace").strip()[-500:])
        except OSError as error:
            if self.trusted:
                raise
            restricted = APPARMOR_SWITCH.exists() and APPARMOR_SWITCH.read_text().strip() == "1"
            advice = APPARMOR if restricted else INSTALL
            raise OSError(REFUSAL.format(reason=error, advice=advice)) from None

    @contextmanager
    def start(
        self, plan: Record, stderr: int = subprocess.DEVNULL
    ) -> Iterator[subprocess.Popen[bytes]]:
        """A runner at work on ``plan``. It ends, with all that it started, when the block does."""
        command = [os.path.realpath(sys.executable), "-s", "-m", "artlab.classroom.runner"]
        with ExitStack() as stack:

            def file_with(content: bytes) -> IO[bytes]:
                file = stack.enter_context(tempfile.TemporaryFile())
                file.write(content)
                file.seek(0)
                return file

            if self.trusted:
                folder = stack.enter_context(tempfile.TemporaryDirectory())
                plan, passed, environment = plan | {"limits": {}}, [], os.environ | _environment()
            else:
                folder, passed = "/", [file_with(seccomp.program()).fileno()]
                plan = plan | {
                    "limits": LIMITS,
                    "user": None if os.geteuid() else next(_spare_users),
                }
                command = [*self._bubblewrap(), "--seccomp", str(passed[0]), *command]
                environment = _environment() | {"HOME": "/tmp", "PATH": "/usr/bin:/bin"}
            process = subprocess.Popen(
                command,
                stdin=file_with(json.dumps(plan).encode()),
                stdout=subprocess.PIPE,
                stderr=stderr,
                cwd=folder,
                env=environment,
                pass_fds=passed,
                start_new_session=True,
            )
            stack.enter_context(process)
            stack.callback(self.stop, process)
            self._running.add(process)
            if self._closed:
                raise InterruptedError
            yield process

    def stop(self, process: subprocess.Popen[bytes]) -> None:
        """End one runner."""
        self._running.discard(process)
        if process.returncode is None and hasattr(os, "killpg"):
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
        elif process.returncode is None:
            process.kill()

    def close(self) -> None:
        """End all runners, and start no more."""
        self._closed = True
        for process in list(self._running):
            self.stop(process)

    def _bubblewrap(self) -> list[str]:
        words = [str(shutil.which("bwrap")), "--die-with-parent", "--new-session"]
        words += ["--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts"]
        words += ["--unshare-cgroup-try", "--cap-drop", "ALL"]
        # Root keeps what it takes to become somebody else, which is the runner's first act.
        as_root = ["--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"]
        words += ["--unshare-user"] if os.geteuid() else as_root
        words += ["--proc", "/proc", "--dev", "/dev"]
        for scratch in ("/tmp", "/dev/shm"):
            words += ["--perms", "1777", "--size", str(SCRATCH_BYTES), "--tmpfs", scratch]
        for folder in ("/tmp/.cache", "/tmp/.cache/matplotlib"):
            words += ["--perms", "0777", "--dir", folder]
        for fonts in _warm_up():
            words += ["--ro-bind", str(fonts), f"/tmp/.cache/matplotlib/{fonts.name}"]

        shared = {Path(path) for path in SYSTEM if os.path.exists(path)}
        shared |= {Path(sys.base_prefix).resolve(), PACKAGE, *_libraries()}
        private = {path.resolve() for path in self.private if path.is_dir()}
        hidden = {path for path in private if any(map(path.is_relative_to, shared))}
        for path in sorted(shared | hidden):  # a folder comes before those inside it
            words += ["--perms", "0755", "--dir", str(path.parent)]
            if path in hidden:
                words += ["--tmpfs", str(path)]
            else:
                words += ["--ro-bind", str(path), str(path)]
        for read_only in (*hidden, "/dev", "/"):
            words += ["--remount-ro", str(read_only)]
        return [*words, "--chdir", "/tmp"]


def _libraries() -> list[Path]:
    folders = (Path(entry).resolve() for entry in sys.path)
    return [f for f in folders if f.name in ("site-packages", "dist-packages") and f.is_dir()]


def _environment() -> dict[str, str]:
    return {
        "PYTHONPATH": os.pathsep.join(map(str, [PACKAGE.parent, *_libraries()])),
        "PYTHONUTF8": "1",
        "PYTHONHASHSEED": "0",
        "MPLBACKEND": "agg",
        "ARTLAB_NUMBA": "never",
        "JOBLIB_MULTIPROCESSING": "0",  # n_jobs=2 runs in the one process
        **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
    }


@cache
def _warm_up() -> list[Path]:
    compileall.compile_dir(PACKAGE, quiet=2)
    return warm_up(_libraries())
