"""Called Shot: a Discord bot for tabletop fights in which it matters where a blow lands."""
