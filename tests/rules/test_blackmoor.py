"""Blackmoor: a share of hit points for each part."""

import pytest

from bot.engine import events
from bot.engine.errors import Refusal
from tests.rules.evening import SWORD, Evening

PARTS = (
    "head",
    "chest",
    "abdomen",
    "left arm",
    "right arm",
    "left leg",
    "right leg",
    "tail",
    "left wing",
    "right wing",
)
SHARES = {50: (8, 40, 30, 10, 10, 13, 13, 10, 5, 5), 22: (4, 18, 14, 5, 5, 6, 6, 5, 3, 3)}


def fens(hp=50, **options):
    table = Evening("blackmoor", **options).join("Mira", SWORD, hp=22).add("Troll", SWORD, hp=hp)
    return table.add("Dragon", hp=hp, wings=2, tails=1, flying=True)


@pytest.fixture
def table():
    return fens()


@pytest.mark.parametrize(
    ("hp", "part", "share"), [(hp, *pair) for hp in SHARES for pair in zip(PARTS, SHARES[hp], strict=True)]
)
def test_blows_add_up_and_a_part_fails_on_reaching_its_share_rounded_up(hp, part, share):
    table = fens(hp)
    assert table.rules.pool_limits(table["Dragon"]) == dict(zip(PARTS, SHARES[hp], strict=True))
    table.damage("Dragon", share - 1, part)
    assert table.wounds("Dragon") == {}
    table.damage("Dragon", 1, part)
    assert (table.wounds("Dragon"), table["Dragon"].hp) == ({part: "useless"}, hp - share)


def test_a_share_that_comes_out_whole_is_not_rounded_further():
    table = fens(100)
    assert list(table.rules.pool_limits(table["Troll"]).values()) == [15, 80, 60, 20, 20, 25, 25]


def test_the_gm_changes_one_creatures_share(table):
    table.damage("Dragon", 5, "left wing")
    table.edit("Dragon", shares={"wing": 20, "right leg": 50})
    limits = table.rules.pool_limits(table["Dragon"])
    assert [limits[part] for part in ("left wing", "right wing", "left leg", "right leg")] == [10, 10, 13, 25]
    assert table.wounds("Dragon") == {}
    assert table.rules.pool_limits(table["Troll"])["right leg"] == 13


def test_an_unaimed_blow_rolls_to_hit_then_the_d39_then_damage(table):
    table.attack("Mira", "Troll", dice="d20:10 d39:31 d8:6")
    assert (table["Troll"].hp, table["Troll"].pools) == (44, {"right arm": 6})


@pytest.mark.parametrize(
    ("roll", "location", "part"),
    [
        (1, "left foot", "left leg"),
        (2, "right foot", "right leg"),
        (33, "right hand", "right arm"),
        (39, "left hand", "left arm"),
        (19, "stomach", "abdomen"),
        (25, "torso", "chest"),
    ],
)
def test_a_small_part_counts_against_a_large_one_and_both_are_named(table, roll, location, part):
    table.attack("Mira", "Troll", roll=20, loc=roll, dmg=2)
    landed = table.the(events.Located)
    assert (landed.location, landed.counts_against, table["Troll"].pools) == (location, part, {part: 2})


@pytest.mark.parametrize(
    ("wings", "tails", "rows"),
    [
        (2, 1, ["left wing"] * 3 + ["right wing"] * 3 + ["tail"] * 2),
        (2, 0, ["left wing"] * 3 + ["right wing"] * 3),
        (0, 1, ["tail"] * 2),
    ],
)
def test_wings_and_a_tail_get_rows_after_39(table, wings, tails, rows):
    table.edit("Troll", wings=wings, tails=tails)
    for face, part in enumerate(rows, 40):
        table.attack("Mira", "Troll", roll=20, dmg=1, dice=f"d{39 + len(rows)}:{face}")
        assert table.landed == [part]


def test_a_row_for_a_missing_part_is_rolled_again(table):
    table.edit("Troll", arms=0)
    table.attack("Mira", "Troll", roll=20, dmg=1, dice="d39:30 d39:38 d39:12")
    assert (table.landed, table.the(events.Located).rerolled) == (["chest"], (30, 38))


@pytest.mark.parametrize(("roll", "cause"), [(30, "target lacks"), (40, "1 to 39"), (0, "1 to 39")])
def test_a_real_die_that_cannot_land_is_refused_before_any_other_is_thrown(table, roll, cause):
    table.edit("Troll", arms=0)
    with pytest.raises(Refusal, match=cause):
        table.attack("Mira", "Troll", loc=roll)


@pytest.mark.parametrize(
    ("anatomy", "dice", "part"),
    [
        ({"legs": 4}, "d39:3 d6:3", "left foreleg"),
        ({"legs": 4}, "d39:5 d6:4", "right hind leg"),
        ({"heads": 5}, "d39:7 d5:4", "head 4"),
    ],
)
def test_a_further_die_picks_among_the_parts_that_a_row_could_mean(table, anatomy, dice, part):
    table.edit("Troll", **anatomy)
    table.attack("Mira", "Troll", roll=20, dmg=1, dice=dice)
    assert table["Troll"].pools == {part: 1}


@pytest.mark.parametrize("part", [*PARTS, "torso"])
def test_a_called_shot_is_minus_4_for_every_part_and_rolls_no_location(table, part):
    assert table.attack("Mira", "Dragon", part, dice="d20:14 d8:1")
    assert table.modifier == -4
    housed = fens(called_shot_penalty="6")
    housed.attack("Mira", "Dragon", part, dice="d20:14")
    assert housed.modifier == -6


def test_there_are_no_numbed_numbers_stun_points_or_saps(table):
    assert table.rules.thresholds(50) == {}
    with pytest.raises(Refusal, match="no stun-points"):
        table.attack("Mira", "Troll", "stun-points")
    with pytest.raises(Refusal, match="no `sap`"):
        table.attack("Mira", "Troll", special="sap")


def test_at_0_the_victim_is_dead(table):
    table.damage("Troll", 49)
    assert (table.conditions("Troll"), table["Troll"].pools) == (set(), {})
    table.damage("Troll", 1)
    assert table.conditions("Troll") == {"dead"}


def test_a_failed_arm_drops_its_weapon(table):
    table.damage("Troll", 10, "right hand")
    assert (table.conditions("Troll"), table["Troll"].dropped) == ({"disarmed"}, ("sword",))


def test_a_failed_leg_drops_its_owner_with_no_check_to_a_quarter_move(table):
    table.damage("Troll", 13, "left leg")
    assert (table.conditions("Troll"), table.shown("Troll", "Move")) == ({"sitting"}, "3")
    table.lift("Troll", "sitting")
    table.damage("Troll", 5, "left leg")
    assert table.conditions("Troll") == set()


def test_a_failed_wing_ends_flight_and_offers_falling_damage(table):
    table.damage("Dragon", 5, "right wing")
    assert table.the(events.FlightEnded).who.name == "Dragon"
    assert table.conditions("Dragon") == set()
    assert table.rules.offers_falling_damage


@pytest.mark.parametrize(
    ("part", "share", "under_dead"), [("head", 8, "dead"), ("chest", 40, "dead"), ("abdomen", 30, "unconscious")]
)
def test_a_failed_vital_part_ends_the_fight_alive_unless_vital_wounds_kill(table, part, share, under_dead):
    table.damage("Troll", share, part)
    assert table.conditions("Troll") == {"unconscious"}
    table.heal("Troll", 1)
    assert table.conditions("Troll") == set()
    grim = fens(vital_wounds="dead")
    grim.damage("Troll", share, part)
    assert grim.conditions("Troll") == {under_dead}


def test_someone_whom_the_gm_spares_stays_out_cold_while_the_head_is_useless(table):
    table.damage("Troll", 50, "head")
    table.lift("Troll", "dead")
    table.heal("Troll", 42)
    assert table.conditions("Troll") == {"unconscious"}
    table.heal("Troll", 1)
    assert table.conditions("Troll") == set()


@pytest.mark.parametrize("magic", [True, False])
def test_healing_takes_as_much_off_the_part_named_which_works_once_under_its_share(table, magic):
    table.damage("Troll", 12, "left arm")
    table.damage("Troll", 7, "head")
    table.heal("Troll", 2, "left hand", magic=magic)
    assert table.wounds("Troll") == {"left arm": "useless"}
    table.heal("Troll", 1, "left arm", magic=magic)
    assert (table["Troll"].hp, table["Troll"].pools, table.wounds("Troll")) == (34, {"left arm": 9, "head": 7}, {})
    table.heal("Troll", 12, "left arm", magic=magic)
    assert (table["Troll"].hp, table["Troll"].pools) == (46, {"head": 7})


def test_unaimed_healing_goes_to_the_parts_worst_hurt_for_their_share_in_turn(table):
    table.damage("Troll", 20, "chest")
    table.damage("Troll", 6, "head")
    table.damage("Troll", 6, "left arm")
    table.heal("Troll", 8)
    assert table["Troll"].pools == {"chest": 20, "left arm": 4}


def test_wounds_outlast_the_fight_and_only_a_full_rest_clears_them(table):
    table.damage("Mira", 5, "left arm")
    table.next_round()
    table.end()
    table.rest()
    assert (table.wounds("Mira"), table["Mira"].pools) == ({"left arm": "useless"}, {"left arm": 5})
    table.rest(full=True)
    assert (table["Mira"].hp, table.wounds("Mira"), table["Mira"].pools) == (22, {}, {})


def test_a_wound_that_the_gm_removes_does_not_come_back_with_the_next_scratch(table):
    table.damage("Troll", 10, "left arm")
    table.mend("Troll", "left arm")
    table.damage("Troll", 1, "left arm")
    assert (table["Troll"].hp, table.wounds("Troll")) == (39, {})


def test_another_table_brings_its_own_multipliers_and_aim_penalties():
    table = fens(table="fuzion")
    table.attack("Mira", "Troll", "head", dice="d20:16 d8:3")
    assert (table.modifier, table["Troll"].pools) == (-6, {"head": 6})
