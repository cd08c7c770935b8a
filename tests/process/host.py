"""Runs `calledshot` as real processes, against the loopback Discord and one database."""

import json
import multiprocessing
import os
import signal
import sys
import sysconfig
from pathlib import Path

from sqlalchemy import select

from bot import cli
from bot.settings import Settings
from bot.storage.database import Database
from bot.storage.schema import steps
from tests.process import payloads
from tests.process.loopback import until

TROLL_HP = 5000


def _child(arguments, environment, folder, output, installed):
    os.chdir(folder)
    for name in Settings.model_fields:
        os.environ.pop(name.upper(), None)
    os.environ.update(environment)
    for descriptor, suffix in ((1, ".out"), (2, ".err")):
        os.dup2(os.open(output.with_suffix(suffix), os.O_WRONLY | os.O_CREAT), descriptor)
    if installed:
        os.execv(Path(sysconfig.get_path("scripts"), "calledshot"), ["calledshot", *arguments])
    sys.exit(cli.main(arguments))


class Process:
    def __init__(self, arguments, environment, folder, output, installed):
        # Forked from a server that has done the imports, a bot starts in a fraction of the time.
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(["bot.runner", __name__])
        self._output = output
        self._process = context.Process(target=_child, args=(arguments, environment, folder, output, installed))
        self._process.start()
        self.pid = self._process.pid

    @property
    def running(self):
        return self._process.is_alive()

    @property
    def out(self):
        return self._output.with_suffix(".out").read_text()

    @property
    def err(self):
        return self._output.with_suffix(".err").read_text()

    async def status(self):
        await until(lambda: not self.running)
        return self._process.exitcode

    async def stop(self, number=signal.SIGTERM):
        if self.running:
            os.kill(self.pid, number)
        return await self.status()


class Host:
    def __init__(self, discord, folder, database_url):
        self.discord, self.folder, self.database_url = discord, folder, database_url
        self.processes = []

    def launch(self, *arguments, installed=False, **settings):
        """`installed` runs the `calledshot` script itself, in a fresh interpreter."""
        defaults = self.discord.environment | {"DATABASE_URL": self.database_url, "HEALTH_FILE": "health.json"}
        output = self.folder / f"process-{len(self.processes)}"
        self.processes.append(process := Process(arguments, defaults | settings, self.folder, output, installed))
        return process

    async def finish(self, *arguments, **settings):
        """Run a command that should succeed."""
        process = self.launch(*arguments, **settings)
        assert await process.status() == 0, process.err

    async def start(self, **settings):
        """Start a bot, and wait until it is on the gateway."""
        known = len(self.discord.sessions)
        bot = self.launch("run", **settings)
        await until(lambda: len(self.discord.sessions) > known or not bot.running)
        assert bot.running, bot.err
        return bot

    async def open_fight(self):
        await self.discord.slash("encounter start")
        await self.discord.slash("encounter add", combatants=f"Ogre hp 27 thac0 2, club 1d1\nTroll hp {TROLL_HP} ac 10")

    async def combatants(self, channel_id=payloads.CHANNEL):
        [export] = (await self.discord.slash("encounter export", channel_id=channel_id)).files.values()
        return {each["name"]: each for each in json.loads(export)["combatants"]}

    async def blows_taken(self):
        return TROLL_HP - (await self.combatants())["Troll"]["hp"]

    async def logged(self):
        """The interactions that the database has a step for."""
        database = Database(self.database_url)
        await database.open()
        try:
            return await database.read(lambda connection: set(connection.scalars(select(steps.c.interaction_id))))
        finally:
            await database.close()


def blow():
    """An attack that takes exactly one hit point from the troll."""
    return payloads.slash("attack", target="ogre > troll roll 15 dmg 1")
