"""The JSON that Discord sends, cut down to what discord.py reads."""

import itertools
from datetime import UTC, datetime

import discord

APPLICATION = 900_000_000_000_000_001
# Like a real id, it needs more than 32 bits.
GUILD = 200_000_000_000 << 22
CHANNEL = GUILD + 1
GM = GUILD + 2
PLAYER = GUILD + 3

_EVERYTHING = str(discord.Permissions.all().value)
_OPTION_TYPES = {str: 3, int: 4, bool: 5}
_serial = itertools.count()


def snowflake():
    return discord.utils.time_snowflake(datetime.now(UTC)) + next(_serial) % 2**22


def user(user_id):
    name = "Called Shot" if user_id == APPLICATION else f"user{user_id % 100}"
    return {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None, "bot": user_id == APPLICATION}


def application():
    return {
        "id": str(APPLICATION),
        "name": "Called Shot",
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(GM),
        "verify_key": "",
    }


def channel(channel_id=CHANNEL):
    return {"id": str(channel_id), "guild_id": str(GUILD), "type": 0, "name": "table", "position": 0}


def guild():
    return {"id": str(GUILD), "name": "Tavern", "unavailable": False, "member_count": 3, "channels": [channel()]}


def message(body):
    return {
        "id": str(snowflake()),
        "channel_id": str(CHANNEL),
        "author": user(APPLICATION),
        "type": 0,
        "timestamp": datetime.now(UTC).isoformat(),
        "edited_timestamp": None,
        "tts": False,
        "pinned": False,
        "mention_everyone": False,
        "mentions": [],
        "mention_roles": [],
        "attachments": [],
        "content": body.get("content") or "",
        "embeds": body.get("embeds") or [],
        "components": body.get("components") or [],
        "flags": body.get("flags") or 0,
    }


def _interaction(kind, user_id, channel_id, data):
    rights = str(discord.Permissions(manage_guild=user_id == GM).value)
    interaction_id = snowflake()
    return {
        "id": str(interaction_id),
        "token": f"interaction-{interaction_id}",
        "application_id": str(APPLICATION),
        "version": 1,
        "type": kind,
        "data": data,
        "context": 0,
        "guild_id": str(GUILD),
        "channel_id": str(channel_id),
        "channel": channel(channel_id),
        "member": {"user": user(user_id), "roles": [], "joined_at": None, "flags": 0, "permissions": rights},
        "app_permissions": _EVERYTHING,
        "attachment_size_limit": 10_000_000,
    }


def slash(command, /, user_id=GM, channel_id=CHANNEL, **values):
    name, _, subcommand = command.partition(" ")
    options = [{"name": key, "type": _OPTION_TYPES[type(value)], "value": value} for key, value in values.items()]
    if subcommand:
        options = [{"name": subcommand, "type": 1, "options": options}]
    return _interaction(2, user_id, channel_id, {"id": "1", "name": name, "type": 1, "options": options})


def click(card, label, user_id=GM):
    [button] = [each for row in card["components"] for each in row["components"] if label in each.get("label", "")]
    return _interaction(3, user_id, CHANNEL, {"component_type": 2, "custom_id": button["custom_id"]}) | {
        "message": card
    }
