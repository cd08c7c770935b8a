"""Reads what people type and upload."""
