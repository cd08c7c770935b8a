import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine import limits
from bot.engine.errors import Refusal
from bot.parsing.files import decode, load_json, load_json_values, normalise, read_csv, write_csv

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)
WESTERN = "Name,HP\nD’Arcy,9\nRenée,12\nChloë,2–7\n"


def has_name(cells):
    return "Name" in cells


@pytest.mark.parametrize(
    "encoding",
    [
        "utf-8",
        "utf-8-sig",
        "utf-16",
        "utf-16-le",
        "utf-16-be",
        "utf-32",
        "utf-32-le",
        "utf-32-be",
        "cp1252",
        "mac-roman",
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_every_usual_encoding_and_line_ending_gives_the_same_text(encoding, newline):
    assert decode(WESTERN.replace("\n", newline).encode(encoding)) == WESTERN


def test_a_dos_code_page_is_read_when_nothing_else_fits():
    assert decode("Name\nRenée\n".encode("cp850")) == "Name\nRenée\n"


@pytest.mark.parametrize(
    "data",
    ["Name\nГолова\n".encode("cp1251"), "Name\n左腕と頭\n".encode("shift-jis"), "Name\nRenée ".encode() + b"Chlo\xeb"],
)
def test_an_encoding_that_cannot_be_told_is_refused_with_its_line(data):
    with pytest.raises(Refusal, match=r"Line 2.*UTF-8"):
        decode(data)


def test_invisible_marks_are_dropped():
    assert decode("\ufeff\ufeffleft\u00a0arm\n\ufeff\x1b[1mhead\x1b[0m\x1a".encode()) == "left arm\nhead"


@pytest.mark.parametrize(
    ("data", "named"),
    [(b"PK\x03\x04...", "xlsx"), (b"%PDF-1.7", "PDF"), (b"\x89PNG\r\n", "image"), (b"\x01\x02\x03", "not a text file")],
)
def test_binary_files_are_refused_by_name(data, named):
    with pytest.raises(Refusal, match=named):
        decode(data)


def test_the_size_limit_is_exact_and_named():
    assert len(decode(b"a" * limits.UPLOAD_BYTES)) == limits.UPLOAD_BYTES
    with pytest.raises(Refusal, match="1 MB"):
        decode(b"a" * (limits.UPLOAD_BYTES + 1))


def test_json_depth_is_limited_but_brackets_in_text_do_not_count():
    assert load_json("[" * 20 + '"[[[\\"{{{"' + "]" * 20)
    for depth in (21, 100_000):
        with pytest.raises(Refusal, match="20 levels"):
            load_json("[" * depth)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{\n"a": 1,\n"b" 2}', "Line 3"),
        ('{"a": 1, "a": 2}', "`a` twice"),
        ("[NaN]", "NaN"),
        ("[1e999]", "1e999"),
        ("[" + "9" * 5000 + "]", "20 digits"),
        ('["\\ud800"]', "half of a character"),
        ("{} {}", "after its end"),
        ("", "ends too soon"),
    ],
)
def test_bad_json_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        load_json(text)


def test_json_values_may_follow_one_another():
    assert load_json_values('{"a": 1}\n{"b": 2.5} []\n') == [{"a": 1}, {"b": 2.5}, []]


@pytest.mark.parametrize("separator", ",;\t|")
def test_titles_empty_rows_and_edge_columns_are_dropped(separator):
    text = 'Our party~~~\n~~~\n~Name~HP~\n~ Ogre ~"1, or; 2"~\n\n~Rat\n'.replace("~", separator)
    assert read_csv(text, has_name) == [(3, ["Name", "HP"]), (4, ["Ogre", "1, or; 2"]), (6, ["Rat", ""])]


def test_a_sep_line_names_the_separator():
    assert read_csv("sep=:\nName:HP\nOgre:3", has_name) == [(2, ["Name", "HP"]), (3, ["Ogre", "3"])]


def test_line_numbers_count_the_breaks_inside_cells():
    assert [line for line, _ in read_csv('Name,Note\nOgre,"a\nb"\nRat,c', has_name)] == [1, 2, 4]


def test_without_a_header_there_is_no_csv():
    assert read_csv("Ogre,3\nRat,1", has_name) is None


def test_a_stray_quote_does_not_swallow_the_rows_after_it():
    with pytest.raises(Refusal, match="Line 2"):
        read_csv('Name,HP\n"Ogre,3\nRat,1', has_name)


def test_text_is_no_formula_in_a_spreadsheet_and_numbers_stay_numbers():
    data = write_csv([["=1+1", "+2", "-x", "@all", "\tx", -4, "plain"]])
    assert data.startswith(b"\xef\xbb\xbf")
    cells = next(csv.reader(io.StringIO(data.decode("utf-8-sig"))))
    assert cells == ["'=1+1", "'+2", "'-x", "'@all", "'\tx", "-4", "plain"]


@seeded
@given(st.text("=+-@'\t\", ;|aé\n", min_size=1, max_size=8).map(lambda text: text.strip(" \n") + "z"))
def test_written_text_comes_back_unchanged(text):
    assert read_csv(decode(write_csv([["Name", "HP"], [text, -3]])), has_name)[1][1] == [text, "-3"]


@seeded
@given(st.binary(max_size=60) | st.text('{}[]",;:\\\n1e-Name\t', max_size=40).map(str.encode))
def test_any_bytes_give_a_result_or_a_refusal(data):
    for read in (load_json, lambda text: read_csv("Name,HP\n" + text, has_name)):
        try:
            text = decode(data)
            assert text == normalise(text)
            read(text)
        except Refusal as refusal:
            message = str(refusal)
            assert message.endswith(".")
