"""Strategies for sheets and for text that is nearly a stat line."""

from hypothesis import settings
from hypothesis import strategies as st

from bot.engine.body import Anatomy
from bot.engine.sheet import Sheet, Weapon
from bot.engine.text import checked_name, fold

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)

_NAME_WORDS = [
    *("sword", "claw", "tail", "shield", "hp", "no", "attack", "left", "arm", "sp", "str", "bow", "none", "or", "x"),
    *("2", "+1", "1d6", "20%", "?", '"', "'", "“", "’", ",", ";", "=1", "-", "@all", "Zoë", "槍", "`", "**", "hd"),
]
names = (
    st.tuples(st.sampled_from([" ", ""]), st.lists(st.sampled_from(_NAME_WORDS), min_size=1, max_size=3))
    .map(lambda drawn: drawn[0].join(drawn[1]))
    .map(checked_name)
)
weapons = st.builds(
    Weapon,
    name=names,
    damage=st.sampled_from([None, "1d8+2", "2-16", "1-8+1", "3", "(1d8+1)/2", "4d6kh3", "d%", "2*3", "-1+1d4", "1d6!"]),
    to_hit=st.integers(-5, 12),
    part=st.sampled_from(["", "", "tail", "right arm", "left hand", "head 2", "left hind leg"]),
    left=st.booleans(),
    two_handed=st.booleans(),
    natural=st.booleans(),
    reach=st.sampled_from(["", "short", "melee", "shotgun"]),
)
sheets = st.builds(
    Sheet,
    **dict.fromkeys(("hp", "body"), st.none() | st.integers(1, 99)),
    **dict.fromkeys(("ac", "thac0", "attack"), st.none() | st.integers(-10, 20)),
    **dict.fromkeys(("dex", "move", "ref", "melee"), st.none() | st.integers(0, 25)),
    shield=st.integers(0, 3),
    shield_side=st.sampled_from(["", "left", "right"]),
    side=st.sampled_from(["", "party", "town guard", "hp", 'the "good"']),
    anatomy=st.builds(Anatomy, **dict.fromkeys(("heads", "arms", "legs", "wings", "tails"), st.integers(0, 4))),
    shares=st.dictionaries(st.sampled_from(["head", "wing", "tail", "left arm", "head 2"]), st.integers(1, 100)),
    armour=st.dictionaries(
        st.sampled_from(["all", "torso", "arm", "lower leg", "head 2", "tail", "upper left arm"]), st.integers(0, 30)
    ),
    weapons=st.lists(weapons, max_size=3, unique_by=lambda weapon: fold(weapon.name)).map(tuple),
)

_DEBRIS = [
    *_NAME_WORDS,
    *("Ogre", "ac", "AC", "HD", "MV", "#AT", "Dmg", "D", "THAC0", "SA", "XP", "side", "wings", "hidden", "heads"),
    *(":", "(", ")", "(3)", "[", "/", ".", "\n", "\n", "\t", "0", "-3", "1-6", "6-1", "1/2", "½", "12/30", "each"),
    *("9" * 30, "٣", "²", "%", "d", "x2", "\u0301", "\u00a8", "\x00", "Name", "Damage", "Weapon", "Stats", "|", "İ"),
]
near_misses = st.lists(
    st.tuples(st.sampled_from(_DEBRIS), st.sampled_from([" ", " ", ""])).map("".join), max_size=14
).map("".join)
