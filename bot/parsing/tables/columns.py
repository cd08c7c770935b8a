"""What the headings of a table's columns mean."""

import re

from bot.engine.text import fold
from bot.parsing.tables.rolls import dice_in

_HEADINGS = {
    "roll": "roll, rolls, die roll, dice roll, range, roll range, roll result, die result, dice result, "
    "location roll, hit roll, hit location roll",
    "dice": "dice, die, formula",
    "low": "from, min, low, minimum, start, roll from, roll min, min roll, low roll",
    "high": "to, max, high, maximum, end, roll to, roll max, max roll, high roll",
    "weight": "weight, weights, weighting, chance, probability, odds, percent, per cent, percentage, frequency, %",
    "location": "location, locations, hit location, hit locations, body location, location hit, loc, body part, "
    "area, body area, hit area, zone, hit zone",
    "part": "part",
    "damage": "damage, dmg, multiplier, mult, damage multiplier, dmg multiplier, damage mult, dmg mult, damage x, "
    "dmg x, bodyx, body x",
    "aim": "aim, aim modifier, aim mod, aim penalty, penalty, to hit, to hit modifier, to hit mod, to hit penalty, "
    "hit modifier, hit mod, hit penalty, called shot, called shot penalty, ocv",
    "save": "save, save modifier, save mod, stun save",
    "note": "note, notes, effect, effects, comment, comments, remarks, special",
    "description": "description",
    "result": "result, results",
    "name": "name, text, label, item, entry, hit, target, outcome",
}
_COLUMNS = {heading.replace(" ", ""): column for column, words in _HEADINGS.items() for heading in words.split(",")}
_ALSO = ("location", "part", "damage", "aim", "save", "note")
# A column that may mean one of several things takes the first of them that no plainer heading has taken.
_VAGUE = {
    "part": ("location", "part"),
    "name": ("location",),
    "result": ("location", "roll"),
    "description": ("location", "note"),
    "dice": ("roll", "dice"),
}


def column_of(heading: str) -> str:
    """The meaning of one heading, or nothing."""
    if len(heading) > 300:
        return ""
    plain = fold(heading)
    key = "".join(re.findall(r"[a-z0-9]", re.sub(r"\(.*\)|\[.*\]", "", plain))) or plain.strip("*_ ")
    if key.startswith("also"):
        column = _COLUMNS.get(key[4:] or "location")
        return f"also {column}" if column in _ALSO else ""
    if key in _COLUMNS:
        return _COLUMNS[key]
    words = re.findall(r"[a-z]{2,}", plain)
    return "roll" if dice_in(plain) and {*words} <= {"roll", "die", "dice", "result", "on", "melee", "missile"} else ""


def columns_of(headings: list[str]) -> list[str]:
    """The meaning of each heading, in the light of the others."""
    columns = [column_of(heading) for heading in headings]
    for vague, meanings in _VAGUE.items():
        taken = {"roll" if column == "low" else column for column in columns if column != vague}
        meaning = next((meaning for meaning in meanings if meaning not in taken), "")
        columns = [meaning if column == vague else column for column in columns]
    return columns


def heading_dice(heading: str) -> str:
    """The dice in a heading such as `D100` or `Roll (3d6)`."""
    bracketed = re.fullmatch(r"roll \(([-+*/()0-9dkhl]*d[0-9][-+*/()0-9dkhl]*)\)", fold(heading[:300]))
    return bracketed[1] if bracketed else dice_in(heading)
