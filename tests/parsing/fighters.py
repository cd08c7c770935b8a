"""Combatants and rules for the tests of the attack line."""

from itertools import count

from hypothesis import strategies as st

from bot.engine.body import Anatomy
from bot.engine.sheet import Sheet, Weapon
from bot.engine.state import Combatant
from bot.rulesets import RULESETS
from bot.rulesets.table_format import built_in_tables

ADND = RULESETS["adnd"]({}, None)
BLACKMOOR = RULESETS["blackmoor"]({}, built_in_tables()["blackmoor"])
CYBERPUNK = RULESETS["cyberpunk"]({}, built_in_tables()["blackhammer"])
_ids = count(1)


def monster(name, *weapons, **anatomy):
    sheet = Sheet(anatomy=Anatomy(**anatomy), weapons=tuple(Weapon(weapon, "1d6") for weapon in weapons))
    return Combatant(next(_ids), name, sheet, 10, 10, "foes")


def hero(name, *weapons):
    made = monster(name, *weapons)
    return Combatant(made.id, name, made.sheet, 10, 10, "party", character=made.id)


def several(name, how_many, *weapons):
    return [monster(f"{name} {number + 1}", *weapons) for number in range(how_many)]


ZAROSS = hero("Zaross", "longsword", "axe", "spear")
MIRA = hero("Mira", "dagger")
OGRE = monster("Ogre", "club")
WYVERN = monster("Wyvern", "bite", "sting", "tail", arms=0, wings=2, tails=1)
GOBLINS = several("Goblin", 10, "spear")
FIGHT = [ZAROSS, MIRA, OGRE, WYVERN, *GOBLINS]
AWKWARD = ["<@1>", "Guard #2", "Bob, Jr", "A > B", "**bold**", "`tick`", "Дракон", "竜", "Head", "Roll 14", "42", "1d8"]
CROWD = [*FIGHT, *map(monster, AWKWARD), *several("Dwarf", 6), monster("Skeleton")]

_FRAGMENTS = (
    "ogre og wyvern mira g1 g1-6 gob goblin 1-3 d6 s head tail r arm left leg axe bite all with at roll dmg damage loc "
    "hits die short medium sap punch shield rush 0 3 14 +2 -6 + - * ( ) 1d8 d% 2d6×3 1d0 9-2 , , > # ² ٣ \u200b"
)
LINES = st.builds(
    str.join,
    st.sampled_from([" ", " ", " ", ""]),
    st.lists(st.sampled_from([*_FRAGMENTS.split(" "), *AWKWARD]) | st.text(max_size=3), max_size=6),
)
TEXTS = LINES | LINES.map("ogre {}".format) | LINES.map("wyvern > mira {}".format) | st.text(max_size=40)
RULES = st.sampled_from([ADND, BLACKMOOR, CYBERPUNK])
