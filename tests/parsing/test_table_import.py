import json
from fractions import Fraction

import pytest

from bot.engine.errors import Refusal
from bot.parsing.tables import read_table

D6 = ("1d6", [("1", "head"), ("2-4", "torso"), ("5-6", "left arm")])
ROLL20 = """!import-table --Melee --show
!import-table-item --Melee --Head -- --
!import-table-item --Melee --Torso <%%91%%>mail<%%93%%> --3 --https://example.org/mail--shirt.png
!import-table-item --Melee --Left Arm --2 --
"""
SHEET = "Roll,Location\n1,Head\n2-4,Torso\n5-6,Left arm\n"


def foundry(key, name="Melee", formula="1d6", **more):
    rows = [("Head", [1, 1]), ("Torso", [2, 4]), ("LeftArm", [5, 6])]
    markup = "<p>{}</p>" if key == "description" else "{}"
    results = [{"name": "", key: markup.format(label), "weight": 1, "range": span} for label, span in rows]
    return json.dumps({"name": name, "formula": formula, "results": results, **more})


def shape(source):
    table = read_table("melee", source).table
    assert table.name == "melee"
    return table.dice, [
        (row.rolls, " + ".join(spot.place.name if spot.place else "?" for spot in row.spots)) for row in table.rows
    ]


def notes(source):
    return "\n".join(read_table("melee", source).notes)


SAME_TABLE = {
    "roll20": ROLL20,
    "roll20 typeset by a blog": ROLL20.replace(" --\n", " —\n").replace(" --", " –"),
    "roll20 with single hyphens": ROLL20.replace(" --", " -"),
    "roll20 with a zero weight": ROLL20.replace("Head -- ", "Head --0 "),
    "roll20 among others": ROLL20.replace("Melee", "Loot").replace("--3", "--9") + ROLL20,
    "tablesmith ranges": "# Swords\n:Start\n1,Head\n2-4,Torso\n5-6,Left arm\n",
    "tablesmith weights": "# Swords\n;Start\n1,Head\n3,Torso\n2,Left arm\n",
    "tablesmith among others": ";Loot\n1,Gold\n;Melee\n1,Head\n3,Torso\n2,Left arm\n",
    "tablesmith from a blog": "1,head\n2-4,torso\n5-6,left arm”]\n",
    "foundry text": foundry("text"),
    "foundry name": foundry("name"),
    "foundry description": foundry("description"),
    "foundry without a formula": foundry("text", formula=""),
    "foundry pack": foundry("text", "Loot", "1d8") + "\n" + foundry("name"),
    "foundry pack with an edit": foundry("text", formula="1d8", _id="a") + "\n" + foundry("text", _id="a"),
    "foundry list": f"[{foundry('text')}]",
    "csv": SHEET,
    "tsv": SHEET.replace(",", "\t"),
    "csv with a title": "Swords;;\n;;\n" + SHEET.replace(",", ";").upper(),
    "csv in quotes": '"Roll","Location"\n"1","Head"\n"2-4","Torso"\n"5-6","Left arm"',
    "csv from and to": "From,To,Body part\n1,1,Head\n2,4,Torso\n5,6,Left arm",
    "csv from and to without a header": "1,1,Head\n2,4,Torso\n5,6,Left arm",
    "csv weights with a total": "Location,Weight\nHead,1\nTorso,3\nLeft arm,2\nTotal,6",
    "csv with dates": "Roll,Location\n1,Head\n4-Feb,Torso\nMay-06,Left arm",
    "csv with full dates": "Roll,Location\n1,Head\n04.02.2025,Torso\n2025-05-06,Left arm",
    "csv side by side": "Roll,Location,Roll,Location\n1,Head,5-6,Left arm\n2-4,Torso,,",
    "markdown": "Swords\n| d6 | Location |\n|:-:|---|\n| 1 | **Head** |\n| 2–4 | Torso |\n| 5–6 | L. arm |",
    "markdown without edges": "Roll | Location\n--- | ---\n1 | Head\n2-4 | Torso\n5-6 | Left arm",
    "html": "<table><tr><td>1</td><td>Head</td></tr>\n<tr><td>2&ndash;4</td><td>Torso</td></tr>\n"
    "<tr><td>5-6</td><td><b>Left arm</b></td></tr></table>",
    "chat": "1 head\n2—4 torso\n5 - 6 left arm",
    "code block": "```\n1: head\n2 to 4: torso\n5, 6: left arm\n```",
    "open end": "Roll a d6\n1 head\n2-4 torso\n5+ left arm",
    "a cell on each line": "Roll\nLocation\n1\nHead\n2-4\nTorso\n5-6\nLeft arm",
    "two rows on a line": "1 head   5-6 left arm\n2-4 torso",
    "location first": "Head: 1\nTorso: 2-4\nLeft arm: 5-6",
    "descriptions": "1 Head: stunned for 2 rounds\n2-4 Torso - winded\n5-6 Arm (left)",
    "an effect column": "Roll Location Effect\n1 Head stunned\n2-4 Torso\n5-6 Left arm drops it",
    "our own": '{"rows": [{"location": "head", "note": null},\n{"location": "torso", "weight": 3.0},\n'
    '{"location": "LA", "weight": "2"}]}',
}


@pytest.mark.parametrize("kind", SAME_TABLE)
def test_every_kind_of_file_gives_the_same_table(kind):
    text = SAME_TABLE[kind]
    assert shape(text) == D6
    assert shape(text.replace("\n", "\r\n").encode("utf-16")) == D6
    assert shape(text.replace("\n", " ")) == D6


@pytest.mark.parametrize("newline", ["\n", " "])
@pytest.mark.parametrize(
    "text",
    [
        "Our table;;;\n;;;\nD100;Location;Damage;Aim\n01-15;Head;x2;−8\n16-70;Chest;1,5;-1\n71-00;Leg;½;-2\n;;;\n",
        "d%  Location  Multiplier  Penalty\n1-15  Head  2  8\n16-70  Chest  1½  1\n71-100  Leg  1/2  2",
        "Roll,Location,Damage,Aim\n15-Jan,Head,200%,-8.0\n16-70,Chest,1 1/2,-1\n71-00,Leg,.5,-2",
    ],
)
def test_multipliers_and_aim_in_their_usual_spellings(text, newline):
    table = read_table("melee", text.replace("\n", newline)).table
    assert table.chances() == [Fraction(15, 100), Fraction(55, 100), Fraction(30, 100)]
    assert [(row.spots[0].damage, row.spots[0].aim) for row in table.rows] == [(2, -8), (1.5, -1), (0.5, -2)]


@pytest.mark.parametrize(
    ("text", "dice", "chances"),
    [
        ("1-8 torso 9–0 leg", "1d10", ["4/5", "1/5"]),
        ("0-1 head 2-9 torso", "1d10", ["1/10", "4/5", "1/10"]),
        ("2-3 head 4-12 torso", "2d6", ["1/12", "11/12"]),
        ("3-5 head 6-18 torso", "3d6", ["10/216", "206/216"]),
        ("11-16 head 21-66 torso", "1d6*10+1d6", ["1/6", "5/6"]),
        ("Head 12.5% Torso 87.5%", "1d200", ["1/8", "7/8"]),
        ("head, torso", "1d2", ["1/2", "1/2"]),
    ],
)
def test_dice_that_are_not_named_are_inferred_and_reported(text, dice, chances):
    table = read_table("melee", text).table
    assert (table.dice, table.chances()) == (dice, [Fraction(chance) for chance in chances])
    assert f"`{dice}`" in notes(text)


def test_foundry_trusts_formula_and_range_and_the_first_label():
    results = [
        {"name": "Head", "description": "<p>Left arm</p>", "weight": 9, "range": [2, 2]},
        {"name": "", "description": "<p>Torso</p>", "weight": 1, "range": [3, 8]},
    ]
    assert shape(json.dumps({"formula": "2d4", "results": results})) == ("2d4", [("2", "head"), ("3-8", "torso")])


@pytest.mark.parametrize(
    ("label", "place"),
    [
        ("Chest [ribs]", "chest"),
        ("RA", "right arm"),
        ("shield arm", "left arm"),
        ("Arm (sword)", "right arm"),
        ("L. Hind leg", "left hind leg"),
        ("Leg (left, broken)", "left leg"),
        ("Left or right arm", "arm"),
        ("Torso (front)", "torso"),
        ("Helmet (head)", "head"),
        ("Hands/Forearms", "hand"),
        ("Head shot!", "head"),
        ("rihgt leg", "right leg"),
        ("left hamd", "left hand"),
        ("stomache", "stomach"),
        ("left arm and torso", "left arm + torso"),
        ("Sail", "?"),
        ("Crest", "?"),
        ("Shield", "?"),
        ("Arm or leg", "?"),
        ("Tail rotor", "?"),
    ],
)
def test_labels_map_onto_the_body(label, place):
    assert shape(f'Roll,Location\n1,"{label}"\n2,head')[1][0] == ("1", place)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("1 head 2 left foor", "`left foor` as the left foot"),
        ("1,head\n2,left arm”]", "Left out, as no part of a row: `”]`"),
        ("1 head\n2 torso\nPosted in House Rules", "`Posted in House Rules`"),
        ("1 head 2 saddle", "only costs hit points: `saddle`"),
        ("1 head 2 arm", "1-3 left, 4-6 right): `arm`"),
        ("1 head 2 tail", "lacks the part: `tail`"),
        ("1 head 2 torso", "×1, the head too"),
        ("Roll,Location,Armour\n1,Head,3\n2,Torso,5", "Unused columns: `Armour`"),
        ("1,Head,3\n2,Torso,5", "`3` and `5`"),
        ("Roll,Location\n1,Head\n3-Feb,Torso", "dates. I read `3-Feb` as 2-3"),
        ("Head 10%\nTorso 80%", "add up to 90%"),
        ("Weight,Location\n1,Head\n0,Torso", "weight of 0: `Torso`"),
    ],
)
def test_every_assumption_is_reported(text, said):
    assert said in notes(text)


def test_a_file_that_leaves_nothing_open_has_no_notes():
    assert notes("d4,Location,Damage\n1,Head,2\n2-4,Torso,1") == ""


def test_notes_are_grouped_however_many_rows_need_one():
    imported = read_table("melee", "".join(f"{roll} gizmo {'x' * (roll % 50)}y\n" for roll in range(1, 1001)))
    assert len(imported.table.rows) == 1000
    assert len("".join(imported.notes)) < 1000


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (foundry("text").replace("[5, 6]", "[4, 6]"), "Result 3: A roll of 4 is both `Torso` and `LeftArm`"),
        (foundry("text", formula="1d8"), "roll of 7-8"),
        (foundry("text", formula="1d4"), "only gives 1 to 4"),
        (foundry("text").replace('"Head"', '"@UUID[RollTable.abc]{Heads}"'), "Result 1 draws from another table"),
        (foundry("text", "Loot") + foundry("text", "Traps"), "`Loot` or `Traps`"),
        ('{"name": "Ogre"}', "holds no table"),
        ('{"rows": [{"location": "head", "dmage": 2}]}', "rows 1 dmage"),
        ("[" * 50, "20 levels"),
        ("1 head\n4-6 torso", "Line 2: No row covers a roll of 2-3"),
        ("2-3 head\n4-10 torso", "roll of 1"),
        ("1 head\n6-2 torso", "Line 2.*backwards"),
        ("1 head\n2+ torso", "Line 2.*needs the dice"),
        ("1 head\nwhatever\n2 torso", "Line 2: `whatever`"),
        ("1 head\n2-5 torso\nsix legs", "Line 3"),
        ("l head\n2-5 torso\n6-12 legs", "Line 1"),
        ("1 head 2-5 torso 6", "`6` after `torso`"),
        ("1,Head\n5,Torso\n2,Leg", "Weight,Location"),
        ("1,Head\nRoll,Location\n2-12,Torso", "above this header"),
        (SHEET + "7,\n", "Line 5.*no location"),
        (SHEET + ",Leg\n", "Line 5.*no roll"),
        (SHEET.replace("2-4", "45692"), "Line 3.*dates"),
        ("Roll,Location,Damage\n1,Head,2\n2,Arm,0,5", "Line 3.*no heading"),
        ("Roll,Location,Damage\n1,Head,2\n2,Arm,2-Jan", "Line 3.*date"),
        ("Roll,Location,Damage\n1,Head,1d6", "Line 2.*multiplier"),
        ("Melee d20,Missile d20,Location\n1-20,1-20,Head", "`Melee d20` and `Missile d20`"),
        ("Roll Location Damage Save\n1 Head 2\n2 Arm 1 -2", "Line 2.*which column"),
        ("Weight;Location\n1.500;Head\n2;Arm", "Line 2.*thousands"),
        (ROLL20.replace("--3", "--lots"), "Line 3.*`lots`"),
        (ROLL20.replace("--3", "---3"), "Line 3.*`-3`"),
        (ROLL20.replace("Arm --2", "Arm\n --2"), "Line 5"),
        (":Start\n1,Head\n2,[Limbs]\n:Limbs\n1,Arm", r"Line 3: `\[Limbs\]` is a TableSmith call"),
        ("1,Head\n2,{Dice~1d4} toes", "Line 2.*TableSmith function"),
        (":Start\n1,Head\n2,%side% arm", "Line 3.*TableSmith variable"),
        (";Start\n<b>1,Head</b>\n2,Arm", "Line 2"),
        ("I have 1 question", "no table"),
        ("", "no table"),
    ],
)
def test_wrong_or_ambiguous_files_are_refused_with_place_and_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_table("melee", text)


@pytest.mark.parametrize(
    ("head", "row"),
    [
        ("", "{} head "),
        ("Roll,Location\n", "{},head\n"),
        (":Start\n", "{},head\n"),
        ("", "!import-table-item --a --{}\n"),
    ],
)
def test_the_row_limit_is_exact_and_named(head, row):
    def rows(count):
        return head + "".join(row.format(roll) for roll in range(1, count + 1))

    assert len(read_table("melee", rows(1000)).table.rows) == 1000
    with pytest.raises(Refusal, match="1,000 rows"):
        read_table("melee", rows(1001))
