"""Every place where a Discord user's id is kept."""

from typing import Any

from sqlalchemy import Connection, delete, or_, select, union, update

from bot.storage.schema import characters, fights, game_masters, steps


class Users:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def guilds(self, user_id: int) -> list[int]:
        named = or_(steps.c.actor_id == user_id, steps.c.subject_id == user_id)
        query = union(
            select(characters.c.guild_id).where(characters.c.user_id == user_id),
            select(fights.c.guild_id).join(game_masters).where(game_masters.c.user_id == user_id),
            select(fights.c.guild_id).join(steps).where(named),
        )
        return list(self._connection.execute(query).scalars())

    def fights_run(self, user_id: int) -> list[dict[str, Any]]:
        query = select(fights.c.id.label("fight"), fights.c.guild_id, fights.c.channel_id).join(game_masters)
        return [
            dict(row) for row in self._connection.execute(query.where(game_masters.c.user_id == user_id)).mappings()
        ]

    def steps_taken(self, user_id: int) -> list[dict[str, Any]]:
        columns = (fights.c.guild_id, fights.c.channel_id, steps.c.kind, steps.c.created_at, steps.c.comment)
        query = select(fights.c.id.label("fight"), *columns).join(steps).where(steps.c.actor_id == user_id)
        return [dict(row) for row in self._connection.execute(query.order_by(fights.c.id, steps.c.number)).mappings()]

    def erase(self, guild_id: int, user_id: int) -> None:
        here = select(fights.c.id).where(fights.c.guild_id == guild_id)
        logged = update(steps).where(steps.c.fight_id.in_(here))
        for statement in (
            delete(characters).where(characters.c.guild_id == guild_id, characters.c.user_id == user_id),
            delete(game_masters).where(game_masters.c.user_id == user_id, game_masters.c.fight_id.in_(here)),
            logged.where(steps.c.actor_id == user_id).values(actor_id=None, comment=None),
            logged.where(steps.c.subject_id == user_id).values(subject_id=None),
        ):
            self._connection.execute(statement)
