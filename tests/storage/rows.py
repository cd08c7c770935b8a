"""The least that can be stored, for tests that care about transactions and not about fights."""

from sqlalchemy import insert, select, update

from bot.storage.schema import fights, guilds, metadata

GUILD = 2**62 + 1


def new_guild(connection):
    connection.execute(insert(guilds).values(id=GUILD, gm_role_id=0))


def new_fight(connection, document="{}"):
    row = {"guild_id": GUILD, "channel_id": 1, "revision": 0, "depth": 0, "explained": "", "rules": "{}"}
    return connection.execute(insert(fights).values(**row, document=document)).inserted_primary_key[0]


def count(connection):
    return connection.execute(select(guilds.c.gm_role_id)).scalar_one()


def count_up(connection):
    """Read, then write: the shape that loses updates unless transactions take turns."""
    following = count(connection) + 1
    connection.execute(update(guilds).values(gm_role_id=following))
    return following


def everything(connection):
    return {
        name: [tuple(row) for row in connection.execute(select(table).order_by(*table.primary_key))]
        for name, table in metadata.tables.items()
    }
