"""The rule systems. Nothing outside this package knows one from another by name."""

from bot.engine.rules import Ruleset
from bot.rulesets.adnd import Adnd
from bot.rulesets.blackmoor import Blackmoor
from bot.rulesets.cyberpunk import Cyberpunk

RULESETS: dict[str, type[Ruleset]] = {ruleset.name: ruleset for ruleset in (Adnd, Blackmoor, Cyberpunk)}
DEFAULT = Adnd.name


def thresholds(max_hp: int | None) -> dict[str, int]:
    """What every ruleset derives from maximum hit points, for a character that is in no fight."""
    return (
        {name: value for each in RULESETS.values() for name, value in each.thresholds(max_hp).items()} if max_hp else {}
    )
