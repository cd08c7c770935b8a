"""Speed and memory, measured on the real bot. Run `python -m benchmarks --help`."""
