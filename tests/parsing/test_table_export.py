import csv
import io
import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine.errors import Refusal
from bot.parsing.tables import FORMATS, read_table, write_table
from bot.rulesets.table_format import built_in_tables, dump_table, load_table, table_from
from tests.parsing.test_table_import import SAME_TABLE

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=300)
BUILT_IN = built_in_tables()
MANUAL = Path(__file__).parents[2] / "docs" / "tables.md"


def odds(table):
    return [
        ([spot.place for spot in row.spots], chance) for row, chance in zip(table.rows, table.chances(), strict=True)
    ]


def there_and_back(table, kind):
    return read_table(table.name, write_table(table, kind).data).table


def one_row(dice="1d2", roll="1-2", **spot):
    return table_from({"name": "odd", "dice": dice, "rows": [{"roll": roll, "location": "head", **spot}]})


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize("name", BUILT_IN)
def test_every_built_in_table_keeps_its_odds_in_every_format(name, kind):
    table = BUILT_IN[name]
    assert odds(there_and_back(table, kind)) == odds(table)
    one_line = " ".join(write_table(table, kind).data.decode().splitlines())
    assert odds(read_table(name, one_line).table) == odds(table)


@pytest.mark.parametrize("name", BUILT_IN)
def test_json_keeps_everything_and_csv_keeps_the_rows(name):
    table = BUILT_IN[name]
    assert there_and_back(table, "json") == replace(table, built_in=False)
    back = there_and_back(table, "csv")
    assert (back.dice, back.rows, back.aim_only) == (table.dice, table.rows, table.aim_only)


def test_3d6_becomes_weights_out_of_216():
    exported = write_table(BUILT_IN["fuzion"], "roll20")
    assert re.findall(r"--(\d+) --", exported.data.decode()) == [
        "10",
        "10",
        "36",
        "25",
        "54",
        "25",
        "21",
        "15",
        "16",
        "4",
    ]
    assert "216" in exported.notes[0]


@pytest.mark.parametrize(("kind", "holds_multipliers"), [("csv", True), ("roll20", False), ("foundry", False)])
def test_the_notes_say_what_a_format_cannot_hold(kind, holds_multipliers):
    notes = " ".join(write_table(BUILT_IN["hero"], kind).notes)
    assert "other dice" in notes
    assert ("multipliers" not in notes) == holds_multipliers


def test_no_csv_cell_looks_like_a_date():
    rows = csv.reader(io.StringIO(write_table(BUILT_IN["hero"], "csv").data.decode("utf-8-sig")))
    assert [cell for row in rows for cell in row if re.fullmatch(r"\d+ ?[-/.] ?\d+", cell)] == []


@pytest.mark.parametrize("text", ["=SUM(A1)", "+1 horn", "-", "@here", "'Tis", "Total", "a + b", "Head (x2)", "# 1"])
def test_awkward_text_comes_back_from_csv_unchanged(text):
    table = replace(one_row(location=text, note=text, aim=-3), aim_only=one_row(location="eye").rows[0].spots)
    assert there_and_back(table, "csv") == table


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize(
    "table",
    [
        one_row(location="Gun mount", part="left arm"),
        one_row(location="Chest [ribs] -- {low}", part="chest"),
        one_row(location="saddle", also={"location": "Rider's boot", "part": "foot"}),
        one_row("1d6-3", "-2-3"),
        one_row("(1d6+1d4)/2", "1-5"),
        one_row("4d6kh3", "3-18"),
        one_row("1d50000", "1-50000"),
    ],
)
def test_unusual_labels_and_dice_survive(table, kind):
    assert odds(there_and_back(table, kind)) == odds(table)


def test_odds_too_fine_for_weights_are_refused_rather_than_rounded():
    rows = [{"roll": 20, "location": "head"}, {"roll": "21-120", "location": "torso"}]
    with pytest.raises(Refusal, match="`json` or `csv`"):
        write_table(table_from({"dice": "20d6", "rows": rows}), "roll20")


@pytest.mark.parametrize(
    ("name", "filename"), [("../My Täble!", "my-table.csv"), ("頭", "table.csv"), ("CON", "con-table.csv")]
)
def test_filenames_are_safe(name, filename):
    assert write_table(replace(one_row(), name=name), "csv").filename == filename


def test_an_unknown_format_is_refused_with_the_known_ones():
    with pytest.raises(Refusal, match="roll20"):
        write_table(one_row(), "xlsx")


def test_a_stored_table_loads_whatever_part_it_names():
    table = one_row(location="front wing")
    assert load_table(dump_table(table)) == table


def test_the_examples_in_the_manual_are_read_as_it_says():
    gurps, runequest = (
        read_table("example", block).table
        for block in re.findall(r"```json\n(.*?)```", MANUAL.read_text("utf-8"), re.S)
    )
    assert [chance * 216 for chance in gurps.chances()] == [4, 6, 25, 21, 52, 27, 25, 36, 10, 6, 4]
    assert [spot.aim for spot in gurps.aim_only] == [-3]
    assert [chance * 20 for chance in runequest.chances()] == [4, 4, 3, 1, 3, 3, 2]
    assert [chance * 10 for chance in runequest.chances("short")] == [0, 0, 1, 1, 3, 3, 2]
    assert all(spot.place for table in (gurps, runequest) for row in table.rows for spot in row.spots)


def read_or_refused(source):
    """Whatever is accepted is a whole table, which can be stored and exported."""
    try:
        imported = read_table("melee", source)
    except Refusal as refusal:
        message = str(refusal)
        assert 0 < len(message) < 1500
        return
    table = imported.table
    assert sum(table.chances()) == 1
    assert load_table(dump_table(table)) == table
    assert len(imported.notes) <= 20
    for kind in ("json", "csv"):
        assert odds(there_and_back(table, kind)) == odds(table)


TOKENS = [
    *"0123456789-–,;:|\t\n \"'[]{}()%#+/.x½²٣_<>",
    *["00", "head", "left arm", "Roll", "Location", "Weight", "Damage", "2d6", "d0", " --", "3-Feb", "aim only"],
]
JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 7) | st.sampled_from(["head", "1d6", "1-6", "", 1.5]),
    lambda inner: st.lists(inner, max_size=3),
    max_leaves=3,
)
FIELDS = st.dictionaries(st.sampled_from(["location", "roll", "weight", "text", "range", "also", "part", "aim"]), JSON)


@seeded
@given(st.lists(st.sampled_from(TOKENS), max_size=25).map("".join) | st.text(max_size=40) | st.binary(max_size=40))
def test_no_text_crashes_the_import(source):
    read_or_refused(source)


@seeded
@given(st.sampled_from(list(SAME_TABLE.values())), st.booleans(), st.data())
def test_no_damaged_file_crashes_the_import(text, one_line, data):
    for _ in range(data.draw(st.integers(1, 3))):
        start = data.draw(st.integers(0, len(text)))
        text = text[:start] + data.draw(st.sampled_from(TOKENS)) + text[start + data.draw(st.integers(0, 6)) :]
    read_or_refused(text.replace("\n", " ") if one_line else text)


@seeded
@given(st.sampled_from(["rows", "results"]), st.lists(FIELDS, max_size=3) | JSON, JSON)
def test_no_json_crashes_the_import(key, rows, dice):
    read_or_refused(json.dumps({key: rows, "dice" if key == "rows" else "formula": dice}))
