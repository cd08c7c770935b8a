"""Buttons and forms. Each press reloads the fight and checks rights, exactly as the command would."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

import discord
from discord.ext import commands

from bot.cogs.combat import status_reply
from bot.cogs.completers import DeskCog
from bot.cogs.desk import Answer, Asker
from bot.cogs.encounter import add_monsters, monster_form, send_log
from bot.cogs.table import import_table, replace_table
from bot.engine.errors import Refusal
from bot.service import afflictions, attacks, corrections, encounters, privacy, reports
from bot.ui import forms
from bot.ui.buttons import Press, picker
from bot.ui.cards import Reply
from bot.ui.step_cards import step_card


@dataclass(frozen=True, slots=True)
class Tap:
    asker: Asker
    press: Press
    message: discord.Message | None
    typed: dict[str, str]

    @property
    def once(self) -> Asker:
        """This card's button acts one time, whoever presses it and however often."""
        return self.asker.pressing(self.press.fight, f"{self.press.verb}:{self.press.step}")

    @property
    def picking(self) -> Asker:
        """One list of choices gives one step."""
        return self.asker.pressing(self.press.fight, f"pick:{self.message.id if self.message else 0}")

    @property
    def label(self) -> str:
        for row in self.message.components if self.message else ():
            for button in getattr(row, "children", ()):
                if button.custom_id == self.press.custom_id:
                    return str(button.label)
        raise Refusal("That list has changed. Choose again.")

    def offer(self, question: str, choices: list[str]) -> Reply:
        return Reply(content=question, buttons=picker(self.press, choices), in_place=self.press.index > 0)


async def _join(tap: Tap) -> Reply:
    choices = await tap.asker.read(encounters.joinable)
    if len(choices) > 1:
        return tap.offer("Which character?", choices)
    return await tap.asker.step(encounters.join, choices[0] if choices else None)


async def _recover(tap: Tap) -> Reply:
    choices = await tap.asker.read(afflictions.who_could, tap.press.verb, tap.press.step)
    if len(choices) > 1:
        return tap.offer("Who?", choices)
    return await tap.asker.step(afflictions.recover, tap.press.verb, choices[0])


def _offering(question: str, case: Callable[..., list[str]]) -> Callable[[Tap], Awaitable[Answer]]:
    async def offer(tap: Tap) -> Reply:
        return tap.offer(question, await tap.asker.read(case, tap.press.step))

    return offer


async def _undo(tap: Tap) -> Reply:
    reply = await tap.asker.step(corrections.undo, tap.press.step)
    # A private card cannot be edited later, so it is marked by taking its place.
    reply.in_place = reply.private
    return reply


async def _fix_form(tap: Tap) -> Answer:
    return forms.fix(tap.press, await tap.asker.read(corrections.form, tap.press.step))


async def _fall_form(tap: Tap) -> Answer:
    await tap.asker.pressing(tap.press.fight, f"fall-form:{tap.press.step}").read(afflictions.fallers, tap.press.step)
    return forms.falling(tap.press)


async def _working(tap: Tap) -> Reply:
    return Reply(step_card(await tap.asker.read(reports.working, tap.press.step)))


async def _page(tap: Tap) -> Reply:
    reply = await status_reply(tap.asker, tap.press.index)
    reply.in_place = True
    return reply


async def _pasted_monsters(tap: Tap) -> Reply:
    tap.asker.pasted = tap.typed["combatants"]
    return await add_monsters(tap.asker, tap.asker.pasted)


async def _pasted_table(tap: Tap) -> Reply:
    tap.asker.pasted = tap.typed["text"]
    return await import_table(tap.asker, tap.typed["name"], tap.asker.pasted)


async def _erase(tap: Tap) -> Reply:
    await privacy.erase(tap.asker.service, tap.asker.caller.user_id)
    return Reply(content="Your data has been erased from every server.", in_place=True)


async def _cancel(_tap: Tap) -> Reply:
    return Reply(content="Cancelled. Nothing was changed.", in_place=True)


_VERBS: dict[str, Callable[[Tap], Awaitable[Answer]]] = {
    "join": _join,
    "join-pick": lambda tap: tap.asker.step(encounters.join, tap.label),
    "party": lambda tap: tap.asker.step(encounters.bring_last_party),
    "add": lambda tap: monster_form(tap.asker),
    "add-form": _pasted_monsters,
    "next": lambda tap: tap.asker.step(encounters.next_turn, False, tap.press.step),
    "again": lambda tap: tap.once.step(attacks.again, tap.press.step),
    "target": _offering("Attack whom?", attacks.other_targets),
    "target-pick": lambda tap: tap.picking.step(attacks.at_new_target, tap.press.step, tap.label),
    "aim": _offering("Aim where?", attacks.aims),
    "aim-pick": lambda tap: tap.picking.step(attacks.at_part, tap.press.step, tap.label),
    "stand": _recover,
    "stand-pick": lambda tap: tap.asker.step(afflictions.recover, "stand", tap.label),
    "pickup": _recover,
    "pickup-pick": lambda tap: tap.asker.step(afflictions.recover, "pickup", tap.label),
    "effect": _offering("Which effect instead?", afflictions.effect_choices),
    "effect-pick": lambda tap: tap.picking.step(afflictions.swap_effect, tap.press.step, tap.label),
    "fall": _fall_form,
    "fall-form": lambda tap: tap.once.step(afflictions.fall, tap.press.step, tap.typed["amount"]),
    "undo": _undo,
    "fix": _fix_form,
    "fix-form": lambda tap: tap.asker.step(corrections.fix, tap.press.step, corrections.Fix(**tap.typed)),
    "working": _working,
    "rest": lambda tap: tap.once.step(encounters.rest, None, False),
    "full-rest": lambda tap: tap.once.step(encounters.rest, None, True),
    "log": lambda tap: send_log(tap.asker),
    "status": lambda tap: status_reply(tap.asker),
    "page": _page,
    "table-form": _pasted_table,
    "replace-table": lambda tap: replace_table(tap.asker, tap.message),
    "erase": _erase,
    "cancel": _cancel,
}


class Presses(DeskCog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Read from the raw interaction, not a `DynamicItem`: discord.py drops a dynamic press without a word once the
        message no longer has that button, and a stale button must explain itself."""
        data: Any = interaction.data or {}
        press = Press.read(data["custom_id"]) if "custom_id" in data else None
        if press is None:
            return

        async def work(asker: Asker) -> Answer:
            if press.verb not in _VERBS:
                raise Refusal("That button is from a newer version of the bot. Type the command instead.")
            typed = forms.answers(data.get("components", ()))
            return await _VERBS[press.verb](Tap(asker.pressing(press.fight), press, interaction.message, typed))

        await self.desk.answer(interaction, work)
