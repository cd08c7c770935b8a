"""A reply, and how it is held within Discord's limits."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import IntEnum

import discord

from bot.ui.buttons import Button
from bot.ui.diagram import Picture
from bot.ui.markup import clip, plain, size

CONTENT, TITLE, DESCRIPTION, FIELD, EMBED = 2000, 256, 4096, 1024, 6000
_CONTINUED = "The rest is in the attached file."


class Colour(IntEnum):
    PLAIN = 0x5865F2
    QUIET = 0x80848E
    HIT = 0xE8912D
    WOUND = 0xDA373C
    GOOD = 0x23A55A


@dataclass(slots=True)
class Card:
    title: str
    lines: list[str] = field(default_factory=list)
    sections: dict[str, list[str]] = field(default_factory=dict)
    footer: str = ""
    colour: Colour = Colour.PLAIN

    def text(self) -> str:
        sections = [line for name, lines in self.sections.items() if lines for line in ("", name, *lines)]
        return "\n".join([self.title, *self.lines, *sections])

    def embed(self) -> tuple[discord.Embed, bool]:
        """The embed, and whether all of the card is in it. Lines are kept whole, and the earlier ones first."""
        embed = discord.Embed(title=clip(self.title, TITLE), colour=int(self.colour))
        room = EMBED - TITLE - size(self.footer) - size(_CONTINUED) - 10
        shown = _fitting(self.lines, DESCRIPTION)
        whole = len(shown) == len(self.lines)
        embed.description = "\n".join(shown) or None
        room -= size(embed.description or "")
        for name, lines in self.sections.items():
            while lines and len(embed.fields) < 25 and (shown := _fitting(lines, min(FIELD, room - size(name)))):
                embed.add_field(name=name, value="\n".join(shown), inline=False)
                room -= size(name) + size("\n".join(shown))
                name, lines = "\u200b", lines[len(shown) :]
            whole = whole and not lines
        if footer := " ".join(filter(None, (self.footer, "" if whole else _CONTINUED))):
            embed.set_footer(text=footer)
        return embed, whole


def _fitting(lines: list[str], room: int) -> list[str]:
    for index, line in enumerate(lines):
        room -= size(line) + 1
        if room < 0:
            return lines[:index]
    return lines


@dataclass(slots=True)
class Reply:
    card: Card | None = None
    content: str = ""
    private: bool = True
    buttons: list[list[Button]] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)
    picture: Callable[[], Picture] | None = None
    """Drawn off the event loop, just before sending."""
    pings: tuple[int, ...] = ()
    aside: str = ""
    """Said to the asker alone, after a public reply."""
    in_place: bool = False
    """Replaces the private message whose button was pressed."""


def overflow_file(card: Card) -> bytes:
    return plain(card.text()).encode()
