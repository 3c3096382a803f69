"""`read_table` on small files, each written here as a person or a spreadsheet would save it."""

import io
import pickle
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import artlab
from artlab import read_table
from artlab.readers import files
from artlab.readers.files import AmbiguousTable

pytestmark = pytest.mark.filterwarnings("error")
NAN = np.nan
TOWNS = pd.DataFrame(
    {"город": ["Тула", "Уфа", "Сочи"], "длина, м": [1.5, -20.25, NAN], "число": [3, 40, 500]}
)


def read(content, **options):
    return read_table(content.encode(), **options)


def assert_table(table, expected):
    pd.testing.assert_frame_equal(table, pd.DataFrame(expected), check_exact=True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1251"])
@pytest.mark.parametrize("decimal", ".,")
@pytest.mark.parametrize("sep", ",;\t|")
def test_separators_decimal_marks_and_encodings(sep, decimal, encoding):
    content = TOWNS.to_csv(index=False, sep=sep, decimal=decimal, lineterminator="\r\n")
    assert_table(read_table(content.encode(encoding)), TOWNS)


@pytest.mark.parametrize(
    "content",
    [
        "Survey\nx,y\n1.5,2\n3,4\n",
        "Survey, week 2\n\nx,y\n1.5,2\n3,4\n",
        "Survey;\nDate;2024-03-01\n;\nx;y\n1,5;2\n3;4\n",
        "\n\nx,y\n\n1.5,2\n , \n3,4\n,\n",
        "x;y;;\n1,5;2;;\n3;4;;\n;;;\n",
        "x;y\n1,5;2;\n3;4;\n",
        ",x,y\n,1.5,2\n,3,4",
        "x   y\n 1.5 2\n 3   4\n",
        "sep=;\nx;y\n1,5;2\n3;4\n",
        "x;y;;,,\n1,5;2;;\n3;4;;,\n;;;,,\n",
        "a,b\nc,d\n\nx,y\n1.5,2\n3,4\n",
        "A survey\nby us\nin May\nof this year\nx;y\n1,5;2\n3;4\n",
        "x y\n1,5 2\n3,0 4\n",
        "# a comment\nx\ty\n1.5\t\t2\n3\t4\n",
        'x , y\r"1.5" , "2"\r 3 , 4\r',
    ],
)
def test_untidy_layouts(content):
    assert_table(read(content), {"x": [1.5, 3.0], "y": [2, 4]})


def test_a_skipped_title_is_noted():
    assert "Line 1" in read("Survey\nx,y\n1,2\n").attrs["notes"][0]


def test_commas_in_the_header_and_in_the_numbers_do_not_split_cells():
    assert_table(read("a, m;b, kg\n1,5;2,5\n3,5;4,5\n"), {"a, m": [1.5, 3.5], "b, kg": [2.5, 4.5]})


@pytest.mark.parametrize(
    "content",
    [
        "1,2,3\n4,5,6\n7,8,9\n",
        "cat,1,0\ndog,0,1\neel,0,0\n",
        "left,y,?\nright,n,y\nleft,y,n\n",
        "student-01,Ann\nstudent-02,Bo\nstudent-03,Cy\n",
        "1.5,,\n2.5,1,3\n3.5,2,4\n",
        "007\n012\n113\n",
    ],
)
def test_no_row_is_lost_without_a_header(content):
    table = read(content)
    assert (len(table), table.columns[0]) == (3, "column_1")


@pytest.mark.parametrize(
    ("content", "names"),
    [
        ("id,name\nann,Ann\nbo,Bo\n", ["id", "name"]),
        ("cap,smell\nflat,none\nflat,foul\n", ["cap", "smell"]),
        ("name,2019,2020\nx,5,7\nx,9,2\n", ["name", "2019", "2020"]),
        (",colour,size\nann,red,?\nbob,blue,2\n", ["column_1", "colour", "size"]),
        (",a,b\n0,5,7\n1,9,2\n", ["column_1", "a", "b"]),
        ("a,a,a_2\n1,2,3\n", ["a", "a_2_2", "a_2"]),
        ("Na,Mg\n1.5,2\n", ["Na", "Mg"]),
    ],
)
def test_headers(content, names):
    assert list(read(content)) == names


@pytest.mark.parametrize(
    ("content", "argument", "choice", "last"),
    [
        ("a;b\nx;1,234\n", "decimal", ",", [1.234]),
        ("a;b\nx;1,234\n", "decimal", ".", [1234]),
        ("a;b\nx;1.234\n", "decimal", ",", [1234]),
        ("a;b\nx;1.234\ny;2,5\n", "decimal", ",", [1234, 2.5]),
        ('a,b\n2.5,"1,250"\n', "decimal", ".", [1250]),
        ("a,b,c\n1,2,3\n4,5\n6,7,8\n", "drop", [3], [3, 8]),
        ("a b c\n1 2 3\n4 5\n6 7 8\n", "drop", [3], [3, 8]),
        ("a,b\nx,1\ny,2\nTotal,3\n", "drop", [4], [1, 2]),
        ("mark,n\ngood,1\npoor,2\naverage,7\n", "drop", [], [1, 2, 7]),
        ("k,a,b\n,cm,kg\nx,1,2\ny,3,5\nSum,4,7\n", "drop", [2, 5], [2, 5]),
        ("k,b\n,kg\nx,2\ny,5\n", "drop", [2], [2, 5]),
        ("a,b\n1,2\n3,5\nSource: a survey\n", "drop", [4], [2, 5]),
        ("Survey,May\n\nwho,size\nann,2\nbo,5\n", "skip", 2, [2, 5]),
        ("1 234\n2 345\n", "sep", ";", [1234, 2345]),
        ("mass, g\n1,5\n2,25\n", "sep", ";", [1.5, 2.25]),
        ("Ann,Tula\nBo,Ufa\n", "header", False, ["Tula", "Ufa"]),
        ("400,410,420\n0.1,0.5,0.2\n", "header", True, [0.2]),
        ("5.1,oops,2\n4.9,3,1\n4.7,3,8\n", "header", True, [1, 8]),
        ("Survey\n1;2\n3;5\n", "skip", 1, [2, 5]),
        ("mass\n1,5\n2,25\n", "sep", ";", [1.5, 2.25]),
    ],
)
def test_an_ambiguous_file_names_the_argument_that_settles_it(content, argument, choice, last):
    with pytest.raises(AmbiguousTable) as caught:
        read(content)
    assert f"{argument}={choice!r}" in str(pickle.loads(pickle.dumps(caught.value)))
    assert read(content, **{argument: choice}).iloc[:, -1].tolist() == last


@pytest.mark.parametrize(
    ("written", "values"),
    [
        (["1 234,5", "−2"], [1234.5, -2]),
        (["1\u00a0234", "5"], [1234, 5]),
        (["7 015,144", "4 116,410"], [7015.144, 4116.41]),
        (["1.234,5", "1.000"], [1234.5, 1000]),
        (["1,234.5", "1,000"], [1234.5, 1000]),
        (["0,125", "1,250"], [0.125, 1.25]),
        (["–5", "–", " 6 ", "n.a."], [-5, NAN, 6, NAN]),
        (["1e3", "+.5", "inf"], [1000, 0.5, np.inf]),
        (["50%", "12,5 %"], [0.5, 0.125]),
        (["$5", "$1,200.50"], [5, 1200.5]),
        (["1", "", "?", "-", "NA", "n/a", "NULL", "#N/A", "н/д"], [1] + [NAN] * 8),
    ],
)
def test_numbers(written, values):
    table = read("k;v\n" + "".join(f"x;{cell}\n" for cell in written))
    np.testing.assert_array_equal(table["v"].to_numpy(), values)


def test_other_columns_show_the_decimal_mark():
    assert read("a;b\n1,250;2,5\n")["a"][0] == 1.25
    assert read('a,b\n"1,250",0.5\n')["a"][0] == 1250
    assert read("a,b\n1.250,2\n")["a"][0] == 1.25


@pytest.mark.parametrize(
    "written",
    [
        ["007", "12"],
        ["12345678901234567891", "2"],
        ["192.168.100.101", "192.168.100.102"],
        ["10.100.200.101", "10.100.200.102"],
        ["10.03.2024", "11.03.2024"],
        ["NA", "EU"],
        ["NA", "EMEA", "APAC"],
        ["+", "-"],
        ["None", "Nan"],
    ],
)
def test_text_that_only_looks_numeric_or_missing_stays(written):
    assert read("k;v\n" + "".join(f"1;{cell}\n" for cell in written))["v"].tolist() == written


def test_spaces_in_a_lone_column_do_not_split_it():
    assert read("mass\n5\n1 234\n")["mass"].tolist() == [5, 1234]
    assert read("when\n2024-03-01 12\n", header=True)["when"].tolist() == ["2024-03-01 12"]


def test_an_id_far_down_a_column_of_numbers_stays():
    assert read("k,zip\n" + "1,12345\n" * 5000 + "2,01234\n")["zip"].iloc[-1] == "01234"


def test_marks_in_a_text_column_are_missing():
    assert read("k,sex\n1,male\n2,NA\n3,?\n")["sex"].isna().tolist() == [False, True, True]


@pytest.mark.parametrize("title", ["", "Group 3,May\n\n"])
def test_an_empty_line_between_rows_makes_no_title(title):
    content = f"{title}id,name\n007,First\n\nstudent-02,Second\n1003,Third\n"
    ids = read(content, text=True, header=True)["id"]
    assert ids.tolist() == ["007", "student-02", "1003"]


def test_text_mode_changes_nothing():
    table = read("id;mark\n007;1,250\nNA;\n", text=True)
    assert_table(table, {"id": ["007", "NA"], "mark": ["1,250", ""]})


def test_the_same_looking_text_is_the_same():
    assert read("k,v\n1,Пётр Ли\n2,Пе\u0308тр\u00a0Ли\0\n")["v"].nunique() == 1


@pytest.mark.parametrize("encoding", ["utf-8", "cp1251"])
def test_letters_far_down_a_file_decide_its_encoding(encoding):
    content = "k,v\n" + "1,aaaaaaaaaaaaaaaaaaaaaaaaaaaaaa\n" * 10_000 + "2,Тула\n"
    assert read_table(content.encode(encoding))["v"].iloc[-1] == "Тула"


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("cp1250", ["Łódź", "Gdańsk", "Wrocław"]),
        ("cp1252", ["España", "Málaga", "20 °C"]),
        ("cp1253", ["Αθήνα", "Θεσσαλονίκη"]),
        ("koi8-r", ["Тула", "Москва"]),
    ],
)
def test_code_pages(encoding, words):
    content = "k;v\n" + "".join(f"1;{word}\n" for word in words)
    assert read_table(content.encode(encoding))["v"].tolist() == words


@pytest.mark.parametrize(
    ("content", "decimal", "other", "x"),
    [
        ('choices,x\n"1,2",1.234\n"2,3",2.345\n', ".", ["1,2", "2,3"], [1.234, 2.345]),
        ("day;x\n10.03;1,250\n11.03;2,5\n", ",", ["10.03", "11.03"], [1.25, 2.5]),
        ("day;x\n10.03;1,250\n", ",", ["10.03"], [1.25]),
        ("day;x\n10.03;1.250\n", ",", ["10.03"], [1250]),
        ("day\tx\n10.03\t1,250\n", ",", ["10.03"], [1.25]),
    ],
)
def test_a_list_or_a_date_does_not_show_the_decimal_mark(content, decimal, other, x):
    with pytest.raises(AmbiguousTable, match="decimal mark"):
        read(content)
    with pytest.warns(UserWarning, match="is read as text"):
        assert read(content, decimal=decimal).to_numpy().T.tolist() == [other, x]


def test_a_word_in_the_first_row_does_not_make_it_the_header():
    with pytest.warns(UserWarning, match="line 2 holds 'unknown'"):
        table = read(",colour,size\nann,red,unknown\nbob,blue,2\ncy,red,3\n")
    assert (list(table), len(table)) == (["column_1", "colour", "size"], 3)


def test_values_can_be_marked_as_missing():
    content = "a;b;c\n-200,0;<0.1;x\n1,5;2;unknown\n-999;3;x\n"
    with pytest.warns(UserWarning, match="-999"):
        table = read(content, missing=[-200, "<0.1", "unknown"])
    assert read("k,v\n1,-999\n2,7\n", missing=[])["v"].tolist() == [-999, 7]
    assert_table(table, {"a": [NAN, 1.5, NAN], "b": [NAN, 2, 3], "c": ["x", NAN, "x"]})
    assert read("k,v\n1,-999\n2,-870\n")["v"].tolist() == [-999, -870]


def test_rows_can_be_known_by_their_lines():
    content = "Survey\n\nx,y\n1,2\n\n3,4\n5,7\n"
    assert read(content, lines=True, drop=[6]).index.tolist() == [4, 7]
    with pytest.raises(ValueError, match="Line 3 cannot be left out"):
        read(content, drop=[3])


@pytest.mark.parametrize(
    ("content", "rows"),
    [
        ("0.15  0.25   aa\n0.5  1.125   bb\n", [[0.15, 0.25, "aa"], [0.5, 1.125, "bb"]]),
        ("1.5\t2\t7\n2.5\t\t3\t9\n4\t5\t1\n", [[1.5, 2, 7], [2.5, 3, 9], [4, 5, 1]]),
        ('1.5   4\t"red fox"\n2.   8\t"it\'s, so"\n', [[1.5, 4, "red fox"], [2, 8, "it's, so"]]),
        ("name size\nred big\nblue small\n", [["red", "big"], ["blue", "small"]]),
        ("room no\tn\nRoom 1\t1 234\nRoom 2\t5\n", [["Room 1", 1234], ["Room 2", 5]]),
        ("room no,n\nRoom 1,25\nRoom 2,5\n", [["Room 1", 25], ["Room 2", 5]]),
        ("k\tlist\n1\t1 2\n5\t2 3\n7\t2 3 4\n", [[1, "1 2"], [5, "2 3"], [7, "2 3 4"]]),
    ],
)
def test_spaces_and_tabs(content, rows):
    assert read(content).to_numpy().tolist() == rows


def test_an_empty_cell_between_tabs_keeps_its_place():
    assert_table(read("a\tb\tc\n1\t\t3\n4\t5\t6\n"), {"a": [1, 4], "b": [NAN, 5], "c": [3, 6]})


@pytest.mark.parametrize(
    ("content", "message", "rows"),
    [
        ("a,b\n1,2\n3,4\n5,6o\n", "'b' is read as text, because line 4 holds '6o'", 3),
        ("a,b\n1,5%\n2,5\n", "units differ", 2),
        ("a,b\n1,-999\n2,-7\n", "-999 was read as a missing value", 2),
    ],
)
def test_doubts_are_warnings(content, message, rows):
    with pytest.warns(UserWarning, match=message):
        assert len(read(content)) == rows


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (b",,\n\n", "no table"),
        (b"a,b\n", "no rows"),
        (b"a,b\n1,2\n3,4,5\n6,7\n", "Line 3 has 3 cells"),
        (b'a,b\n1,"x\n2,y\n', "Line 2 has a quotation mark"),
        (b"PK\x03\x04 cut short", "damaged workbook"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "Save it as CSV or as .xlsx"),
    ],
)
def test_bad_files_are_explained(content, message):
    with pytest.raises(ValueError, match=message):
        read_table(content)


def test_every_kind_of_source(tmp_path):
    path = tmp_path / "it's a таблица.txt"
    path.write_bytes(content := b"a,b\n1,2\n")
    for source in path, str(path), io.BytesIO(content), {"content": memoryview(content)}:
        assert_table(read_table(source), {"a": [1], "b": [2]})
    with pytest.raises(FileNotFoundError, match="no file at"):
        read_table(tmp_path / "absent.csv")


def test_limits(tmp_path):
    with open(tmp_path / "huge.csv", "wb") as file:
        file.truncate(files.MAX_BYTES + 1)
    with pytest.raises(ValueError, match="200 MB"):
        read_table(tmp_path / "huge.csv")
    with pytest.raises(ValueError, match="2,000,000 rows"):
        read("1\n" * 2_000_001)


@settings(max_examples=30)
@given(
    rows=st.lists(
        st.tuples(st.floats(allow_nan=False), st.integers(-(10**14), 10**14)), min_size=1
    ),
    sep=st.sampled_from(",;\t"),
    decimal=st.sampled_from(".,"),
)
def test_no_number_changes(rows, sep, decimal):
    table = pd.DataFrame(rows, columns=["x", "n"])
    options = {"decimal": decimal, "missing": []}
    assert_table(read(table.to_csv(index=False, sep=sep, decimal=decimal), **options), table)


def test_no_pattern_has_a_possessive_group():
    """Python matches them wrongly before 3.11.5, and so on Debian 12: 01234 became 1234."""
    for path in Path(artlab.__file__).parent.rglob("*.py"):
        assert not re.search(r"\)[*+?]\+", path.read_text("utf-8")), path
