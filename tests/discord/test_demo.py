import pytest

from bot.demo import run_demo


@pytest.mark.parametrize(
    ("ruleset", "told"),
    [("adnd", "Ogre drops the club"), ("blackmoor", "left wing is Useless"), ("cyberpunk", "right arm is Destroyed")],
)
async def test_each_ruleset_has_an_example_fight(capsys, ruleset, told):
    await run_demo(ruleset, serve=False, port=None)
    printed = capsys.readouterr().out
    assert "Discord is simulated" in printed
    assert told in printed
    assert "❌" not in printed
