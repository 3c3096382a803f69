"""artlab start: what is copied, what is updated, and that a student's work is never lost."""

import json
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from artlab.cli import main
from artlab.student import jupyter
from artlab.student.commands import describe
from artlab.student.folder import COURSE, RECORD, Changes, copy_course

LECTURE = "notebooks/00_first.ipynb"


def write_notebook(path, *sources):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=[new_code_cell(source) for source in sources]), path)


def rewrite(path, change):
    notebook = nbformat.read(path, as_version=4)
    change(notebook)
    nbformat.write(notebook, path)


def run(notebook):
    notebook.metadata["language_info"] = {"name": "python", "version": "3.14"}
    notebook.cells[0].execution_count = 7
    notebook.cells[0].outputs = [new_output("stream", text="1\n")]
    notebook.cells.append(new_code_cell(""))


def contents(folder):
    files = [path for path in folder.rglob("*") if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.fixture
def course(tmp_path):
    root = tmp_path / "course"
    for part in ["notebooks", "notebooks/.ipynb_checkpoints", "exercises", "solutions"]:
        write_notebook(root / part / "00_first.ipynb", "x = 1")
    (root / "docs").mkdir()
    (root / "docs/glossary.md").write_text("# Glossary")
    (root / "docs/conf.py").write_text("")
    return root


@pytest.fixture
def mine(tmp_path, course):
    folder = tmp_path / "мой курс"
    copy_course(folder, course)
    return folder


def test_copies_lectures_exercises_and_pages_and_nothing_else(mine, course):
    expected = [LECTURE, "exercises/00_first.ipynb", "docs/glossary.md"]
    copied = contents(mine)
    del copied[RECORD.as_posix()]
    assert copied == {name: (course / name).read_bytes() for name in expected}


def test_with_no_newer_version_nothing_is_touched_or_reported(mine, course):
    rewrite(mine / LECTURE, run)
    write_notebook(mine / "exercises/00_first.ipynb", "my answer")
    before = contents(mine)
    assert copy_course(mine, course) == Changes()
    assert contents(mine) == before


def test_adds_what_is_new_or_deleted(mine, course):
    write_notebook(course / "notebooks/01_next.ipynb", "y = 1")
    (mine / LECTURE).unlink()
    assert copy_course(mine, course) == Changes(added=[LECTURE, "notebooks/01_next.ipynb"])


def test_an_untouched_notebook_follows_each_new_version(mine, course):
    for source in ["x = 2", "x = 3"]:
        write_notebook(course / LECTURE, source)
        assert copy_course(mine, course) == Changes(updated=[LECTURE])
        assert (mine / LECTURE).read_bytes() == (course / LECTURE).read_bytes()


def tag(notebook):
    notebook.cells[0].metadata["tags"] = ["ask about this"]


@pytest.mark.parametrize("use", [run, tag])
def test_whatever_differs_from_what_was_given_is_saved_before_it_is_replaced(mine, course, use):
    work = {}
    for number, source in enumerate(["x = 1", "x = 2"], 1):  # First only the cells' ids are new.
        rewrite(mine / LECTURE, use)
        work[copy := f"replaced/notebooks/00_first-{number}.ipynb"] = (mine / LECTURE).read_bytes()
        write_notebook(course / LECTURE, source)
        changes = copy_course(mine, course)
        assert changes == Changes(updated=[LECTURE], copies={LECTURE: copy})
        assert f"{LECTURE} as {copy}" in describe(mine, changes)
        assert (mine / LECTURE).read_bytes() == (course / LECTURE).read_bytes()
    assert work.items() <= contents(mine).items()


def test_nothing_is_replaced_if_its_copy_cannot_be_saved(mine, course):
    rewrite(mine / LECTURE, run)
    (mine / "replaced").write_text("a file of my own")
    before = contents(mine)
    write_notebook(course / LECTURE, "x = 2")
    assert list(copy_course(mine, course).failed) == [LECTURE]
    assert contents(mine) == before


def test_a_read_only_folder_can_be_opened(mine, course, monkeypatch):
    def refuse(path, content):  # Real permissions would not stop root, nor work on Windows.
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr("artlab.student.folder._write", refuse)
    assert copy_course(mine, course) == Changes()
    write_notebook(course / LECTURE, "x = 2")
    assert f"{LECTURE}: Permission denied" in describe(mine, copy_course(mine, course))


EDITS = {
    "changed a cell": lambda path: write_notebook(path, "x = 100"),
    "added a note": lambda path: rewrite(path, lambda n: n.cells.append(new_markdown_cell("Hm"))),
    "deleted a cell": lambda path: write_notebook(path),
    "broke the file": lambda path: path.write_bytes(b"\xff{"),
    "emptied the file": lambda path: path.write_bytes(b""),
}


@pytest.mark.parametrize("edit", EDITS.values(), ids=EDITS)
def test_an_edited_notebook_is_kept_and_named_until_it_is_renamed(mine, course, edit):
    edit(mine / LECTURE)
    work = (mine / LECTURE).read_bytes()
    write_notebook(course / LECTURE, "x = 2")
    for _ in range(2):
        changes = copy_course(mine, course)
        assert changes == Changes(kept=[LECTURE])
        assert (mine / LECTURE).read_bytes() == work
    assert f"newer version:\n  {LECTURE}" in describe(mine, changes)
    (mine / LECTURE).rename(mine / "notebooks/old.ipynb")
    assert copy_course(mine, course) == Changes(added=[LECTURE])


def test_without_the_record_edited_files_are_still_kept(mine, course):
    (mine / RECORD).unlink()
    (mine / "docs/glossary.md").write_text("My words")
    assert copy_course(mine, course) == Changes(kept=["docs/glossary.md"])
    assert (mine / "docs/glossary.md").read_text() == "My words"


@pytest.mark.parametrize(
    "record, message",
    [("{", "damaged"), ("[]", "damaged"), (json.dumps({"format": 2, "files": {}}), "newer artlab")],
)
def test_an_unreadable_record_is_explained(mine, course, record, message):
    (mine / RECORD).write_text(record)
    with pytest.raises(ValueError, match=message):
        copy_course(mine, course)


@pytest.mark.parametrize("place", [".", "notebooks", "exercises/mine"])
def test_the_originals_are_not_a_place_to_work(course, place):
    with pytest.raises(ValueError, match="originals"):
        copy_course(course / place, course)


@pytest.fixture
def launched(monkeypatch, tmp_path):
    calls = []
    monkeypatch.setattr(jupyter, "launch", lambda *arguments: calls.append(arguments))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    return calls


@pytest.mark.parametrize(
    "words, folder, options",
    [
        ("", "artlab-work", ""),
        ("--port 9000", "artlab-work", "--port 9000"),
        ("mine --port 9000 --no-browser", "mine", "--port 9000 --no-browser"),
        ("--port=9000 mine", "mine", "--port=9000"),
        ("--no-browser mine --browser firefox", "mine", "--no-browser --browser firefox"),
        ("--ServerApp.port_retries 0 -y mine", "mine", "--ServerApp.port_retries 0 -y"),
    ],
)
def test_options_go_to_jupyterlab(launched, tmp_path, words, folder, options):
    assert main(["start", *words.split()]) == 0
    assert launched == [(tmp_path.resolve() / folder, options.split())]


def test_copy_only_hands_out_the_real_course(launched, tmp_path):
    assert main(["start", "--copy-only", "mine"]) == 0
    assert not launched
    copied = contents(tmp_path / "mine")
    for part in ["notebooks", "exercises"]:
        for path in (COURSE / part).glob("*.ipynb"):
            assert copied[f"{part}/{path.name}"] == path.read_bytes()
    assert not (tmp_path / "mine/solutions").exists()


@pytest.mark.parametrize(
    "words, message",
    [
        ("my course", "in quotes"),
        ("file", "is a file"),
        ("file/inside", "file"),
        ("--copy-only --port 9000", "--port has no use"),
    ],
)
def test_a_mistake_gets_one_line(launched, tmp_path, capsys, words, message):
    (tmp_path / "file").write_text("")
    assert main(["start", *words.split()]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
    assert not launched


def test_the_warm_up_reaches_every_loop_that_can_be_compiled(monkeypatch):
    from artlab.models._fast import engine
    from artlab.student.warm_up import use_every_loop

    reached = set()

    def note():
        reached.add(sys._getframe(1).f_locals["loop"].__module__.rpartition(".")[2])
        return "never"

    monkeypatch.setattr(engine, "_mode", note)
    use_every_loop()
    files = Path(engine.__file__).parents[1].glob("*.py")
    assert reached == {file.stem for file in files if "\n@may_compile" in file.read_text("utf-8")}


def test_the_warm_up_is_done_once_and_again_for_another_install(tmp_path, monkeypatch):
    from artlab.student import warm_up

    runs = []
    monkeypatch.setenv("ARTLAB_NUMBA", "auto")
    monkeypatch.setattr(warm_up, "find_spec", lambda name: True)
    monkeypatch.setattr(warm_up, "use_every_loop", lambda: runs.append(sys.prefix))
    monkeypatch.setattr("platformdirs.user_cache_path", lambda name: tmp_path / name)
    for prefix in ("old", "old", "new"):
        monkeypatch.setattr(sys, "prefix", prefix)
        warm_up.warm_up()
    assert runs == ["old", "new"]
