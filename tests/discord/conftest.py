import pytest

from tests.discord.table import open_table


@pytest.fixture
async def table(tmp_path):
    async with open_table(tmp_path / "fight.db") as opened:
        yield opened
