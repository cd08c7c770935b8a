"""Numbed and Useless: the two numbers, aiming, and what a called shot does to each part."""

import pytest

from bot.engine import actions, events
from bot.engine.errors import Refusal
from bot.engine.sheet import Weapon
from tests.rules.evening import SWORD, Evening, stats

HEAD_TABLE = [
    (1, "blind", {"blind"}),
    (2, "deaf", {"deaf"}),
    (3, "dizzy", {"dizzy"}),
    (4, "knocked down", {"sitting"}),
    (5, "blind and deaf", {"blind", "deaf"}),
    (6, "dizzy and knocked down", {"dizzy", "sitting"}),
]


def ford(**options):
    """The ogre is Numbed at 25 and Useless at 50, and has hit points to spare for several such blows."""
    return Evening("adnd", **options).join("Mira", SWORD, hp=27).add("Ogre", SWORD, hp=100, dex=12, wings=2, tails=1)


@pytest.fixture
def table():
    return ford()


def hit(table, part, damage, dice="", **more):
    """A sure hit, after which the ogre has its hit points back and keeps its wounds."""
    assert table.attack("Mira", "Ogre", part, roll=20, dmg=damage, dice=dice, **more)
    happened = table.events
    table.heal("Ogre", 100, magic=False)
    table.events = happened


@pytest.mark.parametrize(
    ("hp", "numbed", "useless"),
    [(1, 1, 2), (2, 1, 2), (5, 1, 3), (6, 2, 3), (10, 3, 5), (18, 5, 9), (26, 7, 13), (27, 7, 14)],
)
def test_numbed_is_a_quarter_and_useless_a_half_with_halves_rounding_up(hp, numbed, useless):
    for damage in range(1, useless + 2):
        table = Evening("adnd").add("Ogre", hp=hp)
        assert table.rules.thresholds(hp) == {"numbed": numbed, "useless": useless}
        table.damage("Ogre", damage, "left arm")
        expected = "useless" if damage >= useless else "numbed" if damage >= numbed else None
        assert table.wounds("Ogre").get("left arm") == expected


def test_the_numbers_come_from_maximum_hit_points_not_those_left(table):
    table.damage("Mira", 20)
    table.damage("Mira", 6, "left arm")
    assert table.wounds("Mira") == {}


def test_the_numbers_change_with_the_maximum(table):
    table.do(actions.EditCharacter(table["Mira"].character, stats(hp=34)))
    table.damage("Mira", 8, "left arm")
    assert table.wounds("Mira") == {}
    table.damage("Mira", 9, "left arm")
    assert table.wounds("Mira") == {"left arm": "numbed"}


@pytest.mark.parametrize("penalty", [4, 2, 0])
@pytest.mark.parametrize(
    ("aim", "called", "further"),
    [
        *((aim, 0, 0) for aim in (None, "torso", "chest")),
        *((aim, 1, 0) for aim in ("left arm", "right arm", "left leg", "right leg", "left wing", "tail", "left hand")),
        *((aim, 1, 4) for aim in ("head", "stun-points", "neck")),
    ],
)
def test_a_called_shot_costs_the_penalty_and_the_head_or_stun_points_4_more(aim, called, further, penalty):
    table = ford() if penalty == 4 else ford(called_shot_penalty=str(penalty))
    table.attack("Mira", "Ogre", aim, dice="d20:2")
    assert table.modifier == -called * penalty - further


@pytest.mark.parametrize("aim", [None, "torso", "abdomen"])
def test_the_torso_is_never_numbed_and_no_location_is_ever_rolled(table, aim):
    hit(table, aim, 99)
    assert table.landed == [aim or "torso"]
    assert table.wounds("Ogre") == {}


def test_a_real_location_die_is_refused(table):
    with pytest.raises(Refusal, match="never roll a location"):
        table.attack("Mira", "Ogre", loc=3)


def test_separate_blows_never_add_up(table):
    for _ in range(3):
        table.attack("Mira", "Ogre", "right arm", roll=20, dmg=24)
    assert table.wounds("Ogre") == {}


def test_two_numbing_blows_do_not_make_a_useless_one(table):
    hit(table, "tail", 49)
    hit(table, "tail", 49)
    assert table.wounds("Ogre") == {"tail": "numbed"}


def test_a_blow_to_a_hand_counts_against_the_arm(table):
    hit(table, "right hand", 25)
    assert table.wounds("Ogre") == {"right arm": "numbed"}


def test_numbness_ends_when_the_next_round_starts_before_initiative(table):
    table.next("d10:1 d10:9")
    hit(table, "stun-points", 25)
    table.next()
    assert table.wounds("Ogre") == {"stun-points": "numbed"}
    table.next("d10:1 d10:9")
    assert (table.wounds("Ogre"), table.conditions("Ogre")) == ({}, set())
    assert [event.kind for event in table.events] == ["round", "recovered", "lost", "initiative", "initiative", "turn"]


def test_a_useless_part_stays_so_all_fight(table):
    hit(table, "tail", 50)
    for _ in range(15):
        table.next_round()
    assert table.wounds("Ogre") == {"tail": "useless"}


def test_a_worse_result_replaces_a_lesser_one(table):
    hit(table, "stun-points", 25)
    hit(table, "stun-points", 50)
    assert not table.all(events.ConditionEnded)
    table.next_round()
    assert (table.wounds("Ogre"), table.conditions("Ogre")) == ({"stun-points": "useless"}, {"winded"})


def test_a_lesser_result_never_shortens_a_worse_one(table):
    hit(table, "stun-points", 50)
    hit(table, "stun-points", 25)
    table.next_round()
    assert (table.wounds("Ogre"), table.conditions("Ogre")) == ({"stun-points": "useless"}, {"winded"})


def test_a_numbed_arm_drops_its_weapon_which_stays_down_until_picked_up(table):
    hit(table, "right arm", 25)
    table.next_round()
    assert (table.wounds("Ogre"), table.conditions("Ogre")) == ({}, {"disarmed"})
    with pytest.raises(Refusal, match="has dropped") as refused:
        table.attack("Ogre", "Mira")
    assert refused.value.remedy == "pickup"
    table.lift("Ogre", "disarmed")
    assert table.attack("Ogre", "Mira", dice="d20:15 d8:1")


@pytest.mark.parametrize(("dex_roll", "conditions"), [(12, set()), (13, {"sitting"})])
def test_a_numbed_leg_fells_its_owner_on_a_d20_above_dexterity(table, dex_roll, conditions):
    hit(table, "left leg", 25, f"d20:{dex_roll}")
    assert table.conditions("Ogre") == conditions
    assert table.shown("Ogre", "Move") == "3"


def test_on_a_bad_leg_each_later_hit_of_more_than_2_forces_the_check(table):
    hit(table, "left leg", 25, "d20:1")
    hit(table, None, 2)
    hit(table, None, 3, "d20:12")
    hit(table, "left arm", 3, "d20:13")
    assert table.conditions("Ogre") == {"sitting"}


def test_a_recovered_leg_forces_no_check_and_does_not_stand_its_owner_up(table):
    hit(table, "left leg", 25, "d20:20")
    table.next_round()
    assert (table.conditions("Ogre"), table.shown("Ogre", "Move")) == ({"sitting"}, "12")
    table.lift("Ogre", "sitting")
    hit(table, None, 10)
    assert table.conditions("Ogre") == set()


@pytest.mark.parametrize("state", ["sitting", "prone", "unconscious"])
def test_someone_already_down_makes_no_check(table, state):
    table.give("Ogre", state)
    hit(table, "left leg", 25)
    assert table.conditions("Ogre") == {state}


def test_someone_kneeling_is_not_yet_down(table):
    table.give("Ogre", "kneeling")
    hit(table, "left leg", 25, "d20:13")
    assert table.conditions("Ogre") == {"sitting"}


def test_with_every_leg_out_the_victim_falls_unchecked_and_cannot_stand(table):
    hit(table, "left leg", 50, "d20:1")
    hit(table, "right leg", 25)
    assert table.conditions("Ogre") == {"sitting"}
    with pytest.raises(Refusal, match="every leg"):
        table.lift("Ogre", "sitting")
    table.next_round()
    table.lift("Ogre", "sitting")
    assert table.conditions("Ogre") == set()


def test_a_posture_that_runs_out_does_not_stand_the_legless_up(table):
    hit(table, "left leg", 50, "d20:1")
    hit(table, "right leg", 50)
    table.give("Ogre", "prone", rounds=1)
    table.next_round()
    assert table.conditions("Ogre") == {"sitting"}


def test_a_horse_has_four_legs_to_lose(table):
    table.edit("Ogre", legs=4)
    for leg in ("left foreleg", "right foreleg", "left hind leg"):
        hit(table, leg, 25, "d20:1")
    assert table.conditions("Ogre") == set()
    hit(table, "right hind leg", 25)
    assert table.conditions("Ogre") == {"sitting"}


def test_stun_points_wind_for_half_move_and_plus_2_to_attackers(table):
    hit(table, "stun-points", 25)
    assert (table.conditions("Ogre"), table.shown("Ogre", "Move")) == ({"winded"}, "6")
    table.attack("Mira", "Ogre", dice="d20:2")
    assert table.modifier == 2


def test_of_several_move_penalties_the_worst_applies(table):
    hit(table, "stun-points", 25)
    hit(table, "left leg", 25, "d20:1")
    assert (table.shown("Ogre", "Move"), table.rules.pace(table["Ogre"])) == ("3", "quarter move")


@pytest.mark.parametrize(("damage", "state"), [(25, "numbed"), (50, "useless")])
@pytest.mark.parametrize(("face", "effect", "conditions"), HEAD_TABLE)
def test_the_head_table(table, face, effect, conditions, damage, state):
    hit(table, "head", damage, f"d6:{face}")
    assert table.the(events.EffectRolled).effect == effect
    assert table.conditions("Ogre") == conditions
    assert table.wounds("Ogre") == ({} if face == 4 else {"head": state})
    table.next_round()
    assert table.conditions("Ogre") == (conditions if state == "useless" else conditions & {"sitting"})


def test_a_light_blow_to_the_head_rolls_no_effect(table):
    hit(table, "head", 24)
    assert table.conditions("Ogre") == set()


@pytest.mark.parametrize(("dex_roll", "conditions"), [(8, {"dizzy"}), (9, {"dizzy", "sitting"})])
def test_the_dizzy_check_at_minus_4_after_each_later_hit_of_more_than_2(table, dex_roll, conditions):
    hit(table, "head", 25, "d6:3")
    hit(table, None, 2)
    hit(table, None, 3, f"d20:{dex_roll}")
    assert table.conditions("Ogre") == conditions


def test_one_blow_forces_at_most_one_check(table):
    table.give("Ogre", "dizzy")
    hit(table, "left leg", 25, "d20:8")
    hit(table, "left leg", 50, "d20:8")
    assert table.conditions("Ogre") == {"dizzy"}


def test_dizziness_counts_against_the_check_of_the_blow_that_caused_it(table):
    hit(table, "left leg", 25, "d20:1")
    hit(table, "head", 25, "d6:3 d20:9")
    assert table.conditions("Ogre") == {"dizzy", "sitting"}


@pytest.mark.parametrize("face", range(1, 7))
@pytest.mark.parametrize(("row", "effect", "conditions"), HEAD_TABLE)
def test_the_gm_swaps_any_head_effect_for_any_other(table, face, row, effect, conditions):
    hit(table, "head", 50, f"d6:{face}")
    table.swap("Ogre", effect)
    assert table.conditions("Ogre") == conditions
    assert table.wounds("Ogre") == ({} if row == 4 else {"head": "useless"})
    assert bool(table.all(events.Recovered)) == (row == 4 and face != 4)


def test_a_swap_leaves_earlier_effects_and_earlier_falls_alone(table):
    table.give("Ogre", "sitting")
    hit(table, "head", 25, "d6:1")
    hit(table, "head", 50, "d6:6")
    table.swap("Ogre", "knocked down")
    assert (table.wounds("Ogre"), table.conditions("Ogre")) == ({"head": "numbed"}, {"blind", "sitting"})


def test_an_effect_that_is_over_or_unknown_cannot_be_swapped(table):
    hit(table, "head", 25, "d6:1")
    late = actions.SwapEffect(table["Ogre"].id, table["Ogre"].effect_roll.id, "deaf")
    with pytest.raises(Refusal, match="not a head effect"):
        table.swap("Ogre", "bald")
    table.next_round()
    with pytest.raises(Refusal, match="is over"):
        table.do(late)


def test_equal_blows_to_the_head_keep_both_effects_and_a_worse_one_replaces_them(table):
    hit(table, "head", 25, "d6:1")
    hit(table, "head", 25, "d6:2")
    assert table.conditions("Ogre") == {"blind", "deaf"}
    hit(table, "head", 50, "d6:3")
    assert table.conditions("Ogre") == {"dizzy"}


def test_a_lesser_blow_to_a_useless_head_adds_its_effect_for_the_round(table):
    hit(table, "head", 50, "d6:1")
    hit(table, "head", 25, "d6:5")
    assert table.conditions("Ogre") == {"blind", "deaf"}
    table.next_round()
    assert (table.wounds("Ogre"), table.conditions("Ogre")) == ({"head": "useless"}, {"blind"})


def test_a_hydra_stays_blind_until_the_last_blinded_head_recovers(table):
    table.edit("Ogre", heads=3)
    hit(table, "head 1", 25, "d6:1")
    hit(table, "head 3", 50, "d6:1")
    table.next_round()
    assert (table.wounds("Ogre"), table.conditions("Ogre")) == ({"head 3": "useless"}, {"blind"})


def test_a_numbed_wing_ends_flight(table):
    table.give("Ogre", "flying")
    hit(table, "left wing", 25)
    assert table.conditions("Ogre") == set()
    with pytest.raises(Refusal, match="cannot fly"):
        table.give("Ogre", "flying")


@pytest.mark.parametrize("natural", [True, False])
def test_a_numbed_tail_cannot_sting_until_it_recovers(table, natural):
    table.edit("Ogre", Weapon("sting", "1d6", part="tail", natural=natural))
    hit(table, "tail", 25)
    with pytest.raises(Refusal, match="while the tail is numbed"):
        table.attack("Ogre", "Mira", weapon="sting")
    assert table.conditions("Ogre") == set()
    table.next_round()
    assert table.attack("Ogre", "Mira", weapon="sting", dice="d20:15 d6:1")


def test_damage_with_a_location_is_one_blow_there(table):
    table.damage("Ogre", "5d6", "right arm", dice="d6:5 " * 5)
    assert (table.wounds("Ogre"), table.conditions("Ogre")) == ({"right arm": "numbed"}, {"disarmed"})


def test_damage_without_a_location_only_costs_hit_points(table):
    hit(table, "left leg", 25, "d20:1")
    table.damage("Ogre", 60)
    assert (table["Ogre"].hp, table.wounds("Ogre"), table.conditions("Ogre")) == (40, {"left leg": "numbed"}, set())


def test_at_0_or_less_the_victim_is_unconscious_and_the_gm_says_whether_dead(table):
    table.damage("Ogre", 100)
    assert table.conditions("Ogre") == {"unconscious"}
    table.damage("Ogre", 30)
    table.next_round()
    assert (table["Ogre"].hp, table.conditions("Ogre")) == (-30, {"unconscious"})
    table.give("Ogre", "dead")
    assert table.conditions("Ogre") == {"dead"}


@pytest.mark.parametrize("special", ["punch", "wrestle", "martial-arts"])
def test_bare_hands_numb_like_any_blow_and_count_in_full(table, special):
    table.add("Goblin", SWORD, hp=7)
    table.attack("Mira", "Goblin", "right arm", special=special, dice="d20:14 d2:2")
    table.end()
    assert [event.part for event in table.all(events.Recovered)] == ["right arm"]
    assert table["Goblin"].hp == 5


@pytest.mark.parametrize("aim", [None, "head"])
def test_a_sap_is_minus_8_in_all(aim):
    table = ford(called_shot_penalty="2")
    table.attack("Mira", "Ogre", aim, special="sap", dice="d20:2")
    assert table.modifier == -8


@pytest.mark.parametrize(("damage", "percent"), [(1, 5), (3, 15), (8, 40), (9, 40), (60, 40)])
def test_a_sap_knocks_out_at_5_per_cent_a_point_up_to_40_and_never_numbs(table, damage, percent):
    hit(table, None, damage, f"d100:{percent + 1}", special="sap")
    assert (table.wounds("Ogre"), table.conditions("Ogre")) == ({}, set())
    hit(table, "head", damage, f"d100:{percent}", special="sap")
    assert (table.wounds("Ogre"), table.conditions("Ogre")) == ({}, {"unconscious"})


def test_the_sapped_sleep_until_the_fight_ends(table):
    table.attack("Mira", "Ogre", special="sap", dice="d20:18 d8:4 d100:1")
    assert (table.landed, table.lost("Ogre")) == (["head"], 4)
    table.heal("Ogre", 4)
    table.next_round()
    assert table.conditions("Ogre") == {"unconscious"}
    table.end()
    assert table.conditions("Ogre") == set()


def test_a_sap_with_no_weapon_does_1d2_and_is_only_ever_to_the_head(table):
    table.add("Thug", hp=5)
    assert table.attack("Thug", "Mira", special="sap", dice="d20:20 d2:2 d100:11")
    with pytest.raises(Refusal, match="blow to the head"):
        table.attack("Thug", "Mira", "left leg", special="sap")


@pytest.mark.parametrize(("dex_roll", "conditions"), [(12, set()), (13, {"sitting"})])
def test_a_shield_rush_does_1d3_and_forces_a_check(table, dex_roll, conditions):
    table.attack("Mira", "Ogre", special="shield-rush", dice=f"d20:10 d3:1 d20:{dex_roll}")
    assert (table.lost("Ogre"), table.conditions("Ogre")) == (1, conditions)


def test_a_shield_rush_fells_someone_on_a_bad_leg_with_no_check(table):
    hit(table, "left leg", 25, "d20:1")
    table.attack("Mira", "Ogre", special="shield-rush", dice="d20:10 d3:3")
    assert table.conditions("Ogre") == {"sitting"}


def test_a_shield_rush_needs_the_shield_arm(table):
    table.edit("Mira", shield=1)
    table.damage("Mira", 7, "left arm")
    with pytest.raises(Refusal, match="left arm is numbed"):
        table.attack("Mira", "Ogre", special="shield-rush")
