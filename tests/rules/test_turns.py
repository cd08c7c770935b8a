"""Initiative, turns, the roster, and conditions that run out."""

import pytest

from bot.engine import actions, events
from bot.engine.body import Anatomy, body_of
from bot.engine.errors import Refusal
from tests.rules.evening import SWORD, Evening, stats


@pytest.fixture(params=["adnd", "blackmoor"])
def melee(request):
    def start(**options):
        table = Evening(request.param, **options)
        return table.add("Ogre", hp=20).join("Mira", SWORD, hp=20).add("Wolf", hp=9)

    return start


def test_each_side_rolls_a_d10_in_order_of_joining_and_the_lowest_goes_first(melee):
    table = melee()
    assert table.next("d10:7 d10:3") == ["Mira"]
    assert table.next() == ["Ogre", "Wolf"]
    assert table.fight.round == 1


def test_initiative_is_rolled_again_every_round(melee):
    table = melee()
    table.next("d10:7 d10:3")
    table.next()
    assert (table.next("d10:1 d10:2"), table.fight.round) == (["Ogre", "Wolf"], 2)


def test_a_tie_acts_together(melee):
    table = melee()
    assert table.next("d10:4 d10:4") == ["Ogre", "Mira", "Wolf"]
    assert (table.next("d10:5 d10:4"), table.fight.round) == (["Mira"], 2)


def test_individual_initiative(melee):
    table = melee(initiative="individual")
    assert [table.next("d10:9 d10:5 d10:1"), table.next(), table.next()] == [["Wolf"], ["Mira"], ["Ogre"]]


def test_removing_whoever_is_acting_passes_the_turn_and_after_the_last_starts_a_round(melee):
    table = melee(initiative="individual")
    table.next("d10:1 d10:2 d10:3")
    table.remove("Ogre")
    assert table.next() == ["Wolf"]
    table.remove("Wolf", "d10:6")
    assert (table.acting, table.fight.round) == (["Mira"], 2)


def test_removing_anyone_else_leaves_the_turn_where_it_is(melee):
    table = melee()
    table.next("d10:1 d10:2")
    table.remove("Ogre")
    table.remove("Mira")
    assert (table.acting, table.fight.round) == (["Wolf"], 1)
    table.remove("Wolf")
    with pytest.raises(Refusal, match="Nobody is here"):
        table.next()


def test_those_out_cold_are_skipped_and_the_dead_roll_nothing(melee):
    table = melee(initiative="individual")
    table.give("Ogre", "unconscious")
    table.give("Wolf", "dead")
    assert table.next("d10:1 d10:9") == ["Mira"]


def test_a_latecomer_acts_last_or_with_their_side(melee):
    table = melee()
    table.next("d10:1 d10:2")
    table.add("Bear", hp=9, side="beasts").join("Dan", hp=9)
    assert [table.next(), table.next()] == [["Mira", "Dan"], ["Bear"]]


def test_the_hidden_roll_no_initiative_and_attacking_reveals_them(melee):
    table = melee(initiative="individual").add("Wyvern", SWORD, hp=42, hidden=True)
    table.next("d10:1 d10:2 d10:3")
    table.attack("Wyvern", "Mira", dice="d20:1")
    assert not table["Wyvern"].hidden
    assert [table.next(), table.next(), table.next()] == [["Mira"], ["Wolf"], ["Wyvern"]]


def test_an_effect_with_a_length_ends_as_that_many_rounds_have_started(melee):
    table = melee()
    table.give("Mira", "Blessed", rounds=2)
    table.next_round()
    assert table.conditions("Mira") == {"Blessed"}
    table.next_round()
    assert table.conditions("Mira") == set()


@pytest.mark.parametrize(("typed", "known"), [("BLIND", "blind"), ("Stabilized", "stabilised")])
def test_a_known_condition_is_known_however_it_is_typed(melee, typed, known):
    table = melee()
    table.give("Mira", typed)
    assert table.conditions("Mira") == {known}
    table.lift("Mira", typed)
    assert table.conditions("Mira") == set()


def test_each_of_a_kind_is_numbered_and_rolls_its_own_hit_points_of_at_least_1():
    table = Evening("adnd").add("Goblin", count=2, hp_dice="1d8-1", dice="d8:1 d8:7").add("goblin", hp=3)
    found = [(each.name, each.hp, each.side) for each in table.fight.combatants]
    assert found == [("Goblin 1", 1, "foes"), ("Goblin 2", 6, "foes"), ("goblin 3", 3, "foes")]


def test_numbering_never_repeats_a_name():
    table = Evening("adnd").add("Drone 9999", hp=1).add("Drone", hp=1).add("Drone", hp=1)
    assert [each.name for each in table.fight.combatants] == ["Drone 9999", "Drone 10000", "Drone 10001"]


def test_a_character_keeps_its_name_beside_a_hidden_namesake():
    table = Evening("adnd").add("Mira", hp=5, hidden=True).join("Mira", hp=9)
    assert table["Mira"].hp == 9


def test_a_monster_needs_hit_points_and_a_fight_holds_200():
    table = Evening("adnd").add("Rat", hp=1, count=199)
    with pytest.raises(Refusal, match="needs hit points"):
        table.add("Ogre")
    table.add("Ogre", hp=9)
    with pytest.raises(Refusal, match="200 combatants"):
        table.join("Mira", hp=9)


def test_a_new_maximum_keeps_the_damage_and_never_fells_anyone(melee):
    table = melee()
    table.damage("Ogre", 8)
    table.edit("Ogre", hp=30)
    assert table["Ogre"].hp == 22
    table.edit("Ogre", hp=5)
    assert table["Ogre"].hp == 1


def test_an_owners_edit_goes_through_whatever_maximum_the_gm_has_set(melee):
    table = melee()
    table.edit("Mira", hp=10, current_hp=2)
    table.do(actions.EditCharacter(table["Mira"].character, stats(current_hp=15)))
    assert table["Mira"].hp == 10


def test_a_character_is_never_hidden(melee):
    table = melee()
    with pytest.raises(Refusal, match="cannot be hidden"):
        table.edit("Mira", hidden=True)
    table.do(actions.EditCharacter(table["Mira"].character, stats(hidden=True)))
    assert not table["Mira"].hidden


def test_a_combatant_or_a_part_that_has_gone_is_refused_before_any_die(melee):
    table = melee()
    ogre = table["Ogre"].id
    table.remove("Ogre")
    with pytest.raises(Refusal, match="no longer in the fight"):
        table.do(actions.Damage(((ogre, None),), "1d6"))
    for step in (
        lambda: table.attack("Mira", "Wolf", "tail"),
        lambda: table.attack("Mira", "Wolf", ruled_location="tail"),
        lambda: table.damage("Wolf", "1d6", "tail"),
        lambda: table.heal("Wolf", "1d6", "tail"),
        lambda: table.mend("Wolf", "tail"),
    ):
        with pytest.raises(Refusal, match="has no tail"):
            step()


def test_a_fireball_is_rolled_once_for_everyone(melee):
    table = melee()
    table.do(actions.Damage(((table["Ogre"].id, None), (table["Wolf"].id, None)), "2d6"), "d6:3 d6:4")
    assert [event.amount for event in table.all(events.Hurt)] == [7, 7]


@pytest.mark.parametrize(
    ("anatomy", "kind", "names"),
    [
        (Anatomy(), "arm", ["left arm", "right arm"]),
        (Anatomy(heads=2), "head", ["left head", "right head"]),
        (Anatomy(heads=3), "head", ["head 1", "head 2", "head 3"]),
        (Anatomy(legs=4), "leg", ["left foreleg", "right foreleg", "left hind leg", "right hind leg"]),
        (Anatomy(arms=4), "arm", ["arm 1", "arm 2", "arm 3", "arm 4"]),
        (Anatomy(tails=1), "tail", ["tail"]),
        (Anatomy(arms=0), "arm", []),
    ],
)
def test_a_pair_is_left_and_right_four_legs_fore_and_hind_and_the_rest_counted(anatomy, kind, names):
    assert [part.name for part in body_of(anatomy).of_kind(kind)] == names


def test_a_pair_of_heads_also_answers_to_1_and_2():
    body = body_of(Anatomy(heads=2))
    assert [body.named(name, "Ettin").name for name in ("head 1", "head 2")] == ["left head", "right head"]
    with pytest.raises(Refusal, match="Which head"):
        body.named("head", "Ettin")


@pytest.mark.parametrize("count", [0, 1, 2, 3, 4, 12, 20])
def test_every_part_of_any_body_answers_to_its_own_name(count):
    body = body_of(Anatomy(count, count, count, count, count))
    assert [body.named(name, "It") for name in body.parts] == list(body.parts.values())
