"""Use cases: who may act, who may see, one transaction for each step, and undo."""
