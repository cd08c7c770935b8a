"""Typed settings, from the environment and from `.env` in the working folder."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self

from platformdirs import user_data_path
from pydantic import Field, SecretStr, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.storage.address import async_url


def _in_data_folder(name: str) -> Path:
    return user_data_path("calledshot", appauthor=False) / name


class Settings(BaseSettings):
    """Each field is read from the variable of the same name in capitals. An empty value counts as unset."""

    model_config = SettingsConfigDict(
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        hide_input_in_errors=True,
        str_strip_whitespace=True,
    )

    discord_token: SecretStr | None = None
    # Kept out of the repr because a PostgreSQL address may hold a password.
    database_url: str = Field(default_factory=lambda: f"sqlite:///{_in_data_folder('calledshot.db')}", repr=False)
    shard_count: int | None = Field(default=None, ge=1)
    shard_ids: Annotated[list[int] | None, NoDecode] = None
    command_burst: int = Field(default=400, ge=1)
    commands_per_second: float = Field(default=5, gt=0, allow_inf_nan=False)
    health_file: Path = Field(default_factory=lambda: _in_data_folder("health.json"))
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"
    discord_api_url: str | None = Field(default=None, pattern=r"^https?://")
    discord_gateway_url: str | None = Field(default=None, pattern=r"^wss?://")

    @field_validator("discord_token")
    @classmethod
    def _blank_is_unset(cls, token: SecretStr | None) -> SecretStr | None:
        text = token.get_secret_value().strip() if token else ""
        return SecretStr(text) if text else None

    @field_validator("database_url")
    @classmethod
    def _with_async_driver(cls, url: str) -> str:
        return async_url(url)

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _split_on_commas(cls, value: Any) -> Any:
        return value.strip("[]").replace(",", " ").split() or None if isinstance(value, str) else value

    @field_validator("log_level", mode="before")
    @classmethod
    def _in_capitals(cls, value: Any) -> Any:
        return value.strip().upper() if isinstance(value, str) else value

    @model_validator(mode="after")
    def _shards_exist(self) -> Self:
        if self.shard_ids is None:
            return self
        if self.shard_count is None:
            raise ValueError("SHARD_IDS needs SHARD_COUNT, the number of shards in all processes together")
        if len(set(self.shard_ids).intersection(range(self.shard_count))) != len(self.shard_ids):
            raise ValueError(f"SHARD_IDS must be different numbers from 0 to {self.shard_count - 1}")
        return self
