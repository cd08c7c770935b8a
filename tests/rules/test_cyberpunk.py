"""Cyberpunk 2020: hitting, armour, damage and wounds."""

import pytest

from bot.engine import actions, events
from bot.engine.errors import Refusal
from bot.engine.sheet import Weapon
from bot.rulesets.table_format import table_from
from tests.rules.evening import PISTOL, SHOTGUN, Evening

KATANA = Weapon("katana", "2d6", to_hit=10, reach="melee")
KNIFE = Weapon("knife", "1d6", to_hit=10, reach="short")
SAVE = "d10:1"


def street(booster=None, house_table=None, **options):
    table = Evening("cyberpunk", house_table, **options).join("Rook", PISTOL, KATANA, KNIFE, SHOTGUN, ref=8)
    return table.add("Booster", PISTOL, **booster or {})


@pytest.fixture
def table():
    return street()


def wound(table, name, boxes):
    table.edit(name, current_hp=40 - boxes)


def checks(table):
    return [(event.check, event.passed) for event in table.all(events.Checked)]


@pytest.mark.parametrize(
    ("distance", "needed"),
    [("point-blank", 10), ("close", 15), (None, 15), ("medium", 20), ("long", 25), ("extreme", 30)],
)
def test_a_shot_must_reach_the_number_for_its_range(table, distance, needed):
    line = {"range": distance, "modifier": needed - 15, "loc": 2, "dmg": 0}
    assert not table.attack("Rook", "Booster", dice="d10:4", **line)
    assert table.attack("Rook", "Booster", dice="d10:5", **line)


def test_a_10_is_rolled_again_and_added_and_a_1_after_it_is_no_fumble(table):
    assert table.attack("Rook", "Booster", range="extreme", loc=2, dmg=0, dice="d10:10 d10:10 d10:1")
    assert table.the(events.ToHitRolled).total == 31


def test_a_1_misses_as_a_fumble(table):
    assert not table.attack("Rook", "Booster", modifier=50, dice="d10:1")
    assert table.the(events.ToHitRolled).reason == "fumble"


@pytest.mark.parametrize(("roll", "dice", "total"), [(7, "", 17), (13, "", 23), (10, "d10:4", 24)])
def test_a_real_d10_may_be_given_with_its_extra_dice_and_a_bare_10_is_rolled_on(table, roll, dice, total):
    table.attack("Rook", "Booster", roll=roll, loc=2, dmg=0, dice=dice)
    assert table.the(events.ToHitRolled).total == total


@pytest.mark.parametrize("weapon", ["katana", "knife"])
def test_in_melee_the_defenders_roll_must_be_beaten(weapon):
    table = street({"melee": 9})
    assert not table.attack("Rook", "Booster", weapon=weapon, dice="d10:5 d10:6")
    assert table.attack("Rook", "Booster", weapon=weapon, loc=2, dmg=0, dice="d10:5 d10:5")


def test_the_defenders_10_is_not_rolled_again(table):
    assert table.attack("Rook", "Booster", weapon="katana", loc=2, dmg=0, dice="d10:7 d10:10")


def test_a_helpless_target_is_hit_in_melee_but_must_still_be_shot(table):
    table.give("Booster", "unconscious")
    assert table.attack("Rook", "Booster", weapon="knife", loc=2, dmg=0)
    assert not table.attack("Rook", "Booster", weapon="pistol", dice="d10:2")


def test_a_silent_sheet_has_body_6_ref_6_and_melee_equal_to_ref(table):
    assert table.rules.statistics(table["Booster"]) == {"BODY": "6 (BTM 2)", "REF": "6", "Melee": "6", "SP": "none"}
    assert (table.shown("Rook", "Melee"), table["Rook"].hp, table["Booster"].hp) == ("8", 40, 40)


def test_a_punch_adds_melee_and_does_half_a_d6(table):
    table.attack("Rook", "Booster", special="punch", dice=f"d10:5 d10:6 d6:2 d6:6 {SAVE}")
    assert (table.modifier, table.landed, table.lost("Booster")) == (8, ["chest"], 1)


@pytest.mark.parametrize("part", ["head", "chest", "left arm", "lower right leg"])
def test_an_aimed_shot_is_minus_4_and_rolls_no_location(table, part):
    assert table.attack("Rook", "Booster", part, dmg=0, dice="d10:9")
    assert (table.modifier, table.landed) == (6, [part])


@pytest.mark.parametrize(("weapon", "dice"), [("knife", "d10:1 d6:6"), ("katana", "d10:1 d8:6"), ("pistol", "d10:6")])
def test_on_blackhammer_the_weapon_picks_the_die(table, weapon, dice):
    table.attack("Rook", "Booster", weapon=weapon, roll=9, dmg=0, dice=dice)
    assert table.landed == ["right arm"]


@pytest.mark.parametrize(
    ("name", "dice"),
    [("cp2020", "d10:1"), ("blackhammer-d20", "d20:1"), ("blackhammer-d30", "d30:1"), ("blackhammer-2d6", "d6:1 d6:1")]
    + [(name, "d6:1 d6:1 d6:1") for name in ("fuzion", "hero")],
)
def test_on_no_other_table_does_it_and_on_every_one_the_head_is_doubled(name, dice):
    table = street(table=name)
    table.attack("Rook", "Booster", weapon="knife", roll=9, dmg=4, dice=f"d10:1 {dice} {SAVE}")
    assert (table.landed, table.lost("Booster")) == (["head"], 6)


@pytest.mark.parametrize(("row", "lost"), [({}, 2), ({"damage": 2}, 6)])
def test_a_house_tables_head_is_doubled_only_if_it_says_so(row, lost):
    rows = [{"roll": "1", "location": "head", **row}, {"roll": "2", "location": "torso"}]
    table = street(house_table=table_from({"format": 1, "name": "house", "dice": "1d2", "rows": rows}))
    table.attack("Rook", "Booster", roll=9, dmg=4, dice=f"d2:1 {SAVE}")
    assert table.lost("Booster") == lost


def test_each_hit_of_a_burst_rolls_a_location_and_damage_against_its_own_armour():
    table = street({"armour": {"chest": 10}})
    dice = f"d10:5  d10:2 d6:5 d6:5  d10:4 d6:3 d6:2 {SAVE}  d10:3 d6:6 d6:6 {SAVE}"
    table.attack("Rook", "Booster", hits=3, dice=dice)
    assert table.landed == ["chest", "abdomen", "chest"]
    assert [event.exact.lost for event in table.all(events.Hurt)] == [0, 3, 1]


def test_real_dice_hold_for_each_hit_of_a_burst(table):
    table.attack("Rook", "Booster", hits=2, roll=9, loc=4, dmg=5, dice=f"{SAVE} {SAVE}")
    assert (table.landed, table.lost("Booster")) == (["abdomen", "abdomen"], 6)


@pytest.mark.parametrize(
    "line",
    [
        *({"weapon": "knife", **more} for more in ({"hits": 2}, {"range": "long"}, {"loc": 7})),
        *({"hits": 0}, {"hits": 101}, {"range": "orbital"}, {"roll": 50}, {"die": "low"}, {"special": "sap"}),
        *({"aim": "stun-points"}, {"aim": "head", "loc": 1}),
    ],
)
def test_what_these_rules_have_no_meaning_for_is_refused_before_any_die(table, line):
    with pytest.raises(Refusal):
        table.attack("Rook", "Booster", **line)


@pytest.mark.parametrize("distance", ["medium", "long", "extreme"])
def test_a_distant_shotgun_splits_its_damage_with_the_odd_point_first_whatever_the_table(distance):
    table = street({"armour": {"torso": 6}}, table="hero")
    table.attack("Rook", "Booster", weapon="shotgun", range=distance, roll=19, dmg=13, dice=f"d10:1 {SAVE}")
    hurts = [(event.location, event.amount, event.exact.lost) for event in table.all(events.Hurt)]
    assert hurts == [("left arm", 7, 5), ("torso", 6, 0)]


@pytest.mark.parametrize("distance", [None, "close", "point-blank"])
def test_a_close_shotgun_uses_the_servers_table(table, distance):
    table.attack("Rook", "Booster", weapon="shotgun", range=distance, roll=9, dmg=0, dice="d10:1")
    assert table.landed == ["head"]


def test_an_aimed_shotgun_does_not_split(table):
    table.attack("Rook", "Booster", "chest", weapon="shotgun", range="medium", roll=9, dmg=7, dice=SAVE)
    assert (table.landed, table.lost("Booster")) == (["chest"], 5)


def test_a_typed_0_is_10(table):
    table.attack("Rook", "Booster", weapon="shotgun", range="medium", roll=9, loc=0, dmg=0)
    assert table.landed == ["abdomen", "torso"]


def test_armour_that_stops_everything_means_no_wound_and_no_save():
    table = street({"armour": {"head": 14}})
    table.damage("Booster", 14, "head")
    assert (table.lost("Booster"), table.the(events.Hurt).stopped) == (0, True)


def test_20_to_a_head_with_sp_14_and_body_8_does_9_and_kills():
    table = street({"armour": {"head": 14}, "body": 8})
    table.damage("Booster", 20, "head")
    assert (table.lost("Booster"), table.conditions("Booster")) == (9, {"dead"})


def test_multiplying_after_btm_the_same_shot_does_6():
    table = street({"armour": {"head": 14}, "body": 8}, multiply="after-btm")
    table.damage("Booster", 20, "head", SAVE)
    assert (table.lost("Booster"), table.conditions("Booster")) == (6, set())


@pytest.mark.parametrize(("part", "damage", "lost"), [("left hand", 11, 3), ("stomach", 5, 5), ("left arm", 1, 1)])
def test_a_multiplier_rounds_down(part, damage, lost):
    table = street(table="fuzion")
    table.damage("Booster", damage, part, SAVE)
    assert table.lost("Booster") == lost


@pytest.mark.parametrize(
    ("body", "btm"), [(2, 0), (3, 1), (4, 1), (5, 2), (6, 2), (7, 2), (8, 3), (9, 3), (10, 4), (11, 5), (15, 5)]
)
def test_the_body_type_modifier(body, btm):
    table = street({"body": body})
    table.damage("Booster", 8, "chest", SAVE)
    assert table.lost("Booster") == 8 - btm


@pytest.mark.parametrize("multiply", ["before-btm", "after-btm"])
def test_at_least_1_point_remains_of_what_gets_through(multiply):
    table = street({"body": 12, "armour": {"all": 10}}, multiply=multiply, table="hero")
    table.damage("Booster", 11, "left foot", SAVE)
    assert table.lost("Booster") == 1


def test_damage_with_no_location_fills_boxes_past_armour_and_btm():
    table = street({"armour": {"all": 20}})
    table.damage("Booster", 9, dice=SAVE)
    assert (table.lost("Booster"), table.wounds("Booster")) == (9, {})


@pytest.mark.parametrize(("option", "left"), [("off", 10), ("on", 8)])
def test_staged_penetration_wears_only_the_place_that_was_pierced(option, left):
    table = street({"armour": {"torso": 10}}, staged_penetration=option)
    table.damage("Booster", 10, "chest")
    table.damage("Booster", 11, "chest", SAVE)
    table.damage("Booster", 11, "torso", SAVE)
    assert [armour_at(table, part) for part in ("chest", "abdomen")] == [left, 10]
    table.edit("Booster", armour={"torso": 10})
    assert armour_at(table, "chest") == 10


def armour_at(table, part):
    return table.rules.armour(table["Booster"], table["Booster"].part(part))


@pytest.mark.parametrize(
    ("entry", "covered"),
    [
        ("head", "head, neck"),
        (
            "torso",
            "torso, chest, abdomen, stomach, vitals, groin, left hip, right hip, left shoulder, right shoulder, "
            "stun-points",
        ),
        ("abdomen", "abdomen, stomach, vitals, groin, left hip, right hip"),
        ("chest", "chest, torso"),
        ("left arm", "left arm, upper left arm, lower left arm, left hand"),
        ("right leg", "right leg, upper right leg, right knee, lower right leg, right foot"),
        ("upper arm", "upper left arm, upper right arm, left arm, right arm"),
        ("upper leg", "upper left leg, upper right leg, left leg, right leg"),
        ("lower leg", "lower left leg, lower right leg"),
    ],
)
def test_armour_covers_what_a_part_holds_and_a_coarse_row_lands_on_the_main_piece(entry, covered):
    table = street({"armour": {entry: 10}})
    assert {part for part in table["Booster"].body.parts if armour_at(table, part)} == set(covered.split(", "))


def test_the_most_exact_entry_wins_even_when_it_is_lower():
    table = street({"armour": {"left hand": 0, "left arm": 4, "arm": 12, "all": 20}})
    assert [armour_at(table, part) for part in ("left hand", "lower left arm", "right hand", "head")] == [0, 4, 12, 20]


def test_a_cropped_jacket_and_knee_high_boots_leave_the_abdomen_and_thighs_bare():
    table = street({"armour": {"chest": 10, "lower leg": 15}})
    for roll, lost in [(2, 0), (9, 0), (10, 0), (4, 1), (7, 1), (8, 1)]:
        table.attack("Rook", "Booster", roll=9, loc=roll, dmg=3, dice=SAVE * lost)
        assert table.the(events.Hurt).exact.lost == lost


LEVELS = ["Light", "Serious", "Critical", *(f"Mortal {number}" for number in range(7))]


@pytest.mark.parametrize("boxes", range(1, 40))
def test_the_wound_track_goes_in_fours_and_sets_both_saves(boxes):
    level = (boxes - 1) // 4
    for over in (0, 1):
        table = street().join("Kay", body=9 if level < 9 else 10)
        body = table["Kay"].sheet.body
        stun, death = body - level, body - (level - 3)
        table.damage("Kay", boxes, dice=f"d10:{stun + over}" + (f" d10:{death + over}" if boxes > 12 else ""))
        assert checks(table) == [("stun save", not over), ("death save", not over)][: 1 + (boxes > 12)]
        assert table.the(events.Hurt).health == LEVELS[level]
        assert table.conditions("Kay") == ({"dead" if boxes > 12 else "stunned"} if over else set())


def test_the_last_box_kills_with_no_save(table):
    table.damage("Booster", 55)
    assert (table["Booster"].hp, table.conditions("Booster")) == (0, {"dead"})


@pytest.mark.parametrize(
    ("ref", "boxes", "left"), [(8, 4, 8), (8, 5, 6), (8, 8, 6), (8, 9, 4), (7, 12, 4), (8, 13, 3), (9, 39, 3)]
)
def test_wounds_cost_ref_which_comes_off_attack_defence_and_initiative(table, ref, boxes, left):
    table.edit("Rook", ref=ref, melee=12)
    wound(table, "Rook", boxes)
    table.attack("Rook", "Booster", dice="d10:2")
    assert table.modifier == 10 - (ref - left)
    level_with_defence = {"reach": "melee", "loc": 2, "dmg": 0, "modifier": 2 - (ref - left)}
    assert not table.attack("Booster", "Rook", dice="d10:5 d10:5", **level_with_defence)
    assert table.attack("Booster", "Rook", dice="d10:6 d10:5", **level_with_defence)
    table.edit("Booster", ref=left)
    assert table.next("d10:5 d10:5") == ["Rook", "Booster"]


def test_initiative_is_d10_plus_ref_highest_first_every_round(table):
    assert [table.next("d10:4 d10:5"), table.next(), table.next("d10:4 d10:7")] == [["Rook"], ["Booster"], ["Booster"]]


def test_the_stunned_save_again_each_round(table):
    table.damage("Booster", 5, dice="d10:6")
    table.next_round("d10:6")
    assert table.conditions("Booster") == {"stunned"}
    table.next_round("d10:5")
    assert table.conditions("Booster") == set()
    table.next_round()


def test_a_save_passed_on_a_new_wound_does_not_end_the_stun(table):
    table.damage("Booster", 1, dice="d10:10")
    table.damage("Booster", 1, dice=SAVE)
    assert table.conditions("Booster") == {"stunned"}


@pytest.mark.parametrize(("face", "conditions"), [(4, set()), (5, {"stunned"})])
def test_the_groin_is_minus_2_to_the_stun_save_on_the_d30(face, conditions):
    table = street(table="blackhammer-d30")
    table.attack("Rook", "Booster", roll=9, loc=19, dmg=3, dice=f"d10:{face}")
    assert table.conditions("Booster") == conditions


def test_the_mortally_wounded_save_against_death_each_round(table):
    wound(table, "Booster", 17)
    table.next_round("d10:5")
    table.do(actions.NextTurn(whole_round=True), "d10:6 d10:1")
    assert table.conditions("Booster") == {"dead"}


def test_the_stabilised_make_no_death_save_until_wounded_again(table):
    wound(table, "Booster", 17)
    table.give("Booster", "stabilised")
    table.next_round()
    table.damage("Booster", 1, dice=f"{SAVE} {SAVE}")
    table.next_round(SAVE)
    assert checks(table) == [("death save", True)]


@pytest.mark.parametrize("part", ["right arm", "right hand"])
@pytest.mark.parametrize(("face", "conditions"), [(6, {"disarmed"}), (7, {"disarmed", "dead"})])
def test_more_than_8_destroys_a_limb_and_forces_a_death_save_at_mortal_0(table, part, face, conditions):
    table.damage("Booster", 11, part, f"{SAVE} d10:{face}")
    assert (table.wounds("Booster"), table.conditions("Booster")) == ({"right arm": "destroyed"}, conditions)


def test_exactly_8_does_not_and_hits_do_not_add_up(table):
    table.damage("Booster", 10, "left arm", SAVE)
    table.damage("Booster", 6, "left arm", SAVE)
    assert table.wounds("Booster") == {}


def test_the_torso_is_never_destroyed(table):
    table.damage("Booster", 14, "left shoulder", SAVE)
    assert table.wounds("Booster") == {}


def test_a_lost_leg_fells_its_owner_and_with_a_mortal_wound_calls_for_one_death_save(table):
    table.damage("Booster", 19, "left leg", f"{SAVE} d10:5")
    assert (checks(table), table.conditions("Booster")) == ([("stun save", True), ("death save", True)], {"sitting"})


def test_more_than_8_to_the_neck_kills():
    table = street(table="blackhammer-d30")
    table.attack("Rook", "Booster", roll=9, loc=3, dmg=8)
    assert (table.lost("Booster"), table.conditions("Booster")) == (10, {"dead"})


def test_healing_and_rest_clear_boxes_and_only_the_gm_mends_a_limb(table):
    table.damage("Rook", 11, "left arm", f"{SAVE} {SAVE}")
    table.heal("Rook", 5, "left arm")
    assert table.lost("Rook") == 4
    table.end()
    table.rest(full=True)
    assert (table.lost("Rook"), table.wounds("Rook")) == (0, {"left arm": "destroyed"})
    table.mend("Rook", "left arm")
    assert table.wounds("Rook") == {}


def test_a_stun_taken_after_the_fight_is_not_carried_to_the_next(table):
    table.end()
    table.damage("Rook", 3, dice="d10:10")
    assert (table.lost("Rook"), table.conditions("Rook")) == (3, set())
