"""The lab of lecture 13, used as a student would use it."""

import datetime
import io
import runpy
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from ipywidgets import HTML
from matplotlib.text import Text
from PIL import Image
from spreadsheet import resave

from artlab import read_table
from artlab.data.bundled import photograph
from artlab.labs.own_data import OwnDataLab
from artlab.labs.project import analyses
from artlab.labs.project.dataset import Dataset
from artlab.labs.project.saving import save
from artlab.practice.lectures.l13 import PROJECT
from artlab.student.folder import COURSE

AWKWARD = ['it\'s "x"', r"$\frac$ C:\new", "длина, см", "<b>neuron</b>", "neuron"]
FORMULAS = ["=1+1", "@SUM(A1)", "$x^$", "#REF!"]


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def wines():
    """The lab as it starts."""
    return OwnDataLab()


@pytest.fixture
def lab(tmp_path_factory):
    """A lab to upload to. Its first file has few columns, and so is quick to draw."""
    path = tmp_path_factory.mktemp("first") / "first.csv"
    path.write_text("size,cultivar\n1.5,a\n2.5,b\n4.5,a\n3.5,b\n")
    return OwnDataLab(path)


def awkward_file():
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(40, 5)).round(2), columns=AWKWARD)
    table.iloc[3, 0], table.iloc[5, 1] = np.nan, np.inf
    table.insert(0, "=id", [f"{k:03}" for k in range(40)])
    table["o'clock"] = FORMULAS * 10
    return table.to_csv(index=False, sep=";", decimal=",").encode("cp1251")


def upload(lab, name, content):
    for start in range(0, len(content), 1000):
        lab.upload.receive(memoryview(content)[start : start + 1000], name, len(content), start)


def reply(lab, words):
    (button,) = [button for button in lab.file.replies.children if button.description == words]
    button.click()


def repeated(code):
    exec(code, names := {})
    return names["answers"]


@pytest.mark.parametrize(
    "settings",
    [
        {"method": "map", "side": 3},
        {"method": "map", "side": 4, "scale": False, "label": ""},
        {"method": "ART-1", "vigilance": 0.45},
        {"method": "LVQ", "prototypes": 2},
        {"method": "relevance LVQ", "prototypes": 1},
        {"method": "LVQ", "scale": False},
    ],
)
def test_the_printed_code_repeats_the_result(settings):
    path = Path("Ann's данные {x} #1.csv")
    path.write_bytes(awkward_file())
    lab = OwnDataLab(path)
    lab.set(**settings, columns=tuple(lab.data.usable))
    assert not lab.error
    np.testing.assert_array_equal(repeated(lab.result.code), lab.result.answers)
    pages = [part for part in (*lab.view.children, *lab.file.children) if isinstance(part, HTML)]
    assert not any("<b>" in page.value for page in pages)


def test_a_picture_is_compressed_saved_and_repeated(wines, monkeypatch):
    Image.fromarray(photograph(grey=False)[:60, :1100]).save(file := io.BytesIO(), "JPEG")
    upload(wines, "phone.JPG", file.getvalue())
    wines.buttons["Save"].click()
    monkeypatch.chdir("results-1")
    answers = runpy.run_path("phone-repeat.py")["answers"]
    np.testing.assert_array_equal(answers, Image.open("phone-decoded.png"))
    assert answers.shape == (60, 640, 3)
    wines.buttons["Reset"].click()
    assert (wines.error, wines.values["method"], wines.values["label"]) == ("", "map", "cultivar")


def test_saving_keeps_every_row_keeps_text_and_overwrites_nothing(lab, monkeypatch):
    Path("results-1").write_text("mine")
    upload(lab, "a.csv", awkward_file())
    lab.buttons["Save"].click()
    lab.buttons["Save"].click()
    assert Path("results-1").read_text() == "mine" and Path("results-3/a-figure.png").exists()
    monkeypatch.chdir("results-2")
    sheet = openpyxl.load_workbook("a-rows.xlsx").active
    assert {cell.data_type for row in sheet for cell in row} == {"s", "n"}
    saved, original = read_table("a-rows.xlsx"), read_table("a.csv")
    pd.testing.assert_frame_equal(saved[list(original)], original)
    assert saved["left_out_because"].dropna().index.tolist() == [5]
    answers = runpy.run_path("a-repeat.py")["answers"]
    np.testing.assert_array_equal(saved["neuron_new"].dropna(), answers)


def test_held_out_rows_reach_neither_the_scaler_nor_the_network():
    data = Dataset.example()
    columns = [*data.suggest(text=True), "cultivar"]
    before = analyses.classify(data, columns, "cultivar", 2, True)
    held_out = before.columns["held_out"]
    data.table.loc[held_out.index[held_out], "alcohol"] += 1000
    after = analyses.classify(data, columns, "cultivar", 2, True)
    np.testing.assert_array_equal(before.model[0].mean_, after.model[0].mean_)
    np.testing.assert_array_equal(before.model[1].prototypes_, after.model[1].prototypes_)
    assert not any("cultivar" in name for name in before.X)


@pytest.mark.parametrize(
    ("method", "slider", "value"),
    [("map", "side", 4), ("ART-1", "vigilance", 0.55), ("relevance LVQ", "prototypes", 2)],
)
def test_the_slider_keeps_the_figure_and_leaves_nothing_stale(wines, method, slider, value):
    wines.set(method=method)
    figure = wines.figure
    wines.set(**{slider: value})
    assert wines.figure is figure and not wines.error
    shown = wines.frame
    wines._canvas._axes = []  # Have the background drawn again.
    wines.set()
    assert wines.frame == shown


@pytest.mark.parametrize("method", ["map", "LVQ"])
def test_many_long_class_names_do_not_overlap(lab, method):
    rows = (f"{k % 40}.5,{k % 7},Department of long names no. {k % 40}\n" for k in range(240))
    upload(lab, "a.csv", f"x,y,class\n{''.join(rows)}".encode())
    lab.set(method=method)
    names = lab.figure.findobj(lambda a: isinstance(a, Text) and "Depart" in a.get_text())
    boxes = [name.get_window_extent() for name in set(names) if name.get_visible()]
    assert boxes and all(box.count_overlaps(boxes) == 1 for box in boxes)


def test_whatever_is_left_out_is_named(wines):
    for name in "sample", "cultivar", "hue", "country":
        assert f"Left out column {name}:" in wines.caption
    assert "178 of 178 rows" in wines.caption and "Kept lines 6, 37, 74, 105, 144," in wines.caption
    np.testing.assert_array_equal(repeated(wines.result.code), wines.result.answers)
    wines.set(method="LVQ")  # Three lines are above the table, and rows 2, 70 and 140 have the gap.
    assert "lines 6, 74, 144: magnesium is missing" in wines.caption
    wines.set(method="ART-1")
    assert "Encoded column hue" in wines.caption and "178 of 178 rows" in wines.caption


def test_a_student_gets_from_a_messy_file_to_a_result_inside_the_lab(lab):
    rows = [f"{k % 7 + 1},250;{[-200, 5, 8, '<0.1'][k % 4]};{'ab'[k % 2]}" for k in range(24)]
    lines = ["mass;dose;kind", "kg;mg;", *rows, "Total;99;"]
    lab.set(method="ART-1", vigilance=0.7)
    upload(lab, "a.csv", "\n".join(lines).encode())
    assert "row of units" in lab.error and "=" not in lab.error
    reply(lab, "Leave out lines 2, 27")
    assert "'1,250'" in lab.error
    reply(lab, "Decimal mark: comma")
    assert lab.values["label"] == "kind" and lab.file.opener.value
    lab.set(label="")
    reply(lab, "Read '<0.1' as missing")
    lab.file.controls["missing"].value += "; -200"
    lab.file.controls["drop"].value += ", 3-4"
    assert not lab.error and not lab.file.replies.children
    assert set(lab.data.table["dose"].dropna()) == {5, 8}
    assert lab.data.table["mass"].tolist() == [k % 7 + 1.25 for k in range(2, 24)]
    kept = {"method": "ART-1", "vigilance": 0.7, "label": ""}
    assert kept.items() <= lab.values.items()
    Path("a.csv").write_bytes(lab.data.source)
    np.testing.assert_array_equal(repeated(lab.result.code), lab.result.answers)


@pytest.mark.parametrize(
    ("content", "words", "shape"),
    [
        ("400,410,420\n1,5,2\n2,7,1\n", "First row: data", (3, 3)),
        ("Survey\n1;2\n3;5\n", "Title lines: 1", (2, 2)),
        ("mass\n1,5\n2,25\n", "One column", (2, 1)),
        ("a,b\n1,2\n3\n4,7\n", "Keep every row", (3, 2)),
    ],
)
def test_a_lab_that_starts_on_an_ambiguous_file_asks(content, words, shape):
    Path("a.csv").write_text(content)
    reply(lab := OwnDataLab("a.csv"), words)
    assert (lab.error, lab.data.table.shape) == ("", shape)


def test_a_file_that_fails_can_be_read_with_other_options(lab):
    upload(lab, "a.csv", b"x,y\n1,2\n3,4,5\n6,9\n")
    assert "Line 3 has 3 cells" in lab.error and lab.file.opener.value
    lab.file.controls["drop"].value = "three"
    assert "as in 2, 40-45" in lab.error
    lab.file.controls["drop"].value = "3"
    assert (lab.error, lab.data.table["y"].tolist()) == ("", [2, 9])


def test_stray_text_does_not_make_a_label_and_none_is_shown(lab):
    upload(lab, "a.csv", b"x,y,z\n1,5,2\n<0.1,3,8\n1,4,1\n2,9,3\n2,1,1\n")
    assert (lab.values["label"], lab.widgets["label"].label) == ("", "(none)")
    assert "column x: numbers, but also text such as '<0.1'" in lab.caption


def test_columns_that_differ_in_the_middle_get_different_titles(lab):
    names = [f"How many hours a week do you {verb} outside of class?" for verb in ("read", "rest")]
    upload(lab, "a.csv", f"{','.join(names)}\n1,5\n3,2\n4,4\n".encode())
    assert {"…read…", "…rest…"} <= {ax.get_title() for ax in lab.figure.axes}


def test_a_blank_picture_has_no_psnr(lab):
    Image.new("L", (32, 32), 255).save(file := io.BytesIO(), "PNG")
    upload(lab, "blank.png", file.getvalue())
    assert "no pixel has changed" in lab.caption


def test_relevance_learning_finds_the_column_that_matters(lab):
    rng, kinds = np.random.default_rng(0), np.arange(80) % 2
    table = pd.DataFrame(rng.normal(size=(80, 4)).round(2), columns=list("abcd"))
    table = table.assign(c=table["c"] + 6 * kinds, label=kinds)
    lab.set(method="relevance LVQ", prototypes=1)
    upload(lab, "a.csv", table.to_csv(index=False).encode())
    assert "Most relevant: c " in lab.caption and "20 of 20" in lab.caption
    lab.set(columns=("c",))
    assert "Most relevant: c 100%" in lab.caption


DAY = datetime.datetime(2024, 3, 1)


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
@pytest.mark.parametrize(
    "classes", [(0, 1), (0.5, 1.5), (True, False), (DAY, DAY.replace(day=2)), ("007", "a")], ids=str
)
def test_saved_cells_keep_their_types(kind, classes):
    rows = [[k % 2 * 9 + k / 50, DAY, k % 3 == 0, classes[k % 2]] for k in range(16)]
    rows[5][3] = None
    table = pd.DataFrame(rows, columns=["x", "day", "ok", "label"], dtype=object)
    (table.to_csv if kind == "csv" else table.to_excel)(f"a.{kind}", index=False)
    data = Dataset(f"a.{kind}")
    folder = save(data, analyses.classify(data, ["x"], "label", 1, True), b"", Path())
    _, *saved = openpyxl.load_workbook(folder / "a-rows.xlsx").active.values
    for given, row in zip(rows, saved, strict=True):  # The classes lie far apart.
        expected = [*given[1:], given[3]]
        assert [(x, type(x)) for x in row[1:5]] == [(x, type(x)) for x in expected]


def test_in_libreoffice_a_right_answer_equals_its_label(lab):
    rows = (f"{k % 3 * 9 + k / 50:.2f},{k % 3 if k else ''}\n" for k in range(25))
    upload(lab, "a.csv", f"x,class\n{''.join(rows)}".encode())
    lab.set(method="LVQ")
    lab.buttons["Save"].click()
    book = openpyxl.load_workbook(path := Path("results-1/a-rows.xlsx"))
    for line in range(3, 27):
        book.active[f"H{line}"] = f"=B{line}=C{line}"
    book.save(path)
    sheet = openpyxl.load_workbook(resave(path), data_only=True).active
    assert [cell.value for cell in sheet["H"][2:]] == [True] * 24


def test_a_bad_file_loses_nothing_and_a_failed_analysis_leaves_nothing_stale(lab):
    result = lab.result
    lab.set(path='"absent.csv"')
    assert "absent.csv was not read" in lab.error and lab.result is result
    lab.upload.receive(b"a,b", "huge.csv", size=10**9, start=0)
    assert "200 MB" in lab.error and lab.result is result
    upload(lab, "names.csv", b"name\nAnn\nBo\n")
    assert "Choose a column" in lab.error and lab.result is None
    lab.buttons["Save"].click()
    assert "no result" in lab.error and not list(Path().iterdir())


def test_lvq_explains_what_it_lacks(wines):
    wines.set(method="LVQ", label="")
    assert "choose a label" in wines.error
    upload(wines, "few.csv", b"x,class\n1,a\n5,a\n2,b\n7,b\n")
    wines.set(method="LVQ")
    assert "four rows a class" in wines.error


def test_the_brief_gives_the_rubric_that_is_used_for_marking():
    brief = (COURSE / "exercises/13_your_own_data.ipynb").read_text(encoding="utf-8")
    assert all(line in brief for line in PROJECT.rubric)
