"""The real bot on a wire, with fights to strike in and an audit of what became of the blows."""

import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import payloads
from benchmarks.payloads import new_id
from benchmarks.wire import Exchange, Unsound, Wire
from bot.main import create_bot, system_die
from bot.settings import Settings
from bot.storage import codec

_DAMAGE_DIE = 8
# Nobody falls, and no blow is a large enough share of these hit points to wound, which would bring a picture.
_HERO = f"hp 100000 ac 3 thac0 5 dex 12 shield, longsword 1d{_DAMAGE_DIE}"
_OGRE = "Ogre hp 100000 ac 5 thac0 17, club 1d10"
_RABBLE = (
    "Goblin hp 40 ac 6 thac0 20 shield, spear 1d6",
    "Wolf hp 3d6 ac 7 thac0 18 arms 0 legs 4 tail, bite 1d4+1",
    "Bandit hp 2d6 ac 7 thac0 19 dex 13, sword 1d6, crossbow 1d4",
)


@dataclass(slots=True)
class Table:
    """A fight's channel, on a server of its own."""

    guild: int = field(default_factory=new_id)
    channel: int = field(default_factory=new_id)
    gm: int = field(default_factory=new_id)
    player: int = field(default_factory=new_id)
    steps: int = 0


def _monsters(count: int) -> str:
    kinds = len(_RABBLE)
    return "\n".join([_OGRE, *(f"{len(range(at, count - 1, kinds))} {line}" for at, line in enumerate(_RABBLE))])


class Arena:
    def __init__(self, path: Path) -> None:
        self.path = path
        # Every field is given, so that the environment cannot point a benchmark at a database in use.
        settings = Settings.model_construct(database_url=f"sqlite+aiosqlite:///{path}", command_burst=10**9)
        self.bot = create_bot(settings, self._roll)
        self.wire = Wire(self.bot)
        self.tables: list[Table] = []
        self._damage_rolled = 0

    def _roll(self, sides: int) -> int:
        face = system_die(sides)
        if sides == _DAMAGE_DIE:
            self._damage_rolled += face
        return face

    def step(self, table: Table, user: int, command: str, arrived: float | None = None, **options: str) -> Exchange:
        table.steps += 1
        return self._send(payloads.COMMAND, table, user, command, options, arrived)

    def attack(self, table: Table, arrived: float | None = None) -> Exchange:
        return self.step(table, table.player, "attack", arrived, target="ogre right arm longsword +2")

    def autocomplete(self, table: Table, typed: str, arrived: float | None = None) -> Exchange:
        return self._send(payloads.AUTOCOMPLETE, table, table.player, "attack", {"target": typed}, arrived)

    def _send(
        self, kind: int, table: Table, user: int, command: str, options: dict[str, str], arrived: float | None = None
    ) -> Exchange:
        return self.wire.feed(payloads.interaction(kind, table.guild, table.channel, user, command, options), arrived)

    async def settle(self) -> None:
        """Waits for the work that follows replies: noting the cards' ids, and editing trackers."""
        await self.bot.desk.publisher.idle()

    async def new_fight(self, combatants: int = 10) -> Table:
        """One player's character against monsters, with initiative rolled and the tracker posted."""
        table = Table()
        self.tables.append(table)
        self.wire.join(payloads.guild(table.guild, table.channel))
        hero = {"name": "Hero", "stats": _HERO}
        await self._send(payloads.COMMAND, table, table.player, "character create", hero).finished()
        for user, command, options in (
            (table.gm, "encounter start", {}),
            (table.gm, "encounter add", {"combatants": _monsters(combatants - 1)}),
            (table.player, "encounter join", {}),
            (table.gm, "next", {}),
        ):
            await self.step(table, user, command, None, **options).finished()
            await self.settle()
        return table

    async def play_until(self, table: Table, steps: int) -> None:
        while table.steps < steps:
            await self.attack(table).finished()
        await self.settle()

    def audit(self) -> None:
        """Every step sent is in its fight's log, and the hit points gone are the sum of the damage dice rolled."""
        gone = 0
        query = "SELECT document, (SELECT count(*) FROM steps WHERE fight_id = id) FROM fights WHERE channel_id = ?"
        with closing(sqlite3.connect(self.path)) as database:
            for table in self.tables:
                document, logged = database.execute(query, (table.channel,)).fetchone()
                if logged != table.steps:
                    raise Unsound(f"{table.steps} steps were sent to a fight, and {logged} are in its log.")
                gone += sum(each.max_hp - each.hp for each in codec.load_fight(document).combatants)
        if gone != self._damage_rolled:
            raise Unsound(f"{self._damage_rolled} points of damage were rolled, and {gone} hit points are gone.")


@asynccontextmanager
async def open_arena() -> AsyncIterator[Arena]:
    """Audits on the way out, so that no benchmark can report on blows that were lost."""
    with TemporaryDirectory(prefix="calledshot-bench-") as folder:
        arena = Arena(Path(folder, "bot.db"))
        async with arena.bot:
            await arena.wire.connect()
            yield arena
            await arena.settle()
            arena.audit()
