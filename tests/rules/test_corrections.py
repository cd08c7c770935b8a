"""A corrected attack keeps the dice that were thrown, and throws only those that it now needs."""

import pytest

from bot.engine import actions, events
from tests.rules.evening import SWORD, Evening


@pytest.fixture
def table():
    return Evening("blackmoor").join("Mira", SWORD, hp=9).add("Ogre", hp=50, ac=5).add("Troll", hp=50, ac=0)


def corrector(table):
    start = table.fight

    def correct(*swings, dice=""):
        table.fight = start
        table.do(actions.Attack(swings), dice, replay=table.tape)

    return correct


def test_a_forgotten_bonus_keeps_the_d20_and_rolls_only_what_follows(table):
    correct = corrector(table)
    assert not table.attack("Mira", "Ogre", dice="d20:14")
    correct(table.swing("Mira", "Ogre", modifier=1), dice="d39:12 d8:5")
    assert table["Ogre"].pools == {"chest": 5}


def test_no_run_of_corrections_earns_a_fresh_roll(table):
    correct = corrector(table)
    table.attack("Mira", "Ogre", dice="d20:15 d39:7 d8:1")
    first = table.events
    correct(table.swing("Mira", "Troll"))
    assert (table.lost("Ogre"), table.lost("Troll")) == (0, 0)
    correct(table.swing("Mira", "Ogre", damage="1d12"), dice="d12:12")
    correct(table.swing("Mira", "Ogre"))
    assert table.events == first


def test_the_gm_overrules_the_hit_the_location_and_the_damage(table):
    correct = corrector(table)
    table.attack("Mira", "Ogre", dice="d20:1")
    correct(table.swing("Mira", "Ogre", ruled_hit=True, ruled_location="left leg", ruled_damage=7))
    assert (table.the(events.ToHitRolled).roll.total, table.modifier) == (1, 0)
    assert table["Ogre"].pools == {"left leg": 7}


def test_each_swing_of_several_keeps_its_own_dice(table):
    correct = corrector(table)
    second = table.swing("Mira", "Troll")
    table.do(actions.Attack((table.swing("Mira", "Ogre"), second)), "d20:2 d20:20 d39:12 d8:8")
    correct(table.swing("Mira", "Ogre", ruled_hit=True), second, dice="d39:3 d8:1")
    assert (table["Ogre"].pools, table["Troll"].pools) == ({"left leg": 1}, {"chest": 8})
