"""The computed odds of an attack, against going through every roll of the real resolver."""

from collections import Counter
from fractions import Fraction

import pytest

from bot.engine import actions, events
from bot.engine.attacks import make_blow
from bot.engine.dice import Dice
from bot.engine.errors import Refusal
from bot.engine.odds import damage_chances, outcome_chances
from bot.engine.resolver import resolve
from tests.rules.evening import PISTOL, SWORD, Evening


class Fork(Exception):
    pass


class Path(Dice):
    """Shows the given faces, then asks for a fork. Saves and checks, which no odds cover, are always passed."""

    def __init__(self, faces):
        super().__init__(lambda sides: 1)
        self.faces = list(faces)

    def die(self, sides, purpose):
        if purpose in {"stun save", "death save", "Dexterity check"}:
            return 1
        if not self.faces:
            raise Fork(sides)
        return self.faces.pop(0)


def every_ending(table, swing, faces=(), chance=Fraction(1)):
    try:
        yield chance, *resolve(table.fight, actions.Attack((swing,)), table.rules, Path(faces))
    except Fork as fork:
        (sides,) = fork.args
        for face in range(1, sides + 1):
            yield from every_ending(table, swing, (*faces, face), chance / sides)


def counted(table, swing):
    before, totals = table.fight.combatant(swing.target), Counter()
    for chance, fight, happened in every_ending(table, swing):
        after = fight.combatant(swing.target)
        states = {wound.state for wound in after.wounds if wound not in before.wounds}
        results = {
            "hit": any(isinstance(event, events.ToHitRolled) and event.hit for event in happened),
            **dict.fromkeys(("Numbed or worse", "disable", "destroy"), bool(states)),
            "Useless": "useless" in states,
            "knock out": after.out_cold,
            "wound": after.hp < before.hp,
        }
        totals.update({name: chance for name, result in results.items() if result})
    return totals


def agree(table, aim=None, **line):
    swing = table.swing("Mira", "Foe", aim, **line)
    blow = make_blow(table["Mira"], table["Foe"], swing, table.rules)
    (computed,) = outcome_chances([blow], damage_chances(blow), table.rules)
    totals = counted(table, swing)
    assert len(computed) > 1
    assert computed == {name: totals[name] for name in computed}
    return computed


@pytest.mark.parametrize("aim", [None, "right arm", "left leg", "head", "stun-points", "left hand"])
@pytest.mark.parametrize("option", ["descending", "ascending"])
def test_adnd_aims(aim, option):
    agree(Evening("adnd", armor_class=option).join("Mira", SWORD, hp=9, thac0=15).add("Foe", hp=13, ac=8), aim)


def test_a_worked_example():
    """14 or more on the d20 is 7 in 20; on the d8, 3 or more Numbs and 5 or more disables."""
    odds = agree(Evening("adnd").join("Mira", SWORD, hp=9).add("Foe", hp=10), "right arm")
    assert odds == {"hit": Fraction(7, 20), "Numbed or worse": Fraction(21, 80), "Useless": Fraction(7, 40)}


@pytest.mark.parametrize("modifier", [-30, -10, -9, 0, 8, 9, 30])
@pytest.mark.parametrize("condition", ["prone", "unconscious", "deaf"])
def test_d20_hit_chances_at_both_extremes(modifier, condition):
    table = Evening("adnd").join("Mira", SWORD, hp=9).add("Foe", hp=4)
    table.give("Foe", condition)
    agree(table, "left arm", modifier=modifier, damage="1d2-1")


@pytest.mark.parametrize("hp", [9, 50])
def test_a_sap(hp):
    agree(Evening("adnd").join("Mira", SWORD, hp=9).add("Foe", hp=hp), special="sap", damage="1d3*3", modifier=-9)


@pytest.mark.parametrize("anatomy", [{}, {"legs": 4, "wings": 2, "tails": 1, "heads": 3}])
@pytest.mark.parametrize("aim", [None, "torso", "left arm"])
def test_blackmoor_counts_old_wounds_and_extra_rows(anatomy, aim):
    table = Evening("blackmoor").join("Mira", SWORD, hp=9).add("Foe", hp=22, ac=-5, **anatomy)
    table.damage("Foe", 2, "left arm")
    table.damage("Foe", 5, "right arm")
    agree(table, aim, damage="1d3*2")


def test_rows_that_are_rolled_again_share_their_chance_among_the_rest():
    """Without the ten arm rows the head has 5 of 29, and it is the only part that 4 damage disables."""
    table = Evening("blackmoor").join("Mira", SWORD, hp=9).add("Foe", hp=22, arms=0)
    blow = make_blow(table["Mira"], table["Foe"], table.swing("Mira", "Foe", dmg=4), table.rules)
    assert outcome_chances([blow], damage_chances(blow), table.rules)[0]["disable"] == Fraction(11, 20) * Fraction(
        5, 29
    )


def booster(**options):
    armour = {"chest": 10, "lower leg": 4, "head": 2}
    return Evening("cyberpunk", **options).join("Mira", PISTOL).add("Foe", body=8, melee=9, armour=armour)


@pytest.mark.parametrize("modifier", [-26, -15, -6, -5, 0, 3, 20])
def test_cyberpunk_shots_with_tens_rolled_again(modifier):
    agree(booster(), "left arm", modifier=modifier, dmg=12)


@pytest.mark.parametrize("modifier", [-8, 12])
def test_cyberpunk_melee_between_the_wounded(modifier):
    table = booster()
    table.edit("Mira", current_hp=35)
    table.edit("Foe", current_hp=30)
    agree(table, "head", reach="melee", modifier=modifier, dmg=6)


@pytest.mark.parametrize(
    ("options", "line"),
    [
        ({}, {"reach": "short"}),
        ({}, {"reach": "melee"}),
        ({"multiply": "after-btm"}, {"reach": "melee"}),
        ({"table": "blackhammer-2d6"}, {"reach": "melee"}),
        ({"table": "blackhammer-d30"}, {"reach": "melee"}),
        ({"table": "hero"}, {"reach": "melee", "die": "low"}),
    ],
)
def test_cyberpunk_locations_on_a_helpless_target(options, line):
    table = booster(**options)
    table.give("Foe", "unconscious")
    agree(table, damage="1d6*4", **line)


def test_a_distant_shotgun():
    agree(booster(), reach="shotgun", range="medium", dmg=23)


def test_too_many_cases_are_refused():
    table = booster(table="blackhammer-d30")
    blow = make_blow(table["Mira"], table["Foe"], table.swing("Mira", "Foe", damage="1d10000"), table.rules)
    with pytest.raises(Refusal, match="30,000 cases"):
        outcome_chances([blow], damage_chances(blow), table.rules)
