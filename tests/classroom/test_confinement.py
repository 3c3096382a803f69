"""What a submission can and cannot do. Every file and socket here is the test's own."""

import json
import os
import socket
import sys
from pathlib import Path

import pytest
from classes import hand_in, marks, needs_bubblewrap, solved

from artlab.classroom import grade, warm_up
from artlab.classroom import sandbox as module
from artlab.classroom.assign import assign
from artlab.classroom.sandbox import Sandbox
from artlab.cli import main

pytestmark = needs_bubblewrap


def reports(sandbox, *steps):
    steps = [{"code": step} if isinstance(step, str) else step for step in steps]
    with sandbox.start({"given": {}, "steps": steps}) as process:
        return read(process, len(steps))


def read(process, count):
    """For each step, its error or the value that it checked."""
    said = [json.loads(process.stdout.readline()) for _ in range(count + 1)][1:]
    return [report.pop("responses").get("it", report) for report in said]


def value(expression):
    return f"work.check('it', {expression})"


@pytest.fixture
def secrets(tmp_path, monkeypatch):
    """A course, a home and an inbox, all inside a folder of libraries that sandboxes can see."""
    shared = tmp_path / "site-packages"
    for name in ("course", "home", "inbox", "library"):
        (shared / name).mkdir(parents=True)
        (shared / name / "file").write_text("secret")
    (tmp_path / "elsewhere").write_text("secret")
    module._warm_up()
    monkeypatch.setattr(sys, "path", [*sys.path, str(shared)])
    monkeypatch.setenv("HOME", str(shared / "home"))
    monkeypatch.setenv("INSTRUCTOR_SECRET", "secret")
    return shared


def test_private_files_are_out_of_sight(secrets):
    def reads(path):
        return f"open({str(path)!r}).read()"

    hidden = [secrets / name / "file" for name in ("course", "home", "inbox")]
    hidden += [secrets.parent / "elsewhere", module.PACKAGE / "practice/lectures/l05.py", __file__]
    shared, *private, environment = reports(
        Sandbox([secrets / "course", secrets / "inbox"]),
        reads(secrets / "library" / "file"),
        *map(reads, hidden),
        value("list(__import__('os').environ)"),
    )
    assert shared == {}
    assert private == [{"error": "FileNotFoundError"}] * len(hidden)
    assert "ARTLAB_NUMBA" in environment["value"]
    assert "INSTRUCTOR_SECRET" not in environment["value"]


def test_only_scratch_is_writable_and_no_other_sandbox_sees_it(secrets):
    (secrets / "library").chmod(0o777)
    sandbox = Sandbox([secrets / "course"])
    places = ["/tmp", "/dev/shm", secrets / "library", secrets / "course", "/", "/dev"]
    writes = [{"code": f"open('{place}/note', 'w').close()"} for place in places]
    with sandbox.start(
        {"given": {}, "steps": [*writes, {"code": "import time; time.sleep(99)"}]}
    ) as p:
        done = [report == {} for report in read(p, len(places))]
        neighbour = reports(
            sandbox,
            "import os",
            value("[os.path.exists(folder + '/note') for folder in ('/tmp', '/dev/shm')]"),
            value("sorted(name for name in os.listdir('/proc') if name.isdigit())"),
        )
    assert done == [True, True, False, False, False, False]
    assert neighbour[1:] == [{"value": [0, 0]}, {"value": ["1", "2"]}]


def test_there_is_no_network():
    with socket.create_server(("127.0.0.1", 0)) as server:
        connect = f"import socket; socket.create_connection({server.getsockname()}, 5)"
        assert reports(Sandbox([], trusted=True), connect) == [{}]
        assert reports(Sandbox([]), connect) == [{"error": "ConnectionRefusedError"}]


def test_limits():
    start = "for _ in range(20):\n    threading.Thread(target=time.sleep, args=[60]).start()"
    fill = "for n in range(10):\n    with open(f'/tmp/{n}', 'wb') as f: f.write(bytes(2**24))"
    _, memory, lifted, uncounted, disk, fork, program, threads, count, user = reports(
        Sandbox([]),
        "import ctypes, os, resource, subprocess, threading, time, numpy",
        "numpy.empty(3 * 2**30, 'uint8')",
        "resource.setrlimit(resource.RLIMIT_AS, (-1, -1))",
        value("ctypes.CDLL(None).memfd_create(b'more', 0)"),  # not in conda's `os`
        fill,
        "os.fork() or os._exit(0)",
        "subprocess.run('true')",
        start,
        value("threading.active_count()"),
        value("[os.getuid(), *[n for n in open('/proc/self/status') if 'CapEff' in n]]"),
    )
    assert memory == {"error": "MemoryError"}
    assert lifted == {"error": "ValueError"}
    assert uncounted == {"value": -1}
    assert disk == fork == program == {"error": "OSError"}
    assert threads == {"error": "RuntimeError"} and 1 < count["value"] <= 8
    assert user["value"][0] != 0 and int(user["value"][1].split()[1], 16) == 0


@pytest.mark.parametrize(
    ("gigabytes", "cores", "jobs"), [(2, 4, 1), (8, 8, 2), (16, 8, 5), (64, 4, 4)]
)
def test_all_sandboxes_together_fit_in_memory(monkeypatch, gigabytes, cores, jobs):
    monkeypatch.setattr(os, "sysconf", {"SC_PHYS_PAGES": gigabytes, "SC_PAGE_SIZE": 2**30}.get)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(cores))
    assert module.room() == jobs


def test_the_scientific_stack_works_inside():
    fit = (
        "import artlab, matplotlib.pyplot as plt, sklearn.datasets, threading\n"
        "X = sklearn.datasets.load_iris().data\n"
        "plt.plot(artlab.CompetitiveLayer(n_neurons=3).fit(X).weights_)\nplt.savefig('a.png')\n"
        "from sklearn.model_selection import cross_val_score\n"
        "cross_val_score(artlab.LVQ(), X, sklearn.datasets.load_iris().target, cv=2, n_jobs=2)\n"
        "import sklearn.cluster; sklearn.cluster.KMeans(3).fit(X)\n"
        "threading.Thread(target=print).start()"
    )
    assert reports(Sandbox([]), fit) == [{}]


def test_a_long_cell_gets_compiled_loops():
    pytest.importorskip("numba")
    search = (
        "import signal, sys, artlab, numpy\n"
        "assert signal.getitimer(signal.ITIMER_PROF)[0] > 0\n"
        "signal.raise_signal(signal.SIGPROF)  # as if the cell had taken long\n"
        "import warnings; warnings.simplefilter('error', RuntimeWarning)\n"
        "artlab.GrowingLVQ().fit(numpy.eye(4), [0, 0, 1, 1])"
    )
    compiled = value("'numba' in sys.modules")
    assert reports(Sandbox([]), search, compiled) == [{}, {"value": 1}]


def test_refuses_without_a_working_bubblewrap(tmp_path, monkeypatch):
    monkeypatch.setattr(module, "APPARMOR_SWITCH", tmp_path / "restricted")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(OSError, match="(?s)not installed.*apt install bubblewrap.*--trust"):
        Sandbox([]).require()
    broken = Path(tmp_path, "bwrap")
    broken.write_text("#!/bin/sh\necho 'No permissions to create new namespace' >&2; exit 1")
    os.chmod(broken, 0o755)
    with pytest.raises(OSError, match="No permissions to create new namespace"):
        Sandbox([]).require()
    module.APPARMOR_SWITCH.write_text("1\n")
    with pytest.raises(OSError, match="(?s)AppArmor.*extra-profiles.*only /usr/bin/bwrap"):
        Sandbox([]).require()
    Sandbox([], trusted=True).require()


def test_the_command_grades_only_where_it_can_confine(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(grade, "Sandbox", Sandbox)
    monkeypatch.chdir(tmp_path)
    key = assign(tmp_path / "class", "hw1", {"student-01": ""}, ["05-normalise"])
    hand_in(tmp_path / "in", "a.ipynb", solved(key, "student-01"))
    with monkeypatch.context() as patch:
        patch.setenv("PATH", "")
        assert main(["grade", "hw1", "in"]) == 1
    assert "--trust-submissions" in capsys.readouterr().err
    assert main(["grade", "hw1", "in"]) == 0 and marks(key)["student-01"]["points"] == "1"


def test_the_warm_up_is_done_again_only_when_it_is_out_of_date(tmp_path, monkeypatch):
    runs, fonts, library = tmp_path / "runs", tmp_path / "fontlist-1.json", tmp_path / "library"
    script = f"open({str(runs)!r}, 'a').write('x'); open({str(fonts)!r}, 'w')"
    monkeypatch.setattr(warm_up, "SCRIPT", f"{script}; print({str(tmp_path)!r})")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    note = tmp_path / "artlab" / "warm-for-grading"
    for change, count in [
        (library.touch, 1),
        (lambda: None, 1),
        (lambda: os.utime(library, (0, 0)), 2),
        (fonts.unlink, 3),
        (lambda: note.write_text("["), 4),
    ]:
        change()
        assert (warm_up.warm_up([library]), len(runs.read_text())) == ([fonts], count)
