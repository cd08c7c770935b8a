"""Which arm holds which weapon."""

from dataclasses import replace

from bot.engine.places import Place, read_place
from bot.engine.sheet import Sheet, Weapon
from bot.engine.state import Combatant


def _arm(sheet: Sheet, side: str) -> str | None:
    arms = sheet.figure.find(Place("arm", side))
    return arms[0].name if arms else None


def tied_part(sheet: Sheet, weapon: Weapon) -> str | None:
    """The limb that the sheet gives a weapon. One that is called `tail` needs the tail."""
    place = read_place(weapon.part or (weapon.name if weapon.natural else ""))
    parts = sheet.figure.find(place) if place else []
    if len(parts) == 1:
        return parts[0].limb.name
    return _arm(sheet, "left") if weapon.left else None


def is_held(sheet: Sheet, weapon: Weapon) -> bool:
    if weapon.natural or not sheet.anatomy.arms:
        return False
    part = tied_part(sheet, weapon)
    return part is None or sheet.figure.parts[part].kind == "arm"


def shield_arm(sheet: Sheet) -> str | None:
    if not sheet.shield:
        return None
    held = [weapon for weapon in sheet.weapons if is_held(sheet, weapon)]
    left_handed = bool(held) and all(weapon.left for weapon in held)
    return _arm(sheet, sheet.shield_side or ("right" if left_handed else "left"))


def shield_is_out(combatant: Combatant) -> bool:
    arm = shield_arm(combatant.sheet)
    return arm is not None and combatant.wound(arm) is not None


def current_weapon(combatant: Combatant) -> Weapon | None:
    """The first weapon, until another has been named."""
    sheet = combatant.sheet
    return sheet.weapon(combatant.last_weapon) or next(iter(sheet.weapons), None)


def _own_arm(sheet: Sheet, weapon: Weapon) -> str | None:
    return tied_part(sheet, weapon) or _arm(sheet, "right")


def arms_for(combatant: Combatant, weapon: Weapon) -> list[str]:
    """Where a weapon would go if it were drawn or picked up now: nowhere, if no hand can take it.

    Its own hand takes it if that works, putting away what it held. Any other hand must be free.
    """
    sheet = combatant.sheet
    working = [arm.name for arm in sheet.figure.of_kind("arm") if not combatant.wound(arm.name)]
    own = _own_arm(sheet, weapon)
    if weapon.two_handed:
        return sorted(working, key=lambda arm: arm != own)[:2] if len(working) > 1 else []
    if own in working:
        return [own]
    return [arm for arm in working if arm not in combatant.hands and arm != shield_arm(sheet)][:1]


def _spare_arm(combatant: Combatant, weapon: Weapon) -> list[str]:
    """Someone with one good hand can still change weapons in it."""
    arms = [arm for arm in combatant.hands if not combatant.wound(arm) and arm != shield_arm(combatant.sheet)]
    return [] if weapon.two_handed else arms[:1]


def holding(combatant: Combatant, weapon: Weapon) -> dict[str, str]:
    """The combatant's hands once the weapon is in them."""
    if weapon.name in combatant.hands.values() or not is_held(combatant.sheet, weapon):
        return combatant.hands
    arms = arms_for(combatant, weapon) or _spare_arm(combatant, weapon)
    put_away = {combatant.hands.get(arm) for arm in arms}
    kept = {arm: held for arm, held in combatant.hands.items() if held not in put_away}
    return kept | dict.fromkeys(arms, weapon.name)


def armed(combatant: Combatant) -> Combatant:
    """Fills the hands from the sheet: the weapon in use first, then any other whose own hand is empty."""
    sheet = combatant.sheet
    names = {weapon.name for weapon in sheet.weapons if is_held(sheet, weapon)}
    combatant = replace(combatant, hands={}, dropped=tuple(name for name in combatant.dropped if name in names))
    current = current_weapon(combatant)
    for weapon in sorted(sheet.weapons, key=lambda weapon: weapon != current):
        arms = arms_for(combatant, weapon) if weapon.name in names and weapon.name not in combatant.dropped else []
        fits = _own_arm(sheet, weapon) in arms and not any(arm in combatant.hands for arm in arms)
        if weapon == current or fits:
            combatant = replace(combatant, hands=combatant.hands | dict.fromkeys(arms, weapon.name))
    return combatant


def why_not(combatant: Combatant, weapon: Weapon) -> str:
    """What keeps a weapon out of a hand that still works, as an aside to a refusal."""
    arm = shield_arm(combatant.sheet)
    if weapon.two_handed:
        return " (it needs both arms)"
    if arm and not combatant.wound(arm):
        way_out = "which the GM can take off with `/encounter edit`: `no shield` and the new `ac`"
        return f" (the {arm} has the shield, {way_out})"
    return ""
