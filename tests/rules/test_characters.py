"""A saved character from fight to fight, and from one ruleset to another."""

from itertools import permutations

import pytest

from bot.engine.characters import as_combatant, edited, saved_from
from bot.engine.errors import Refusal
from tests.rules.evening import DAGGER, SWORD, Evening, character, ruleset, stats

MIRA = character(SWORD, DAGGER, hp=40)
INJURIES = {
    "adnd": (20, "head", "d6:1", "d6:2 d6:3"),
    "blackmoor": (6, "head", "", ""),
    "cyberpunk": (11, "left arm", "d10:1 d10:1", ""),
}


def fight(name, saved=MIRA, **options):
    return Evening(name, **options).bring("Mira", saved)


def save(table, saved=MIRA, dice=""):
    table.end(dice)
    return saved_from(saved, table["Mira"], table.rules)


def injured(name, saved=MIRA):
    amount, part, dice, recovery = INJURIES[name]
    table = fight(name, saved)
    table.damage("Mira", amount, part, dice)
    return save(table, saved, recovery)


@pytest.mark.parametrize("order", list(permutations(INJURIES)))
def test_wounds_are_kept_for_each_ruleset_and_hit_points_shared_by_two(order):
    saved = MIRA
    for name in order:
        assert fight(name, saved).wounds("Mira") == {}
        saved = injured(name, saved)
    tables = {name: fight(name, saved) for name in order}
    found = {name: (each["Mira"].hp, each.wounds("Mira"), each.conditions("Mira")) for name, each in tables.items()}
    assert found == {
        "adnd": (14, {"head": "useless"}, {"blind"}),
        "blackmoor": (14, {"head": "useless"}, {"unconscious"}),
        "cyberpunk": (31, {"left arm": "destroyed"}, set()),
    }
    assert (tables["adnd"]["Mira"].wounds[0].rounds, tables["blackmoor"]["Mira"].pools) == (5, {"head": 6})


def test_the_countdown_runs_through_the_next_fight_and_is_not_rolled_again():
    table = fight("adnd", saved := injured("adnd"))
    table.next_round()
    table = fight("adnd", save(table, saved))
    for _ in range(3):
        table.next_round()
    assert table.conditions("Mira") == {"blind"}
    table.next_round()
    assert (table.wounds("Mira"), table.conditions("Mira")) == ({}, set())


def test_half_a_cure_is_remembered():
    table = fight("adnd", saved := injured("adnd"))
    table.heal("Mira", 6)
    table = fight("adnd", save(table, saved))
    table.heal("Mira", 4)
    assert table.wounds("Mira") == {}


def test_someone_with_no_working_leg_comes_to_the_next_fight_sitting():
    table = fight("blackmoor")
    table.damage("Mira", 10, "left leg")
    table.damage("Mira", 10, "right leg")
    assert fight("blackmoor", save(table)).conditions("Mira") == {"sitting"}


def test_someone_whose_legs_are_healed_between_fights_gets_up():
    table = fight("blackmoor")
    table.damage("Mira", 10, "left leg")
    table.damage("Mira", 10, "right leg")
    table.end()
    table.give("Mira", "sitting")
    table.heal("Mira", 1)
    assert table.conditions("Mira") == set()


def test_someone_with_a_useless_sword_arm_comes_with_the_sword_in_the_other_hand():
    table = fight("blackmoor")
    table.damage("Mira", 8, "right arm")
    table = fight("blackmoor", save(table))
    assert (table["Mira"].hands, table.conditions("Mira")) == ({"left arm": "sword"}, set())


def test_someone_disarmed_between_fights_comes_with_the_weapon_down():
    table = fight("adnd")
    table.end()
    table.give("Mira", "disarmed")
    assert fight("adnd", saved_from(MIRA, table["Mira"], table.rules))["Mira"].dropped == ("sword",)


def test_death_and_worn_armour_and_the_weapon_in_use_are_saved():
    armoured = edited(MIRA, stats(armour={"chest": 5}))
    table = fight("cyberpunk", armoured, staged_penetration="on").add("Foe")
    table.attack("Mira", "Foe", weapon="dagger", roll=1)
    table.damage("Mira", 99, "chest")
    mira = fight("cyberpunk", save(table, armoured))["Mira"]
    assert (mira.condition_names, mira.worn, mira.last_weapon) == (["dead"], {"chest": 1}, "dagger")


def test_a_gms_edits_hold_for_one_fight_and_the_damage_stays():
    table = fight("blackmoor")
    table.edit("Mira", hp=60, wings=2)
    table.damage("Mira", 6, "left wing")
    mira = fight("blackmoor", save(table))["Mira"]
    assert (mira.hp, mira.max_hp, mira.wounds, mira.pools) == (34, 40, (), {})


def test_a_level_gained_keeps_the_damage_and_raises_the_shares():
    table = fight("blackmoor", edited(injured("blackmoor"), stats(hp=50)))
    assert (table["Mira"].hp, table["Mira"].pools, table.wounds("Mira")) == (44, {"head": 6}, {})


def test_an_edit_that_lifts_hit_points_above_0_wakes_the_character():
    table = fight("adnd")
    table.give("Mira", "cursed")
    table.damage("Mira", 41)
    woken = as_combatant(edited(save(table), stats(hp=45)), 1, "Mira", table.rules)
    assert (woken.hp, woken.condition_names) == (4, ["cursed"])


def test_hit_points_cannot_be_edited_past_the_maximum():
    with pytest.raises(Refusal, match="41 hit points out of 40"):
        edited(MIRA, stats(current_hp=41))


def test_only_cyberpunk_takes_a_character_with_no_hit_points():
    assert as_combatant(character(), 1, "Rook", ruleset("cyberpunk")).hp == 40
    with pytest.raises(Refusal, match="no hit points"):
        as_combatant(character(), 1, "Rook", ruleset("adnd"))
