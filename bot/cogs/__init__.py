"""Slash commands and buttons: read the input, call the service, show the result."""
