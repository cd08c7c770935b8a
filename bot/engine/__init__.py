"""Dice, bodies, tables, state and the resolver. Pure: no I/O, no clock, no global random source."""
