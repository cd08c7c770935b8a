"""The exact chances of an attack."""

from collections import defaultdict
from fractions import Fraction

from bot.engine.attacks import split
from bot.engine.dice import parse_damage
from bot.engine.dice.odds import distribution
from bot.engine.errors import Refusal
from bot.engine.rules import Blow, Ruleset

OUTCOME_LIMIT = 30_000
"""Pairs of a location and an amount of damage that one request may go through."""


def damage_chances(blow: Blow) -> dict[int, Fraction]:
    if blow.swing.entered_damage is not None:
        return {blow.swing.entered_damage: Fraction(1)}
    return distribution(parse_damage(blow.weapon.damage)) if blow.weapon.damage else {}


def outcome_chances(blows: list[Blow], damage: dict[int, Fraction], rules: Ruleset) -> list[dict[str, Fraction]]:
    """For each blow, the chance of each result before the attack is rolled."""
    ways = []
    for blow in blows:
        body = blow.target.body
        rolled = None if blow.aim else rules.location_table(blow)
        if rolled:
            ways.append(list(rolled[0].landings(body, rolled[1])))
        else:
            ways.append([(Fraction(1), (rules.landing(body, blow.aim or body.parts["torso"]),))])
    if sum(map(len, ways)) * len(damage) > OUTCOME_LIMIT:
        raise Refusal(f"Those odds would pass the limit of {OUTCOME_LIMIT:,} cases. Use fewer or smaller dice.")
    found = []
    for blow, landings in zip(blows, ways, strict=True):
        totals: dict[str, Fraction] = defaultdict(Fraction)
        for landing_chance, landing in landings:
            for amount, amount_chance in damage.items():
                for name, chance in rules.outcomes(blow, split(amount, landing)).items():
                    totals[name] += landing_chance * amount_chance * chance if chance else 0
        hit = rules.hit_chance(blow)
        found.append({"hit": hit} | {name: hit * chance for name, chance in totals.items()})
    return found
