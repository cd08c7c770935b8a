import re
from pathlib import Path

import pytest

from bot import cli, health
from bot.settings import Settings

EXAMPLE = Path(__file__).parents[2] / ".env.example"


@pytest.fixture(autouse=True)
def clean_environment(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)


def test_the_example_names_every_setting_and_changes_none():
    assert set(re.findall(r"^#?(\w+)=", EXAMPLE.read_text(), re.M)) == {name.upper() for name in Settings.model_fields}
    assert Settings(_env_file=EXAMPLE) == Settings()


def test_the_environment_overrides_the_file_unless_it_is_empty(monkeypatch):
    lines = "DISCORD_TOKEN=abc\nSHARD_COUNT=2\nSHARD_IDS=0, 3\nLOG_LEVEL=debug\nCOMMAND_BURST=\nUNRELATED=1\n"
    Path(".env").write_text(lines, encoding="utf-8-sig")
    monkeypatch.setenv("SHARD_COUNT", "4")
    monkeypatch.setenv("DISCORD_TOKEN", "")
    settings = Settings()
    assert settings.discord_token.get_secret_value() == "abc"
    assert (settings.shard_count, settings.shard_ids) == (4, [0, 3])
    assert (settings.log_level, settings.command_burst) == ("DEBUG", 400)


@pytest.mark.parametrize(
    ("given", "used"),
    [
        ("sqlite:///fights.db", "sqlite+aiosqlite:///fights.db"),
        ("sqlite+aiosqlite:///fights.db", "sqlite+aiosqlite:///fights.db"),
        ("postgres://me:p%40ss@host/name", "postgresql+asyncpg://me:p%40ss@host/name"),
        ("postgresql://host/name", "postgresql+asyncpg://host/name"),
    ],
)
def test_a_plain_address_gets_its_driver(given, used):
    assert Settings(database_url=given).database_url == used


def test_printing_the_settings_shows_no_secret():
    assert "hunter2" not in repr(Settings(discord_token="hunter2", database_url="postgres://me:hunter2@host/name"))


@pytest.mark.parametrize(
    ("lines", "named"),
    [
        ("DATABASE_URL=mysql://me:hunter2@host/name", "DATABASE_URL"),
        ("DATABASE_URL=postgres://me:hunter2/name", "DATABASE_URL"),
        ("DATABASE_URL=hunter2", "DATABASE_URL"),
        ("SHARD_COUNT=hunter2", "SHARD_COUNT"),
        ("SHARD_IDS=0", "SHARD_COUNT"),
        ("SHARD_COUNT=2\nSHARD_IDS=1,2", "from 0 to 1"),
        ("SHARD_COUNT=2\nSHARD_IDS=1,1", "different"),
        ("COMMANDS_PER_SECOND=0", "COMMANDS_PER_SECOND"),
    ],
)
def test_a_bad_setting_is_one_line_that_repeats_no_value(lines, named, capsys):
    Path(".env").write_text(f"DISCORD_TOKEN=hunter2\n{lines}")
    assert cli.main(["health"]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert named in line
    assert "hunter2" not in line


@pytest.mark.parametrize(
    ("gateway", "database", "complaint"), [(True, True, ""), (False, True, "Discord"), (True, False, "database")]
)
def test_health_needs_both_the_gateway_and_the_database(gateway, database, complaint, capsys):
    Path(".env").write_text("HEALTH_FILE=health.json")
    health.write(Path("health.json"), gateway=gateway, database=database)
    assert cli.main(["health"]) == (1 if complaint else 0)
    assert complaint in capsys.readouterr().err


def test_an_old_or_missing_report_is_unhealthy():
    file = Path("health.json")
    assert "not running" in health.problem(file)
    file.write_text('{"gateway": true, "database": true, "written_at": 0}')
    assert "stuck" in health.problem(file)
