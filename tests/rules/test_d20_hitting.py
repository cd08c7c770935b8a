"""Hitting, posture and dying, which `adnd` and `blackmoor` share."""

import pytest

from bot.engine import actions, events
from bot.engine.errors import Refusal
from bot.engine.sheet import Weapon
from tests.rules.evening import SWORD, Evening


@pytest.fixture(params=["adnd", "blackmoor"])
def duel(request):
    def start(mira=None, ogre=None, **options):
        table = Evening(request.param, **options)
        return table.join("Mira", SWORD, hp=40, **mira or {}).add("Ogre", SWORD, **{"hp": 100, **(ogre or {})})

    return start


def swings(table, face=None, dmg=1, **more):
    """An unaimed blow, which comes down on the trunk under either ruleset."""
    loc = 12 if table.rules.table else None
    return table.attack("Mira", "Ogre", dice=f"d20:{face}" if face else "", dmg=dmg, loc=loc, **more)


def faces_that_hit(table, **more):
    return [face for face in range(1, 21) if swings(table, face, **more)]


def test_a_hit_needs_thac0_minus_ac(duel):
    assert faces_that_hit(duel({"thac0": 17}, {"ac": 5})) == list(range(12, 21))


def test_modifiers_are_added_to_the_die(duel):
    table = duel({"thac0": 17}, {"ac": 5})
    table.edit("Mira", Weapon("sword", "1d8", to_hit=1))
    assert faces_that_hit(table, modifier=2) == list(range(9, 21))


def test_a_natural_20_always_hits(duel):
    assert faces_that_hit(duel(ogre={"ac": -10}), modifier=-5) == [20]


def test_a_natural_1_always_misses(duel):
    assert faces_that_hit(duel({"thac0": 1}), modifier=5) == list(range(2, 21))


def test_a_silent_sheet_has_ac_10_thac0_20_dexterity_10_and_move_12(duel):
    table = duel()
    assert table.rules.statistics(table["Ogre"]) == {"AC": "10", "THAC0": "20", "Dex": "10", "Move": "12"}
    assert faces_that_hit(table) == list(range(10, 21))


def test_ac_0_and_thac0_0_are_not_silence(duel):
    assert faces_that_hit(duel({"thac0": 15}, {"ac": 0}))[0] == 15
    assert faces_that_hit(duel({"thac0": 0}, {"ac": -5}))[0] == 5


def test_a_miss_rolls_nothing_more(duel):
    table = duel()
    assert not table.attack("Mira", "Ogre", dice="d20:9")
    assert table.lost("Ogre") == 0


def test_a_hit_does_at_least_1_damage(duel):
    table = duel()
    table.attack("Mira", "Ogre", "chest", damage="1d4-3", dice="d20:20 d4:1")
    assert table.lost("Ogre") == 1


def test_all_damage_comes_off_one_pool(duel):
    table = duel()
    for part in ("head", "left arm", "right leg", "chest"):
        table.attack("Mira", "Ogre", part, dice="d20:20 d8:3")
    assert table["Ogre"].hp == 88


def test_ascending_ac_is_reached_with_an_attack_bonus(duel):
    assert faces_that_hit(duel({"attack": 3}, {"ac": 15}, armor_class="ascending")) == list(range(12, 21))


def test_thac0_and_attack_bonus_are_20_minus_each_other(duel):
    assert faces_that_hit(duel({"thac0": 17}, {"ac": 15}, armor_class="ascending"))[0] == 12
    assert faces_that_hit(duel({"attack": 3}, {"ac": 5}))[0] == 12


@pytest.mark.parametrize(
    ("conditions", "bonus"),
    [
        ("blind", 4),
        ("winded", 2),
        ("kneeling", 1),
        ("sitting", 2),
        ("prone", 4),
        ("deaf", 0),
        ("dizzy", 0),
        ("blind winded prone", 10),
        ("prone kneeling", 1),
    ],
)
def test_the_targets_state_gives_bonuses_that_add_up_but_one_posture_replaces_another(duel, conditions, bonus):
    table = duel()
    for name in conditions.split():
        table.give("Ogre", name)
    swings(table, 10)
    assert table.modifier == bonus


def test_a_blind_attacker_takes_minus_4(duel):
    table = duel()
    table.give("Mira", "blind")
    assert faces_that_hit(table)[0] == 14


def test_an_unconscious_target_is_hit_without_a_roll(duel):
    table = duel(ogre={"ac": -10})
    table.give("Ogre", "unconscious")
    assert swings(table)


def test_a_real_die_is_marked_and_still_takes_modifiers(duel):
    table = duel()
    assert swings(table, roll=8, modifier=2, dmg=6)
    assert table.the(events.ToHitRolled).roll.entered
    assert table.the(events.AmountRolled).roll.entered
    assert table.lost("Ogre") == 6


@pytest.mark.parametrize("line", [{"roll": 0}, {"roll": 21}, {"hits": 2}, {"range": "long"}, {"special": "kiss"}])
def test_what_these_rules_have_no_meaning_for_is_refused_before_any_die(duel, line):
    with pytest.raises(Refusal):
        duel().attack("Mira", "Ogre", **line)


@pytest.mark.parametrize(("option", "before", "after"), [("descending", 3, 4), ("ascending", 17, 16)])
def test_a_shield_gives_no_ac_while_its_arm_is_out(duel, option, before, after):
    table = duel(ogre={"ac": before, "shield": 1}, armor_class=option)
    table.damage("Ogre", 25, "left arm")
    assert table.rules.armour_class(table["Ogre"]) == after
    assert faces_that_hit(table)[0] == 16
    assert "disarmed" not in table.conditions("Ogre")
    table.mend("Ogre", "left arm")
    assert faces_that_hit(table)[0] == 17


def test_under_minus_ten_the_fallen_bleed_a_point_a_round_and_die_at_minus_ten(duel):
    table = duel(death="minus-ten")
    table.damage("Ogre", 108)
    table.next_round()
    assert (table["Ogre"].hp, table.conditions("Ogre")) == (-9, {"unconscious"})
    table.do(actions.NextTurn(whole_round=True), "d10:4")
    assert (table["Ogre"].hp, table.conditions("Ogre")) == (-10, {"dead"})
    table.next_round()
    assert table["Ogre"].hp == -10


def test_under_minus_ten_bleeding_starts_at_exactly_0(duel):
    table = duel(death="minus-ten")
    table.damage("Ogre", 99)
    table.next_round()
    assert (table["Ogre"].hp, table.conditions("Ogre")) == (1, set())
    table.damage("Ogre", 1)
    table.next_round()
    assert table["Ogre"].hp == -1


def test_under_minus_ten_one_great_blow_kills(duel):
    table = duel(death="minus-ten")
    table.damage("Ogre", 110)
    assert table.conditions("Ogre") == {"dead"}


@pytest.mark.parametrize("aid", [lambda table: table.give("Ogre", "stabilised"), lambda table: table.heal("Ogre", 1)])
def test_being_stabilised_or_healed_stops_the_bleeding_until_the_next_blow(duel, aid):
    table = duel(death="minus-ten")
    table.damage("Ogre", 104)
    aid(table)
    hp = table["Ogre"].hp
    table.next_round()
    assert (table["Ogre"].hp, table.conditions("Ogre")) == (hp, {"unconscious", "stabilised"})
    table.damage("Ogre", 1)
    table.next_round()
    assert table["Ogre"].hp == hp - 2


def test_healing_above_0_wakes_the_fallen(duel):
    table = duel(death="minus-ten")
    table.damage("Ogre", 104)
    table.heal("Ogre", 4)
    with pytest.raises(Refusal, match="until healed above 0"):
        table.lift("Ogre", "unconscious")
    table.heal("Ogre", 1)
    assert (table["Ogre"].hp, table.conditions("Ogre")) == (1, set())


def test_nobody_bleeds_after_the_fight(duel):
    table = duel(death="minus-ten")
    table.damage("Mira", 45)
    table.end()
    table.rest(20)
    assert table["Mira"].hp == -5


def test_healing_never_raises_the_dead(duel):
    table = duel(death="minus-ten")
    table.damage("Ogre", 120)
    with pytest.raises(Refusal, match="is dead"):
        table.heal("Ogre", 50)
    table.end()
    table.rest(full=True)
    assert (table["Ogre"].hp, table.conditions("Ogre")) == (-20, {"dead"})


def test_hit_points_never_pass_the_maximum(duel):
    table = duel()
    table.damage("Mira", 3)
    table.heal("Mira", "1d8", dice="d8:8")
    assert table["Mira"].hp == 40


@pytest.mark.parametrize("special", ["punch", "wrestle", "martial-arts"])
def test_unarmed_blows_do_1d2_unless_dice_are_given(duel, special):
    table = duel()
    table.attack("Mira", "Ogre", "chest", special=special, dice="d20:20 d2:2")
    table.attack("Mira", "Ogre", "chest", special=special, damage="1d6", dice="d20:20 d6:5")
    assert table.lost("Ogre") == 7
