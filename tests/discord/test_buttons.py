"""Buttons, which outlive restarts, act once, and explain themselves when stale."""

from tests.discord.table import OGRE, text_of


async def test_again_takes_one_tap_and_acts_once_even_weeks_later(table):
    await table.fight()
    card = await table.player.attack("ogre left leg roll 20 dmg 2")
    await table.gm("next", round=True, rolls=[1, 2])
    await table.restart()
    await table.env.advance_time(21 * 24 * 60 * 60)
    await table.other.press(card, "Again", refused="not your character")
    assert "left leg" in (await table.player.press(card, "Again", 19, 1)).text
    await table.player.press(card, "Again", refused="only once")
    assert await table.hp("Ogre") == 27 - 2 - 3


async def test_a_new_target_and_a_called_shot_each_take_two_taps(table):
    await table.fight(f"{OGRE}\n2 Goblin hp 9")
    card = await table.player.attack("ogre head +2", 2)
    targets = await table.player.press(card, "New target")
    assert (targets.private, targets.buttons) == (True, ["Ogre", "Goblin 1", "Goblin 2"])
    hit = await table.player.press(targets, "Goblin 2", 10, 1)
    assert (hit.private, hit.text.splitlines()[0]) == (False, "Zaross hits Goblin 2 in the torso")
    await table.player.press(targets, "Goblin 2", refused="only once")
    aims = await table.player.press(hit, "Called shot")
    assert "head (−8)" in aims.buttons
    await table.player.press(aims, "left arm (−4)", 15, 1)
    assert await table.wounds("Goblin 2") == [("left arm", "numbed")]


async def test_a_long_list_of_targets_is_paged(table):
    await table.fight("45 Rat hp 9")
    targets = await table.player.press(await table.player.attack("rat 1", 2), "New target")
    await table.player.press(targets, "More…")
    await table.player.press(targets, "More…")
    assert "misses Rat 45" in (await table.player.press(targets, "Rat 45", 2)).text


async def test_join_and_last_party(table):
    start = await table.gm("encounter start")
    await table.player.press(start, "Join", refused="/character create")
    await table.player("character create", name="Zaross", hp=27)
    await table.player.press(start, "Join")
    await table.player.press(start, "Join", refused="already in this fight")
    for name in ("Mira", "Odo"):
        await table.other("character create", name=name, hp=9)
    await table.other.press(await table.other.press(table.tracker, "Join"), "Odo")
    await table.gm("encounter end")
    await table.player.press(start, "Join", refused="over")
    second = await table.gm("encounter start")
    await table.player.press(start, "Join", refused="earlier fight")
    await table.player.press(second, "Last party", refused="Only this fight's GM")
    await table.gm.press(second, "Last party")
    await table.gm.submit(await table.gm.press(second, "Add monsters"), combatants=OGRE)
    assert [each["name"] for each in (await table.export())["combatants"]] == ["Zaross", "Odo", "Ogre"]
    assert "Odo misses" in (await table.other.attack("ogre 1d6", 2)).text


async def test_next_turn_passes_one_turn_however_often_it_is_pressed(table):
    await table.fight()
    turn = await table.gm.press(table.tracker, "Roll initiative", 9, 1)
    await table.player.attack("ogre", 2)
    await table.player.press(turn, "Next turn")
    await table.gm.press(turn, "Next turn", refused="already been passed")
    assert (await table.export())["acting"] == ["Ogre"]


async def test_standing_up_is_the_owners(table):
    await table.fight()
    card = await table.gm.attack("ogre > zaross left leg roll 20 dmg 7", 13)
    await table.other.press(card, "Stand up", refused="whom you play")
    await table.player.press(table.tracker, "Stand up")
    await table.player.press(card, "Stand up", refused="whom you play")
    assert await table.conditions("Zaross") == []


async def test_the_gm_and_never_the_player_swaps_a_head_effect(table):
    await table.fight()
    card = await table.player.attack("ogre head roll 20 dmg 7", 1)
    await table.player.attack("ogre", 2)
    await table.player.press(card, "Head effect", refused="Only this fight's GM")
    await table.gm.press(await table.gm.press(card, "Head effect"), "knocked down")
    assert (await table.wounds("Ogre"), await table.conditions("Ogre")) == ([], ["sitting"])
    await table.gm.press(await table.gm.press(card, "Head effect"), "deaf")
    assert (await table.wounds("Ogre"), await table.conditions("Ogre")) == ([("head", "numbed")], ["deaf"])


async def test_the_gm_sees_the_hidden_working(table):
    await table.fight()
    card = await table.player.attack("ogre left leg roll 20 dmg 7", 11)
    await table.player.press(card, "GM view", refused="Only this fight's GM")
    working = await table.gm.press(card, "GM view")
    assert working.private
    for secret in ("20/27", "AC 5", "Numbed at 7", "d20 [11]"):
        assert secret in working.text
        assert secret not in card.text


async def test_a_failed_wing_offers_falling_damage_once(table):
    await table.fight("Dragon hp 50 wings flying", ruleset="blackmoor")
    card = await table.player.attack("dragon left wing roll 20 dmg 5")
    await table.player.press(card, "Falling damage", refused="Only this fight's GM")
    await table.gm.submit(await table.gm.press(card, "Falling damage"), 4, 5, amount="2d6")
    await table.gm.press(card, "Falling damage", refused="only once")
    assert await table.hp("Dragon") == 50 - 5 - 9


async def test_letting_time_pass(table):
    await table.fight()
    await table.gm.attack("ogre > zaross left arm roll 20 dmg 14")
    ended = await table.gm("encounter end", rolls=[6, 6])
    assert "left arm has recovered" in (await table.gm.press(ended, "Let time pass")).text
    assert (await table.hp("Zaross"), await table.wounds("Zaross")) == (13, [])
    assert "over" in text_of(table.tracker)
