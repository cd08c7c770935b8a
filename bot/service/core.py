"""Runs a use case, which is plain synchronous code, inside a transaction."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Concatenate, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from bot.engine.dice import Dice, DieSource
from bot.engine.errors import Refusal
from bot.storage.database import Database
from bot.storage.store import Store

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Caller:
    user_id: int
    interaction_id: int
    guild_id: int | None
    channel_id: int
    parent_id: int | None = None
    admin: bool = False
    role_ids: frozenset[int] = frozenset()
    fight_id: int | None = None
    """The fight that a button belongs to. It acts on no other."""
    claim: str | None = None
    """Names a button that must act only once."""

    @property
    def guild(self) -> int:
        if self.guild_id is None:
            raise Refusal("That works in a server only. Here you can use `/roll` and `/location`.")
        return self.guild_id


@dataclass(frozen=True, slots=True)
class Call:
    store: Store
    caller: Caller
    dice: Dice


class Service:
    def __init__(self, database: Database, roll_die: DieSource) -> None:
        self.database = database
        self.roll_die = roll_die
        self._queues: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._heavy = asyncio.Semaphore(2)

    async def write(self, caller: Caller, case: Callable[Concatenate[Call, P], T], /, *a: P.args, **k: P.kwargs) -> T:
        def work(connection: Any) -> T:
            store = Store(connection)
            result = case(Call(store, caller, Dice(self.roll_die)), *a, **k)
            if not store.steps.appended:
                store.steps.receipt(caller.interaction_id)
            return result

        # A user holds one place in the writer's queue, so that a flood from one does not hold up the rest.
        async with self._queues.setdefault(caller.user_id, asyncio.Lock()):
            return await self.database.write(caller.guild, work)

    async def read(self, caller: Caller, case: Callable[Concatenate[Call, P], T], /, *a: P.args, **k: P.kwargs) -> T:
        return await self.look(lambda store: case(Call(store, caller, Dice(self.roll_die)), *a, **k))

    async def look(self, work: Callable[[Store], T]) -> T:
        """A read on nobody's behalf."""
        return await self.database.read(lambda connection: work(Store(connection)))

    async def tidy(self, guild_id: int, work: Callable[[Store], T]) -> T:
        """A write on nobody's behalf."""
        return await self.database.write(guild_id, lambda connection: work(Store(connection)))

    async def compute(self, work: Callable[P, T], /, *a: P.args, **k: P.kwargs) -> T:
        """Runs parsing, drawing or odds off the event loop, few at a time so that the loop still gets its turn."""
        async with self._heavy:
            return await asyncio.to_thread(work, *a, **k)
