"""An attack from end to end: what stands in its way, then to-hit, location, damage and consequences."""

from dataclasses import replace

from bot.engine import events, hands, limits
from bot.engine.actions import Attack, Swing
from bot.engine.dice import Dice, Roll, parse_damage
from bot.engine.dice.rolling import check_step_size
from bot.engine.errors import Refusal
from bot.engine.events import Event, Exact, Modifier, Who
from bot.engine.rules import Blow, Ruleset, Verdict
from bot.engine.scene import Scene
from bot.engine.sheet import Weapon
from bot.engine.state import Combatant
from bot.engine.tables import Landing, Throw
from bot.engine.text import checked_number, listing, quote, signed


def make_blow(attacker: Combatant, target: Combatant, swing: Swing, rules: Ruleset) -> Blow:
    weapon = attacker.sheet.weapon(swing.weapon) or hands.current_weapon(attacker)
    if swing.special:
        if swing.special not in rules.specials:
            raise Refusal(f"These rules have no {quote(swing.special)}. They have {listing(rules.specials, 'and')}.")
        weapon = rules.special_weapon(attacker, swing.special, weapon)
    weapon = weapon or Weapon("", None, natural=True)
    if swing.damage or swing.reach:
        weapon = replace(weapon, damage=swing.damage or weapon.damage, reach=swing.reach or weapon.reach)
    return Blow(attacker, target, swing, weapon)


def check_blow(blow: Blow, rules: Ruleset) -> None:
    swing = blow.swing
    checked_number(swing.hits, "`hits`", 1, limits.HITS)
    for part in filter(None, (swing.aim, swing.ruled_location)):
        blow.target.part(part)
    if swing.range and swing.range not in rules.ranges:
        others = f"Choose {listing(rules.ranges)}." if rules.ranges else "Use a modifier, like `ogre -2`."
        raise Refusal(f"These rules have no range called {quote(swing.range)}. {others}")
    rules.check(blow)
    if swing.entered_location is None and swing.die is None:
        return
    found = None if swing.aim else rules.location_table(blow)
    if found is None:
        cause = "An aimed blow rolls no location" if swing.aim else "These rules never roll a location"
        raise Refusal(f"{cause}, so leave out `loc` and `die`. To aim, name the part: `ogre right arm`.")
    table, die = found
    if swing.die and swing.die not in table.other_dice:
        others = f"Choose {listing(table.other_dice)}." if table.other_dice else "It has only the one."
        raise Refusal(f"The table {quote(table.name)} has no die called {quote(swing.die)}. {others}")
    if swing.entered_location is not None:
        table.entered(swing.entered_location, die, blow.target.body)


def check_damage(blow: Blow) -> None:
    if blow.weapon.damage is None and blow.swing.entered_damage is None and blow.swing.ruled_damage is None:
        raise Refusal(
            f"{quote(blow.attacker.name)} has no weapon on the sheet, so the line needs damage dice, "
            "like `ogre 1d8+2`. To save a weapon, edit the stats with `longsword 1d8+2`."
        )


def obstacle(blow: Blow) -> Refusal | None:
    """Why the attacker could not really make this attack, and the way out."""
    attacker, weapon = blow.attacker, blow.weapon
    name, arms = quote(attacker.name), quote(weapon.name)
    ways_out = {
        "dead": "Only the GM can change that, with `/effect remove`.",
        "unconscious": "Healing above 0 hit points may end it (`/heal`), and so can the GM (`/effect remove`).",
        "stunned": "It ends with a passed stun save when a round starts, or with `/effect remove`.",
    }
    for condition, way_out in ways_out.items():
        if attacker.has(condition):
            return Refusal(f"{name} is {condition} and cannot attack. {way_out}")
    if weapon.name in attacker.dropped:
        way_out = "Pick it up (`/effect remove` with `disarmed`), name another weapon, or add `punch`."
        return Refusal(f"{name} has dropped the {arms}. {way_out}", remedy="pickup")
    if not weapon.name and not attacker.dropped and attacker.has("disarmed"):
        return Refusal(f"{name} is disarmed. Pick the weapon up, or add `punch`.", remedy="pickup")
    if not hands.is_held(attacker.sheet, weapon):
        part = hands.tied_part(attacker.sheet, weapon)
        if part and (wound := attacker.wound(part)):
            return Refusal(f"{name} cannot use the {arms} while the {part} is {wound.state}. Name another attack.")
    elif weapon.name not in hands.holding(attacker, weapon).values():
        needs = "two working arms" if weapon.two_handed else "a working, free hand"
        why = "" if weapon.two_handed else hands.why_not(attacker, weapon)
        return Refusal(f"{name} needs {needs} for the {arms}{why}. Name another weapon, or add `punch`.")
    return None


def located(landing: Landing, throw: Throw, rules: Ruleset, target: Combatant | None) -> events.Located:
    spot, part = landing.spot, landing.part
    multiplier = rules.multiplier(landing)
    against = rules.wounded_part(target.body, part).name if target and part else ""
    remarks = (
        f"damage ×{float(multiplier):g}" if multiplier != 1 else "",
        f"stun save {signed(spot.save)}" if spot.save else "",
        spot.note,
    )
    first = landing is throw.landings[0]
    plain_labels = {landing.name, spot.place.name if spot.place else ""}
    return events.Located(
        landing.name,
        "" if spot.label.lower() in plain_labels or spot.label == landing.name else spot.label,
        "" if against == landing.name else against,
        throw.roll if first else None,
        landing.side_roll,
        throw.rerolled if first else (),
        tuple(filter(None, remarks)),
        who=Who(target.id, target.name, target.hidden) if target else None,
    )


def split(amount: int, landings: tuple[Landing, ...]) -> list[tuple[Landing, int]]:
    """Shares damage between a row's locations. The odd point goes to the first."""
    share, odd = divmod(max(0, amount), len(landings))
    return [(landing, share + (index < odd)) for index, landing in enumerate(landings)]


def _manner(swing: Swing) -> str:
    words = (f"{swing.range} range" if swing.range else "", f"{swing.hits} hits" if swing.hits > 1 else "")
    return ", ".join(filter(None, words))


def _weapon_label(blow: Blow) -> str:
    special, name = blow.swing.special, blow.weapon.name
    return f"{special} with {name}" if special and name not in {"", special} else special or name


def modifiers(blow: Blow, rules: Ruleset) -> tuple[Modifier, ...]:
    found = [Modifier(blow.weapon.name, blow.weapon.to_hit), *rules.modifiers(blow)]
    # A secret modifier is listed even at zero: its absence would tell as much as its value.
    return tuple(each for each in (*found, Modifier("modifier", blow.swing.modifier)) if each.value or each.secret)


def bonus(blow: Blow, rules: Ruleset) -> int:
    return sum(modifier.value or 0 for modifier in modifiers(blow, rules))


def _damage(dice: Dice, blow: Blow, who: Who | None) -> events.AmountRolled:
    swing = blow.swing
    if swing.ruled_damage is not None:
        return events.AmountRolled("damage", Roll("", swing.ruled_damage), ruled=True, who=who)
    if swing.entered_damage is not None:
        return events.AmountRolled("damage", Roll("", swing.entered_damage, entered=True), who=who)
    assert blow.weapon.damage is not None
    return events.AmountRolled("damage", dice.roll(parse_damage(blow.weapon.damage), "damage"), who=who)


def _to_hit(scene: Scene, blow: Blow) -> bool:
    rules, who = scene.rules, scene.who(blow.target.id)
    roll = rules.attack_roll(scene.dice, blow)
    applied = modifiers(blow, rules) if roll else ()
    total = roll.total + sum(each.value or 0 for each in applied) if roll else None
    if roll and total is not None:
        verdict = rules.judge(scene.dice, blow, roll, total)
    else:
        verdict = Verdict(True, "the target is helpless")
    if blow.swing.ruled_hit is not None:
        verdict = replace(verdict, hit=blow.swing.ruled_hit, reason="GM's ruling")
    exact = Exact(blow.attacker.secret or blow.target.secret, verdict.working)
    scene.say(events.ToHitRolled(roll, applied, total, verdict.hit, verdict.reason, who=who, exact=exact))
    return verdict.hit


def _take_up(scene: Scene, blow: Blow) -> None:
    """What attacking does to the attacker: it comes into view, and has this weapon in hand from now on."""
    attacker = blow.attacker
    if not blow.target.hidden:
        if attacker.hidden:
            scene.change(attacker.id, hidden=False)
            scene.say(events.RosterChanged("revealed", who=scene.who(attacker.id)))
        if attacker.id not in scene.fight.acted:
            scene.change_fight(acted=(*scene.fight.acted, attacker.id))
    weapon = attacker.sheet.weapon(blow.weapon.name)
    if weapon:
        held = attacker.hands if weapon.name in attacker.dropped else hands.holding(attacker, weapon)
        if (weapon.name, held) != (attacker.last_weapon, attacker.hands):
            scene.change(attacker.id, last_weapon=weapon.name, hands=held)


def _strike(scene: Scene, number: int, swing: Swing) -> None:
    rules, dice = scene.rules, scene.dice
    blow = make_blow(scene[swing.attacker], scene[swing.target], swing, rules)
    _take_up(scene, blow)
    who = scene.who(swing.target)
    scene.say(events.Attacked(scene.who(swing.attacker), _weapon_label(blow), swing.aim, _manner(swing), who=who))
    dice.scope = f"{number} "
    if not _to_hit(scene, blow):
        return
    for hit in range(swing.hits):
        dice.scope = f"{number}.{hit} "
        throw = rules.throw(dice, blow)
        for landing in throw.landings:
            event = located(landing, throw, rules, blow.target)
            scene.say(replace(event, remarks=("GM's ruling", *event.remarks)) if swing.ruled_location else event)
        damage = _damage(dice, blow, who)
        scene.say(damage)
        for landing, amount in split(damage.roll.total, throw.landings):
            rules.hurt(scene, swing.target, amount, landing, swing.special)


def _check_size(blows: list[Blow]) -> None:
    if sum(blow.swing.hits for blow in blows) > limits.BLOWS_PER_STEP:
        raise Refusal(f"One command can strike at most {limits.BLOWS_PER_STEP} blows. Split it in two.")
    dice = sum(blow.swing.hits * parse_damage(blow.weapon.damage or "0").dice for blow in blows)
    check_step_size(dice)


def attack(scene: Scene, action: Attack) -> None:
    blows = [make_blow(scene[swing.attacker], scene[swing.target], swing, scene.rules) for swing in action.swings]
    _check_size(blows)
    some_can_act = any(not blow.attacker.out_cold for blow in blows)
    warnings: dict[str, None] = {}
    swings = []
    for number, blow in enumerate(blows):
        check_blow(blow, scene.rules)
        check_damage(blow)
        if problem := obstacle(blow):
            if not action.forced:
                raise problem
            if blow.attacker.out_cold and some_can_act:
                warnings[f"{quote(blow.attacker.name)} is out of the fight, and was left out of the group."] = None
                continue
            warnings[f"It went through, but: {problem}"] = None
        swings.append((number, blow.swing))
    for number, swing in swings:
        _strike(scene, number, swing)
    scene.dice.scope = ""
    scene.events += [events.Warned(text) for text in warnings]


def practise(blow: Blow, rules: Ruleset, dice: Dice) -> list[Event]:
    """An attack on nobody: the dice are rolled, and the table judges them."""
    check_blow(blow, rules)
    _check_size([blow])
    swing = blow.swing
    roll = rules.attack_roll(dice, blow)
    total = roll.total + bonus(blow, rules) if roll else None
    found: list[Event] = [
        events.Attacked(None, _weapon_label(blow), swing.aim, _manner(swing)),
        events.ToHitRolled(roll, modifiers(blow, rules), total, None),
    ]
    for _ in range(swing.hits):
        throw = rules.throw(dice, blow)
        found += [located(landing, throw, rules, None) for landing in throw.landings]
        if blow.weapon.damage or swing.entered_damage is not None:
            found.append(_damage(dice, blow, None))
    return found
