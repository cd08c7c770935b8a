"""Healing and recovery under Numbed and Useless. Mira has 27 hit points, so her numbers are 7 and 14."""

import pytest

from bot.engine.errors import Refusal
from tests.rules.evening import SWORD, Evening


@pytest.fixture
def table():
    return Evening("adnd").join("Mira", SWORD, hp=27)


def cripple(table, *parts, dice=""):
    for part in parts:
        table.damage("Mira", 14, part, dice)
        table.heal("Mira", 14, magic=False)


def test_magic_worth_the_numbed_number_mends_a_useless_part_and_ends_its_effects(table):
    table.damage("Mira", 14, "head", "d6:5")
    table.heal("Mira", 7)
    assert (table["Mira"].hp, table.wounds("Mira"), table.conditions("Mira")) == (20, {}, set())


def test_cures_add_up(table):
    table.damage("Mira", 14, "left arm")
    table.heal("Mira", 3)
    table.heal("Mira", 3)
    assert table.wounds("Mira") == {"left arm": "useless"}
    table.heal("Mira", 1)
    assert table.wounds("Mira") == {}


def test_a_cure_goes_to_the_oldest_wound_and_what_is_left_to_the_next(table):
    cripple(table, "stun-points", "left arm")
    table.heal("Mira", 10)
    assert table.wounds("Mira") == {"left arm": "useless"}
    table.heal("Mira", 3)
    assert table.wounds("Mira") == {"left arm": "useless"}
    table.heal("Mira", 1)
    assert table.wounds("Mira") == {}


def test_a_cure_goes_first_to_the_part_named(table):
    cripple(table, "stun-points", "left arm")
    table.heal("Mira", 13, "left hand")
    assert table.wounds("Mira") == {"stun-points": "useless"}
    table.heal("Mira", 1)
    assert table.wounds("Mira") == {}


def test_healing_that_is_not_magical_restores_hit_points_only(table):
    table.damage("Mira", 14, "left arm")
    table.heal("Mira", 20, magic=False)
    table.heal("Mira", 6)
    assert (table["Mira"].hp, table.wounds("Mira")) == (27, {"left arm": "useless"})


def test_magic_is_not_spent_on_numbness(table):
    table.damage("Mira", 7, "stun-points")
    table.damage("Mira", 14, "left arm")
    table.heal("Mira", 7)
    assert table.wounds("Mira") == {"stun-points": "numbed"}


def test_a_second_useless_blow_starts_the_mending_again(table):
    cripple(table, "left arm")
    table.heal("Mira", 6)
    cripple(table, "left arm")
    table.heal("Mira", 6)
    assert table.wounds("Mira") == {"left arm": "useless"}


def test_at_the_end_numbed_parts_recover_and_each_useless_part_rolls_its_own_2d6(table):
    cripple(table, "stun-points", "left arm")
    table.damage("Mira", 7, "right arm")
    table.end("d6:1 d6:2 d6:6 d6:5")
    assert {wound.part: wound.rounds for wound in table["Mira"].wounds} == {"stun-points": 3, "left arm": 11}
    table.rest(2)
    assert table.conditions("Mira") == {"winded"}
    table.rest(1)
    assert (table.wounds("Mira"), table.conditions("Mira")) == ({"left arm": "useless"}, set())


def test_nothing_is_permanent(table):
    cripple(table, "head", dice="d6:1")
    table.damage("Mira", 5)
    table.end("d6:6 d6:6")
    table.rest()
    assert (table["Mira"].hp, table.wounds("Mira"), table.conditions("Mira")) == (22, {}, set())
    table.rest(full=True)
    assert table["Mira"].hp == 27


def test_leaving_early_starts_the_countdown(table):
    cripple(table, "left arm")
    table.remove("Mira", "d6:2 d6:2")
    assert [wound.rounds for wound in table.fight.departed[0].wounds] == [4]


def test_postures_dropped_weapons_stun_and_flight_end_with_the_fight(table):
    for name in ("prone", "disarmed", "stunned", "flying", "blind", "cursed"):
        table.give("Mira", name)
    table.end()
    assert (table.conditions("Mira"), table["Mira"].hands) == ({"blind", "cursed"}, {"right arm": "sword"})


def test_a_trap_after_the_fight_starts_its_countdown_at_once_and_leaves_no_weapon_behind(table):
    table.end()
    table.damage("Mira", 14, "right arm", "d6:3 d6:4")
    assert (table["Mira"].wound("right arm").rounds, table.conditions("Mira"), table["Mira"].dropped) == (7, set(), ())


def test_a_head_effect_swapped_after_the_fight_still_wears_off(table):
    table.end()
    table.damage("Mira", 14, "head", "d6:4")
    table.swap("Mira", "deaf", "d6:1 d6:1")
    table.rest(2)
    assert (table.wounds("Mira"), table.conditions("Mira")) == ({}, set())


def test_the_dead_roll_for_recovery_only_once_raised(table):
    cripple(table, "left arm")
    table.give("Mira", "dead")
    table.end()
    table.lift("Mira", "dead", "d6:2 d6:3")
    assert table["Mira"].wound("left arm").rounds == 5


def test_the_gm_removes_a_wound_with_its_effects(table):
    cripple(table, "head", dice="d6:5")
    table.mend("Mira", "head")
    assert (table.wounds("Mira"), table.conditions("Mira")) == ({}, set())
    with pytest.raises(Refusal, match="no wound"):
        table.mend("Mira", "head")
