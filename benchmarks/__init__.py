"""Measurements too long or too machine-bound for the tests. Each runs as `python -m benchmarks.NAME`."""
