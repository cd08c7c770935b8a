"""Which hand holds what, and what happens when it fails."""

import pytest

from bot.engine import actions, events
from bot.engine.errors import Refusal
from bot.engine.sheet import Weapon
from tests.rules.evening import DAGGER, SWORD, Evening

GREATAXE = Weapon("greataxe", "1d12", two_handed=True)
OFF_HAND = Weapon("dagger", "1d4", left=True)


def armed_with(*weapons, **keys):
    return Evening("adnd").join("Mira", *weapons, hp=40, **keys).add("Ogre", hp=100)


def numb(table, arm):
    table.damage("Mira", 10, arm)


def swing(table, weapon=None, **more):
    table.attack("Mira", "Ogre", weapon=weapon, roll=1, **more)
    return table.the(events.Attacked).weapon


def test_weapons_are_in_the_right_hand_and_a_shield_on_the_left():
    table = armed_with(SWORD, ac=4, shield=1)
    numb(table, "right arm")
    assert (table["Mira"].dropped, table.rules.armour_class(table["Mira"])) == (("sword",), 4)
    numb(table, "left arm")
    assert table.rules.armour_class(table["Mira"]) == 5


def test_a_left_hander_has_them_the_other_way_round():
    table = armed_with(OFF_HAND, ac=4, shield=1)
    numb(table, "right arm")
    assert (table["Mira"].dropped, table.rules.armour_class(table["Mira"])) == ((), 5)
    numb(table, "left arm")
    assert table["Mira"].dropped == ("dagger",)


def test_each_arm_drops_only_its_own_weapon():
    table = armed_with(SWORD, OFF_HAND)
    numb(table, "left arm")
    assert table["Mira"].dropped == ("dagger",)
    assert swing(table) == "sword"


@pytest.mark.parametrize("arm", ["left arm", "right arm"])
def test_either_arm_drops_a_two_handed_weapon_and_both_are_needed_to_lift_it(arm):
    table = armed_with(GREATAXE)
    numb(table, arm)
    with pytest.raises(Refusal, match="no working, free hand"):
        table.lift("Mira", "disarmed")
    table.next_round()
    table.lift("Mira", "disarmed")
    assert table["Mira"].hands == {"left arm": "greataxe", "right arm": "greataxe"}


def test_a_weapon_picked_up_goes_to_the_working_free_hand_and_drops_from_there():
    table = armed_with(SWORD)
    numb(table, "right arm")
    table.lift("Mira", "disarmed")
    assert (table["Mira"].hands, table.conditions("Mira")) == ({"left arm": "sword"}, set())
    numb(table, "left arm")
    assert table.conditions("Mira") == {"disarmed"}


@pytest.mark.parametrize("other_hand", [lambda: armed_with(SWORD, shield=1), lambda: armed_with(SWORD, OFF_HAND)])
def test_with_no_working_free_hand_picking_up_is_refused(other_hand):
    table = other_hand()
    numb(table, "right arm")
    with pytest.raises(Refusal, match="no working, free hand"):
        table.lift("Mira", "disarmed")


def test_the_first_weapon_is_used_until_another_is_named_and_the_one_in_hand_drops():
    table = armed_with(SWORD, DAGGER)
    assert [swing(table), swing(table, "dagger"), swing(table, special="punch"), swing(table)] == [
        *("sword", "dagger", "punch", "dagger")
    ]
    numb(table, "right arm")
    assert table["Mira"].dropped == ("dagger",)


def test_one_good_hand_can_still_change_weapons():
    table = armed_with(SWORD, DAGGER)
    numb(table, "right arm")
    table.lift("Mira", "disarmed")
    assert swing(table, "dagger") == "dagger"
    assert table["Mira"].hands == {"left arm": "dagger"}


def test_a_shield_hand_draws_no_weapon():
    table = armed_with(SWORD, DAGGER, shield=1)
    numb(table, "right arm")
    with pytest.raises(Refusal, match="working, free hand"):
        swing(table, "dagger")


def test_a_natural_weapon_is_never_dropped():
    table = armed_with(Weapon("bite", "1d6", natural=True), Weapon("claw", "1d4", natural=True, part="right arm"))
    numb(table, "right arm")
    assert (table.conditions("Mira"), swing(table)) == (set(), "bite")
    with pytest.raises(Refusal, match="right arm is numbed"):
        swing(table, "claw")


def test_an_empty_hand_drops_nothing():
    table = armed_with()
    numb(table, "right arm")
    assert table.conditions("Mira") == set()
    with pytest.raises(Refusal, match="needs damage dice"):
        swing(table)


@pytest.mark.parametrize("condition", ["disarmed", "stunned", "unconscious", "dead"])
def test_someone_who_cannot_attack_is_told_why_and_the_gm_is_only_warned(condition):
    table = armed_with(SWORD)
    table.give("Mira", condition)
    with pytest.raises(Refusal, match="dropped" if condition == "disarmed" else condition):
        swing(table)
    swing(table, forced=True)
    assert "It went through" in table.the(events.Warned).text


def test_the_fallen_are_left_out_of_a_group_attack():
    table = armed_with(SWORD).add("Goblin", DAGGER, hp=4, count=3)
    table.damage("Goblin 2", 4)
    swings = tuple(table.swing(f"Goblin {number}", "Mira") for number in (1, 2, 3))
    table.do(actions.Attack(swings, forced=True), "d20:10 d4:3 d20:9")
    assert [event.attacker.name for event in table.all(events.Attacked)] == ["Goblin 1", "Goblin 3"]
    assert table.lost("Mira") == 3
