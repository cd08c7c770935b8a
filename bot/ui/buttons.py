"""Buttons and forms hold no state but their id, so they outlive restarts.

An id is `cs1:verb:fight:step:index`. Old messages keep theirs for ever, so a verb is never renamed or reused.
"""

import re
from dataclasses import dataclass

import discord

from bot.ui.markup import clip

PRIMARY, PLAIN, DANGER = discord.ButtonStyle.primary, discord.ButtonStyle.secondary, discord.ButtonStyle.danger
_ID = re.compile(r"cs1:([a-z-]+):([0-9]{1,18}):([0-9]{1,9}):([0-9]{1,18})")
_PER_PAGE = 20


@dataclass(frozen=True, slots=True)
class Press:
    verb: str
    fight: int = 0
    step: int = 0
    index: int = 0

    @property
    def custom_id(self) -> str:
        return f"cs1:{self.verb}:{self.fight}:{self.step}:{self.index}"

    @classmethod
    def read(cls, custom_id: str) -> "Press | None":
        found = _ID.fullmatch(custom_id)
        return cls(found[1], int(found[2]), int(found[3]), int(found[4])) if found else None


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    press: Press
    style: discord.ButtonStyle = PLAIN


def view_of(rows: list[list[Button]]) -> discord.ui.View:
    """A view that is stopped before it is sent is never stored, so discord.py has nothing to time out or to leak."""
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(filter(None, rows)):
        for button in row:
            label = clip(button.label, 80)
            view.add_item(
                discord.ui.Button(label=label, custom_id=button.press.custom_id, style=button.style, row=number)
            )
    view.stop()
    return view


def picker(asked: Press, choices: list[str]) -> list[list[Button]]:
    """One button for each choice, whose label is its value. `asked.index` is the page."""
    start = asked.index * _PER_PAGE if asked.index * _PER_PAGE < len(choices) else 0
    buttons = [
        Button(choice, Press(f"{asked.verb}-pick", asked.fight, asked.step, index))
        for index, choice in enumerate(choices[start : start + _PER_PAGE], start)
    ]
    across = max(3, -(-len(buttons) // 4))
    rows = [buttons[at : at + across] for at in range(0, len(buttons), across)]
    if len(choices) > _PER_PAGE:
        rows.append([Button("More…", Press(asked.verb, asked.fight, asked.step, start // _PER_PAGE + 1), PRIMARY)])
    return rows
